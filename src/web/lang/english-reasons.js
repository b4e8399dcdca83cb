// A sentence for each `reason` of openapi.yaml, made from the problem's members.
/** @import { Problem } from '../state/request.js' */
import { cellName, characterName } from '../state/notation.js';
import { allWorded, DAMAGED, MISMATCHED } from './unusual-reasons.js';

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** @type {(problem: Problem) => string} */
const onLine = ({ line }) => (line ? ` (line ${line} of the text)` : '');

/** @type {(stones: {black: number, white: number, blank: number}) => string} */
const stones = ({ black, white, blank }) =>
  `${black} black, ${white} white and ${counted(blank, 'gap')}`;

/** @type {(problem: Problem) => string} */
const damaged = ({ reason }) => `The request reached the server damaged (${reason}).`;
/** @type {(problem: Problem) => string} */
const mismatched = ({ reason }) =>
  `The server did not understand the page (${reason}). Reloading may help.`;

/** @type {(problem: Problem) => string} */
const tooLong = ({ max }) => `That is too much text. The server takes ${counted(max, 'byte')}.`;
const busy = () => 'The server is too busy just now.';
/** @type {(problem: Problem) => string} */
const gaveUp = ({ nodes }) => `The search gave up after ${counted(nodes, 'position')}.`;

/** @type {Record<string, (problem: Problem) => string>} */
export const reasons = {
  bad_cell: (problem) =>
    `Cell ${cellName({ row: problem.row, col: problem.col })} is “${characterName(problem.found)}”${onLine(problem)}. It must be B, W or O.`,
  row_length: (problem) =>
    `Row ${problem.row + 1} has ${counted(problem.found, 'cell')}${onLine(problem)}. It needs ${problem.expected}.`,
  row_count: ({ found, expected }) =>
    `The board has ${counted(found, 'row')}. It needs ${expected}.`,
  stone_count: ({ found, expected }) =>
    `The board has ${stones(found)}. It needs ${stones(expected)}${expected.black === expected.white ? '' : ', or the colours the other way round'}.`,
  other_size: ({ found, expected }) =>
    `This board is ${found}×${found}, not ${expected}×${expected}.`,
  extra_text: (problem) => `There is more text after the board${onLine(problem)}. Remove it.`,
  second_board: (problem) => `There is a second board${onLine(problem)}. Keep only one.`,
  row_type: () => 'Each row must be text, such as BWBO.',
  no_board: () => 'There is no board. Paste or type one.',

  long_body: tooLong,
  long_body_at_proxy: tooLong,
  too_many_values: () => 'That is more than the server takes at once.',
  too_many_items: ({ found, max }) => `There are ${found} items. The server takes ${max} at once.`,
  too_many_puzzles: ({ max }) => `The server draws at most ${counted(max, 'puzzle')} at once.`,
  no_match: ({ max }) => `No puzzle of this size has more than ${counted(max, 'move')}.`,
  few_matches: ({ max }) => `Only ${counted(max, 'puzzle')} of that kind can be drawn.`,
  node_limit: gaveUp,
  memory_limit: gaveUp,
  drawing_limit: ({ nodes }) =>
    `Drawing the puzzle gave up after ${counted(nodes, 'position')}. Try a shorter one.`,

  out_of_memory: () => 'The server ran out of memory.',
  no_randomness: () => 'The server cannot draw at random just now.',
  buffers_full: busy,
  connections_full: busy,
  queue_full: busy,
  search_cancelled: () => 'The server is stopping.',
  no_replica: () => 'The server cannot be reached.',
  replica_timeout: () => 'The server did not answer in time.',

  ...allWorded(DAMAGED, damaged),
  ...allWorded(MISMATCHED, mismatched),

  // The page finds these three itself.
  long_text: ({ max }) => `That is too much text. The box takes ${counted(max, 'character')}.`,
  not_results: () =>
    'There are no results in this. Hand in the results.txt that the loop wrote; each run in it begins with “===”.',
  never_started: () =>
    'The loop could not start your program. Check its path, and that it is allowed to run.',
};
