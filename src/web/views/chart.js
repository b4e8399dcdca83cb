// A line chart of counts on a logarithmic scale, its legend, and the same figures as a table.
import { element } from '../dom.js';
import { formatCount, words } from '../lang/language.js';

/**
 * @typedef {object} Series
 * @property {string} algorithm Names the line, and is the class that colours it.
 * @property {[x: number, count: number][]} points
 */

const SIZE = { width: 340, height: 190 };
const PLOT = { left: 44, right: 330, top: 10, bottom: 152 };
const MOST_X_LABELS = 13;

/** @type {(tag: string, attributes: Record<string, string | number>, text?: string) => SVGElement} */
export function shape(tag, attributes, text = '') {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) {
    made.setAttribute(name, String(value));
  }
  made.append(text);
  return made;
}

/** @type {(last: number) => number[]} */
const fromZeroTo = (last) => [...Array(last + 1).keys()];

/** @type {(series: Series[]) => number} */
const lastXOf = (series) => Math.max(1, ...series.flatMap(({ points }) => points.map(([x]) => x)));

/** @type {(series: Series[], xName: string, title: string) => SVGElement} */
export function drawChart(series, xName, title) {
  const counts = series.flatMap(({ points }) => points.map(([, count]) => count));
  const topPower = Math.ceil(Math.log10(Math.max(10, ...counts)));
  const lastX = lastXOf(series);
  /** @type {(x: number) => number} */
  const across = (x) => PLOT.left + (x / lastX) * (PLOT.right - PLOT.left);
  /** @type {(count: number) => number} */
  const up = (count) => PLOT.bottom - (Math.log10(count) / topPower) * (PLOT.bottom - PLOT.top);

  const viewBox = `0 0 ${SIZE.width} ${SIZE.height}`;
  const chart = shape('svg', { class: 'chart', viewBox, role: 'img', 'aria-label': title });
  for (const count of fromZeroTo(topPower).map((power) => 10 ** power)) {
    const y = up(count);
    const label = count.toLocaleString(words.tag, { notation: 'compact' });
    chart.append(
      shape('line', { x1: PLOT.left, x2: PLOT.right, y1: y, y2: y }),
      shape('text', { class: 'count', x: PLOT.left - 8, y }, label),
    );
  }
  const stride = Math.ceil((lastX + 1) / MOST_X_LABELS);
  for (const x of fromZeroTo(lastX).filter((each) => each % stride === 0)) {
    chart.append(shape('text', { x: across(x), y: PLOT.bottom + 13 }, String(x)));
  }
  chart.append(shape('text', { x: across(lastX / 2), y: SIZE.height - 8 }, xName));

  for (const { algorithm, points } of series) {
    // A logarithmic scale has no place for zero.
    const spots = points.filter(([, count]) => count > 0).map(([x, n]) => [across(x), up(n)]);
    const group = shape('g', { class: `series ${algorithm}` });
    group.append(
      shape('polyline', { points: spots.join(' ') }),
      ...spots.map(([cx, cy]) => shape('circle', { cx, cy, r: 2.5 })),
    );
    chart.append(group);
  }
  return chart;
}

/** @type {(series: Series[]) => HTMLElement} */
export function drawLegend(series) {
  const keys = series.map(({ algorithm }) =>
    element('li', '', element('span', `key ${algorithm}`), words.algorithms[algorithm]),
  );
  return element('ul', 'legend', ...keys);
}

/** @type {(series: Series[], xName: string) => HTMLElement} */
export function drawTable(series, xName) {
  const headings = [xName, ...series.map(({ algorithm }) => words.algorithms[algorithm])];
  const rows = fromZeroTo(lastXOf(series)).flatMap((x) => {
    const counts = series.map(({ points }) => points.find((point) => point[0] === x)?.[1]);
    const cells = counts.map((count) => element('td', '', count ? formatCount(count) : ''));
    return counts.some(Boolean) ? [element('tr', '', element('th', '', String(x)), ...cells)] : [];
  });
  const head = element('tr', '', ...headings.map((heading) => element('th', '', heading)));
  return element('table', '', element('thead', '', head), element('tbody', '', ...rows));
}
