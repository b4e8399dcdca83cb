// The three things that the view is meant to teach, each with its evidence from the board on show.
/** @import { Search } from '../state/api.js' */
/** @import { Kind, Run, Watched } from './runs.js' */
import { element } from '../dom.js';
import { formatCount, words } from '../lang/language.js';
import { USUAL_SIZE } from '../state/notation.js';
import { indexIn, NO_VISITS, sizeOf } from './runs.js';
import { said } from './words.js';

/** More would push the last lesson off the screen. */
const ROUNDS_SHOWN = 4;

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
function onShortest({ steps, ending }, index) {
  if (ending === 'unsolvable' && index === steps.length - 1) {
    return [element('p', 'evidence', said().provedNone)];
  }
  const { round, visit } = steps[index];
  const { provedShortest, provedSoFar } = said();
  return [element('p', 'evidence', (visit.result === 'won' ? provedShortest : provedSoFar)(round))];
}

/** A stopped search would have counted more. @type {(count: number, isStopped: boolean) => string} */
const figureOf = (count, isStopped) => `${isStopped ? '≥\u00a0' : ''}${formatCount(count)}`;

/** The indexes of each round's first and last visits. @param {Run} run */
function roundsOf({ steps }) {
  const firsts = [...steps.keys()].filter((at) => steps[at].round !== steps[at - 1]?.round);
  return firsts.map((first, round) => ({ first, last: (firsts[round + 1] ?? steps.length) - 1 }));
}

/**
 * A bar for each of the latest rounds, as long as the search has come.
 * @type {(run: Run, rounds: {first: number, last: number}[], index: number) => HTMLElement[]}
 */
function onRepeats({ steps }, rounds, index) {
  const longest = Math.max(...rounds.map(({ first, last }) => last - first + 1));
  const begun = rounds.filter(({ first }) => first <= index).slice(-ROUNDS_SHOWN);
  const bars = begun.flatMap(({ first, last }) => {
    const end = Math.min(last, index);
    /** @param {Kind} kind */
    const count = (kind) => steps[end].totals[kind] - (steps[first - 1]?.totals ?? NO_VISITS)[kind];
    const parts = { again: count('again'), twin: count('twin'), fresh: count('fresh') };
    return bar(said().limit(steps[first].round), formatCount(end - first + 1), parts, longest);
  });
  const { fresh, again, twin } = steps[index].totals;
  const sentence = said().visitsSoFar(formatCount(fresh), formatCount(again), formatCount(twin));
  return [element('p', 'evidence', sentence), element('div', 'bars rounds', ...bars)];
}

/** @type {(run: Run, searches: Search[]) => HTMLElement[]} */
function compareVisits({ steps, stats, ending, gaveUp }, searches) {
  const own = figureOf(ending === 'cut' ? stats.nodes : steps.length, gaveUp);
  return searches
    .filter(({ algorithm }) => algorithm === 'bfs')
    .map((bfs) => said().visitsInAll(own, figureOf(bfs.stats.nodes, Boolean(bfs.stop))))
    .map((sentence) => element('p', 'evidence', sentence));
}

/** @type {(searches: Search[]) => HTMLElement[]} */
export function compareMemory(searches) {
  const longest = Math.max(...searches.map(({ stats }) => stats.peak_positions));
  const bars = searches.flatMap(({ algorithm, stats: { peak_positions: held }, stop }) => {
    const figure = figureOf(held, Boolean(stop));
    return bar(words.algorithms[algorithm], figure, { held }, longest);
  });
  return [element('p', 'evidence', said().peaks), element('div', 'bars', ...bars)];
}

/** It accounts for whatever iterative deepening holds besides its path. @param {Watched} watched */
function explainMemory({ runs, searches }) {
  const { text, table, store, loopCheck } = said().saves;
  const holdsMoreThanPath = searches.some(
    ({ algorithm, stats }) =>
      algorithm === 'iddfs-plain' && stats.peak_positions > (stats.rounds?.at(-1)?.limit ?? 0) + 1,
  );
  const bounded = sizeOf(runs[0]) === USUAL_SIZE ? table : store;
  return words.sentences(text, bounded, ...(holdsMoreThanPath ? [loopCheck] : []));
}

/** @type {(title: string, text: string, ...evidence: HTMLElement[]) => HTMLElement} */
const card = (title, text, ...evidence) =>
  element('section', 'card', element('h3', '', title), element('p', '', text), ...evidence);

/** @type {(watched: Watched) => {part: HTMLElement, show: (visit: number) => void}} */
export function makeLessons(watched) {
  const { runs, searches } = watched;
  const { shortest, repeats, saves } = said();
  const run = runs.find(({ deepens }) => deepens);
  const rounds = run ? roundsOf(run) : [];
  const [proof, repeated] = [element('div', ''), element('div', '')];
  const cards = [
    card(shortest.title, shortest.text, proof),
    card(
      repeats.title,
      run?.algorithm === 'iddfs' ? repeats.bounded : repeats.plain,
      repeated,
      ...(run ? compareVisits(run, searches) : []),
    ),
    card(saves.title, explainMemory(watched), element('div', '', ...compareMemory(searches))),
  ];

  /** @param {number} visit */
  function show(visit) {
    if (run) {
      proof.replaceChildren(...onShortest(run, indexIn(run, visit)));
      repeated.replaceChildren(...onRepeats(run, rounds, indexIn(run, visit)));
    }
  }
  return { part: element('div', 'lessons', ...cards), show };
}
