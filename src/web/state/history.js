// Keeps places in the browser's history. An entry holds more than its URL: the date that a bare
// URL stood for, the text in the box, and where each tab was left. All of that outlives a reload.
/** @import { Place, View } from './place.js' */
import { placeFrom, queryOf } from './place.js';
import { store, stored } from './storage.js';

/**
 * A reload that fails, as in an outage, destroys its entry, and Back then loads an older one. A
 * student must not take that for their latest report, so the tab's storage has the last one shown.
 * @type {Place | null}
 */
const lastCheck = JSON.parse(stored('check', 'sessionStorage') ?? 'null');
/** @type {Partial<Record<View, Place>>} */
const lastPlaces = { ...history.state?.lastPlaces, ...(lastCheck && { check: lastCheck }) };
/** The name of the group of changes that made the present entry. @type {string | undefined} */
let openGroup;

/** @type {(view: View) => Place} */
export const lastPlaceIn = (view) => lastPlaces[view] ?? placeFrom(`view=${view}`);

/** @type {(method: 'pushState' | 'replaceState', place: Place, url?: string) => void} */
function writeEntry(method, place, url) {
  lastPlaces[place.view] = place;
  if (place.view === 'check') {
    store('check', JSON.stringify(place), 'sessionStorage');
  }
  const state = { place, lastPlaces };
  if (url === undefined && JSON.stringify(state) === JSON.stringify(history.state)) {
    return;
  }
  try {
    history[method](state, '', url);
  } catch {
    // Browsers refuse hundreds of changes in a few seconds, as from a key held down.
  }
}

/** Where the visitor was when they made the present entry. @returns {Place} */
export const recordedPlace = () => history.state?.place ?? placeFrom(location.search);

/** A reload of the bare page gives today's puzzle, whichever it showed before. */
export function firstPlace() {
  const linked = placeFrom(location.search);
  if (linked.view === 'check' && lastCheck) {
    return lastCheck;
  }
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType('navigation')
  );
  const isReturn = visit?.type === 'back_forward';
  return isReturn || queryOf(recordedPlace()) === queryOf(linked) ? recordedPlace() : linked;
}

/** Rewrites the present entry, and its URL if one is given. @type {(place: Place, url?: string) => void} */
export function amendEntry(place, url) {
  const { view } = recordedPlace();
  // A bad board is sent on to the solve view. The tab that it came from must not lead back to it.
  if (view !== place.view) {
    delete lastPlaces[view];
  }
  writeEntry('replaceState', place, url);
}

/**
 * @param {Place} place
 * @param {string} url
 * @param {string} [group] Changes in a row with the same name, such as keystrokes, are one step Back.
 */
export function addEntry(place, url, group) {
  const before = recordedPlace();
  const isSamePlace = queryOf(before) === queryOf(place) && before.text === place.text;
  if (
    (isSamePlace && before.moves.length === place.moves.length) ||
    (group && group === openGroup)
  ) {
    amendEntry(place, url);
  } else {
    writeEntry('pushState', place, url);
  }
  openGroup = group;
}

/** Makes the next change a step of its own. With a name, it ends only that group. */
export function endGroup(name = openGroup) {
  if (name === openGroup) {
    openGroup = undefined;
  }
}
