import { movesOf } from './oracle.js';

/** A long game on a 4×4 board: `count` legal moves, each of which stays as far from a win as it can. */
export function wander(board, count) {
  const moves = [];
  let position = { board: [board], turn: 'any' };
  while (moves.length < count) {
    const choices = movesOf(position.board.join(''), position.turn).filter((move) => move.steps);
    position = choices.reduce((far, move) => (move.steps > far.steps ? move : far));
    moves.push(position);
  }
  return moves;
}
