// One search's part of the view: its counts, its tree, the board that it is visiting, its
// pseudocode, and a sentence on what it does there.
/** @import { Cell } from '../state/api.js' */
/** @import { Run, Step } from './runs.js' */
/** @import { Plan } from './tree.js' */
import { element } from '../dom.js';
import { contentName, formatCount, words } from '../lang/language.js';
import { cellAt, cellName, USUAL_SIZE } from '../state/notation.js';
import { shape } from '../views/chart.js';
import { indexIn, sizeOf } from './runs.js';
import { Sketch } from './shapes.js';
import { drawTree, planOf, visitAt } from './tree.js';
import { said } from './words.js';

/**
 * @typedef {object} Lane
 * @property {HTMLElement} part
 * @property {() => void} measure Call it once the part is in the page, and when its size changes.
 * @property {(visit: number) => void} show
 */

/** The lines of each search's pseudocode, by their names in english.js. @type {Record<string, string[]>} */
const PROGRAMS = {
  'iddfs-plain': ['rounds', 'search', 'won', 'limit', 'descend'],
  iddfs: ['leaps', 'search', 'won', 'seen', 'bound', 'descend'],
  bfs: ['queue', 'oldest', 'won', 'moves', 'skip', 'enqueue'],
  astar: ['queue', 'best', 'won', 'moves', 'skipDeeper', 'enqueue'],
};

/** @type {(run: Run, index: number) => (string | false)[]} */
function activeLines({ steps, deepens }, index) {
  const { visit, round, queued } = steps[index];
  if (deepens) {
    const beginsRound = round !== steps[index - 1]?.round;
    const goesOn = visit.result === 'expanded' || visit.result === 'blocked';
    return [...(beginsRound ? ['rounds', 'leaps'] : []), goesOn ? 'descend' : visit.result];
  }
  const last = visit.result === 'won' ? 'won' : 'moves';
  return visit.result === 'expanded'
    ? [...(visit.skipped ? ['skip', 'skipDeeper'] : []), queued > 0 && 'enqueue']
    : [last];
}

/** The slide that led to a visit. @type {(run: Run, step: Step) => {from: Cell, to: Cell} | null} */
function slideTo({ steps }, { visit }) {
  if (visit.parent === null) {
    return null;
  }
  const before = steps[visit.parent].visit.board.join('');
  const after = visit.board.join('');
  /** @type {(blank: string, filled: string) => Cell} */
  const changed = (blank, filled) =>
    cellAt(
      [...blank].findIndex((letter, cell) => letter === 'O' && filled[cell] !== 'O'),
      visit.board.length,
    );
  return { from: changed(after, before), to: changed(before, after) };
}

/** @type {(svg: SVGElement, run: Run, step: Step) => void} */
function drawBoard(svg, run, step) {
  const { board, result } = step.visit;
  const sketch = new Sketch();
  const centreOf = sketch.board(board, 50, 50, 50);
  const pitch = 94 / board.length;
  for (const line of board.keys()) {
    const [letter, digit] = cellName({ row: line, col: line });
    const [x, y] = centreOf({ row: line, col: line });
    sketch.label('middle', x, -6, letter);
    sketch.label('middle', -6, y, digit);
  }
  for (const cell of result === 'won' ? run.winning : []) {
    sketch.tile('winning-cell', ...centreOf(cell), pitch / 2);
  }
  const slide = slideTo(run, step);
  if (slide) {
    const [x, y] = centreOf(slide.from);
    const across = (slide.to.col - slide.from.col) * 0.3 * pitch;
    const down = (slide.to.row - slide.from.row) * 0.3 * pitch;
    const [tipX, tipY] = [x + 1.5 * across, y + 1.5 * down];
    sketch.line('arrow', x - across, y - down, tipX, tipY);
    sketch.line('arrow', tipX - across - down, tipY - down - across, tipX, tipY);
    sketch.line('arrow', tipX - across + down, tipY - down + across, tipX, tipY);
  }
  sketch.showIn(svg);
  svg.setAttribute('aria-label', `${words.board}: ${board.join(' / ')}`);
}

/** @type {(run: Run, step: Step) => string} */
function describePosition(run, step) {
  const { turn } = step.visit;
  const slide = slideTo(run, step);
  const mover = contentName(turn === 'B' ? 'W' : 'B');
  return slide
    ? `${mover} ${cellName(slide.from)} → ${cellName(slide.to)}`
    : said().starts(contentName(turn));
}

/** @type {(run: Run, index: number) => string} */
function explain({ steps, deepens, ending }, index) {
  const { visit, round, queued } = steps[index];
  const { result, depth, bound, skipped = 0 } = visit;
  const say = said();
  const onward =
    bound === undefined ? say.belowLimit(depth, round) : say.withinLimit(depth, bound, round);
  const taken = bound === undefined ? say.oldest : say.best(depth, bound);
  const reasons = {
    won: say.won(depth),
    limit: say.atLimit(round),
    bound: say.pastLimit(depth, bound ?? 0, round),
    seen: say.seen,
    blocked: say.blocked(contentName(visit.turn)),
    expanded: deepens ? onward : words.sentences(taken, say.queued(queued, skipped)),
  };
  const beginsRound = deepens && index > 0 && round !== steps[index - 1].round;
  const isLast = index === steps.length - 1 && ending !== 'won';
  const parts = [
    beginsRound && say.newRound(round),
    reasons[result],
    isLast && say.endings[ending],
  ];
  return words.sentences(...parts.filter((part) => part !== false));
}

/** @type {(run: Run, index: number) => HTMLElement[]} */
function countsOf({ steps, deepens }, index) {
  const { visit, totals } = steps[index];
  const { counts } = said();
  const { held } = visit;
  const repeats = totals.again + totals.twin;
  const figures = deepens ? { repeats, held } : { waiting: held - index - 1, held };
  return Object.entries({ visits: index + 1, ...figures }).map(([name, count]) =>
    element(
      'div',
      `count-${name}`,
      element('dt', '', counts[name]),
      element('dd', '', formatCount(count)),
    ),
  );
}

/** What the picture leaves out, and what its words mean. @param {Run} run */
function noteOn(run) {
  const { algorithm, steps, rows, stats, ending, gaveUp } = run;
  const say = said();
  const notes = [
    ending === 'cut' && say.cut(formatCount(steps.length), formatCount(stats.nodes), gaveUp),
    (algorithm === 'iddfs' || algorithm === 'astar') && say.boundNote,
    algorithm === 'iddfs' && (sizeOf(run) === USUAL_SIZE ? say.tableNote : say.storeNote),
  ].filter((note) => note !== false);
  const reading = rows[0].length > 1 ? say.twoRoots : say.rowsNote;
  return notes.length > 0 ? words.sentences(...notes) : reading;
}

/**
 * Lanes side by side are given the same number of rows, so that their depths line up.
 * @type {(run: Run, rowCount: number, goTo: (visit: number) => void) => Lane}
 */
export function makeLane(run, rowCount, goTo) {
  const name = words.algorithms[run.algorithm];
  const counts = element('dl', 'counts');
  const tree = shape('svg', { role: 'img', 'aria-label': said().treeOf(name) });
  const treeRoom = element('div', 'tree', tree);
  treeRoom.style.setProperty('--rows', String(rowCount));
  const board = shape('svg', { role: 'img', viewBox: '-12 -12 112 112' });
  const caption = element('figcaption', '');
  const why = element('p', 'why');
  // Only above 4×4 does the search with a bound remember positions.
  const isSmall = sizeOf(run) === USUAL_SIZE;
  const program = PROGRAMS[run.algorithm].filter((line) => line !== 'seen' || !isSmall);
  const lines = program.map((line) => element('li', `line-${line}`, said().code[line]));
  const part = element(
    'section',
    'lane card',
    element('div', 'lane-head', element('h3', '', name), counts),
    treeRoom,
    element(
      'div',
      'details',
      element('h4', '', name),
      why,
      element('figure', '', board, caption),
      element('ol', 'code', ...lines),
      element('p', 'note quiet', noteOn(run), element('span', '', said().closeUpNote)),
    ),
  );

  /** @type {Plan} */
  let plan;
  let shown = -1;

  function measure() {
    const em = Number.parseFloat(getComputedStyle(treeRoom).fontSize);
    const { clientWidth: width, clientHeight: height } = treeRoom;
    plan = planOf(run, { width, height, em, rowCount });
    treeRoom.classList.toggle('dense', plan.isDense);
    shown = -1;
  }

  /** @param {number} visit */
  function show(visit) {
    const index = indexIn(run, visit);
    if (index === shown) {
      return;
    }
    shown = index;
    drawTree(tree, run, index, plan);
    drawBoard(board, run, run.steps[index]);
    caption.textContent = describePosition(run, run.steps[index]);
    why.textContent = explain(run, index);
    part.dataset.result = run.steps[index].visit.result;
    counts.replaceChildren(...countsOf(run, index));
    const active = activeLines(run, index);
    for (const [number, line] of lines.entries()) {
      line.setAttribute('aria-current', String(active.includes(program[number])));
    }
  }

  tree.addEventListener('click', ({ clientX, clientY }) => {
    const { left, top } = tree.getBoundingClientRect();
    const visit = visitAt(run, shown, plan, clientX - left, clientY - top);
    if (visit !== undefined) {
      goTo(visit);
    }
  });
  return { part, measure, show };
}
