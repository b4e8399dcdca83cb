// The box for a board's text: it fits its text, takes a pasted board whole, and can always undo.
import { byId } from '../dom.js';
import { endGroup } from '../state/history.js';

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
/** @type {(text: string, group?: string) => void} */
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
    onChange(restored);
  }
}

/** Only a guess at how much of a board it is: the API does the reading. @param {string} part */
const countCells = (part) => part.match(/[\p{L}\p{N}●○._]/gu)?.length ?? 0;

/**
 * Text that is pasted or dropped replaces all that is in the box, unless it fits where it is put: in
 * place of the selection, or in the room that an unfinished board has. A phone's keyboard pastes as
 * if it were typing.
 * @type {(event: InputEvent, room: number) => void}
 */
function replaceUnlessItFits(event, room) {
  const inserted = event.data ?? event.dataTransfer?.getData('text/plain') ?? '';
  const selection = box.value.slice(box.selectionStart, box.selectionEnd);
  const isPaste = /^insert(FromPaste|FromDrop|Text)$/.test(event.inputType) && inserted.length > 1;
  if (isPaste && countCells(inserted) > countCells(selection) + room) {
    event.preventDefault();
    showText(inserted);
    onChange(box.value);
  }
}

/**
 * @param {(text: string, group?: string) => void} listener
 * @param {() => number} findRoom How many cells a paste may add to the text that is there.
 */
export function startTextBox(listener, findRoom) {
  onChange = listener;
  box.addEventListener('input', (event) => {
    const { inputType = '', data, isComposing } = /** @type {InputEvent} */ (event);
    const isKeystroke =
      !/Paste|Drop|Cut/.test(inputType) && (isComposing || (data ?? '').length <= 1);
    record(box.value);
    onChange(box.value, isKeystroke ? 'typing' : undefined);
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
      replaceUnlessItFits(event, findRoom());
    }
  });
  box.addEventListener('blur', () => endGroup('typing'));
  addEventListener('resize', fit);
}
