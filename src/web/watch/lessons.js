// The three things that the view is meant to teach, each with its evidence from the board on show.
/** @import { Search } from '../state/api.js' */
/** @import { Run, Watched } from './runs.js' */
import { element } from '../dom.js';
import { formatCount, words } from '../lang/language.js';
import { indexIn } from './runs.js';
import { said } from './words.js';

/** @type {(label: string, figure: string, parts: Record<string, number>, longest: number) => HTMLElement[]} */
function bar(label, figure, parts, longest) {
  const pieces = Object.entries(parts).map(([className, length]) => {
    const piece = element('span', className);
    piece.style.width = `${(100 * length) / longest}%`;
    return piece;
  });
  return [element('span', '', label), element('span', 'bar', ...pieces), element('b', '', figure)];
}

/** @type {(run: Run, index: number) => (HTMLElement | string)[]} */
function onShortest({ steps }, index) {
  const { round, visit } = steps[index];
  const { provedShortest, provedSoFar } = said();
  return [element('p', 'evidence', (visit.result === 'won' ? provedShortest : provedSoFar)(round))];
}

/** A bar for each round, filled as far as the search has come. @type {(run: Run, index: number) => HTMLElement[]} */
function onRepeats({ steps }, index) {
  /** @type {Map<number, {again: number, fresh: number, coming: number}>} */
  const rounds = new Map();
  for (const [number, { round, node }] of steps.entries()) {
    const parts = rounds.get(round) ?? { again: 0, fresh: 0, coming: 0 };
    parts[number > index ? 'coming' : node.visits[0] < number ? 'again' : 'fresh']++;
    rounds.set(round, parts);
  }
  const longest = Math.max(...[...rounds.values()].map((p) => p.again + p.fresh + p.coming));
  const bars = [...rounds].flatMap(([limit, parts]) =>
    bar(said().limit(limit), formatCount(parts.again + parts.fresh), parts, longest),
  );
  const sentence = said().repeatsSoFar(formatCount(steps[index].repeats), formatCount(index + 1));
  return [element('p', 'evidence', sentence), element('div', 'bars', ...bars)];
}

/** @type {(searches: Search[]) => HTMLElement[]} */
export function compareMemory(searches) {
  const longest = Math.max(...searches.map(({ stats }) => stats.peak_positions));
  const bars = searches.flatMap(({ algorithm, stats: { peak_positions: held }, stop }) => {
    const figure = stop ? `≥ ${formatCount(held)}` : formatCount(held);
    return bar(words.algorithms[algorithm], figure, { held }, longest);
  });
  return [element('p', 'evidence', said().peaks), element('div', 'bars', ...bars)];
}

/** @type {(watched: Watched) => {part: HTMLElement, show: (visit: number) => void}} */
export function makeLessons({ runs, searches }) {
  const evidence = [
    element('div', ''),
    element('div', ''),
    element('div', '', ...compareMemory(searches)),
  ];
  const cards = said().lessons.map(({ title, text }, number) =>
    element('section', 'card', element('h3', '', title), element('p', '', text), evidence[number]),
  );
  const run = runs.find(({ deepens }) => deepens);

  /** @param {number} visit */
  function show(visit) {
    if (run) {
      evidence[0].replaceChildren(...onShortest(run, indexIn(run, visit)));
      evidence[1].replaceChildren(...onRepeats(run, indexIn(run, visit)));
    }
  }
  return { part: element('div', 'lessons', ...cards), show };
}
