// Links within the page. Each is a real link too, so that it can be opened in a new tab.
/** @import { Place } from '../state/place.js' */
import { byId, isRepeat } from '../dom.js';
import { go } from '../state/navigation.js';
import { queryOf } from '../state/place.js';

/** @type {(place: Place, url?: string) => void} */
export function openPlace(place, url) {
  go(place, { url });
  scrollTo({ top: 0 });
}

/**
 * @param {string} id
 * @param {() => Place} findPlace Called again at the click, since "today" may have changed.
 * @param {object} [options]
 * @param {string} [options.url] For the address bar, when it is not the place's own.
 * @param {typeof openPlace} [options.open] What a plain click does.
 */
export function setLink(id, findPlace, { url, open = openPlace } = {}) {
  const link = byId(id);
  link.setAttribute('href', url ?? queryOf(findPlace()));
  link.onclick = (event) => {
    const wantsNewTab = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (wantsNewTab) {
      return;
    }
    event.preventDefault();
    if (!isRepeat(event)) {
      open(findPlace(), url);
    }
  };
}
