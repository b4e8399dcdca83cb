// Compares the four searches: their totals, where each spent its work, and the rounds of deepening.
/** @import { Search } from '../state/api.js' */
/** @import { Series } from './chart.js' */

import { byId, element, setText } from '../dom.js';
import { formatCount, words } from '../lang/language.js';
import { drawChart, drawTable } from './chart.js';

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
}

/** Names the costliest search that finished, against the server's own. @param {Search[]} searches */
function describeDepths(searches) {
  const own = searches[searches.length - 1];
  const stopped = searches.filter((search) => search.stop).length;
  const [costliest] = [...searches].sort((one, other) => other.stats.nodes - one.stats.nodes);
  const times = Math.floor(costliest.stats.nodes / own.stats.nodes);
  if (stopped > 0) {
    return words.sentences(words.depthsHelp, words.someStopped(stopped));
  }
  const comparison = words.timesAsMany(words.algorithms[costliest.algorithm], formatCount(times));
  return times >= 2 ? words.sentences(words.depthsHelp, comparison) : words.depthsHelp;
}

/** @type {(id: string, series: Series[], xName: string, title: string) => void} */
function showChart(id, series, xName, title) {
  byId(`${id}-chart`).replaceChildren(drawChart(series, xName, title));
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
  showChart('depths', byDepth, words.depth, words.depthsTitle);
  setText('depths-help', describeDepths(searches));
  showChart('rounds', byRound, words.depthLimit, words.roundsTitle);
}
