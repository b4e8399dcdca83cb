// english-diagnosis.js in Simplified Chinese.

/** @type {Record<string, string>} */
const COLORS = { B: '黑棋', W: '白棋' };

/** @type {Record<string, string>} */
const LINES = {
  falling_diagonal: '左上到右下的对角线',
  rising_diagonal: '右上到左下的对角线',
  diagonals: '两条对角线',
  rows: '所有的行',
  columns: '所有的列',
  last_row: '最后一行',
  last_column: '最后一列',
  last_row_and_column: '最后一行和最后一列',
  first_row: '第一行',
  second_row: '第二行',
  third_row: '第三行',
  second_column: '第二列',
  third_column: '第三列',
  first_column: '第一列',
  first_row_and_column: '第一行和第一列',
};

/** @type {Record<string, string>} */
const WRAPS = {
  row_ends: '在一维数组里，一行的末尾紧挨着下一行的开头。',
  opposite: '下标对 4 取模后，会从对面的边绕回来。',
  top_left: '在 Python 里下标 -1 不会报错，而是指最后一行或最后一列。',
};

/** @type {Record<string, string>} */
const EDGES = { top_left: '第一行和第一列', bottom_right: '最后一行和最后一列' };

/** @type {Record<string, string>} */
const DIRECTIONS = { up: '上', down: '下', left: '左', right: '右' };

/** @type {typeof import('./english-diagnosis.js').diagnosis} */
export const diagnosis = {
  mistakes: {
    blank_swap: () => ({
      name: '空位和另一个空位交换了',
      advice: '只有棋子能移动。应判断相邻格是不是当前一方的颜色，而不是判断它与上一步的颜色不同。',
    }),
    pass: () => ({
      name: '无棋可走时跳过了回合',
      advice: '规则不允许停一步。轮到的一方被堵住时，这条路就走不通了。',
    }),
    won_at_start: () => ({
      name: '没有发现开局就已连成一线',
      advice: '走第一步之前就要判断胜负，这种棋局的答案是 0。',
    }),
    one_starter: ({ color }) => ({
      name: `只考虑了${COLORS[color]}先走`,
      advice:
        '黑白都可以先走。两种情况各搜一次，取较小的答案。如果已经这样做了，请检查上一次搜索留下的数据（如判重表）是否妨碍了下一次。',
    }),
    starter_fallback: ({ color }) => ({
      name: `只在${COLORS[color]}先走无解时，才让另一方先走`,
      advice: '两种先手都要搜索，再取较小的答案。',
    }),
    no_alternation: () => ({
      name: '黑白双方没有轮流走',
      advice: '搜索时记下轮到哪一方，只移动这一方的棋子。',
    }),
    one_color_moves: () => ({
      name: '每一步都是先手一方在走',
      advice: '每走一步，都要换另一方。',
    }),
    missed_line: ({ lines }) => ({
      name: `判断胜负时漏了${LINES[lines]}`,
      advice: '一共有十条线：四行、四列和两条对角线。请检查下标。',
    }),
    one_color_wins: ({ color }) => ({
      name: `只判断了${COLORS[color]}的连线`,
      advice: '任何一方连成四子，棋局都结束。',
    }),
    edge_wrap: ({ edges }) => ({
      name: '棋子越过边界，绕到了另一边',
      advice: `${WRAPS[edges]}请分别检查行和列是否越界。`,
    }),
    tight_bounds: ({ edges }) => ({
      name: `边界判断把${EDGES[edges]}排除在外了`,
      advice: '请检查该用 < 还是 <=，以及下标从 0 还是从 1 开始。',
    }),
    missed_direction: ({ direction }) => ({
      name: `棋子从不向${DIRECTIONS[direction]}走`,
      advice: '请检查方向数组，并确认循环遍历了全部四个方向。',
    }),
    one_blank: () => ({
      name: '只用了两个空位中的一个',
      advice: '每一步都要尝试两个空位旁边的棋子。',
    }),
    off_by_one: ({ offset }) => ({
      name: `答案${offset > 0 ? '多' : '少'}了 1`,
      advice: '要数的是步数，不是局面数：开局的深度是 0。',
    }),
    depth_limit: ({ limit }) => ({
      name: `超过 ${limit} 步的答案都没有找到`,
      advice: `超过 ${limit} 步时，程序会放弃或输出错误的数。深度上限可能太低：最难的棋局需要 7 步。`,
    }),
    visited_ignores_turn: () => ({
      name: '判重时没有考虑轮到哪一方',
      advice: '棋盘相同但轮到另一方，是不同的局面。请把轮到哪一方也放进判重的键里。',
    }),
    visited_ignores_depth: () => ({
      name: '判重时没有考虑深度',
      advice:
        '深度优先搜索可能用更少的步数再次到达同一局面，这时必须重新搜索。请记录深度，或改用广度优先。',
    }),
    first_win: () => ({
      name: '一找到解就直接返回了',
      advice: '深度优先找到的第一个解不一定最短。请用迭代加深，或改用广度优先。',
    }),
  },
  patterns: {
    blocked_starter: ({ color }) =>
      `出错的棋局里，${COLORS[color] ?? '有一方'}一开始就无棋可走。请检查搜索在无棋可走时返回什么：函数没有 return 就结束，可能返回任意的数，也可能崩溃。`,
    won_board: () => '出错的棋局一开始就已连成一线。',
    needs_starter: ({ color }) => `出错的棋局里，最短解法都要${COLORS[color]}先走。`,
    deep_boards: ({ steps }) =>
      `出错的棋局都至少需要 ${steps} 步。请检查搜索变深后才起作用的部分，如深度上限或判重。`,
    nonzero_exit: () => '答案正确，但退出状态不是 0。请让 main 以 return 0 结束。',
    too_slow: () => '程序超时了。',
    same_output: () => '程序对每个棋局都输出同一个数。它读取标准输入了吗？',
    extra_output: () => '最后输出的数是对的，但还有别的内容。请只输出答案。',
    never_too_low: () => '没有答案偏小，但有些偏大：可能漏了某种走法或某条线，或剪枝过多。',
    never_too_high: () =>
      '没有答案偏大，但有些偏小：可能允许了不合规则的走法，把没连成的线当成了获胜，或中途放弃了搜索。',
    nearly_explained: ({ exceptions }) =>
      `除 ${exceptions} 个结果外，其余都可以用下面的错误解释。请先改正它，再检查一次。`,
    mistakes_elsewhere: ({ except }) =>
      `除了${except === 'too_slow' ? '超时' : '有一方一开始就无棋可走'}的棋局，其余结果都可以用下面的错误解释。`,
  },
  warnings: {
    crlf: () => '行尾是 CR LF 时程序会出错，而评测数据可能就是这样。',
    trailing_spaces: () => '行尾有空格时程序会出错，而评测数据可能就是这样。',
    no_final_newline: () => '最后一行没有换行符时程序会出错，而评测数据可能就是这样。',
    made_file: ({ file }) => `程序没有输出，而文件 ${file} 在此期间被写入过。`,
  },
  verdicts: {
    wrong_answer: () => '你的程序答错了。',
    no_output: () => '你的程序没有任何输出。请使用标准输入和标准输出，不要读写文件。',
    not_a_number: () => '你的程序输出的不是单独一个数。',
    error_exit: (failure) => `你的程序异常退出，返回值是 ${failure.exit_status}。`,
    crash: ({ signal }) => `你的程序崩溃了（信号 ${signal}）。`,
    time_out: () => '你的程序超时了。',
    flood: () => '你的程序输出过多。',
  },
  diagnoses: {
    found: '下面的错误可以解释全部结果，包括答对的和答错的。',
    unknown: '已知的错误都无法解释全部结果。',
    undecided: '仅凭这些结果，还不能确定错在哪里。',
    stopped: '在限定的计算量内，没有找到已知的错误。',
  },
  passed: (total) => `全部 ${total} 个棋局都通过了`,
  passProvesLittle:
    '这些棋局能查出已知的错误，但不能证明程序完全正确。例如哈希冲突，要用“fourline check --all”跑完全部 411,840 个棋局才能发现。',
  unfinished: (total) => `尚未跑完：已答对 ${total} 个`,
  missingResults: (count) => `还有 ${count} 个棋局没有结果。请等循环命令结束后，提交完整的文件。`,
  failedOn: (failed, total) => `${total} 个棋局中有 ${failed} 个未通过`,
  runMoreBoards: (count) =>
    `请重新下载棋局（已加入 ${count} 个用来区分的棋局），再运行一次循环命令。`,
  trueOf: (covers, failed) => `${failed} 个未通过的棋局中，有 ${covers} 个如此。`,
  simplest: '未通过的棋局中最简单的一个',
  simplestHelp: '可以在棋盘上逐步查看它的解法。',
  input: '输入',
  expected: '正确答案',
  printed: '你的输出',
};
