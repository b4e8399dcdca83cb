// The box for a board's text: it fits its text, takes a pasted board whole, and can always undo.
import { byId } from '../dom.js';
import { endGroup } from '../state/history.js';
import { SIZES } from '../state/notation.js';

/** @typedef {'type' | 'edit' | 'replace'} Change A keystroke, a larger edit, or a whole new text. */

const box = /** @type {HTMLTextAreaElement} */ (byId('board-text'));

const FEWEST_ROWS_SHOWN = 4;
const MOST_ROWS_SHOWN = 14;
const MOST_COLUMNS = 40;

// A browser's own undo loses track once a script has written in the box, and then mixes two texts.
/** @type {string[]} */
const undoable = [];
/** @type {string[]} */
const redoable = [];
/** Null while the box waits for a board from the server. @type {string | null} */
let text = null;
/** @type {(text: string, change: Change) => void} */
let onChange;

/** Long rows get smaller letters before they wrap, and the box grows with its lines. */
function fit() {
  const lines = box.value.split('\n');
  const longest = lines.reduce((most, line) => Math.max(most, line.length), 0);
  // A line that must wrap anyway may as well be easy to read.
  box.style.setProperty('--columns', String(longest > MOST_COLUMNS ? 1 : Math.max(longest, 1)));
  box.rows = FEWEST_ROWS_SHOWN;
  while (box.scrollHeight > box.clientHeight && box.rows < MOST_ROWS_SHOWN) {
    box.rows++;
  }
}

/** @param {string | null} next */
function record(next) {
  if (text !== null && text !== next) {
    undoable.push(text);
    redoable.length = 0;
  }
  text = next;
}

/** Null empties the box, but is no text for undo to bring back. @param {string | null} next */
export function showText(next) {
  // Equal text is left alone, or the cursor would jump.
  if (box.value !== (next ?? '')) {
    box.value = next ?? '';
  }
  record(next === null ? null : box.value);
  fit();
}

/** @type {(event: Event, isRedo: boolean) => void} */
function undoOrRedo(event, isRedo) {
  event.preventDefault();
  const [from, to] = isRedo ? [redoable, undoable] : [undoable, redoable];
  const restored = from.pop();
  if (restored !== undefined) {
    if (text !== null) {
      to.push(text);
    }
    text = restored;
    onChange(restored, 'replace');
  }
}

/** Only a guess at how much of a board it is: the API does the reading. @param {string} part */
const countCells = (part) => part.match(/[\p{L}\p{N}●○._]/gu)?.length ?? 0;

/** How many cells each row seems to have. @type {(part: string) => number[]} */
const rowLengths = (part) => part.split(/[\n/]/).map(countCells).filter(Boolean);

/** Whether the paste is more rows of a board that lacks them. @type {(kept: string, pasted: string) => boolean} */
function addsRows(kept, pasted) {
  const added = rowLengths(pasted);
  const [width] = added;
  const present = rowLengths(kept).filter((length) => length === width).length;
  const isRows = SIZES.includes(width) && added.every((length) => length === width);
  return isRows && present > 0 && present + added.length <= width;
}

/**
 * A paste or a drop goes where it is put only if it belongs to the board that is there. Otherwise it
 * is a new board, and replaces the whole text. A phone's keyboard pastes as if it were typing.
 * @type {(event: InputEvent, unfinishedSize: number | null) => void}
 */
function takePaste(event, unfinishedSize) {
  const pasted = event.data ?? event.dataTransfer?.getData('text/plain') ?? '';
  if (!/^insert(FromPaste|FromDrop|Text)$/.test(event.inputType) || pasted.length <= 1) {
    return;
  }
  const before = box.value.slice(0, box.selectionStart);
  const after = box.value.slice(box.selectionEnd);
  const kept = before + after;
  const size = unfinishedSize ?? 0;
  const growth = countCells(pasted) - (countCells(box.value) - countCells(kept));
  const completesLine = rowLengths(kept).length === 1 && countCells(kept + pasted) === size * size;
  const isNewRows = addsRows(kept, pasted) && !(completesLine && countCells(kept) > size);
  const isNewBoard = kept.trim() === '' || !(isNewRows || completesLine || growth <= size);
  if (isNewBoard) {
    event.preventDefault();
    showText(pasted);
    onChange(box.value, 'replace');
  } else if (isNewRows && event.inputType !== 'insertFromDrop') {
    // Copied rows often lack their last line end, and would then run into their neighbours.
    const join = (/** @type {string} */ left, /** @type {string} */ right) =>
      countCells(left.slice(-1) + right.slice(0, 1)) === 2 ? `${left}\n${right}` : left + right;
    event.preventDefault();
    showText(join(join(before, pasted), after));
    onChange(box.value, 'edit');
  }
}

/**
 * @param {typeof onChange} listener
 * @param {() => number | null} sizeIfUnfinished Null while the box holds a valid board.
 */
export function startTextBox(listener, sizeIfUnfinished) {
  onChange = listener;
  box.addEventListener('input', (event) => {
    const { inputType = '', data, isComposing } = /** @type {InputEvent} */ (event);
    const isKeystroke =
      !/Paste|Drop|Cut/.test(inputType) && (isComposing || (data ?? '').length <= 1);
    record(box.value);
    onChange(box.value, isKeystroke ? 'type' : 'edit');
  });
  // The keys work wherever the focus is, since a menu or a cell can change the text too.
  addEventListener('keydown', (event) => {
    const key = event.key.toLowerCase();
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (isShortcut && !box.closest('[hidden]') && (key === 'z' || key === 'y')) {
      undoOrRedo(event, key === 'y' || event.shiftKey);
    }
  });
  box.addEventListener('beforeinput', (event) => {
    // An undo comes here from the browser's menu.
    if (event.inputType.startsWith('history')) {
      undoOrRedo(event, event.inputType === 'historyRedo');
    } else {
      takePaste(event, sizeIfUnfinished());
    }
  });
  box.addEventListener('blur', () => endGroup('typing'));
  addEventListener('resize', fit);
}
