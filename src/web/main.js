// Starts the page. Every action names a *place*, which is a URL and the text in the view's box.
// state/ asks the API for the place's *scene*, which is all that is needed to draw it. This file
// hands each place, and then its scene, to the view that draws it.
//
// A copy that the browser has saved opens with whatever was drawn at the time. So nothing may be
// added to what the document holds at the start, and no state may be read from it.
/** @import { Place, View } from './state/place.js' */
/** @import { Scene } from './state/scene.js' */
import { picture, showEmptyBoard } from './board/board.js';
import { startGestures } from './board/gestures.js';
import { hasSameStart, showBoardWhileLoading, startStage } from './board/stage.js';
import { showStepperWhileLoading, startStepper } from './board/stepper.js';
import { byId, onEveryPress } from './dom.js';
import { switchLanguage, translatePage } from './lang/language.js';
import { lastPlaceIn } from './state/history.js';
import { reword, startNavigation } from './state/navigation.js';
import { VIEWS } from './state/place.js';
import { checkView } from './views/check-view.js';
import { setLink } from './views/links.js';
import { startNotices, translateFailure } from './views/notices.js';
import { playView } from './views/play-view.js';
import { solveView } from './views/solve-view.js';

/**
 * @typedef {object} ViewParts
 * @property {() => void} start
 * @property {(place: Place) => void} showPlace What needs no answer from the server.
 * @property {(scene: Scene) => void} showScene The rest. It always follows showPlace.
 * @property {() => void} [leave]
 */

/** @type {Record<View, ViewParts>} */
const views = { play: playView, solve: solveView, check: checkView };
const main = byId('main');
/** @type {View | undefined} */
let viewOnShow;

/** If drawing hides the focused control, as a win hides Hint, the focus moves to the board. */
function keepingFocus(/** @type {() => void} */ draw) {
  const focused = document.activeElement;
  draw();
  if (focused?.closest('[hidden]')) {
    const stop = /** @type {HTMLElement} */ (byId('board').querySelector('[tabindex="0"]'));
    stop.focus({ preventScroll: true });
  }
}

/**
 * page.css hides what depends on the position, or on the starting board as well.
 * @type {(place: Place, isAllStale?: boolean) => void}
 */
function hideStale(place, isAllStale = !hasSameStart(place)) {
  main.dataset.stale = isAllStale || main.dataset.stale === 'board' ? 'board' : 'position';
  if (!picture.isPlayable && !picture.onEdit) {
    showEmptyBoard(place.size);
  }
}

/** @param {Place} place */
function showView(place) {
  if (viewOnShow) {
    views[viewOnShow].leave?.();
  }
  viewOnShow = place.view;
  for (const part of document.querySelectorAll('[data-view]')) {
    part.toggleAttribute('hidden', !part.getAttribute('data-view')?.includes(place.view));
  }
  for (const view of VIEWS) {
    byId(`${view}-tab`).setAttribute('aria-current', String(view === place.view));
  }
  main.hidden = false;
  byId('starting').hidden = true;
  // Whatever this view showed last was for another place.
  hideStale(place, true);
}

/** @param {Place} place */
function showPlace(place) {
  showBoardWhileLoading(place);
  if (viewOnShow !== place.view) {
    showView(place);
  }
  for (const view of VIEWS) {
    setLink(`${view}-tab`, () => lastPlaceIn(view));
  }
  showStepperWhileLoading(place);
  views[place.view].showPlace(place);
}

/** @param {Scene} scene */
function showScene(scene) {
  delete main.dataset.stale;
  views[scene.place.view].showScene(scene);
}

translatePage();
startNotices();
startGestures();
startStage();
startStepper();
for (const view of VIEWS) {
  views[view].start();
}
onEveryPress('language', () => {
  switchLanguage();
  translateFailure();
  reword();
});
startNavigation({
  onPlace: (place) => keepingFocus(() => showPlace(place)),
  onScene: (scene) => keepingFocus(() => showScene(scene)),
  onOverdue: hideStale,
  onBusy: (isBusy) => byId('board').setAttribute('aria-busy', String(isBusy)),
});
