// The notices at the foot of the window. They share one stack, so none covers another.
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
