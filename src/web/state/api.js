// The calls to the API. The types follow openapi.yaml. A call whose words the page may show asks for
// them in the page's language.
/** @import { Problem } from './request.js' */
import { words } from '../lang/language.js';
import { sizeOf } from './notation.js';
import { ApiError, request, requestOnce } from './request.js';

/**
 * @typedef {'any' | 'B' | 'W'} Turn
 * @typedef {{board: string, turn: Turn}} Position The board is its letters in reading order.
 * @typedef {{row: number, col: number}} Cell
 * @typedef {{from: Cell, to: Cell}} Slide
 * @typedef {Slide & {color: 'B' | 'W', board: string[], turn: Turn, optimal: boolean}} Move
 * @typedef {Move & {steps: number | null}} LegalMove
 *
 * @typedef {object} Outcome
 * @property {number | null} steps Null when there is no solution, or when the search was stopped.
 * @property {Problem} [stop] Says how far a stopped search came.
 *
 * @typedef {object} Stats
 * @property {number} nodes
 * @property {number} peak_positions
 * @property {number[]} by_depth
 * @property {{limit: number, nodes: number}[]} [rounds]
 *
 * @typedef {Outcome & {moves: Move[]}} Solution
 * @typedef {Outcome & {algorithm: string, stats: Stats}} Search
 * @typedef {Outcome & {solutions: number, lines: {cells: Cell[]}[], legal_moves: LegalMove[]}} Analysis
 *
 * @typedef {object} Result One run of a student's program.
 * @property {string} board
 * @property {string} output
 * @property {number} [exit_status]
 * @property {number} [signal]
 * @property {string} [stopped]
 *
 * @typedef {{name: string, advice: string}} Mistake
 * @typedef {{detail: string, mistakes?: Mistake[], board?: string[]}} Pattern `board` is an exception.
 * @typedef {{board: string[], expected: number, output: string} & Record<string, any>} Failure
 *
 * @typedef {object} Report
 * @property {boolean} passed
 * @property {number} total
 * @property {number} failed
 * @property {Record<string, number>} verdicts How many failures have each.
 * @property {string} [detail] The diagnosis in words.
 * @property {string[][]} more_boards
 * @property {Mistake[]} mistakes
 * @property {Pattern[]} patterns
 * @property {{detail: string}[]} warnings
 * @property {Failure[]} failures
 */

const TEXTBOOK_ALGORITHMS = ['iddfs-plain', 'bfs', 'astar'];
/** Enough to show how a textbook search grows, and over in a few hundredths of a second. */
const TEXTBOOK_NODES = 200_000;
export const VERIFY_MOVES_MAX = 256;

/** @type {(outcome: Outcome) => boolean} */
export const isUnsolvable = ({ steps, stop }) => steps === null && !stop;

/** @type {(error: unknown) => Problem | null} */
export const problemOf = (error) => (error instanceof ApiError ? error.problem : null);

/**
 * A stopped search is an answer too: it gives `{steps: null, stop}`.
 * @type {(path: string, position: Position, options?: object) => Promise<any>}
 */
async function askAbout(path, { board, turn }, options) {
  try {
    return await requestOnce(path, { board, size: sizeOf(board), turn, ...options });
  } catch (error) {
    const stop = problemOf(error);
    if (stop?.code !== 'search_limit') {
      throw error;
    }
    return { steps: null, stop };
  }
}

/**
 * Has the API read a text, and gives its board and the turn that it names, if any. The search that
 * follows is stopped at its first position, and that refusal names the board too.
 * @param {string} text
 * @param {number} size
 * @param {Turn} chosen The API accepts a caption such as "Black to move" once a turn is given.
 * @returns {Promise<{board: string, turn?: Turn}>}
 */
export async function readPosition(text, size, chosen) {
  const query = new URLSearchParams({ max_nodes: '1', size: String(size), lang: words.lang });
  if (chosen !== 'any') {
    query.set('turn', chosen);
  }
  /** @type {(rows: string[], turn: Turn) => {board: string, turn?: Turn}} */
  function reading(rows, turn) {
    const isOurs = turn === chosen && (turn === 'any' || query.has('turn'));
    return { board: rows.join(''), turn: isOurs ? undefined : turn };
  }
  for (;;) {
    try {
      const { board, turn } = await requestOnce(`solve?include_board&${query}`, text);
      return reading(board, turn);
    } catch (error) {
      const problem = problemOf(error);
      if (problem?.code === 'search_limit') {
        return reading(problem.rows, problem.turn);
      }
      if (problem?.reason !== 'repeated_field' || !query.has(problem.found)) {
        throw error;
      }
      // The text has that option too, and the API takes each only once.
      query.delete(problem.found);
    }
  }
}

/**
 * Plays the slides up to the first illegal one. Null when the search was stopped.
 * @type {(position: Position, slides: Slide[]) => Promise<Move[] | null>}
 */
export async function verify(position, slides) {
  const reply = await askAbout('verify', position, { moves: slides, include_moves: true });
  return reply.stop ? null : reply.moves;
}

/** @type {(position: Position) => Promise<Analysis>} */
export async function analyze(position) {
  return { solutions: 0, lines: [], legal_moves: [], ...(await askAbout('analyze', position)) };
}

const WITH_MOVES_AND_STATS = { include_moves: true, include_stats: true };

/** @type {(position: Position) => Promise<Solution>} */
export async function solve(position) {
  const { steps, stop, moves = [] } = await askAbout('solve', position, WITH_MOVES_AND_STATS);
  /** @type {(move: Move, index: number) => Move} */
  const withTurn = (move, index) => ({
    ...move,
    turn: moves[index + 1]?.color ?? 'any',
    optimal: true,
  });
  return { steps, stop, moves: moves.map(withTurn) };
}

/** @type {(position: Position, algorithm: string, more?: object) => Promise<any>} */
export async function searchWithCap(position, algorithm, more) {
  const options = { algorithm, include_stats: true, ...more };
  try {
    return await askAbout('solve', position, { ...options, max_nodes: TEXTBOOK_NODES });
  } catch (error) {
    if (problemOf(error)?.pointer !== '/max_nodes') {
      throw error;
    }
    // The server's own limit is lower still.
    return askAbout('solve', position, options);
  }
}

/** The textbook searches, then the server's own. @type {(position: Position) => Promise<Search[]>} */
export async function compareSearches(position) {
  const replies = await Promise.all([
    ...TEXTBOOK_ALGORITHMS.map((algorithm) => searchWithCap(position, algorithm)),
    askAbout('solve', position, WITH_MOVES_AND_STATS),
  ]);
  return [...TEXTBOOK_ALGORITHMS, 'iddfs'].map((algorithm, index) => {
    const { steps, stop, stats } = replies[index];
    return { algorithm, steps, stop, stats: stats ?? stop.stats };
  });
}

/** @type {(size: number) => number} */
export const usualSteps = (size) => size + 1;

/** @type {(size: number, date: string) => Promise<string>} */
export async function dailyBoard(size, date) {
  const query = `size=${size}&steps=${usualSteps(size)}&seed=${date}&lang=${words.lang}`;
  return (await requestOnce(`puzzles?${query}`)).puzzles[0].board.join('');
}

/** @type {(size: number, steps: number) => Promise<string>} */
export async function randomBoard(size, steps) {
  const query = `size=${size}&steps=${steps}&lang=${words.lang}`;
  return (await request(`puzzles?${query}`)).puzzles[0].board.join('');
}

/** @type {() => Promise<string[][]>} */
export const chosenBoards = async () => (await requestOnce('check')).boards;

/** @type {(results: Result[]) => Promise<Report>} */
export const checkResults = (results) => requestOnce(`check?lang=${words.lang}`, { results });
