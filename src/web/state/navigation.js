// Every action names a new place, and the page then draws it. While the server is asked about it,
// further input waits in a queue. If the server fails, it is asked again until it answers.
/** @import { Place } from './place.js' */
/** @import { Scene } from './scene.js' */
import { onPress } from '../dom.js';
import { words } from '../lang/language.js';
import { hideFailure, showBusy, showFailure, toast } from '../views/notices.js';
import { addEntry, amendEntry, endGroup, firstPlace, recordedPlace } from './history.js';
import { badParametersOf, queryOf } from './place.js';
import { ApiError, abandonOneOff, abandonRequests } from './request.js';
import { loadScene } from './scene.js';

/**
 * @typedef {object} Listener
 * @property {(place: Place) => void} onPlace At once: draws what needs no answer.
 * @property {(place: Place) => void} onOverdue Takes away what the awaited answer will replace.
 * @property {(scene: Scene) => void} onScene
 * @property {(isBusy: boolean) => void} onBusy
 */

/** A shorter wait than this passes without a flicker. */
const OVERDUE_MS = 300;
const RETRY_PAUSES_MS = [500, 1000, 2000, 3000];

/** @type {Listener} */
let listener;
let place = firstPlace();
/** The last scene to arrive. While `place` is loading, it is of an earlier place. @type {Scene} */
let scene = { place };
let isLoading = false;
/** Replies can arrive in any order, so only the newest of each kind may finish. */
let newestLoad = 0;
let newestBackgroundFetch = 0;
let isFetchingInBackground = false;
let failuresInARow = 0;
let overdueTimer = 0;
let retryTimer = 0;
/** @type {{action: (scene: Scene) => void, needsNoAnswer: () => boolean}[]} */
let queue = [];

/** Where the visitor last asked to be, which may not be drawn yet. */
export const currentPlace = () => place;
export const lastScene = () => scene;

function showOverdue() {
  showBusy(failuresInARow === 0);
  if (isLoading) {
    listener.onOverdue(place);
  }
}

function updateBusySign() {
  const isBusy = isLoading || isFetchingInBackground;
  listener.onBusy(isBusy);
  if (isBusy) {
    overdueTimer ||= setTimeout(() => {
      overdueTimer = 0;
      showOverdue();
    }, OVERDUE_MS);
  } else {
    clearTimeout(overdueTimer);
    overdueTimer = 0;
    showBusy(false);
  }
}

function runQueue() {
  while (queue.length > 0 && (!isLoading || queue[0].needsNoAnswer())) {
    const [first, ...rest] = queue;
    first.action(scene);
    // Going to a new place empties the queue, but this input came before the rest.
    queue = rest;
  }
}

/**
 * Acts in turn, once the current place is drawn, or sooner if `needsNoAnswer` allows.
 * @type {(action: (scene: Scene) => void, needsNoAnswer?: () => boolean) => void}
 */
export function whenReady(action, needsNoAnswer = () => false) {
  queue.push({ action, needsNoAnswer });
  if (retryTimer) {
    load();
  }
  runQueue();
}

/** @param {Scene} loaded */
function finishLoad(loaded) {
  const asked = place;
  scene = loaded;
  place = scene.place;
  isLoading = false;
  failuresInARow = 0;
  // The URL changes only if the place has, since a bookmark of the bare page must stay today's puzzle.
  amendEntry(place, queryOf(place) === queryOf(asked) ? undefined : queryOf(place));
  hideFailure();
  if (scene.game && place.moves.length < asked.moves.length) {
    toast(scene.game.isCutShort ? words.movesUnchecked : words.movesDropped);
  }
  redraw();
  updateBusySign();
  runQueue();
}

/** @param {ApiError} error */
function fail(error) {
  const pause = RETRY_PAUSES_MS[Math.min(failuresInARow++, RETRY_PAUSES_MS.length - 1)];
  retryTimer = setTimeout(load, pause);
  // Presses that piled up during an outage would be a surprise when it ends.
  queue = [];
  showOverdue();
  showFailure(error.problem);
}

/** Asks about the current place, and ignores any earlier answer. */
async function load() {
  const number = ++newestLoad;
  clearTimeout(retryTimer);
  retryTimer = 0;
  isLoading = true;
  updateBusySign();
  let loaded;
  try {
    loaded = await loadScene(place);
  } catch (error) {
    if (!(error instanceof ApiError)) {
      throw error;
    }
    if (number === newestLoad) {
      fail(error);
    }
    return;
  }
  if (number === newestLoad) {
    finishLoad(loaded);
  }
}

/** After a change of language. The API has worded an error or a report, so it is asked again. */
export function reword() {
  if (isLoading || scene.problem || scene.check) {
    loadPlace(place);
  } else {
    redraw();
  }
}

export function redraw() {
  listener.onPlace(place);
  if (!isLoading) {
    listener.onScene(scene);
  }
}

/** @param {Place} next */
function loadPlace(next) {
  place = next;
  queue = [];
  newestBackgroundFetch++;
  isFetchingInBackground = false;
  abandonRequests();
  load();
  redraw();
}

/** @type {(next: Place, options?: {group?: string, url?: string}) => void} */
export function go(next, { group, url = queryOf(next) } = {}) {
  addEntry(next, url, group);
  loadPlace(next);
}

/**
 * Fetches something while the game stays playable. Any action in the meantime cancels it.
 * @template T
 * @param {() => Promise<T>} fetchIt
 * @param {(fetched: T) => void} use
 * @param {(error: ApiError) => void} onFailure
 */
export async function fetchInBackground(fetchIt, use, onFailure) {
  const number = ++newestBackgroundFetch;
  isFetchingInBackground = true;
  abandonOneOff();
  // Input from before the fetch must not cancel it.
  queue = [];
  updateBusySign();
  const [result] = await Promise.allSettled([fetchIt()]);
  if (number !== newestBackgroundFetch) {
    return;
  }
  isFetchingInBackground = false;
  if (result.status === 'fulfilled') {
    use(result.value);
  } else {
    onFailure(result.reason);
  }
  updateBusySign();
}

/** @type {(count: number) => void} */
export const keepMoves = (count) => go({ ...place, moves: place.moves.slice(0, count) });

export function takeBackMove() {
  whenReady(
    () => keepMoves(-1),
    () => true,
  );
}

/** @param {Listener} newListener */
export function startNavigation(newListener) {
  listener = newListener;
  onPress('retry', () => loadPlace(place));
  // Back changes the board, so it should show the board, and not the button that was pressed.
  history.scrollRestoration = 'manual';
  addEventListener('popstate', () => {
    endGroup();
    loadPlace(recordedPlace());
    scrollTo({ top: 0 });
  });
  const badParameters = badParametersOf(location.search);
  for (const name of badParameters) {
    toast(words.linkFlaws[name]);
  }
  amendEntry(place, badParameters.length > 0 ? queryOf(place) : undefined);
  loadPlace(place);
}
