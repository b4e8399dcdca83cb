// Steps through a shortest solution, in the solve view and the check view.
/** @import { Move } from '../state/api.js' */
/** @import { Place } from '../state/place.js' */
/** @import { Scene } from '../state/scene.js' */
import { byId, onEveryPress, onPress, setEnabled, setText } from '../dom.js';
import { words } from '../lang/language.js';
import { withMove } from '../state/game.js';
import { currentPlace, go, lastScene, takeBackMove, whenReady } from '../state/navigation.js';
import { moveName } from '../state/notation.js';
import { hasSameStart } from './stage.js';

const AUTOPLAY_MS = 900;

/** Where autoplay has led. Any other move ends it, so it never overrules the visitor. */
let autoplayingAt = /** @type {Place | null} */ (null);
let autoplayTimer = 0;

/** The next move from the current place, if the last scene has it. @returns {Move | undefined} */
function nextMove() {
  const place = currentPlace();
  const { game } = lastScene();
  if (!game || !hasSameStart(place)) {
    return undefined;
  }
  const line = [...game.played, ...game.onward.moves];
  const isOnLine = place.moves.every(
    (name, index) => line[index] && moveName(line[index]) === name,
  );
  const next = line[place.moves.length];
  return isOnLine && next?.optimal ? next : undefined;
}

function stepForward() {
  const move = nextMove();
  if (move) {
    go(withMove(currentPlace(), move));
  }
}

/** @param {Place | null} place */
function setAutoplay(place) {
  autoplayingAt = place;
  clearTimeout(autoplayTimer);
  setText('autoplay', place ? words.pause : words.autoplay);
}

/** From the end of a solution it starts again. @param {Scene} scene */
function autoplayStep({ place, game }) {
  if (game?.best.steps) {
    const move = nextMove();
    const next = move ? withMove(place, move) : { ...place, moves: [] };
    setAutoplay(next);
    go(next, { group: 'autoplay' });
  }
}

/** While a place loads, every button is enabled, and a press waits in the queue. @param {Place} place */
export function showStepperWhileLoading(place) {
  const isOwnStep = place.moves.join() === autoplayingAt?.moves.join() && hasSameStart(place);
  setAutoplay(isOwnStep && place.view === autoplayingAt?.view ? place : null);
  for (const id of ['step-back', 'step-forward', 'autoplay']) {
    setEnabled(id, true);
  }
}

/** @type {(scene: Scene, isShown: boolean) => void} */
export function showStepper(scene, isShown) {
  const { game } = scene;
  const hasMore = Boolean(game?.onward.moves.length);
  byId('stepper').hidden = !isShown;
  setEnabled('step-back', Boolean(game?.played.length));
  setEnabled('step-forward', hasMore);
  setEnabled('autoplay', Boolean(game?.best.steps));
  setAutoplay(hasMore ? autoplayingAt : null);
  if (autoplayingAt) {
    autoplayTimer = setTimeout(() => autoplayStep(scene), AUTOPLAY_MS);
  }
}

export function startStepper() {
  onEveryPress('step-back', takeBackMove);
  onEveryPress('step-forward', () => whenReady(stepForward, () => nextMove() !== undefined));
  onPress('autoplay', () => (autoplayingAt ? setAutoplay(null) : whenReady(autoplayStep)));
}
