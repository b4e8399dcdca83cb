// Has the API read a text as a board. The API never guesses a size, so it is asked at each.
/** @import { Position } from './api.js' */
/** @import { Place } from './place.js' */
/** @import { Problem } from './request.js' */
import { problemOf, readPosition } from './api.js';
import { SIZES } from './notation.js';

/** @typedef {{start?: Position, problem?: Problem, size: number}} Reading */

/** However its characters are escaped, this much fits the server's limit on a request. */
const BOARD_TEXT_MAX = 10_000;

const FAULTS_OF_THE_TEXT = [
  'invalid_board',
  'invalid_field',
  'invalid_json',
  'empty_body',
  'too_many',
  'body_too_large',
  'unsupported_media_type',
];

/** What is wrong with a text. Any other error is thrown on. @param {unknown} error */
export function faultOfText(error) {
  const problem = problemOf(error);
  if (!problem || !FAULTS_OF_THE_TEXT.includes(problem.code)) {
    throw error;
  }
  return problem;
}

/**
 * A link holds a board, and the box holds the whole body of a request. It may hold a puzzle or a move
 * from a reply too, whose other members the API would refuse.
 * @param {Place} place
 */
function bodyOf({ board, text }) {
  if (text === null) {
    return { board };
  }
  try {
    const object = JSON.parse(board);
    return object.board === undefined ? board : { board: object.board, turn: object.turn };
  } catch {
    return board;
  }
}

/** @type {(body: string | object, size: number) => Promise<Reading>} */
async function readAt(body, size) {
  try {
    return { size, start: await readPosition(body, size) };
  } catch (error) {
    return { size, problem: faultOfText(error) };
  }
}

/**
 * One line can be cut into rows of any length, so a board that lacks rows needs a line for each.
 * @type {(reading: Reading, lineCount: number) => boolean}
 */
function fitsItsSize({ problem, size }, lineCount) {
  /** @type {string[]} */
  const rows = problem?.rows ?? [];
  const fullRows = rows.filter((row) => row.length === size);
  return fullRows.length > size / 2 && (rows.length === size || rows.length <= lineCount);
}

/**
 * A sound board is taken at any size. At the wrong size, a board with one slip would be told that all
 * its rows are wrong, so the largest size that fits its rows is taken.
 * @type {(place: Place) => Promise<Reading>}
 */
export async function readStart(place) {
  const { board, size, isSizeChosen } = place;
  if (board.length > BOARD_TEXT_MAX) {
    return { size, problem: { code: 'body_too_large', reason: 'long_text', max: BOARD_TEXT_MAX } };
  }
  const sizes = SIZES.filter((other) => other === size || board.length > (other * other) / 2);
  const readings = await Promise.all(sizes.map((other) => readAt(bodyOf(place), other)));
  const lineCount = board.split('\n').length;
  const likeliest = isSizeChosen ? null : readings.findLast((each) => fitsItsSize(each, lineCount));
  return readings.find(({ start }) => start) ?? likeliest ?? readings[sizes.indexOf(size)];
}
