// Turns clicks, drags and keys on the board into moves or edits.
/** @import { Cell, Move } from '../state/api.js' */

import { byId, isRepeat } from '../dom.js';
import { contentName, words } from '../lang/language.js';
import { withMove } from '../state/game.js';
import { currentPlace, go, lastScene, redraw, whenReady } from '../state/navigation.js';
import { isSameCell } from '../state/notation.js';
import {
  buttonAt,
  cellOf,
  contentAt,
  moveBetween,
  picture,
  select,
  selected,
  setTabStop,
} from './board.js';
import { clearRemark, showRemark } from './stage.js';

/** @type {Record<string, Cell>} */
const ARROWS = {
  ArrowUp: { row: -1, col: 0 },
  ArrowDown: { row: 1, col: 0 },
  ArrowLeft: { row: 0, col: -1 },
  ArrowRight: { row: 0, col: 1 },
};

/** A pointer that moves less than this is left to the browser's own click. */
const STILL_PX = 4;
/** Browsers send no click for a finger that moves this far, although it was meant as a tap. */
const TAP_PX = 24;

/** A stone that is dragged further than this share of a cell lands in the next one. */
const DRAG_LANDS = 0.5;
/** The share of a cell that a stone can be pulled towards a cell that is not a gap. */
const DRAG_GIVE = 0.1;

/**
 * @typedef {object} Drag
 * @property {Cell} from
 * @property {HTMLElement} button
 * @property {PointerEvent} began
 * @property {number} farthest From where it began, in pixels.
 * @property {Cell | null} to The gap that the stone is mostly over.
 */

/** @type {Drag | null} */
let drag = null;
/** Browsers follow a drag that ends near where it began with a click. */
let wasDragged = false;

/** @type {(cell: Cell, step: Cell) => Cell} */
const neighbour = (cell, step) => ({ row: cell.row + step.row, col: cell.col + step.col });

/** @type {(cell: Cell) => boolean} */
const holdsStone = (cell) => contentAt(cell) === 'B' || contentAt(cell) === 'W';

/** @type {(cell: Cell) => Move[]} */
const movesFrom = (cell) => picture.moves?.filter((move) => isSameCell(move.from, cell)) ?? [];

/** @param {Move} move */
function play(move) {
  clearRemark();
  buttonAt(move.to)?.focus({ preventScroll: true });
  go(withMove(currentPlace(), move));
}

/** Shakes a stone that cannot move, and says why. @param {Cell} cell */
function refuse(cell) {
  const stone = buttonAt(cell)?.firstElementChild;
  stone?.classList.add('refused');
  stone?.addEventListener('animationend', () => stone.classList.remove('refused'));
  const turn = lastScene().game?.position.turn ?? 'any';
  // Where no stone can move, the line above the board says so already.
  if (picture.moves?.length) {
    const isItsTurn = turn === 'any' || turn === contentAt(cell);
    showRemark(isItsTurn ? words.noGapBeside : words.wrongColor(contentName(turn)));
  }
}

/** Either end of a hint stands for the hinted move. @param {Cell} cell */
function hintAt(cell) {
  const { hint } = picture;
  return hint && (isSameCell(hint.from, cell) || isSameCell(hint.to, cell)) ? hint : undefined;
}

/** @param {Cell} cell */
function press(cell) {
  const choices = movesFrom(cell);
  const onlyChoice = choices.length === 1 ? choices[0] : undefined;
  const move = moveBetween(selected, cell) ?? hintAt(cell) ?? onlyChoice;
  if (move) {
    play(move);
    return;
  }
  select(choices.length > 1 && !isSameCell(selected, cell) ? cell : null);
  if (selected) {
    showRemark(words.chooseGap);
  } else if (choices.length === 0 && holdsStone(cell)) {
    refuse(cell);
  } else {
    clearRemark();
  }
}

/** A stone that can move is put back if it is not over a gap. @type {(from: Cell, to: Cell | null) => void} */
function drop(from, to) {
  const move = to && moveBetween(from, to);
  if (move) {
    play(move);
  } else if (movesFrom(from).length > 0) {
    select(null);
    clearRemark();
  } else if (holdsStone(from)) {
    press(from);
  }
}

/** @param {MouseEvent} event */
function click(event) {
  const cell = cellOf(event.target);
  const isByPointer = event.detail > 0;
  if (!cell || (wasDragged && isByPointer)) {
    return;
  }
  if (picture.onEdit) {
    picture.onEdit(cell);
  } else if (picture.isPlayable && !isRepeat(event)) {
    whenReady(() => press(cell));
  }
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  if (event.key === 'Escape') {
    // This puts away a waiting stone, a hint and a refusal.
    redraw();
  }
  const cell = cellOf(event.target);
  const step = ARROWS[event.key];
  if (!cell || !step || event.altKey || event.ctrlKey || event.metaKey) {
    return;
  }
  event.preventDefault();
  const next = neighbour(cell, step);
  buttonAt(next)?.focus();
  if (picture.isPlayable) {
    whenReady(() => {
      const move = isSameCell(selected, cell) && moveBetween(cell, next);
      if (move) {
        play(move);
      }
    });
  }
}

/** @param {PointerEvent} event */
function beginDrag(event) {
  const from = cellOf(event.target);
  const button = from && buttonAt(from);
  wasDragged = false;
  if (button && picture.isPlayable && event.button === 0 && !drag) {
    drag = { from, button, began: event, farthest: 0, to: null };
  }
}

/** The stone follows the pointer along a row or a column. @param {PointerEvent} event */
function continueDrag(event) {
  if (drag?.began.pointerId !== event.pointerId) {
    return;
  }
  const { from, button, began } = drag;
  const right = event.clientX - began.clientX;
  const down = event.clientY - began.clientY;
  const isSideways = Math.abs(right) > Math.abs(down);
  const step = isSideways ? { row: 0, col: Math.sign(right) } : { row: Math.sign(down), col: 0 };
  const pulled = Math.abs(isSideways ? right : down) / button.offsetWidth;
  const to = neighbour(from, step);
  const distance = Math.min(pulled, contentAt(to) === 'O' ? 1 : DRAG_GIVE);
  drag.farthest = Math.max(drag.farthest, Math.hypot(right, down));
  wasDragged = drag.farthest > STILL_PX;
  drag.to = distance > DRAG_LANDS ? to : null;
  button.classList.toggle('dragged', wasDragged);
  button.style.setProperty('--drag-rows', String(step.row * distance));
  button.style.setProperty('--drag-cols', String(step.col * distance));
}

/** @param {PointerEvent} event */
function endDrag(event) {
  if (drag?.began.pointerId !== event.pointerId) {
    return;
  }
  const { from, button, farthest, to } = drag;
  drag = null;
  if (wasDragged && event.type === 'pointerup' && picture.isPlayable) {
    // On a small board TAP_PX is a whole cell, and a move that long has a direction.
    const isTap = farthest <= Math.min(TAP_PX, DRAG_LANDS * button.offsetWidth);
    whenReady(() => (isTap ? press(from) : drop(from, to)));
  }
  button.classList.remove('dragged');
}

export function startGestures() {
  const board = byId('board');
  board.addEventListener('click', click);
  board.addEventListener('keydown', pressKey);
  board.addEventListener('focusin', (event) => setTabStop(event.target));
  board.addEventListener('pointerdown', beginDrag);
  addEventListener('pointermove', continueDrag);
  addEventListener('pointerup', endDrag);
  addEventListener('pointercancel', endDrag);
}
