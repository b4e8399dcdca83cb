// Asks the server for all that is needed to draw a place: one round of requests to learn the
// starting board, and one for everything about it.
/** @import { Analysis, Position, Report, Search } from './api.js' */
/** @import { Game } from './game.js' */
/** @import { Place } from './place.js' */
/** @import { Problem } from './request.js' */
/** @import { StopReason } from './results.js' */
import {
  analyze,
  checkResults,
  chosenBoards,
  compareSearches,
  dailyBoard,
  problemOf,
  readBoard,
} from './api.js';
import { loadGame } from './game.js';
import { isBoardString, moveName, SIZES, sizeOf } from './notation.js';
import { ApiError } from './request.js';
import { readResults } from './results.js';

/**
 * @typedef {object} Scene
 * @property {Place} place As it was asked for, with the board tidied and any illegal moves cut off.
 * @property {Game} [game]
 * @property {Problem} [problem] What is wrong with the text in the box.
 * @property {{atStart: Analysis, searches: Search[]}} [comparison] In the solve view.
 * @property {Check} [check] In the check view, once there are results.
 *
 * @typedef {object} Check
 * @property {Report} report
 * @property {string[]} boards Those that have a result.
 * @property {number} missing How many of the chosen boards have no result.
 * @property {StopReason} [stopReason] Why the loop did not run them.
 */

/** However its characters are escaped, this much fits the server's limit on a request. */
const BOARD_TEXT_MAX = 10_000;
const FAULTS_OF_THE_TEXT = ['invalid_board', 'invalid_field', 'too_many', 'body_too_large'];

/** @type {(place: Place) => Promise<string> | string} */
function startingBoard({ size, daily, board }) {
  if (daily) {
    return dailyBoard(size, daily);
  }
  if (board.length > BOARD_TEXT_MAX) {
    throw new ApiError({ code: 'body_too_large', reason: 'long_text', max: BOARD_TEXT_MAX });
  }
  return isBoardString(board, size) ? board : readBoard(board, size);
}

/** @param {Position} start */
async function loadComparison(start) {
  const [atStart, searches] = await Promise.all([analyze(start), compareSearches(start)]);
  return { atStart, searches };
}

/** @type {(asked: Place, board: string) => Promise<Scene>} */
async function loadBoard(asked, board) {
  const start = { board, turn: asked.turn };
  const [game, comparison] = await Promise.all([
    loadGame(start, asked.moves),
    asked.view === 'solve' ? loadComparison(start) : undefined,
  ]);
  const moves = game.played.map(moveName);
  const size = sizeOf(board);
  const isSizeChosen = asked.isSizeChosen && size === asked.size;
  const place = { ...asked, size, isSizeChosen, board, moves };
  return { place, game, comparison };
}

/** @type {(asked: Place) => Promise<Scene>} */
async function loadCheck(asked) {
  if (!asked.text) {
    return { place: asked };
  }
  const { results, stopReason } = readResults(asked.text);
  const [chosen, report] = await Promise.all([chosenBoards(), checkResults(results)]);
  const boards = results.map((result) => result.board);
  const missing = chosen.filter((rows) => !boards.includes(rows.join('/'))).length;
  const failing = report.failures[asked.failure ?? 0]?.board.join('');
  const scene = failing ? await loadBoard(asked, failing) : { place: asked };
  return { ...scene, check: { report, boards, missing, stopReason } };
}

/** @type {(problem: Problem | null, size: number) => boolean} */
function hasRowsOfSize(problem, size) {
  /** @type {string[]} */
  const rows = problem?.rows ?? [];
  return rows.length === size && rows.filter((row) => row.length === size).length > size / 2;
}

/**
 * The server names another size only for a sound board. One with a slip would be told that all its
 * rows are wrong, so it is read at the other sizes too, and the largest that fits its rows is taken.
 * @type {(asked: Place, problem: Problem) => Promise<{size: number, problem: Problem}>}
 */
async function likeliestReading({ board, size }, problem) {
  const smallest = hasRowsOfSize(problem, size) ? size : 0;
  const sizes = SIZES.filter((other) => other > smallest && board.length >= other * other);
  const readings = await Promise.all(
    sizes.map((other) => readBoard(board, other).then(() => null, problemOf)),
  );
  const best = sizes.findLastIndex((other, index) => hasRowsOfSize(readings[index], other));
  return { size: sizes[best] ?? size, problem: readings[best] ?? problem };
}

/** @type {(asked: Place) => Promise<Scene>} */
export async function loadScene(asked) {
  try {
    if (asked.view === 'check') {
      return await loadCheck(asked);
    }
    return await loadBoard(asked, await startingBoard(asked));
  } catch (error) {
    const problem = problemOf(error);
    if (!problem || asked.daily || !FAULTS_OF_THE_TEXT.includes(problem.code)) {
      throw error;
    }
    const reading =
      problem.rows && !asked.isSizeChosen
        ? await likeliestReading(asked, problem)
        : { size: asked.size, problem };
    // The play view has no text box in which to mend a board.
    const view = asked.view === 'play' ? 'solve' : asked.view;
    return { place: { ...asked, view, size: reading.size, moves: [] }, problem: reading.problem };
  }
}
