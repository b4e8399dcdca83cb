// What a front end's author would write. api.ts is generated from openapi.yaml.
import {
  type Analysis,
  type AnalyzeRequest,
  Api,
  type LegalMove,
  type SolveRequest,
} from './api.js';

/** Draws a puzzle, follows the best legal move until none is left, and has the attempt marked. */
export async function playPuzzle(baseUrl: string, steps: number) {
  const api = new Api({ baseUrl });
  const [{ board }] = (await api.puzzles.puzzles({ steps, seed: 'typescript' })).data.puzzles;

  const moves: LegalMove[] = [];
  let position: AnalyzeRequest = { board };
  for (;;) {
    const analysis: Analysis = (await api.analyze.analyze(position)).data;
    const best = analysis.legal_moves.find((move) => move.optimal);
    if (!best) {
      break;
    }
    moves.push(best);
    position = { board: best.board, turn: best.turn };
  }
  const verdict = (await api.verify.verify({ board, moves })).data;
  return { board, moves, verdict };
}

/** The steps of a board, asked for in each way that the description offers. */
export async function solveEachWay(baseUrl: string, board: string[]) {
  const api = new Api({ baseUrl });
  const [inBatch] = (await api.solve.solveBatch({ boards: [board] })).data.results;
  return [
    (await api.solve.solve({ board })).data.steps,
    (await api.solve.solve(board)).data.steps,
    (await api.solve.solveByQuery({ board: board.join('/') })).data.steps,
    (await api.analyze.analyzeByQuery({ board: board.join('/') })).data.steps,
    'steps' in inBatch ? inBatch.steps : inBatch.error.code,
  ];
}

/** This client throws the reply when its status is an error. */
export function problemWith(baseUrl: string, board: string[]) {
  return new Api({ baseUrl }).solve.solve({ board }).catch((reply) => reply.error);
}

// @ts-expect-error The types are strict enough to catch a wrong value.
export const wrongTurn: SolveRequest = { board: '', turn: 'black' };
// @ts-expect-error And a misspelt field.
export const wrongField: SolveRequest = { board: '', includeMoves: true };
// @ts-expect-error Only a request may leave the turn open.
export const openTurn: LegalMove['turn'] = 'any';
