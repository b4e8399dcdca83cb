// Expected answers. Distances come from tests/oracle's independent solver, and the rules below are
// written on strings, apart from both it and src/. A board here is one string of 16 letters.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildDir } from './paths.js';

export const SAMPLE = 'BWBOWBWBBWBWWBWO';
export const TURNS = ['any', 'B', 'W'];

const INDEXES = [0, 1, 2, 3];
const LINES = [
  ...INDEXES.map((row) => INDEXES.map((col) => 4 * row + col)),
  ...INDEXES.map((col) => INDEXES.map((row) => 4 * row + col)),
  [0, 5, 10, 15],
  [3, 6, 9, 12],
];

/** Lines of "BOARD ANY BLACK_FIRST WHITE_FIRST". */
export const answersText = readFileSync(join(buildDir, 'answers.txt'), 'latin1');
const answers = answersText.trimEnd().split('\n');

/** Every board, in byte order. */
export const boards = answers.map((line) => line.slice(0, 16));

export const rowsOf = (board) => board.match(/..../g);
export const cellAt = (index) => ({ row: Math.floor(index / 4), col: index % 4 });
const indexOf = ({ row, col }) => 4 * row + col;
const otherColor = (color) => (color === 'B' ? 'W' : 'B');

function stepsAt(index, turn) {
  const line = answers[index];
  let start = 17;
  for (let column = 0; column < TURNS.indexOf(turn); column++) {
    start = line.indexOf(' ', start) + 1;
  }
  return line[start] === '-' ? null : Number(line[start]);
}

/** The steps of every board, in the order of `boards`. */
export const stepsOfAll = (turn) => boards.map((_, index) => stepsAt(index, turn));

/** The fewest steps, or null. */
export function stepsOf(board, turn = 'any') {
  let [low, high] = [0, boards.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    [low, high] = boards[middle] < board ? [middle + 1, high] : [low, middle];
  }
  if (boards[low] !== board) {
    throw new Error(`${board} is not a board`);
  }
  return stepsAt(low, turn);
}

export function linesOf(board) {
  return ['B', 'W'].flatMap((color) =>
    LINES.filter((line) => line.every((cell) => board[cell] === color)).map((line) => ({
      color,
      cells: line.map(cellAt),
    })),
  );
}

export function play(board, { from, to }) {
  const cells = [...board];
  cells[indexOf(to)] = cells[indexOf(from)];
  cells[indexOf(from)] = 'O';
  return cells.join('');
}

const CELLS = Array.from({ length: 16 }, (_, index) => cellAt(index));
const cellsHolding = (board, letter) => CELLS.filter((_, index) => board[index] === letter);

/** The legal moves in tie order, as /analyze describes them. */
export function movesOf(board, turn = 'any') {
  const best = stepsOf(board, turn);
  const moves = [];
  for (const color of best === 0 ? [] : ['B', 'W'].filter((c) => turn === 'any' || turn === c)) {
    for (const from of cellsHolding(board, color)) {
      for (const to of cellsHolding(board, 'O')) {
        if (Math.abs(from.row - to.row) + Math.abs(from.col - to.col) === 1) {
          const after = play(board, { from, to });
          const steps = stepsOf(after, otherColor(color));
          const solvable = steps !== null;
          const optimal = solvable && steps + 1 === best;
          const next = otherColor(color);
          moves.push({
            color,
            from,
            to,
            board: rowsOf(after),
            turn: next,
            solvable,
            steps,
            optimal,
          });
        }
      }
    }
  }
  return moves;
}

export function countSolutions(board, turn = 'any') {
  if (stepsOf(board, turn) === 0) {
    return 1;
  }
  return movesOf(board, turn)
    .filter((move) => move.optimal)
    .reduce((sum, move) => sum + countSolutions(move.board.join(''), move.turn), 0);
}

export function outcomeOf(board, turn = 'any') {
  const steps = stepsOf(board, turn);
  return { solvable: steps !== null, steps };
}

/** What /solve must return with include_moves: the first shortest solution in tie order. */
export function solutionOf(board, turn = 'any') {
  const outcome = outcomeOf(board, turn);
  const moves = [];
  let position = { board: rowsOf(board), turn };
  while (moves.length < (outcome.steps ?? 0)) {
    position = movesOf(position.board.join(''), position.turn).find((move) => move.optimal);
    const { color, from, to } = position;
    moves.push({ color, from, to, board: position.board });
  }
  return { ...outcome, moves, lines: linesOf(position.board.join('')) };
}

const depthsByTurn = new Map();

/** A map from each number of steps that `turn` has, null too, to its boards. */
export function boardsByDepth(turn) {
  if (depthsByTurn.has(turn)) {
    return depthsByTurn.get(turn);
  }
  const byDepth = new Map();
  depthsByTurn.set(turn, byDepth);
  for (const [index, board] of boards.entries()) {
    const depth = stepsAt(index, turn);
    if (!byDepth.has(depth)) {
      byDepth.set(depth, []);
    }
    byDepth.get(depth).push(board);
  }
  return byDepth;
}

/** Up to `each` boards of every depth, spread evenly. */
export function boardsOfEveryDepth(turn, each) {
  return [...boardsByDepth(turn).values()].flatMap((group) => {
    const stride = Math.ceil(group.length / each);
    return group.filter((_, index) => index % stride === stride >> 1);
  });
}
