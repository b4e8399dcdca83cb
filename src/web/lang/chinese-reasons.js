// english-reasons.js in Simplified Chinese.
/** @import { Problem } from '../state/request.js' */
import { cellName, characterName } from '../state/notation.js';
import { allWorded, DAMAGED, MISMATCHED } from './unusual-reasons.js';

/** @type {(count: number) => string} */
const figure = (count) => count.toLocaleString('zh-Hans');

/** @type {(problem: Problem) => string} */
const onLine = ({ line }) => (line ? `（文本第 ${line} 行）` : '');

/** @type {(stones: {black: number, white: number, blank: number}) => string} */
const stones = ({ black, white, blank }) => `${black} 枚黑棋、${white} 枚白棋、${blank} 个空位`;

/** @type {(problem: Problem) => string} */
const damaged = ({ reason }) => `请求在传到服务器的途中损坏了（${reason}）。`;
/** @type {(problem: Problem) => string} */
const mismatched = ({ reason }) => `服务器无法理解本页的请求（${reason}），请刷新页面试试。`;

/** @type {(problem: Problem) => string} */
const tooLong = ({ max }) => `内容太长，服务器最多接受 ${figure(max)} 字节。`;
const busy = () => '服务器现在太忙。';
/** @type {(problem: Problem) => string} */
const gaveUp = ({ nodes }) => `搜索在 ${figure(nodes)} 个局面后放弃了。`;

/** @type {Record<string, (problem: Problem) => string>} */
export const reasons = {
  bad_cell: (problem) =>
    `${cellName({ row: problem.row, col: problem.col })} 格是“${characterName(problem.found)}”${onLine(problem)}，应为 B、W 或 O。`,
  row_length: (problem) =>
    `棋局第 ${problem.row + 1} 行有 ${problem.found} 格${onLine(problem)}，应为 ${problem.expected} 格。`,
  row_count: ({ found, expected }) => `棋局有 ${found} 行，应为 ${expected} 行。`,
  stone_count: ({ found, expected }) =>
    `棋局有 ${stones(found)}，应为 ${stones(expected)}${expected.black === expected.white ? '' : '（黑白数量可以对调）'}。`,
  other_size: ({ found, expected }) =>
    `这是 ${found}×${found} 的棋局，不是 ${expected}×${expected}。`,
  extra_text: (problem) => `棋局后面还有多余的内容${onLine(problem)}，请删去。`,
  second_board: (problem) => `发现了第二个棋局${onLine(problem)}，请只保留一个。`,
  row_type: () => '每一行都应是文本，例如 BWBO。',
  no_board: () => '还没有棋局，请粘贴或输入。',

  long_body: tooLong,
  long_body_at_proxy: tooLong,
  too_many_values: () => '内容太多，服务器一次处理不了。',
  too_many_items: ({ found, max }) => `共有 ${found} 项，服务器一次最多接受 ${max} 项。`,
  too_many_puzzles: ({ max }) => `服务器一次最多出 ${max} 道题。`,
  no_match: ({ max }) => `这种大小的题目最多只有 ${max} 步。`,
  few_matches: ({ max }) => `这样的题目只有 ${max} 道。`,
  node_limit: gaveUp,
  memory_limit: gaveUp,
  drawing_limit: ({ nodes }) => `出题在 ${figure(nodes)} 个局面后放弃了，请试试步数少一些的题目。`,

  out_of_memory: () => '服务器内存不足。',
  no_randomness: () => '服务器暂时无法随机出题。',
  buffers_full: busy,
  connections_full: busy,
  queue_full: busy,
  search_cancelled: () => '服务器正在关闭。',
  no_replica: () => '无法连接服务器。',
  replica_timeout: () => '服务器没有及时响应。',

  ...allWorded(DAMAGED, damaged),
  ...allWorded(MISMATCHED, mismatched),

  long_text: ({ max }) => `内容太长，最多只能输入 ${figure(max)} 个字符。`,
  not_results: () =>
    '这里面没有运行结果。请提交循环命令生成的 results.txt，其中每次运行都以“===”开头。',
  never_started: () => '循环命令没能启动你的程序。请检查路径是否正确，以及它是否有执行权限。',
};
