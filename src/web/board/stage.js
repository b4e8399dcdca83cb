// What every view shows of a game: the board, the line above it, and the advice below it.
/** @import { Move } from '../state/api.js' */
/** @import { Game } from '../state/game.js' */
/** @import { Place } from '../state/place.js' */

import { byId, element, onPress, setText } from '../dom.js';
import { contentName, describeMove, describeSteps, formatCount, words } from '../lang/language.js';
import { isUnsolvable } from '../state/api.js';
import { detourAfter, isWon, knownLine, positionAfter } from '../state/game.js';
import { keepMoves, lastScene, whenReady } from '../state/navigation.js';
import { sizeOf } from '../state/notation.js';
import { startKey } from '../state/place.js';
import { picture, showBoard } from './board.js';

/** Why a position has no solution. @param {Game} game */
export function describeDeadEnd({ position, now }) {
  if (now.legal_moves.length > 0 || now.stop) {
    return words.noWayToWin;
  }
  return position.turn === 'any' ? words.bothBlocked : words.blocked(contentName(position.turn));
}

/** @param {Game} game */
function describeGame(game) {
  const { best, played, position, now, onward } = game;
  const size = sizeOf(position.board);
  if (isWon(game)) {
    if (played.length === 0) {
      return words.alreadyWon(size);
    }
    const isPerfect = played.length === best.steps;
    return isPerfect
      ? words.perfect(size, played.length)
      : words.won(size, played.length, best.steps);
  }
  if (isUnsolvable(onward)) {
    return describeDeadEnd(game);
  }
  if (now.stop) {
    return words.movesUnlisted(formatCount(now.stop.nodes));
  }
  return position.turn === 'any'
    ? words.eitherStarts(size)
    : words.toMove(contentName(position.turn));
}

/** What the line above the board says, unless a remark on the last click is there. */
let standingStatus = '';

/** @type {(text: string, spoken?: string) => void} */
function writeStatus(text, spoken = '') {
  if (byId('status').textContent !== spoken + text) {
    byId('status').replaceChildren(
      element('span', 'screen-reader-only', spoken),
      element('span', '', text),
    );
  }
}

/**
 * @param {string} text
 * @param {string} [stone] The class of the stone beside it: a turn, or "won".
 * @param {string} [spoken] Read out first, for those who did not see the stone slide.
 */
export function showStatus(text, stone = 'none', spoken = '') {
  standingStatus = text;
  byId('turn-stone').className = `chip ${stone}`;
  writeStatus(text, spoken);
}

/** Answers a click that made no move. @type {(text: string) => void} */
export const showRemark = (text) => writeStatus(text);

export function clearRemark() {
  if (!byId('status').textContent.endsWith(standingStatus)) {
    writeStatus(standingStatus);
  }
}

/** On a small screen the board may be far from the control that changes it. */
export const revealBoard = () => byId('stage').scrollIntoView({ block: 'nearest' });

/** @type {(game: Game, hint?: Move) => void} */
export function showGame(game, hint) {
  const { played, position, now, onward } = game;
  showBoard({
    board: position.board,
    isPlayable: true,
    moves: now.stop && hint ? [hint] : now.legal_moves,
    winning: now.lines.flatMap((line) => line.cells),
    hint,
  });
  if (hint) {
    showStatus(words.hintIs(describeMove(hint), onward.moves.length), hint.color);
    return;
  }
  const lastMove = played.at(-1);
  const spoken = lastMove ? `${describeMove(lastMove)}. ` : '';
  showStatus(describeGame(game), isWon(game) ? 'won' : position.turn, spoken);
}

/** Says where a game left the shortest solutions, if it has. @param {Game} [game] */
export function showDetour(game) {
  const kept = game ? detourAfter(game) : null;
  byId('detour').hidden = kept === null;
  if (game && kept !== null) {
    const lost = words.bestLost(describeSteps(game.best), kept + 1);
    const { steps } = game.onward;
    setText('detour-text', steps ? words.sentences(lost, words.leftFromHere(steps)) : lost);
  }
}

/** Whether the last scene is of the same starting board. @param {Place} place */
export const hasSameStart = (place) => startKey(place) === startKey(lastScene().place);

/** The board at a place that is still loading, if the server has told us before. @param {Place} place */
function knownBoard(place) {
  const start = hasSameStart(place) && lastScene().game?.start;
  const line = start && knownLine(start, place.moves);
  return line ? positionAfter(start, line).board : undefined;
}

/** A stone slides at once, however slow the network is. @param {Place} place */
export function showBoardWhileLoading(place) {
  const board = knownBoard(place);
  showBoard(board ? { board, isPlayable: true } : { board: picture.board });
}

export function startStage() {
  onPress('leave-detour', () =>
    whenReady(({ game }) => {
      const kept = game ? detourAfter(game) : null;
      if (kept !== null) {
        keepMoves(kept);
      }
    }),
  );
}
