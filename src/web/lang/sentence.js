// Words the sentences that the page shares with the C code. src/lang/README.md explains the
// patterns, which src/lib/base/sentence.c fills in the same way.
import { catalogue } from './catalogue.js';

/** @typedef {Record<string, any>} Facts */

const HOLE = /\$\{(\w+)(?:([:@])(\w+))?\}/g;
const ESCAPE_OR_HOLE = new RegExp(String.raw`\\([$<|>])|${HOLE.source}`, 'g');
const ESCAPE_OR_CHOICE = /\\.|(<(?:\\.|[^>])*)>/g;
const ALTERNATIVE = /[<|]((?:\\.|[^|])*)/g;

/** @type {(tag: string, value: any, style: string | undefined) => string} */
function wordFact(tag, value, style) {
  if (typeof value === 'number') {
    const noun = style && style !== 'from_one' ? ` ${style}${value === 1 ? '' : 's'}` : '';
    return (style === 'from_one' ? value + 1 : value).toLocaleString(tag) + noun;
  }
  if (Array.isArray(value)) {
    const parts = [value.slice(0, -1).join(sentence(tag, 'list.comma')), value.at(-1)];
    return parts.filter(Boolean).join(sentence(tag, 'list.or')) || sentence(tag, 'list.empty');
  }
  return typeof value === 'object'
    ? sentence(tag, style === 'bare' ? 'stones.bare' : 'stones.named', value)
    : String(value);
}

/** @type {(tag: string, pattern: string, facts: Facts) => string} */
export function fill(tag, pattern, facts) {
  /** @param {string} alternative */
  const isKnown = (alternative) =>
    [...alternative.matchAll(HOLE)].every(([, name]) => facts[name] !== undefined);
  /** @param {string} choice */
  const choose = (choice) =>
    [...choice.matchAll(ALTERNATIVE)].map(([, text]) => text).find(isKnown) ?? '';
  return pattern
    .replace(ESCAPE_OR_CHOICE, (whole, choice) => (choice ? choose(choice) : whole))
    .replace(ESCAPE_OR_HOLE, (_, escaped, name, mark, style) => {
      if (escaped || facts[name] === undefined) {
        return escaped ?? '';
      }
      return mark === '@'
        ? sentence(tag, `${style}.${facts[name]}`, facts) || sentence(tag, `${style}.other`, facts)
        : wordFact(tag, facts[name], style);
    });
}

/**
 * Empty if the catalogue lacks the key.
 * @type {(tag: string, key: string, facts?: Facts) => string}
 */
export const sentence = (tag, key, facts = {}) =>
  fill(tag, catalogue[key]?.[tag === 'en' ? 0 : 1] ?? '', facts);
