// A game: a starting board, the moves played on it, and what the server says of both.
/** @import { Analysis, Move, Position, Slide, Solution } from './api.js' */
/** @import { Place } from './place.js' */
import { analyze, solve, VERIFY_MOVES_MAX, verify } from './api.js';
import { indexOf, moveName, sizeOf, slidesNamed } from './notation.js';

/**
 * @typedef {object} Game
 * @property {Position} start
 * @property {Solution} best From the start.
 * @property {Move[]} played
 * @property {Position} position
 * @property {Analysis} now
 * @property {Solution} onward From the position.
 * @property {boolean} isCutShort The server gave up before it had checked the moves of a link.
 */

/** The lines of play that the API has confirmed as legal. @type {Map<string, Move[]>} */
const knownLines = new Map();

/** @type {(start: Position, names: string[]) => string} */
const lineKey = ({ board, turn }, names) => [board, turn, ...names].join();

/** @type {(start: Position, names: string[]) => Move[] | undefined} */
export const knownLine = (start, names) =>
  names.length === 0 ? [] : knownLines.get(lineKey(start, names));

/** Keeps each line that one action can lead to, so that it is drawn at once. @param {Game} game */
function rememberLines({ start, played, now, onward }) {
  const whole = [...played, ...onward.moves];
  const lines = [
    ...whole.map((_, index) => whole.slice(0, index + 1)),
    ...now.legal_moves.map((move) => [...played, move]),
  ];
  for (const line of lines) {
    knownLines.set(lineKey(start, line.map(moveName)), line);
  }
}

/** @type {(start: Position, line: Move[]) => Position} */
export function positionAfter(start, line) {
  const last = line.at(-1);
  return last ? { board: last.board.join(''), turn: last.turn } : start;
}

/**
 * A guess at where the slides lead, up to the first that looks illegal. It is never shown: it only
 * lets the page ask about that position while the API is still checking the slides.
 * @type {(start: Position, slides: Slide[]) => Position}
 */
function likelyPosition({ board, turn }, slides) {
  const cells = [...board];
  for (const slide of slides) {
    const [from, to] = [slide.from, slide.to].map((cell) => indexOf(cell, sizeOf(board)));
    const isMover = turn === 'any' ? cells[from] !== 'O' : cells[from] === turn;
    const distance = Math.hypot(slide.to.row - slide.from.row, slide.to.col - slide.from.col);
    if (!isMover || cells[to] !== 'O' || distance !== 1) {
      break;
    }
    turn = cells[from] === 'B' ? 'W' : 'B';
    [cells[from], cells[to]] = [cells[to], cells[from]];
  }
  return { board: cells.join(''), turn };
}

/**
 * The moves up to the first illegal one. Null when the search was stopped.
 * @type {(start: Position, slides: Slide[]) => Promise<Move[] | null>}
 */
async function replay(start, slides) {
  const moves = await verify(start, slides.slice(0, VERIFY_MOVES_MAX));
  if (!moves || moves.length < VERIFY_MOVES_MAX || moves.length === slides.length) {
    return moves;
  }
  const rest = await replay(positionAfter(start, moves), slides.slice(moves.length));
  return rest && [...moves, ...rest];
}

/** @param {Position} position */
const analyzeAndSolve = (position) => Promise.all([analyze(position), solve(position)]);

/** @type {(start: Position, names: string[]) => Promise<Game>} */
export async function loadGame(start, names) {
  const known = knownLine(start, names);
  const slides = slidesNamed(names, sizeOf(start.board));
  const [line, best] = await Promise.all([
    known ?? replay(start, slides),
    solve(start),
    analyzeAndSolve(known ? positionAfter(start, known) : likelyPosition(start, slides)),
  ]);
  const played = line ?? [];
  const position = positionAfter(start, played);
  // These answers are here already, unless the guess was wrong.
  const [now, onward] = await analyzeAndSolve(position);
  const game = { start, best, played, position, now, onward, isCutShort: !line };
  rememberLines(game);
  return game;
}

/** @type {(game: Game) => boolean} */
export const isWon = (game) => game.onward.steps === 0;

/** How many moves were played before the first that left every shortest solution, or null. */
export function detourAfter(/** @type {Game} */ { best, played }) {
  const index = played.findIndex((move) => !move.optimal);
  return best.steps !== null && index >= 0 ? index : null;
}

/** @type {(place: Place, move: Move) => Place} */
export const withMove = (place, move) => ({ ...place, moves: [...place.moves, moveName(move)] });
