// Asks the server for all that is needed to draw a place: one round of requests to learn the
// starting board, and one for everything about it.
/** @import { Analysis, Position, Report, Search } from './api.js' */
/** @import { Game } from './game.js' */
/** @import { Place } from './place.js' */
/** @import { Problem } from './request.js' */
/** @import { Run } from './results.js' */
import { loadWatched } from '../watch/runs.js';
import { analyze, checkResults, chosenBoards, compareSearches, dailyBoard } from './api.js';
import { loadGame } from './game.js';
import { isBoardString, moveName, sizeOf } from './notation.js';
import { faultOfText, readStart } from './reading.js';
import { readResults } from './results.js';

/**
 * @typedef {object} Scene
 * @property {Place} place As it was asked for, with the board tidied and any illegal moves cut off.
 * @property {Game} [game]
 * @property {Problem} [problem] What is wrong with the text in the box.
 * @property {{atStart: Analysis, searches: Search[]}} [comparison] In the solve view.
 * @property {import('../watch/runs.js').Watched} [watched]
 * @property {Check} [check] In the check view, once there are results.
 *
 * @typedef {object} Check
 * @property {Report} report
 * @property {Run} run
 * @property {number} missing How many of the chosen boards have no result.
 */

/** @param {Position} start */
async function loadComparison(start) {
  const [atStart, searches] = await Promise.all([analyze(start), compareSearches(start)]);
  return { atStart, searches };
}

/** @type {(asked: Place, board: string) => Promise<Scene>} */
async function loadBoard(asked, board) {
  const start = { board, turn: asked.turn };
  const [game, comparison, watched] = await Promise.all([
    loadGame(start, asked.moves),
    asked.view === 'solve' ? loadComparison(start) : undefined,
    asked.watch && loadWatched(asked.watch, start),
  ]);
  const moves = game.played.map(moveName);
  const size = sizeOf(board);
  const isSizeChosen = asked.isSizeChosen && size === asked.size;
  const place = { ...asked, size, isSizeChosen, board, moves };
  return { place, game, comparison, watched };
}

/** @type {(asked: Place) => Promise<Scene>} */
async function loadCheck(asked) {
  if (!asked.text) {
    return { place: asked };
  }
  const run = readResults(asked.text);
  const [chosen, report] = await Promise.all([chosenBoards(), checkResults(run.results)]);
  const boards = run.results.map((result) => result.board);
  const missing = chosen.filter((rows) => !boards.includes(rows.join('/'))).length;
  const failing = report.failures[asked.failure ?? 0]?.board.join('');
  const scene = failing ? await loadBoard(asked, failing) : { place: asked };
  return { ...scene, check: { report, run, missing } };
}

/** @type {(asked: Place) => Promise<Scene>} */
async function loadText(asked) {
  const { board, turn: named, problem, size } = await readStart(asked);
  if (board) {
    const textTurn = named ?? 'any';
    const hasChanged = textTurn !== (asked.textTurn === undefined ? 'any' : asked.textTurn);
    const turn = hasChanged ? (named ?? asked.chosenTurn ?? 'any') : asked.turn;
    return loadBoard({ ...asked, turn, textTurn }, board);
  }
  // The play view has no text box in which to fix a board.
  return { place: { ...asked, view: 'solve', size, moves: [], watch: undefined }, problem };
}

/** @type {(asked: Place) => Promise<Scene>} */
export async function loadScene(asked) {
  if (asked.view === 'check') {
    return loadCheck(asked).catch((error) => ({ place: asked, problem: faultOfText(error) }));
  }
  if (asked.daily) {
    return loadBoard(asked, await dailyBoard(asked.size, asked.daily));
  }
  if (asked.board === asked.text || !isBoardString(asked.board, asked.size)) {
    return loadText(asked);
  }
  // These letters need no reading, unless the API then refuses them.
  return loadBoard(asked, asked.board).catch((error) => faultOfText(error) && loadText(asked));
}
