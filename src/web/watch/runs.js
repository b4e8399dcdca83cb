// Asks the API for traces, and turns each into the tree that the search went through. Nothing is
// searched here: every position, result and count comes from the trace.
/** @import { Cell, Position, Search, Stats } from '../state/api.js' */
/** @import { Watch } from './link.js' */
import { compareSearches, searchWithCap } from '../state/api.js';
import { layOut } from './layout.js';

/**
 * @typedef {object} Visit As openapi.yaml describes it.
 * @property {number | null} parent
 * @property {number} depth
 * @property {string[]} board
 * @property {'B' | 'W'} turn
 * @property {number} [limit]
 * @property {number} [bound]
 * @property {'expanded' | 'won' | 'limit' | 'bound' | 'seen' | 'blocked'} result
 * @property {number} held
 * @property {number} [skipped]
 *
 * @typedef {object} TreeNode One line of play. Iterative deepening visits it again in each round.
 * @property {TreeNode | null} parent
 * @property {TreeNode[]} children
 * @property {number} depth
 * @property {number[]} visits Empty for a position that was only queued, or skipped.
 * @property {number} reached The visit at which the search first knew of it.
 * @property {boolean} [isSkipped]
 * @property {number} x From 0 to 1.
 *
 * @typedef {'fresh' | 'again' | 'twin'} Kind A visit is to a new position, or along the same path
 *   as in an earlier round, or to a position that another path has led to before.
 *
 * @typedef {object} Step A visit, with its place in the tree and the totals up to it.
 * @property {Visit} visit
 * @property {TreeNode} node
 * @property {number} round The limit, or else the highest depth or estimate yet. No win is shorter.
 * @property {Kind} kind
 * @property {Record<Kind, number>} totals
 * @property {number} queued By this visit.
 *
 * @typedef {object} Run
 * @property {string} algorithm
 * @property {boolean} deepens It is iterative deepening, and so holds a path and no queue.
 * @property {Step[]} steps
 * @property {TreeNode[][]} rows By depth, each from left to right.
 * @property {Stats} stats
 * @property {'won' | 'unsolvable' | 'cut'} ending Of the trace, which may end before the search did.
 * @property {boolean} gaveUp
 * @property {Cell[]} winning
 *
 * @typedef {{runs: Run[], searches: Search[]}} Watched
 */

/**
 * Its rounds have 1, 3, 7 and 15 visits, and some moves lead to a position seen before.
 * Links name this board, so it may never change.
 * @type {Position}
 */
const EXAMPLE = { board: 'BWWBWBBWWBBWWBOO', turn: 'B' };
const TRACE_VISITS_MAX = 2000;

/** @type {(parent: TreeNode, reached: number) => TreeNode} */
function addChild(parent, reached) {
  const { depth } = parent;
  const child = { parent: depth < 0 ? null : parent, children: [], visits: [], x: 0 };
  parent.children.push({ ...child, depth: depth + 1, reached });
  return parent.children[parent.children.length - 1];
}

/** @param {Visit} visit */
const positionOf = ({ turn, board }) => turn + board.join('');

export const NO_VISITS = { fresh: 0, again: 0, twin: 0 };

/** @type {(top: TreeNode, trace: Visit[], deepens: boolean, starts: number) => Step[]} */
function growTree(top, trace, deepens, starts) {
  /** @type {Step[]} */
  const steps = [];
  const positions = trace.map(positionOf);
  const visited = new Set();
  for (const [index, visit] of trace.entries()) {
    const parent = visit.parent === null ? top : steps[visit.parent].node;
    const known = parent.children.find(({ visits }) => positions[visits[0]] === positions[index]);
    const node = known ?? addChild(parent, deepens ? index : (visit.parent ?? 0));
    node.visits.push(index);
    const firstKind = visited.has(positions[index]) ? 'twin' : 'fresh';
    const kind = known ? 'again' : firstKind;
    visited.add(positions[index]);
    const before = steps[index - 1] ?? { round: 0, totals: NO_VISITS, visit: { held: starts } };
    steps.push({
      visit,
      node,
      round: visit.limit ?? Math.max(before.round, visit.depth + (visit.bound ?? 0)),
      kind,
      totals: { ...before.totals, [kind]: before.totals[kind] + 1 },
      queued: deepens ? 0 : visit.held - before.visit.held,
    });
  }
  return steps;
}

/** A trace only counts the positions that were never visited. @type {(parent: TreeNode, reached: number, queued: number, skipped: number) => void} */
function addUnvisited(parent, reached, queued, skipped) {
  while (parent.children.length < queued + skipped) {
    const isSkipped = parent.children.length >= queued;
    addChild(parent, reached).isSkipped = isSkipped;
  }
}

/** @type {(start: Position, algorithm: string) => Promise<Run>} */
async function loadRun(start, algorithm) {
  const options = { include_trace: true, include_moves: true };
  const reply = await searchWithCap(start, algorithm, options);
  /** @type {{trace: Visit[], stats: Stats}} */
  const { trace, stats } = reply.stop ?? reply;
  const deepens = stats.rounds !== undefined;
  const starts = start.turn === 'any' ? 2 : 1;
  /** The parent of the roots, which is not drawn. @type {TreeNode} */
  const top = { parent: null, children: [], depth: -1, visits: [], reached: 0, x: 0 };
  const steps = growTree(top, trace, deepens, starts);
  if (!deepens) {
    addUnvisited(top, 0, starts, 0);
    for (const [index, { node, queued, visit }] of steps.entries()) {
      addUnvisited(node, index, queued, visit.skipped ?? 0);
    }
  }
  const gaveUp = reply.stop !== undefined;
  const unwon = gaveUp || trace.length === TRACE_VISITS_MAX ? 'cut' : 'unsolvable';
  const ending = trace[trace.length - 1].result === 'won' ? 'won' : unwon;
  const winning = (reply.lines ?? []).flatMap((/** @type {{cells: Cell[]}} */ line) => line.cells);
  return { algorithm, deepens, steps, rows: layOut(top), stats, ending, gaveUp, winning };
}

/** @type {(watch: Watch, ownStart: Position) => Promise<Watched>} */
export async function loadWatched({ algorithms, isExample }, ownStart) {
  const start = isExample ? EXAMPLE : ownStart;
  const [searches, ...runs] = await Promise.all([
    compareSearches(start),
    ...algorithms.map((algorithm) => loadRun(start, algorithm)),
  ]);
  return { runs, searches };
}

/** A search that has ended stays at its last visit. @type {(run: Run, visit: number) => number} */
export const indexIn = (run, visit) => Math.min(visit, run.steps.length - 1);

/** @param {Run} run */
export const sizeOf = (run) => run.steps[0].visit.board.length;

/** The node and its ancestors, from the root. @type {(node: TreeNode) => TreeNode[]} */
export const pathTo = (node) => [...(node.parent ? pathTo(node.parent) : []), node];
