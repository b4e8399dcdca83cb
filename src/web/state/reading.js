// Turns the text of the box or of a link into a board. The API does the reading, but it needs to be
// told the size. So the text is sent once for each size that it could have, all at the same time.
/** @import { Turn } from './api.js' */
/** @import { Place } from './place.js' */
/** @import { Problem } from './request.js' */
import { problemOf, readPosition } from './api.js';
import { SIZES } from './notation.js';

/** @typedef {{board?: string, turn?: Turn, problem?: Problem, size: number}} Reading */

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
 * A puzzle or a move that was copied from a reply has further members, which the API would refuse
 * in a request. They are taken out, and any text around the JSON stays for the API to judge.
 * @param {string} text
 */
function withoutOtherMembers(text) {
  return text.replace(/\{.*\}/s, (json) => {
    try {
      const members = Object.entries(JSON.parse(json));
      // "Turn" stays, to be refused, since leaving it out would change the answer.
      const kept = members.filter(([name]) => /^(board|turn)$/i.test(name));
      const hasOthers = kept.length > 0 && kept.length < members.length;
      return hasOthers ? JSON.stringify(Object.fromEntries(kept)) : json;
    } catch {
      return json;
    }
  });
}

/** @type {(text: string, size: number, turn: Turn) => Promise<Reading>} */
async function readAt(text, size, turn) {
  try {
    return { size, ...(await readPosition(text, size, turn)) };
  } catch (error) {
    return { size, problem: faultOfText(error) };
  }
}

/**
 * How well some rows fit a size: a point for each row of that length, and a little more for that
 * number of rows. A single row gets none, since the visitor may still be typing it.
 * @type {(rows: string[], size: number) => number}
 */
function fitOf(rows, size) {
  const fullRows = rows.filter((row) => row.length === size).length;
  return rows.length > 1 ? fullRows + (rows.length === size ? 1.5 : 0) : 0;
}

/** The first of equals wins. @type {(readings: Reading[], text: string) => Reading} */
function bestFit(readings, text) {
  /** @type {(reading: Reading) => string[]} */
  const rowsIn = ({ problem }) => problem?.rows ?? [];
  // The API cuts a long word into rows and leaves out extra rows, least of all at the largest size.
  const [largest] = readings.toSorted((one, other) => other.size - one.size);
  const isOneLine = !/[\n/]/.test(text.trim());
  /** One line can be cut to fit any size, so it must fill the board. @param {Reading} reading */
  function score(reading) {
    const rows = rowsIn(isOneLine ? reading : largest);
    return isOneLine && rows.length !== reading.size ? 0 : fitOf(rows, reading.size);
  }
  return readings.toSorted((one, other) => score(other) - score(one))[0];
}

/**
 * A valid board is taken at any size. A board with an error is shown at the size that the visitor
 * chose, or else at the one that fits it best, so that the error names the row that is wrong.
 * @type {(place: Place) => Promise<Reading>}
 */
export async function readStart({ board, size, isSizeChosen, turn }) {
  if (board.length > BOARD_TEXT_MAX) {
    return { size, problem: { code: 'body_too_large', reason: 'long_text', max: BOARD_TEXT_MAX } };
  }
  // A pasted query may ask for a reply that is not JSON.
  const text = withoutOtherMembers(board).replace('format=text', 'format=json');
  // The present size comes first, and so wins a tie.
  const sizes = [size, ...SIZES.filter((other) => other !== size && text.length >= 2 * other)];
  const readings = await Promise.all(sizes.map((each) => readAt(text, each, turn)));
  return (
    readings.find((each) => each.board) ?? (isSizeChosen ? readings[0] : bestFit(readings, text))
  );
}
