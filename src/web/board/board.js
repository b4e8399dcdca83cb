// Draws the board. gestures.js turns clicks, drags and keys on it into actions.
/** @import { Cell, Move } from '../state/api.js' */
import { byId, element } from '../dom.js';
import { contentName, words } from '../lang/language.js';
import { COLUMN_NAMES, cellAt, cellName, indexOf, isSameCell, sizeOf } from '../state/notation.js';

/**
 * @typedef {object} Picture
 * @property {string} board Besides B, W and O, a cell may hold UNKNOWN.
 * @property {boolean} [isPlayable] Input counts, even while the moves are not known yet.
 * @property {Move[]} [moves] What may be played.
 * @property {(cell: Cell) => void} [onEdit] When given, a click changes a cell.
 * @property {Cell[]} [winning]
 * @property {Cell[]} [faults]
 * @property {Move} [hint]
 */

export const UNKNOWN = '?';

/** @type {HTMLElement[]} */
let buttons = [];
/** @type {Picture} */
export let picture = { board: '' };
/** A stone that has two gaps to choose from. @type {Cell | null} */
export let selected = null;

/** Undefined off the board. @type {(cell: Cell) => HTMLElement | undefined} */
export function buttonAt(cell) {
  const size = sizeOf(picture.board);
  return cell.col >= 0 && cell.col < size ? buttons[indexOf(cell, size)] : undefined;
}

/** @type {(cell: Cell) => string | undefined} */
export const contentAt = (cell) =>
  buttonAt(cell) && picture.board[indexOf(cell, sizeOf(picture.board))];

/** @type {(target: EventTarget | null) => Cell | null} */
export function cellOf(target) {
  const index = buttons.findIndex((button) => target instanceof Node && button.contains(target));
  return index < 0 ? null : cellAt(index, sizeOf(picture.board));
}

/** @type {(from: Cell | null, to: Cell) => Move | undefined} */
export const moveBetween = (from, to) =>
  picture.moves?.find((move) => isSameCell(from, move.from) && isSameCell(to, move.to));

/** The board is one stop for the Tab key. @param {EventTarget | null} stop */
export function setTabStop(stop) {
  for (const button of buttons) {
    button.tabIndex = button === stop ? 0 : -1;
  }
}

/** @param {number} size */
function buildGrid(size) {
  const hadFocus = byId('board').contains(document.activeElement);
  /** @type {(name: (index: number) => string) => HTMLElement[]} */
  const labels = (name) =>
    Array.from({ length: size }, (_, index) => element('span', '', name(index)));
  byId('columns').replaceChildren(...labels((col) => COLUMN_NAMES[col]));
  byId('rows').replaceChildren(...labels((row) => String(row + 1)));
  byId('frame').style.setProperty('--size', String(size));
  buttons = Array.from({ length: size * size }, () => element('button', 'cell'));
  byId('board').replaceChildren(...buttons);
  setTabStop(buttons[0]);
  if (hadFocus) {
    buttons[0].focus();
  }
}

/** @type {(target: HTMLElement, from: Cell, to: Cell) => void} */
function setOffset(target, from, to) {
  target.style.setProperty('--rows', String(to.row - from.row));
  target.style.setProperty('--cols', String(to.col - from.col));
}

/**
 * Changes only the cells that differ. When one stone has moved, it slides from where it was.
 * @type {(before: string, after: string) => void}
 */
function placeStones(before, after) {
  const size = sizeOf(after);
  const changed = [...buttons.keys()].filter((index) => before[index] !== after[index]);
  const vacated = changed.find((index) => after[index] === 'O');
  for (const index of changed) {
    const content = after[index];
    const stone = element('span', content === UNKNOWN ? 'unknown' : `stone ${content}`);
    if (changed.length === 2 && vacated !== undefined && before[vacated] === content) {
      const wasDragged = buttons[vacated].classList.contains('dragged');
      stone.classList.add(wasDragged ? 'dropped' : 'sliding');
      setOffset(stone, cellAt(index, size), cellAt(vacated, size));
    }
    buttons[index].replaceChildren(content === 'O' ? '' : stone);
  }
}

/** @type {(cell: Cell) => boolean} */
const isBesideGap = ({ row, col }) =>
  [-1, 1].some((step) =>
    [contentAt({ row: row + step, col }), contentAt({ row, col: col + step })].includes('O'),
  );

/** @type {(button: HTMLElement, cell: Cell, content: string) => void} */
function markCell(button, cell, content) {
  const { moves = [], winning = [], faults = [], hint } = picture;
  const marks = {
    movable: moves.some((move) => isSameCell(move.from, cell)),
    draggable: Boolean(picture.isPlayable) && isBesideGap(cell),
    selected: isSameCell(selected, cell),
    target: moveBetween(selected, cell) !== undefined,
    winning: winning.some((other) => isSameCell(other, cell)),
    fault: faults.some((other) => isSameCell(other, cell)),
    'hint-from': isSameCell(hint?.from, cell),
    'hint-to': isSameCell(hint?.to, cell),
  };
  for (const [name, isOn] of Object.entries(marks)) {
    button.classList.toggle(name, isOn);
  }
  const label = [
    cellName(cell),
    content === UNKNOWN ? words.unknownCell : contentName(content),
    marks.movable && words.canMove,
    marks.target && words.destination,
    marks['hint-to'] && words.hinted,
    marks.winning && words.inLine,
    marks.fault && words.atFault,
  ];
  button.setAttribute('aria-label', label.filter(Boolean).join(', '));
  if (marks.selected) {
    button.setAttribute('aria-pressed', 'true');
  } else {
    button.removeAttribute('aria-pressed');
  }
  if (hint && (marks['hint-from'] || marks['hint-to'])) {
    setOffset(button, hint.from, hint.to);
  }
}

/** @param {Cell | null} cell */
export function select(cell) {
  selected = cell;
  for (const [index, button] of buttons.entries()) {
    markCell(button, cellAt(index, sizeOf(picture.board)), picture.board[index]);
  }
}

/** @param {Picture} next */
export function showBoard(next) {
  const isSameSize = next.board.length === picture.board.length;
  if (!isSameSize) {
    buildGrid(sizeOf(next.board));
  }
  placeStones(isSameSize ? picture.board : '', next.board);
  picture = next;
  byId('board').classList.toggle('editing', next.onEdit !== undefined);
  select(null);
}

/** @type {(size: number) => void} */
export const showEmptyBoard = (size) => showBoard({ board: 'O'.repeat(size * size) });
