// The solver: entering a board by its text or cell by cell. answer.js shows what comes of it.
/** @import { Cell } from '../state/api.js' */
/** @import { Place } from '../state/place.js' */
/** @import { Scene } from '../state/scene.js' */
/** @import { Change } from './text-box.js' */

import { showBoard } from '../board/board.js';
import { faultsOf, paddedBoard, withCellChanged } from '../board/draft.js';
import { describeDeadEnd, showDetour, showGame, showStatus } from '../board/stage.js';
import { showStepper } from '../board/stepper.js';
import { byId, onPress, setText } from '../dom.js';
import { describeProblem, words } from '../lang/language.js';
import { isUnsolvable } from '../state/api.js';
import { endGroup } from '../state/history.js';
import { currentPlace, go, lastScene, whenReady } from '../state/navigation.js';
import { isBoardString, rowsOf, SIZES } from '../state/notation.js';
import { placeFrom, startKey, turnFrom, withText } from '../state/place.js';
import { showWatchPlace, showWatchScene, startWatch } from '../watch/view.js';
import { describeOutcome, showAnswer, startAnswer } from './answer.js';
import { setLink } from './links.js';
import { showText, startTextBox } from './text-box.js';

const firstTurn = /** @type {HTMLSelectElement} */ (byId('first-turn'));
const boardSize = /** @type {HTMLSelectElement} */ (byId('board-size'));

let isEditing = false;
/** The rows on show: as the server read them, and then as they were edited. @type {string[]} */
let rows = [];
/** A change of size puts an example in place of the board. This lets the visitor bring it back. */
let replaced = /** @type {{before: Place, example: Place} | null} */ (null);

/**
 * An edit keeps the chosen size and the turn. A new board brings its own size, and loses the turn
 * that the text before it named.
 * @type {(text: string, change: Change) => void}
 */
function changeText(text, change) {
  const place = withText(currentPlace(), text);
  if (change === 'replace') {
    const isSizeChosen = place.isSizeChosen && text.trim() === '';
    go({ ...place, isSizeChosen, turn: place.chosenTurn ?? 'any', textTurn: null });
  } else {
    go(place, { group: change === 'type' ? 'typing' : undefined });
  }
}

/** @type {() => number | null} */
const sizeIfUnfinished = () => (lastScene().game ? null : currentPlace().size);

/** @type {(size: number, faults?: Cell[]) => void} */
function showDraft(size, faults) {
  showBoard({ board: paddedBoard(rows, size), faults, onEdit: isEditing ? editCell : undefined });
}

const isTextOfRows = () => currentPlace().text === rows.join('\n');

/** @param {Cell} cell */
function editCell(cell) {
  whenReady(() => {
    rows = withCellChanged(rows, cell, currentPlace().size);
    go({ ...withText(currentPlace(), rows.join('\n')), isSizeChosen: true, textTurn: 'any' });
  }, isTextOfRows);
}

/** Text that is not yet a board may be meant for the new size, so it stays. @param {number} size */
function changeSize(size) {
  whenReady(({ place, problem }) => {
    const isKept = problem && place.board.trim() !== '';
    const example = placeFrom(`view=solve&size=${size}&turn=${place.chosenTurn}`);
    const next = isKept ? { ...place, size, isSizeChosen: true } : example;
    replaced = problem ? null : { before: replaced?.before ?? place, example: next };
    go(next);
  });
}

/** @param {Place} place */
function showReplacement(place) {
  // The choice of the first move leaves the example in place.
  if (
    replaced &&
    startKey({ ...place, turn: replaced.example.turn }) !== startKey(replaced.example)
  ) {
    replaced = null;
  }
  byId('bring-back').hidden = !replaced;
  setText('replaced', replaced ? words.boardReplaced(replaced.before.size) : '');
}

function bringBack() {
  const before = replaced?.before;
  replaced = null;
  if (before) {
    go(before);
  }
}

/** @param {boolean} isOn */
function setEditing(isOn) {
  isEditing = isOn;
  go({ ...currentPlace(), moves: [] });
  scrollTo({ top: 0 });
}

/** Null until a daily board has arrived. @param {Place} place */
function textOf(place) {
  if (place.text !== null) {
    return place.text;
  }
  if (place.daily && !place.board) {
    return null;
  }
  return isBoardString(place.board, place.size) ? rowsOf(place.board).join('\n') : place.board;
}

/** @param {Place} place */
function showPlace(place) {
  isEditing &&= place.moves.length === 0;
  showText(textOf(place));
  showReplacement(place);
  firstTurn.value = place.turn;
  boardSize.value = String(place.size);
  byId('edit-cells').setAttribute('aria-pressed', String(isEditing));
  byId('done-editing').hidden = !isEditing;
  byId('stepper').hidden ||= isEditing;
  setLink('play-this', () => ({ ...place, view: 'play', moves: [], text: null }));
  if (isEditing && isTextOfRows()) {
    showDraft(place.size);
  }
  showWatchPlace(place);
}

/** For the line under the board, since the full answer may be out of sight. @param {Scene} scene */
function summarize({ game }) {
  if (!game) {
    return '';
  }
  const outcome = describeOutcome(game.best);
  // While cells are edited, the line above the board does not give the reason.
  return isEditing && isUnsolvable(game.best)
    ? words.because(outcome, describeDeadEnd(game))
    : outcome;
}

/** @param {Scene} scene */
function showScene(scene) {
  const { place, game, comparison, problem } = scene;
  rows = game ? rowsOf(game.start.board) : (problem?.rows ?? []);
  if (game && !isEditing) {
    showGame(game);
  } else {
    showDraft(place.size, problem && faultsOf(problem, place.size));
    showStatus(isEditing ? words.editing : words.fixBoard);
  }
  showDetour(game);
  showStepper(scene, Boolean(game) && !isEditing);
  setText('outcome', summarize(scene));
  setText('problem', problem ? describeProblem(problem) : '');
  byId('board-text').setAttribute('aria-invalid', String(!game));
  byId('play-this').hidden = !game;
  byId('answer').hidden = !game;
  if (game && comparison) {
    // Typing that has made a board is a finished action, and Back should stop at it.
    endGroup('typing');
    showAnswer(game, comparison);
  }
  showWatchScene(scene);
}

function leave() {
  isEditing = false;
  showWatchPlace(null);
}

function start() {
  startTextBox(changeText, sizeIfUnfinished);
  startAnswer();
  startWatch();
  boardSize.replaceChildren(...SIZES.map((size) => new Option(`${size}×${size}`, String(size))));
  boardSize.addEventListener('change', () => changeSize(Number(boardSize.value)));
  firstTurn.addEventListener('change', () => {
    const turn = turnFrom(firstTurn.value);
    go({ ...currentPlace(), turn, chosenTurn: turn, moves: [] });
  });
  onPress('bring-back', bringBack);
  onPress('edit-cells', () => setEditing(!isEditing));
  onPress('done-editing', () => setEditing(false));
}

export const solveView = { start, showPlace, showScene, leave };
