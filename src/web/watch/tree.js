// Draws a search's tree as it stands at one visit. Nodes keep their places from the first visit to
// the last, so a new round is seen to walk over the old one. Where there is room a node is a small
// board. Where there is too little to tell nodes apart, a close-up of the path stands beside the tree.
/** @import { Kind, Run, TreeNode } from './runs.js' */
import { pathTo, sizeOf } from './runs.js';
import { Sketch } from './shapes.js';
import { said } from './words.js';

/**
 * @typedef {{width: number, height: number, em: number, rowCount: number}} Room Lengths are in pixels.
 * @typedef {{x: number, y: number, radius: number}} Spot
 * @typedef {Kind | 'earlier' | 'waiting'} State
 * @typedef {{sketch: Sketch, run: Run, index: number, plan: Plan, path: TreeNode[]}} Moment
 *   What is being drawn: a run at the visit of that index, to which the path leads.
 */

/** These are in pixels. */
const READABLE_GAP_MIN = 9;
const BOARD_CELL_MIN = 4.8;
const DISTINCT_GAP_MIN = 3;
const MARK_RADIUS_MAX = 5;

const DEAD_ENDS = ['bound', 'seen', 'blocked'];

/** @type {(row: TreeNode[]) => number} */
const narrowestGap = (row) =>
  row.slice(1).reduce((gap, node, index) => Math.min(gap, node.x - row[index].x), 1);

/**
 * Where things go, which is the same at every visit. Whole pixels are quicker to write and to paint.
 * @type {(run: Run, room: Room) => Plan}
 */
export function planOf(run, { width, height, em, rowCount }) {
  const gaps = run.rows.map(narrowestGap);
  const left = 1.8 * em;
  const isDense = Math.min(...gaps) * (width - left) < READABLE_GAP_MIN;
  const right = isDense ? width - Math.min(0.3 * width, 14 * em) : width;
  const top = 1.5 * em;
  const pitch = (height - top - 1.3 * em) / rowCount;
  /** @type {(gap: number) => number} */
  const radiusFor = (gap) => Math.max(1, Math.round(Math.min(0.4 * gap, 0.35 * pitch, 2.6 * em)));
  const span = right - left - em / 2;
  const radii = gaps.map((gap) => radiusFor(gap * span));
  /** @type {(depth: number) => number} */
  const yOf = (depth) => Math.round(top + (depth + 0.45) * pitch);
  /** @type {(node: TreeNode) => Spot} */
  const spotOf = ({ x, depth }) => ({
    x: Math.round(left + x * span),
    y: yOf(depth),
    radius: radii[depth],
  });
  return { width, height, em, rowCount, right, top, pitch, isDense, radiusFor, yOf, spotOf };
}

/**
 * @typedef {Room & {right: number, top: number, pitch: number, isDense: boolean,
 *   radiusFor: (gap: number) => number, yOf: (depth: number) => number,
 *   spotOf: (node: TreeNode) => Spot}} Plan The whole tree ends at `right`; rows are `pitch` apart.
 */

/** The node's latest visit up to this one. @type {(node: TreeNode, index: number) => number | undefined} */
const latestVisit = (node, index) => node.visits.findLast((visit) => visit <= index);

/** @type {(run: Run, node: TreeNode, index: number) => State} */
function stateOf({ steps, deepens }, node, index) {
  const latest = latestVisit(node, index);
  if (latest === undefined) {
    return 'waiting';
  }
  if (deepens && steps[latest].round !== steps[index].round) {
    return 'earlier';
  }
  return steps[latest].kind;
}

/** @type {(moment: Moment, node: TreeNode, above: Spot, spot: Spot) => void} */
function drawEdge({ sketch, run, index, path }, node, above, { x, y, radius }) {
  const end = node.isSkipped ? y - Math.min(radius, MARK_RADIUS_MAX) : y;
  sketch.line(`${stateOf(run, node, index)}-edge`, above.x, above.y, x, end);
  if (run.deepens && node === path[node.depth]) {
    sketch.line('held-edge', above.x, above.y, x, y);
  }
}

/** @type {(moment: Moment, node: TreeNode, spot: Spot) => void} */
function drawNode({ sketch, run, index, path, plan }, node, { x, y, radius }) {
  const state = stateOf(run, node, index);
  const visit = run.steps[latestVisit(node, index) ?? -1]?.visit;
  const result = node.isSkipped ? 'seen' : state === 'earlier' ? undefined : visit?.result;
  const isBoard = 2 * radius >= BOARD_CELL_MIN * (sizeOf(run) + 1);
  const shape = isBoard ? 'tile' : 'disc';
  const halo = radius + Math.min(Math.max(0.25 * radius, 3), 7);
  if (run.deepens ? node === path[node.depth] : !node.isSkipped) {
    sketch[radius > 2 ? shape : 'square']('held', x, y, halo);
  }
  if (node === path.at(-1)) {
    sketch[shape]('current', x, y, Math.max(halo + 1, 7));
  }

  // The sign of a dead end goes under its node, or takes its place where rows are close together.
  const markRadius = Math.min(0.7 * radius, MARK_RADIUS_MAX);
  const isMarked = radius > 2 && DEAD_ENDS.includes(result ?? '');
  if (isMarked && (node.isSkipped || plan.pitch < 7 * MARK_RADIUS_MAX)) {
    sketch.mark(result, x, y, markRadius);
    return;
  }
  if (isMarked || result === 'won') {
    sketch.mark(result, x, y + halo + MARK_RADIUS_MAX + 2, isMarked ? markRadius : MARK_RADIUS_MAX);
  }
  sketch[shape](state, x, y, radius);
  if (isBoard && visit) {
    sketch.board(visit.board, x, y, 0.84 * radius);
  }
  if (isBoard && state === 'earlier') {
    sketch.tile('faded', x, y, radius);
  }
}

/** @param {Moment} moment */
function drawWholeTree(moment) {
  const { sketch, run, index, path, plan } = moment;
  for (const row of run.rows) {
    sketch.beginPart();
    /** Nodes that would only cover one of their own kind are left out. @type {Record<string, number>} */
    const lastX = {};
    for (const node of row.filter(({ reached }) => reached <= index)) {
      const spot = plan.spotOf(node);
      const kind = node.isSkipped ? 'skipped' : stateOf(run, node, index);
      if (node === path[node.depth] || spot.x - (lastX[kind] ?? 0) >= DISTINCT_GAP_MIN) {
        lastX[kind] = spot.x;
        drawNode(moment, node, spot);
        if (node.parent) {
          drawEdge(moment, node, plan.spotOf(node.parent), spot);
        }
      }
    }
  }
}

/** The path, with the other moves at each step of it. @param {Moment} moment */
function drawCloseUp(moment) {
  const { sketch, run, index, path } = moment;
  const { right, width, height, em, radiusFor, yOf } = moment.plan;
  sketch.beginPart();
  sketch.line('rule', right, 0, right, height);
  sketch.label('middle', (right + width) / 2, 0.8 * em, said().closeUp);
  /** @type {Spot | null} */
  let above = null;
  for (const [depth, row] of [run.rows[0], ...path.map((node) => node.children)].entries()) {
    const gap = (width - right) / Math.max(row.length, 4);
    /** @type {(place: number) => Spot} */
    const spotAt = (place) => ({
      x: (right + width) / 2 + (place - (row.length - 1) / 2) * gap,
      y: yOf(depth),
      radius: radiusFor(gap),
    });
    for (const [place, node] of row.entries()) {
      if (node.reached <= index) {
        drawNode(moment, node, spotAt(place));
        if (above) {
          drawEdge(moment, node, above, spotAt(place));
        }
      }
    }
    above = spotAt(row.indexOf(path[depth]));
  }
}

/** The depths, those that are proved to hold no win, and the limit. @param {Moment} moment */
function drawScale({ sketch, run: { steps, deepens }, index, plan }) {
  const { width, em, rowCount, top, pitch, yOf } = plan;
  const { round } = steps[index];
  const stride = Math.ceil(em / pitch);
  for (let depth = 0; depth < rowCount; depth += stride) {
    sketch.label('middle', 0.9 * em, yOf(depth), String(depth));
  }
  if (round > 0) {
    sketch.box('proved', 0, 0, width, top + Math.min(round, rowCount) * pitch);
    sketch.label('proof', 0.5 * em, 0.8 * em, said().noWinBefore(round));
  }
  if (deepens) {
    // A bound may cut every branch far above the limit, which then lies below the picture.
    const isInSight = round < rowCount;
    const y = top + Math.min(round + 1, rowCount) * pitch;
    sketch.line('limit', 0, y, isInSight ? width : 0, y);
    sketch.label(
      'limit-name',
      1.8 * em,
      y + 0.7 * em,
      said().limit(round) + (isInSight ? '' : ' ↓'),
    );
  }
}

/** @type {(svg: SVGElement, run: Run, index: number, plan: Plan) => void} */
export function drawTree(svg, run, index, plan) {
  const sketch = new Sketch();
  const moment = { sketch, run, index, plan, path: pathTo(run.steps[index].node) };
  drawScale(moment);
  drawWholeTree(moment);
  if (plan.isDense) {
    drawCloseUp(moment);
  }
  sketch.showIn(svg);
}

/** The latest visit to the node at a point, if one is on show there. @type {(run: Run, index: number, plan: Plan, x: number, y: number) => number | undefined} */
export function visitAt(run, index, { spotOf, top, pitch, em }, x, y) {
  const row = run.rows[Math.floor((y - top) / pitch)] ?? [];
  const distance = (/** @type {TreeNode} */ node) => Math.abs(spotOf(node).x - x);
  const [nearest] = row
    .filter((node) => node.visits[0] <= index && distance(node) <= spotOf(node).radius + em / 2)
    .sort((one, other) => distance(one) - distance(other));
  return nearest && latestVisit(nearest, index);
}

/** A sample of one of the tree's signs, for the legend. @type {(svg: SVGElement, sign: string) => void} */
export function drawSign(svg, sign) {
  const sketch = new Sketch();
  sketch.disc(sign, 10, 10, sign === 'held' ? 9 : 7);
  sketch.mark(sign, 10, 10, 4.5);
  sketch.showIn(svg);
}
