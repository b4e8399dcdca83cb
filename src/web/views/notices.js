// The notices that float over the page: messages that go by themselves (toasts), the busy sign, and
// the failure of a request. They share one stack, so none covers another.
/** @import { Problem } from '../state/request.js' */
import { byId, element, setText } from '../dom.js';
import { describeFailure } from '../lang/language.js';

const TOAST_MS = 8000;

/** @type {Problem | null} */
let failure = null;

/** @param {string} text */
export function toast(text) {
  const toasts = byId('toast');
  [...toasts.children].find((shown) => shown.textContent === text)?.remove();
  const notice = element('p', 'notice', text);
  toasts.append(notice);
  setTimeout(() => notice.remove(), TOAST_MS);
}

/** @param {boolean} isShown */
export function showBusy(isShown) {
  byId('busy').hidden = !isShown;
}

export function translateFailure() {
  setText('failure-text', describeFailure(failure));
}

/** @param {Problem | null} problem */
export function showFailure(problem) {
  failure = problem;
  byId('failure').hidden = false;
  translateFailure();
}

export function hideFailure() {
  byId('failure').hidden = true;
}

export function startNotices() {
  const clearToasts = () => byId('toast').replaceChildren();
  clearToasts();
  hideFailure();
  showBusy(false);
  // On a phone a toast lies over the line above the board, which the next move will need.
  byId('board').addEventListener('pointerdown', clearToasts);
}
