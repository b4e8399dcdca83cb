// Chooses the language, and puts its fixed sentences into the page.
/** @import { Move, Outcome } from '../state/api.js' */
/** @import { Problem } from '../state/request.js' */

import { byId } from '../dom.js';
import { cellName } from '../state/notation.js';
import { store, stored } from '../state/storage.js';
import { IS_SERVED } from '../state/transport.js';
import { chinese } from './chinese.js';
import { english } from './english.js';

function preferredWords() {
  const tag = stored('language') ?? navigator.languages.find((wanted) => /^(en|zh)\b/.test(wanted));
  return tag?.startsWith('zh') ? chinese : english;
}

export let words = preferredWords();

const otherWords = () => (words === english ? chinese : english);

export function translatePage() {
  document.documentElement.lang = words.tag;
  document.title = words.title;
  byId('language').lang = otherWords().tag;
  for (const [key, sentence] of Object.entries(words)) {
    for (const holder of document.querySelectorAll(`[data-text="${key}"]`)) {
      holder.textContent = String(sentence);
    }
    for (const holder of document.querySelectorAll(`[data-label="${key}"]`)) {
      holder.setAttribute('aria-label', String(sentence));
    }
  }
}

export function switchLanguage() {
  words = otherWords();
  translatePage();
  store('language', words.tag);
}

/** @type {(letter: string) => string} */
export const contentName = (letter) => ({ B: words.black, W: words.white })[letter] ?? words.empty;

/** @type {(move: Move) => string} */
export const describeMove = ({ color, from, to }) =>
  words.move(contentName(color), cellName(from), cellName(to));

/** @type {(count: number) => string} */
export const formatCount = (count) => count.toLocaleString(words.tag);

/** A number of moves, or what is known of it. @type {(outcome: Outcome) => string} */
export function describeSteps({ steps, stop }) {
  return stop ? words.atLeast(stop.steps_at_least) : String(steps ?? '–');
}

/** A name from the API, such as max_nodes, stays as it is. @type {(text: string) => string} */
export const capitalized = (text) =>
  words === english ? text.replace(/^[a-z](?![a-z]*_)/, (letter) => letter.toUpperCase()) : text;

/** The API's own words, unless they give advice that a visitor cannot follow. @param {Problem} problem */
export function describeProblem(problem) {
  const own =
    words.reasons[problem.hint] ?? words.reasons[problem.reason] ?? words.reasons[problem.code];
  return own ? own(problem) : capitalized(problem.detail) + words.fullStop;
}

/** @type {(problem: Problem | null) => string} */
export const describeFailure = (problem) =>
  problem ? describeProblem(problem) : words[IS_SERVED ? 'unreachable' : 'engineFailed'];
