// What the benchmark sends, with the oracle's answers. Every depth has an equal share.
import { boardsByDepth, outcomeOf, rowsOf, solutionOf } from '../e2e/support/oracle.js';
import { workload } from './measure.js';

const byDepth = boardsByDepth('any');

export function boardsOfAllDepths(count) {
  return Array.from({ length: count }, (_, index) => {
    const group = byDepth.get(index % byDepth.size);
    return group[(Math.floor(index / byDepth.size) * 7919) % group.length];
  });
}

const exchange = (path, fields, reply) => ({
  path,
  body: JSON.stringify(fields),
  reply: `${JSON.stringify(reply)}\n`,
});

export function solves({ withMoves }) {
  return workload(
    boardsOfAllDepths(1024).map((board) =>
      withMoves
        ? exchange('/solve', { board: rowsOf(board), include_moves: true }, solutionOf(board))
        : exchange('/solve', { board: rowsOf(board) }, outcomeOf(board)),
    ),
  );
}

export function batch(count, { withMoves = false } = {}) {
  const boards = boardsOfAllDepths(count);
  const results = boards.map((board) => (withMoves ? solutionOf(board) : outcomeOf(board)));
  const fields = { boards: boards.map(rowsOf), include_moves: withMoves };
  return workload([exchange('/solve/batch', fields, { results })]);
}

/** Hard 8×8 boards, with their steps by breadth-first search. */
export const HARD_BOARDS = {
  'BWWBBBWW/BWBWWBOO/BWBWWBBB/WWBWWBBB/WWBWWBBW/WWWBBBBW/BWBBBWWW/BBBWWWWB': 19,
  'BBWWWWBO/WBBWWBBO/BWWWWWBB/WBWBBWBB/BWWWWBBB/BWBWWBBB/BBBWBWWW/WWBBBWWW': 20,
  'BWBWWWOO/BWWBBWWW/WWWBBBBW/WWBBBBBW/WBWWWBBB/BWBBWBWB/BWWWBWWB/BBBBWWBW': 20,
  'BBWWWWBO/WBBWWBBO/BWWWWWBB/WWWBBBBB/WWWWBBBB/WWBWWBBB/BBBWBWWB/WWBBBWWW': 21,
  'BBWWWWBO/WBBWWBBO/WWWWWBBB/WBWBBBBB/WWWWWBBB/WBBWWBWB/BBBWBWWB/WWBBBWWW': 22,
  'BWWBBBBB/WWBBBBBB/WBBBBWWW/BBBWWWWW/BBWWWWWW/BBWWWWBO/BBBBWWWW/BWBWWBWO': 24,
};

export function hardSolves() {
  return workload(
    Object.entries(HARD_BOARDS).map(([board, steps]) =>
      exchange('/solve', { board, size: 8 }, { solvable: true, steps }),
    ),
  );
}
