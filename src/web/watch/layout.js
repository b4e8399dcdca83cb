// Places a tree's nodes in rows, by Reingold and Tilford's rule: each subtree is pushed as close to
// its elder siblings as their outlines allow, and a parent is centred over its children.
//
// d3-hierarchy does this too. But the server embeds these files as they are and builds with no
// Node, so using it would mean keeping a copy of its source here.
/** @import { TreeNode } from './runs.js' */

/**
 * @typedef {{left: number[], right: number[]}} Outline A subtree's edges in each of its rows,
 *   measured from its root.
 */

/**
 * Sets the x of each node below this one, as an offset from its parent.
 * @type {(node: TreeNode, gaps: number[]) => Outline}
 */
function placeChildren(node, gaps) {
  /** @type {Outline} */
  const below = { left: [], right: [] };
  for (const child of node.children) {
    const { left, right } = placeChildren(child, gaps);
    const shifts = left
      .slice(0, below.right.length)
      .map((edge, row) => below.right[row] + gaps[child.depth + row] - edge);
    child.x = Math.max(0, ...shifts);
    for (const row of left.keys()) {
      below.left[row] ??= left[row] + child.x;
      below.right[row] = right[row] + child.x;
    }
  }
  const middle = (node.children.at(-1)?.x ?? 0) / 2;
  for (const child of node.children) {
    child.x -= middle;
  }
  const centred = (/** @type {number[]} */ edges) => [0, ...edges.map((edge) => edge - middle)];
  return { left: centred(below.left), right: centred(below.right) };
}

/** Gives each node below `top` an x from 0 to 1, and returns their rows. @param {TreeNode} top */
export function layOut(top) {
  /** @type {TreeNode[][]} */
  const rows = [];
  for (let row = top.children; row.length > 0; row = row.flatMap((node) => node.children)) {
    rows.push(row);
  }
  // A row with few nodes gets wider gaps, so that its nodes can be drawn larger.
  const gaps = rows.map((row) => row.length ** -0.8);
  placeChildren(top, gaps);
  const nodes = rows.flat();
  for (const node of nodes) {
    node.x += node.parent?.x ?? 0;
  }
  const least = Math.min(...rows.map((row, depth) => row[0].x - gaps[depth] / 2));
  const most = Math.max(...rows.map((row, depth) => row[row.length - 1].x + gaps[depth] / 2));
  for (const node of nodes) {
    node.x = (node.x - least) / (most - least);
  }
  return rows;
}
