// What a URL of the page means. docs/page.md promises this format.
/** @import { Turn } from './api.js' */
import { fieldsOfWatch, watchFrom } from '../watch/link.js';
import { SIZES, USUAL_SIZE } from './notation.js';

/**
 * @typedef {'play' | 'solve' | 'check'} View
 *
 * @typedef {object} Place
 * @property {View} view
 * @property {number} size
 * @property {boolean} [isSizeChosen] The visitor asked for it, so no bad board may change it.
 * @property {string | null} daily The date of a daily puzzle, which then stands for `board`.
 * @property {string} board The starting board, as any text: the server judges it.
 * @property {Turn} turn Who moves first.
 * @property {Turn} [chosenTurn] From the menu or the link. It holds for a board that names no turn.
 * @property {Turn | null} [textTurn] What the text named when it was last read, or null if it is new.
 *   The text changes `turn` only when this changes, so a later choice in the menu holds.
 * @property {string[]} moves Such as "d2d1".
 * @property {string | null} text What the visitor put in the view's text box. No link holds it.
 * @property {import('../watch/link.js').Watch} [watch] In the solve view, while a search is watched.
 * @property {number} [failure] Which of a report's failing boards is on show, from 0.
 */

/** @type {View[]} */
export const VIEWS = ['play', 'solve', 'check'];

/** Keeps a URL within what proxies accept. */
const LINK_BOARD_MAX = 500;
export const SAMPLE_BOARD = 'BWBOWBWBBWBWWBWO';

/** By the visitor's clock, so that the puzzle changes at their midnight. */
function today() {
  const now = new Date();
  const sameDayInUtc = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate());
  return new Date(sameDayInUtc).toISOString().slice(0, 10);
}

/** @type {(text: string | null) => boolean} */
const isDate = (text) => new Date(`${text}T00:00Z`).toJSON()?.slice(0, 10) === text;

/** @type {(text: string | null) => Turn} */
export function turnFrom(text) {
  const letter = text?.toUpperCase();
  return letter === 'B' || letter === 'W' ? letter : 'any';
}

/**
 * The server refuses a whole request that holds a NUL or half a character, and cannot say where.
 * @type {(text: string) => string}
 */
export const withValidCharacters = (text) => text.replace(/[\0\p{Surrogate}]/gu, '\uFFFD');

/** The place with another text in its box. @type {(place: Place, text: string) => Place} */
export function withText(place, text) {
  return { ...place, board: withValidCharacters(text), daily: null, moves: [], text };
}

/** @type {(query: string) => Place} */
export function placeFrom(query) {
  const fields = new URLSearchParams(query);
  const view = VIEWS.find((name) => name === fields.get('view')) ?? 'play';
  if (view === 'check') {
    return { view, size: USUAL_SIZE, daily: null, board: '', turn: 'any', moves: [], text: null };
  }
  const linkedSize = SIZES.find((side) => String(side) === fields.get('size'));
  const size = linkedSize ?? USUAL_SIZE;
  const date = fields.get('daily');
  const board = fields.get('board')?.slice(0, LINK_BOARD_MAX);
  const usualDaily = view === 'solve' && size === USUAL_SIZE ? null : today();
  const linkedDaily = isDate(date) ? date : usualDaily;
  const daily = board === undefined ? linkedDaily : null;
  return {
    view,
    size,
    isSizeChosen: linkedSize !== undefined,
    daily,
    board: daily ? '' : withValidCharacters(board ?? SAMPLE_BOARD),
    turn: turnFrom(fields.get('turn')),
    chosenTurn: turnFrom(fields.get('turn')),
    moves: (fields.get('moves') ?? '').toLowerCase().split('-').filter(Boolean),
    text: null,
    watch: view === 'solve' ? watchFrom(fields) : undefined,
  };
}

/** @type {Record<string, (value: string) => boolean>} */
const IS_USABLE = {
  view: (value) => VIEWS.some((view) => view === value),
  size: (value) => SIZES.map(String).includes(value),
  daily: isDate,
  board: (value) => value.length <= LINK_BOARD_MAX,
  turn: (value) => /^(any|B|W)$/i.test(value),
};

/** The parameters that placeFrom() cannot take as they are. @type {(query: string) => string[]} */
export function badParametersOf(query) {
  const fields = new URLSearchParams(query);
  return Object.keys(IS_USABLE).filter((name) => {
    const value = fields.get(name);
    return value !== null && !IS_USABLE[name](value);
  });
}

/** @type {(place: Place) => string} */
export function queryOf({ view, size, daily, board, turn, moves, watch }) {
  if (view === 'check') {
    return '?view=check';
  }
  const fields = new URLSearchParams({
    ...(view === 'solve' && { view }),
    ...(size !== USUAL_SIZE && { size: String(size) }),
    // A part of a long text could be read as another board, so a link gets all of it or none.
    ...(daily ? { daily } : { board: board.length <= LINK_BOARD_MAX ? board : '' }),
    ...(turn !== 'any' && { turn }),
    ...(moves.length > 0 && { moves: moves.join('-') }),
    ...(watch && fieldsOfWatch(watch)),
  });
  return `?${fields}`;
}

/** Equal for places that differ only in their moves, or in playing and solving. @param {Place} place */
export function startKey({ view, size, daily, board, turn, text, failure = 0 }) {
  return JSON.stringify(view === 'check' ? [text, failure] : [size, daily ?? board, turn]);
}
