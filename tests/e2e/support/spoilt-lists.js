// Seeded lists of boards with one spoilt: every layout, by every kind of typo, in every position.
import { replaced, spliced } from './arrays.js';
import { rowsOf } from './oracle.js';
import { chooser, randomBoard, TYPOS } from './written-boards.js';

const LENGTH = 4;

// A spoilt board is its rows, or else a string that stands in its place.
const joined = (board, between) => (Array.isArray(board) ? board.join(between) : board);
const slashed = (board) => joined(board, '/');
const grid = (board, line) => (Array.isArray(board) ? board.map(line).join('\n') : board);
const lines =
  (write, head = [], foot = []) =>
  (list) =>
    [...head, ...list.map(write), ...foot].join('\n');
const python = (board) =>
  `[${(Array.isArray(board) ? board : [board]).map((row) => `'${row}'`).join(', ')}]`;
const json = JSON.stringify;

const LAYOUTS = {
  'rows with no gap': lines((board) => joined(board, '\n')),
  'rows with a gap': lines((board) => `${joined(board, '\n')}\n`),
  'rows under titles': lines((board, at) => `Case ${at + 1}:\n${joined(board, '\n')}`),
  'spaced cells': lines((board) => `${grid(board, (row) => [...row].join(' '))}\n`),
  'numbered rows': lines((board) => `${grid(board, (row, at) => `${at + 1} ${row}`)}\n`),
  'a line each': lines(slashed),
  'a word each': lines((board) => joined(board, '')),
  'one line': (list) => list.map(slashed).join(' '),
  'one column': lines(slashed, ['board']),
  CSV: lines((board, at) => `${at},${slashed(board)},ok`, ['id,board,note']),
  'CSV with cells of several lines': lines(
    (board, at) => `"${joined(board, '\n')}";${at}`,
    ['board;id'],
  ),
  Markdown: lines((board, at) => `| ${at} | ${slashed(board)} |`, ['| id | board |', '|-|-|']),
  'a Python list': (list) => `boards = [${list.map(python).join(', ')}]`,
  'a Python list of several lines': lines((board) => `    '${slashed(board)}',`, ['['], [']']),
  'JSON lines of arrays': lines((board) => json(board)),
  'JSON lines of strings': lines((board) => json(slashed(board))),
  'JSON lines of objects': lines((board, id) => json({ id, board })),
  'a JSON array': (list) => json(list, null, 1),
  'a JSON object': (list) => json({ boards: list.map(slashed) }),
  'a form': (list) => `boards=${encodeURIComponent(list.map(slashed).join('\n'))}`,
};

function inRow(change) {
  return (rows, choose) => {
    const [row, column] = [choose.below(4), choose.below(4)];
    const cells = [...rows[row]];
    cells.splice(column, 1, change(cells[column], choose));
    return replaced(rows, row, cells.join(''));
  };
}

const inLetters = (letters) => (rows) =>
  rows.map((row) => row.replace(/./g, (cell) => letters['BWO'.indexOf(cell)]));

const SPOILERS = {
  'a wrong character': inRow((_, { pick }) => pick(TYPOS)),
  'a character too many': inRow((cell, { pick }) => cell + pick(TYPOS)),
  'a wrong cell': inRow((cell, { pick }) => pick([...'BWO'.replace(cell, '')])),
  'a lost cell': inRow(() => ''),
  'a cell too many': inRow((cell, { pick }) => cell + pick([...'BWO'])),
  'a lost row': (rows, { below }) => spliced(rows, below(4), 1),
  'a row too many': (rows, { below }) => spliced(rows, below(4), 0, rows[below(4)]),
  'other letters': (rows, { pick }) => inLetters(pick(['XO.', '120', '黑白空', '#*-']))(rows),
  'a missing value': (_, { pick }) => pick(['null', 'None', 'NaN', 'N/A', '#REF!']),
  'a word': (_, { pick }) => pick(['TBD', 'to be drawn', '42', '?', '-', '____/____', '待定']),
};

const TAKE_LINES = /^(rows|spaced|numbered)/;
const HAVE_NO_START = /^(a line|a word|JSON lines of (arrays|strings)|a form)/;

/** Whether the rules make a title of a word in this place, since no reader could tell it from one. */
function mayBeTitle(layout, spoiler, index) {
  const isFree = TAKE_LINES.test(layout) || HAVE_NO_START.test(layout);
  const isOutside =
    index === 0 ? isFree : index === LENGTH - 1 && (isFree || layout === 'one column');
  return spoiler === 'a word' && (isOutside || TAKE_LINES.test(layout));
}

/** Each has a name and a text, the cells of its boards as they were, and the spoilt one's index. */
export function spoiltLists(seed) {
  const choose = chooser(seed);
  return Object.entries(LAYOUTS).flatMap(([layout, write]) =>
    Object.entries(SPOILERS).flatMap(([spoiler, spoil]) =>
      [0, 1 + choose.below(LENGTH - 2), LENGTH - 1].map((index) => {
        const boards = Array.from({ length: LENGTH }, () => randomBoard(choose, 4).flat().join(''));
        const list = boards.map(rowsOf);
        const text = write(replaced(list, index, spoil(list[index], choose)));
        return {
          name: `${layout}, with ${spoiler} at ${index}`,
          text: text.replaceAll('\n', choose.pick(['\n', '\r\n'])),
          boards,
          index,
          mayBeTitle: mayBeTitle(layout, spoiler, index),
        };
      }),
    ),
  );
}
