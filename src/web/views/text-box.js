// The box for a board's text: it fits its text, takes a pasted board whole, and can always undo.
import { byId } from '../dom.js';
import { endGroup } from '../state/history.js';

const box = /** @type {HTMLTextAreaElement} */ (byId('board-text'));

const SMALLEST_BOARD = { rows: 4, cells: 16 };
const MOST_ROWS_SHOWN = 14;
const MOST_COLUMNS = 40;

// A browser's own undo loses track once a script has written in the box, and then mixes two texts.
/** @type {string[]} */
const undoable = [];
/** @type {string[]} */
const redoable = [];
/** Null while the box waits for a board from the server. @type {string | null} */
let text = null;
/** @type {(text: string, group?: string) => void} */
let onChange;

/** Long rows get smaller letters before they wrap, and the box grows with its lines. */
function fit() {
  const lines = box.value.split('\n');
  const longest = lines.reduce((most, line) => Math.max(most, line.length), 0);
  // A line that must wrap anyway may as well be easy to read.
  box.style.setProperty('--columns', String(longest > MOST_COLUMNS ? 1 : Math.max(longest, 1)));
  box.rows = SMALLEST_BOARD.rows;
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
    onChange(restored);
  }
}

/** Only a guess at what the visitor means: the server does the reading. @param {string} pasted */
function looksLikeWholeBoard(pasted) {
  const rows = pasted.trim().split('\n').length;
  const cells = pasted.match(/[\p{L}\p{N}●○._]/gu)?.length ?? 0;
  return cells >= SMALLEST_BOARD.cells && (rows === 1 || rows >= SMALLEST_BOARD.rows);
}

/** @param {(text: string, group?: string) => void} listener */
export function startTextBox(listener) {
  onChange = listener;
  box.addEventListener('input', (event) => {
    const { inputType = '', data, isComposing } = /** @type {InputEvent} */ (event);
    const isKeystroke =
      !/Paste|Drop|Cut/.test(inputType) && (isComposing || (data ?? '').length <= 1);
    record(box.value);
    onChange(box.value, isKeystroke ? 'typing' : undefined);
  });
  box.addEventListener('paste', (event) => {
    const isWhole = looksLikeWholeBoard(event.clipboardData?.getData('text/plain') ?? '');
    if (isWhole && box.selectionStart === box.selectionEnd) {
      box.select();
    }
  });
  box.addEventListener('keydown', (event) => {
    const key = event.key.toLowerCase();
    if ((event.ctrlKey || event.metaKey) && !event.altKey && (key === 'z' || key === 'y')) {
      undoOrRedo(event, key === 'y' || event.shiftKey);
    }
  });
  // This comes from a menu, or from the keys while the focus is elsewhere.
  box.addEventListener('beforeinput', (event) => {
    if (event.inputType.startsWith('history')) {
      undoOrRedo(event, event.inputType === 'historyRedo');
    }
  });
  box.addEventListener('blur', () => endGroup('typing'));
  addEventListener('resize', fit);
}
