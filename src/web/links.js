// Links within the page. Each is a real link too, so that it can be opened in a new tab.
/** @import { Place } from './place.js' */
import { byId, isRepeat } from './dom.js';
import { go } from './navigation.js';
import { queryOf } from './place.js';

/**
 * @param {string} id
 * @param {() => Place} findPlace Called again at the click, since "today" may have changed.
 * @param {string} [url] For the address bar, when it is not the place's own.
 */
export function setLink(id, findPlace, url) {
  const link = byId(id);
  link.setAttribute('href', url ?? queryOf(findPlace()));
  link.onclick = (event) => {
    const wantsNewTab = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (wantsNewTab) {
      return;
    }
    event.preventDefault();
    if (!isRepeat(event)) {
      go(findPlace(), { url });
      scrollTo({ top: 0 });
    }
  };
}
