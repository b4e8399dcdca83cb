// Chooses the language, and puts its fixed sentences into the page.
/** @import { Move, Outcome } from '../state/api.js' */
/** @import { Problem } from '../state/request.js' */

import { byId } from '../dom.js';
import { cellName, USUAL_SIZE } from '../state/notation.js';
import { storeChoice, storedChoice } from '../state/storage.js';
import { IS_SERVED } from '../state/transport.js';
import { chinese } from './chinese.js';
import { english } from './english.js';
import { sentence } from './sentence.js';

function preferredWords() {
  const tag =
    storedChoice('language') ?? navigator.languages.find((wanted) => /^(en|zh)\b/.test(wanted));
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
  storeChoice('language', words.tag);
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

/** From the catalogue. @type {(key: string, facts?: Record<string, any>) => string} */
export const say = (key, facts) => sentence(words.tag, key, facts);

/** Letters that begin a Chinese sentence are a name. @type {(text: string) => string} */
export const capitalized = (text) =>
  words === english ? text.replace(/^[a-z](?![a-z]*_)/, (letter) => letter.toUpperCase()) : text;

/** JSON has lost the kinds of the facts. This tells a character from a quote. @param {Problem} problem */
function describeFound({ reason, found, byte }) {
  if (typeof found !== 'string') {
    return found;
  }
  if (reason !== 'bad_cell' && reason !== 'unexpected_character') {
    return `'${found}'`;
  }
  const number = byte ?? found.codePointAt(0);
  const code = number.toString(16).toUpperCase();
  if (byte !== undefined) {
    return say('character.bad_byte', { code });
  }
  const visible = number < 0x80 ? 'character.ascii' : 'character.other';
  return say(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/u.test(found) ? 'character.control' : visible, {
    character: found,
    code: code.padStart(4, '0'),
  });
}

/**
 * A reason from a newer server is given in its own words.
 * @param {Problem} problem
 * @param {number} [size] Of the board that the text was read as.
 */
export function describeProblem(problem, size = USUAL_SIZE) {
  if (problem.reason in words.reasons) {
    return words.reasons[problem.reason](problem);
  }
  if (problem.code === 'overloaded') {
    return words.overloaded;
  }
  const { row, col, expected } = problem;
  if (problem.reason === 'bad_cell' && (row >= size || col >= size)) {
    return words.strayCharacter(describeFound(problem), row < size ? row + 1 : null);
  }
  const shared = say(`reason.${problem.reason}`, {
    ...problem,
    found: describeFound(problem),
    found_type: say(`term.${problem.found_type}`) || undefined,
    expected: (typeof expected === 'string' && say(`term.${expected}`)) || expected,
    cell: col === undefined ? undefined : cellName({ row, col }),
    // The hints are for users of a shell.
    hint: undefined,
  });
  return shared ? capitalized(shared) + words.fullStop : problem.detail;
}

/** @type {(problem: Problem | null) => string} */
export const describeFailure = (problem) =>
  problem ? describeProblem(problem) : words[IS_SERVED ? 'unreachable' : 'engineFailed'];
