// Compares the four searches: their visits and memory, where each spent its work,
// and the rounds of deepening.
/** @import { Search } from '../state/api.js' */
/** @import { Series } from './chart.js' */

import { byId, element, setText } from '../dom.js';
import { formatCount, words } from '../lang/language.js';
import { compareMemory } from '../watch/lessons.js';
import { drawChart, drawLegend, drawTable } from './chart.js';

/** @param {Search[]} searches */
function showTotals(searches) {
  const rows = searches.flatMap(({ algorithm, stats, stop }) => {
    const count = formatCount(stats.nodes);
    return [
      element('dt', '', element('span', `key ${algorithm}`), words.algorithms[algorithm]),
      element('dd', '', stop ? words.gaveUpAfter(count) : count),
    ];
  });
  byId('searches').replaceChildren(...rows);
  const cap = searches.slice(0, -1).find(({ stop }) => stop?.max)?.stop?.max;
  setText('searches-cap', cap ? words.searchCap(formatCount(cap)) : '');
}

/** Names the costliest search that finished, against the server's own. @param {Search[]} searches */
function compareTotals(searches) {
  const own = searches[searches.length - 1];
  const stopped = searches.filter((search) => search.stop).length;
  const [costliest] = [...searches].sort((one, other) => other.stats.nodes - one.stats.nodes);
  const times = Math.floor(costliest.stats.nodes / own.stats.nodes);
  if (stopped > 0) {
    return words.someStopped(stopped);
  }
  return times >= 2 && words.timesAsMany(words.algorithms[costliest.algorithm], formatCount(times));
}

/** @type {(searches: Search[]) => (string | false)[]} */
function notesOnDepths(searches) {
  const hasTwoStarts = searches.some(({ stats }) => !stats.rounds && stats.by_depth[0] === 2);
  const rounds = searches[0].stats.rounds?.length ?? 0;
  return [
    words.depthsHelp,
    hasTwoStarts && words.twoStarts,
    rounds > 1 && words.visitedAgain,
    compareTotals(searches),
  ];
}

/** @type {(searches: Search[]) => (string | false)[]} */
function notesOnRounds(searches) {
  const limits = searches[searches.length - 1].stats.rounds?.map(({ limit }) => limit) ?? [];
  const afterLeap = limits.find((limit, round) => limit > round);
  return [words.roundsHelp, afterLeap !== undefined && words.limitsSkipped(afterLeap)];
}

/** @type {(id: string, series: Series[], xName: string, title: string, notes: (string | false)[]) => void} */
function showChart(id, series, xName, title, notes) {
  const paragraphs = notes.flatMap((note) => (note ? [element('p', '', note)] : []));
  byId(`${id}-chart`).replaceChildren(drawChart(series, xName, title), drawLegend(series));
  byId(`${id}-help`).replaceChildren(...paragraphs);
  byId(`${id}-table`).replaceChildren(drawTable(series, xName));
}

/** @param {Search[]} searches */
export function showSearches(searches) {
  /** @type {Series[]} */
  const byDepth = searches.map(({ algorithm, stats }) => ({
    algorithm,
    points: [...stats.by_depth.entries()],
  }));
  /** @type {Series[]} */
  const byRound = searches.flatMap(({ algorithm, stats: { rounds } }) =>
    rounds ? [{ algorithm, points: rounds.map(({ limit, nodes }) => [limit, nodes]) }] : [],
  );
  showTotals(searches);
  byId('searches-memory').replaceChildren(...compareMemory(searches));
  showChart('depths', byDepth, words.depth, words.depthsTitle, notesOnDepths(searches));
  showChart('rounds', byRound, words.depthLimit, words.roundsTitle, notesOnRounds(searches));
}
