// The solver's answer: a solution, every legal move, and the curl command.
/** @import { Analysis, LegalMove, Move, Outcome, Position, Search } from '../state/api.js' */
/** @import { Game } from '../state/game.js' */

import { describeDeadEnd, hasSameStart, revealBoard } from '../board/stage.js';
import { button, byId, element, fillList, onPress, setText } from '../dom.js';
import { contentName, formatCount, words } from '../lang/language.js';
import { isUnsolvable } from '../state/api.js';
import { detourAfter, knownLine, withMove } from '../state/game.js';
import { currentPlace, go, whenReady } from '../state/navigation.js';
import { cellName, moveName, rowsOf, sizeOf, USUAL_SIZE } from '../state/notation.js';
import { IS_SERVED, serverUrl } from '../state/transport.js';
import { copy } from './clipboard.js';
import { showSearches } from './searches.js';

/** @type {(move: Move, action: () => void) => HTMLElement} */
function moveButton({ color, from, to }, action) {
  const stone = element(
    'span',
    `chip ${color}`,
    element('span', 'screen-reader-only', contentName(color)),
  );
  return button(action, stone, ` ${cellName(from)} → ${cellName(to)} `);
}

/** @param {Outcome} outcome */
export function describeOutcome({ steps, stop }) {
  if (stop) {
    return words.needsAtLeast(stop.steps_at_least);
  }
  return steps === null ? words.noSolution : words.solvableIn(steps);
}

/** The sentence under the heading. @type {(game: Game, atStart: Analysis) => string} */
function explainOutcome(game, atStart) {
  const { start, best } = game;
  const kept = detourAfter(game);
  if (best.stop) {
    return words.gaveUp(formatCount(best.stop.nodes));
  }
  if (isUnsolvable(best)) {
    return describeDeadEnd({ ...game, position: start, now: atStart });
  }
  if (kept !== null) {
    return words.detourFrom(kept + 1);
  }

  return best.steps && !atStart.stop ? words.solutionCount(atStart.solutions) : '';
}

/** @type {(start: Position, line: Move[]) => void} */
function jumpTo(start, line) {
  const moves = line.map(moveName);
  // For a moment after a new board is entered, the old one's moves are still on show.
  if (hasSameStart(currentPlace()) && knownLine(start, moves)) {
    revealBoard();
    go({ ...currentPlace(), moves });
  }
}

/** The moves made so far, then the shortest way on. @param {Game} game */
function showSolution(game) {
  const { start, played, onward } = game;
  const line = [...played, ...onward.moves];
  const kept = detourAfter(game) ?? line.length;
  const steps = line.map((move, index) => {
    const step = moveButton(move, () => jumpTo(start, line.slice(0, index + 1)));
    step.classList.toggle('off-best', index >= kept);
    if (index === kept) {
      step.append(element('span', 'distance', words.detour));
    }
    return step;
  });
  const buttons = [button(() => jumpTo(start, []), words.start), ...steps];
  buttons[played.length].setAttribute('aria-current', 'step');
  fillList('solution', line.length > 0 ? buttons : []);
}

/** Plays the move after any input that is waiting, if it is still legal then. @param {LegalMove} wanted */
function playWhenReady(wanted) {
  if (hasSameStart(currentPlace())) {
    revealBoard();
    whenReady(({ place, game }) => {
      const move = game?.now.legal_moves.find((legal) => moveName(legal) === moveName(wanted));
      if (move) {
        go(withMove(place, move));
      }
    });
  }
}

/** @param {Analysis} now */
function showLegalMoves({ legal_moves: moves, stop }) {
  const buttons = moves.map((move) => {
    const choice = moveButton(move, () => playWhenReady(move));
    const distance = move.steps === null ? words.deadEnd : words.stepsLeft(move.steps);
    choice.append(element('span', 'distance', distance));
    choice.classList.toggle('optimal', move.optimal);
    return choice;
  });
  const help = moves.length > 0 ? words.legalMovesHelp : words.noLegalMoves;
  setText('legal-moves-help', stop ? words.movesUnlisted(formatCount(stop.nodes)) : help);
  fillList('legal-moves', buttons);
}

/** A GET in double quotes means the same to sh and to Windows' cmd. @param {Position} start */
function curlCommand({ board, turn }) {
  const size = sizeOf(board) === USUAL_SIZE ? '' : `&size=${sizeOf(board)}`;
  const query = `board=${rowsOf(board).join('/')}${size}&turn=${turn}&include_moves=true`;
  return `curl "${serverUrl(`solve?${query}`)}"`;
}

/** @type {(game: Game, comparison: {atStart: Analysis, searches: Search[]}) => void} */
export function showAnswer(game, { atStart, searches }) {
  setText('answer-title', describeOutcome(game.best));
  setText('answer-note', explainOutcome(game, atStart));
  showSolution(game);
  showLegalMoves(game.now);
  showSearches(searches);
  setText('curl', curlCommand(game.start));
}

export function startAnswer() {
  byId('curl-help').hidden = IS_SERVED;
  onPress('copy-curl', () => whenReady(({ game }) => game && copy(curlCommand(game.start))));
}
