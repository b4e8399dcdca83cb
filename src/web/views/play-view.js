// The play view: what stands around the board in a game, such as the score, undo, hints and new
// puzzles. The moves themselves are made in board/gestures.js.
/** @import { Move } from '../state/api.js' */
/** @import { Game } from '../state/game.js' */
/** @import { Place } from '../state/place.js' */
/** @import { ApiError } from '../state/request.js' */
/** @import { Scene } from '../state/scene.js' */

import { hasSameStart, showDetour, showGame } from '../board/stage.js';
import { button, byId, element, onEveryPress, onPress, setEnabled, setText } from '../dom.js';
import { describeFailure, describeSteps, words } from '../lang/language.js';
import { isUnsolvable, randomBoard, usualSteps } from '../state/api.js';
import { isWon } from '../state/game.js';
import {
  fetchInBackground,
  keepMoves,
  lastScene,
  redraw,
  takeBackMove,
  whenReady,
} from '../state/navigation.js';
import { SIZES, USUAL_SIZE } from '../state/notation.js';
import { placeFrom } from '../state/place.js';
import { loadScene } from '../state/scene.js';
import { openPlace, setLink } from './links.js';
import { toast } from './notices.js';
import { startSharing } from './share.js';

const LONGEST_4X4_PUZZLE = 7;

/** @type {(size: number) => number} */
const longestPuzzle = (size) => (size === USUAL_SIZE ? LONGEST_4X4_PUZZLE : 2 * size);

/** The size whose lengths are on offer. It changes before its first puzzle arrives. */
let offeredSize = USUAL_SIZE;

const sizeButtons = SIZES.map((size) =>
  button(() => startNewPuzzle(size, usualSteps(size)), `${size}×${size}`),
);
const lengthButtons = Array.from({ length: longestPuzzle(Math.max(...SIZES)) }, (_, index) =>
  button(() => startNewPuzzle(offeredSize, index + 1), String(index + 1)),
);

/** @type {(size: number, steps?: number | null) => void} */
function showChoices(size, steps) {
  offeredSize = size;
  for (const [index, choice] of sizeButtons.entries()) {
    choice.setAttribute('aria-current', String(SIZES[index] === size));
  }
  for (const [index, choice] of lengthButtons.entries()) {
    choice.hidden = index >= longestPuzzle(size);
    choice.setAttribute('aria-label', words.puzzleOf(index + 1));
    choice.setAttribute('aria-current', String(index + 1 === steps));
  }
}

/** @param {ApiError} error */
function keepGame({ problem }) {
  toast(words.sentences(describeFailure(problem), words.gameKept));
  redraw();
}

/** @type {(size: number, steps: number) => void} */
function startNewPuzzle(size, steps) {
  showChoices(size, steps);
  fetchInBackground(
    () => randomBoard(size, steps),
    (board) =>
      openPlace({ view: 'play', size, daily: null, board, turn: 'any', moves: [], text: null }),
    keepGame,
  );
}

/** The answers are remembered, so the place then opens at once. @type {typeof openPlace} */
function openOnceLoaded(place, url) {
  fetchInBackground(
    () => loadScene(place),
    () => openPlace(place, url),
    keepGame,
  );
}

/** @param {string | null} daily */
function titleOf(daily) {
  if (!daily) {
    return words.puzzle;
  }
  const format = new Intl.DateTimeFormat(words.tag, { dateStyle: 'long', timeZone: 'UTC' });
  return words.dailyPuzzle(format.format(new Date(daily)));
}

/** A socket for each move of the best solution, filled as moves are made. @param {Game} game */
function showTally({ best, played }) {
  const sockets = best.steps ?? played.length;
  const chips = Array.from({ length: Math.max(sockets, played.length) }, (_, index) => {
    const chip = element('span', `chip ${played[index]?.color ?? 'socket'}`);
    chip.classList.toggle('extra', index >= sockets);
    return chip;
  });
  byId('tally').replaceChildren(...chips);
}

/** @type {(game: Game, hint?: Move) => void} */
function showPosition(game, hint) {
  showGame(game, hint);
  // Saying so at the first wrong move would let anyone solve a puzzle by trial.
  const hasRunOut = game.played.length >= (game.best.steps ?? 0) || isUnsolvable(game.onward);
  showDetour(hint || hasRunOut ? game : undefined);
}

/** @param {Place} place */
function showPlace(place) {
  const todaysQuery = place.size === USUAL_SIZE ? '' : `?size=${place.size}`;
  setText('puzzle-title', titleOf(place.daily));
  setText('rule-win', words.ruleWin(place.size));
  setText('moves-made', String(place.moves.length));
  setEnabled('undo', place.moves.length > 0);
  setEnabled('restart', place.moves.length > 0);
  setEnabled('hint', true);
  byId('hint').hidden = false;
  byId('next-puzzle').hidden = true;
  setLink('show-solution', () => ({ ...place, view: 'solve', moves: [] }));
  // The page may be a file of any name, which "./" would leave.
  const url = location.href.split(/[?#]/)[0] + todaysQuery;
  setLink('today', () => placeFrom(todaysQuery), { url, open: openOnceLoaded });
  showChoices(place.size, hasSameStart(place) ? lastScene().game?.best.steps : null);
}

/** @param {Scene} scene */
function showScene({ place, game }) {
  if (game) {
    showPosition(game);
    showTally(game);
    showChoices(place.size, game.best.steps);
    setText('best-possible', describeSteps(game.best));
    setEnabled('hint', game.onward.moves.length > 0);
    byId('hint').hidden = isWon(game);
    byId('next-puzzle').hidden = !isWon(game);
  }
}

/** @param {Scene} scene */
function startSimilarPuzzle({ place, game }) {
  startNewPuzzle(place.size, Math.min(game?.best.steps || 1, longestPuzzle(place.size)));
}

function showRules() {
  byId('rules').focus({ preventScroll: true });
  byId('rules').scrollIntoView({ block: 'nearest' });
}

function start() {
  onEveryPress('undo', takeBackMove);
  onPress('restart', () => keepMoves(0));
  onPress('hint', () => whenReady(({ game }) => game && showPosition(game, game.onward.moves[0])));
  onPress('next-puzzle', () => whenReady(startSimilarPuzzle));
  onPress('show-rules', showRules);
  startSharing();
  byId('sizes').replaceChildren(...sizeButtons);
  byId('lengths').replaceChildren(...lengthButtons);
}

export const playView = { start, showPlace, showScene };
