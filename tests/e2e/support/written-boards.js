// Random boards, written in random mixtures of the forms of docs/boards.md.

/** A seeded source of choices. */
export function chooser(seed) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  return { below, pick: (list) => list[below(list.length)] };
}

/** A valid board, as an array of letters for each row. */
export function randomBoard({ below }, size) {
  const first = below(2);
  const cells = Array.from({ length: size * size }, (_, at) =>
    at < 2 ? 'O' : 'BW'[(at + first) % 2],
  );
  for (let at = cells.length - 1; at > 0; at--) {
    const other = below(at + 1);
    [cells[at], cells[other]] = [cells[other], cells[at]];
  }
  return Array.from({ length: size }, (_, row) => cells.slice(row * size, (row + 1) * size));
}

export const TYPOS = [...'XxVQ8173?*#-=+:!&%é棋В🙂Ｘ'];

const ALPHABETS = [
  { B: 'B', W: 'W', O: 'O' },
  { B: 'b', W: 'w', O: 'o' },
  { B: 'Bb', W: 'Ww', O: 'Oo0._' },
  { B: 'Ｂｂ', W: 'Ｗｗ', O: 'Ｏ０。' },
  { B: '●', W: '○', O: '._O' },
];
const TITLES = ['Case 2:', 'BOARD 1', 'Row 12', '输入 #1', '## Sample input', '[Sample]', '1000'];
const HEADINGS = TITLES.slice(0, 5); // these may stand between any boards
const ENDINGS = ['5', '0', '-1', '输出 #1\n\n12', 'Expected output: 3', '---'];

const words = (rows) => rows.map((row) => row.join(''));
const quoted = (list, mark) => list.map((item) => `${mark}${item}${mark}`);
const tableRow = (cells) => `| ${cells.join(' | ')} |`;
const tableRule = (cells) => `|${cells.map(() => ':-:|').join('')}`;
const pythonList = (items) => `[${quoted(items, "'").join(', ')}]`;

function labelledTable(rows, labelOf) {
  const head = [' ', ...'abcdefgh'.slice(0, rows.length)];
  const body = rows.map((row, index) => tableRow([labelOf(index), ...row]));
  return [tableRow(head), tableRule(head), ...body].join('\n');
}

const TEXT_LAYOUTS = [
  (rows, { pick }) => {
    const gap = pick(['', '', ' ', ',', '\t', ';', '\u3000']);
    return rows.map((row) => row.join(gap)).join(pick(['\n', '\n\n', ' \n']));
  },
  (rows, { pick }) => words(rows).join(pick(['', '/', ' ', ', ', '\\n', '\\r\\n', ' | '])),
  (rows, { pick }) => quoted([words(rows).join('/')], pick(['"', "'", '`'])).join(''),
  (rows, { pick }) => quoted(words(rows), pick(['"', "'"])).join(pick(['\n', ',\n', ','])),
  (rows) => rows.map((row) => quoted(row, '"').join(',')).join('\n'),
  (rows) => rows.map((row) => `> ${row.join('')}`).join('\n'),
  (rows) => [tableRow(rows[0]), tableRule(rows[0]), ...rows.slice(1).map(tableRow)].join('\n'),
  (rows, { pick }) => labelledTable(rows, pick([(at) => at, (at) => rows.length - at])),
  (rows, { pick }) => `${pick(['', 'board = '])}${pythonList(words(rows))}`,
  (rows, { pick }) => `[${rows.map(pythonList).join(pick([', ', ',\n ']))}]`,
  (rows) => `[\n${quoted(words(rows), '"').join(',\n')},\n]`,
  (rows) => rows.map((row) => JSON.stringify(row)).join('\n'),
];

const JSON_LAYOUTS = [
  words,
  (rows) => rows,
  (rows) => rows.flat(),
  (rows) => ({ board: words(rows) }),
  (rows) => ({ board: rows }),
  (rows) => ({ board: words(rows).join('\n') }),
];

function spell(rows, { pick }) {
  const alphabet = pick(ALPHABETS);
  return rows.map((row) => row.map((cell) => pick([...(alphabet[cell] ?? cell)])));
}

function surround(text, { pick, below }, isAlone) {
  const fenced = below(3) === 0 ? `\`\`\`${pick(['', 'text', 'json'])}\n${text}\n\`\`\`` : text;
  const title = below(2) === 0 ? pick(isAlone ? TITLES : HEADINGS) + pick(['\n', '\n\n']) : '';
  const ending = isAlone && below(3) === 0 ? pick(['\n', '\n\n']) + pick(ENDINGS) : '';
  return title + fenced + ending;
}

export function asText(rows, choose, isAlone = true) {
  return surround(choose.pick(TEXT_LAYOUTS)(spell(rows, choose), choose), choose, isAlone);
}

export function asJson(rows, choose, indent = 0) {
  const json = JSON.stringify(choose.pick(JSON_LAYOUTS)(spell(rows, choose)), null, indent);
  // Python escapes all that is not ASCII.
  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return choose.below(2) === 0 ? json : json.replace(/[\u0080-\uffff]/g, escaped);
}

/** One board, in any form that /solve takes. */
export function asBody(rows, choose) {
  const { pick, below } = choose;
  const json = () => asJson(rows, choose, pick([0, 2]));
  return pick([
    () => asText(rows, choose),
    () => asText(rows, choose),
    () => `board=${encodeURIComponent(asText(rows, choose))}`,
    () => JSON.stringify({ board: asText(rows, choose) }),
    json,
    () => `${below(2) === 0 ? 'Try this one:\n' : ''}\`\`\`json\n${json()}\n\`\`\`\nIt takes 5.`,
  ])();
}

/** The bytes of a file, with any line ends and in any encoding. */
export function saved(text, { pick }) {
  const ended = (text + pick(['', '\n'])).replaceAll('\n', pick(['\n', '\n', '\r\n', '\r']));
  return pick([
    () => Buffer.from(ended),
    () => Buffer.from(ended),
    () => Buffer.from(`\uFEFF${ended}`),
    () => Buffer.from(`\uFEFF${ended}`, 'utf16le'),
    () => Buffer.from(`\uFEFF${ended}`, 'utf16le').swap16(),
  ])();
}
