// What a front end's author would write. api.d.ts is generated from openapi.yaml.
import createClient from 'openapi-fetch';
import type { components, paths } from './api.js';

type Schemas = components['schemas'];

function dataOf<Data>({ data, error }: { data?: Data; error?: Schemas['Problem'] }): Data {
  if (data === undefined) {
    throw new Error(`${error?.code}: ${error?.detail}`);
  }
  return data;
}

/** Draws a puzzle, follows the best legal move until none is left, and has the attempt marked. */
export async function playPuzzle(baseUrl: string, steps: number) {
  const client = createClient<paths>({ baseUrl });
  const query = { steps, seed: 'typescript' };
  const [{ board }] = dataOf(await client.GET('/puzzles', { params: { query } })).puzzles;

  const moves: Schemas['LegalMove'][] = [];
  let position: Schemas['AnalyzeRequest'] = { board };
  for (;;) {
    const analysis: Schemas['Analysis'] = dataOf(await client.POST('/analyze', { body: position }));
    const best = analysis.legal_moves.find((move) => move.optimal);
    if (!best) {
      break;
    }
    moves.push(best);
    position = { board: best.board, turn: best.turn };
  }
  const verdict = dataOf(await client.POST('/verify', { body: { board, moves } }));
  return { board, moves, verdict };
}

/** The steps of a board, asked for in each way that the description offers. */
export async function solveEachWay(baseUrl: string, board: string[]) {
  const client = createClient<paths>({ baseUrl });
  const params = { query: { board: board.join('/') } };
  const batch = dataOf(await client.POST('/solve/batch', { body: { boards: [board] } }));
  const [inBatch] = batch.results;
  return [
    dataOf(await client.POST('/solve', { body: { board } })).steps,
    dataOf(await client.POST('/solve', { body: board })).steps,
    dataOf(await client.GET('/solve', { params })).steps,
    dataOf(await client.GET('/analyze', { params })).steps,
    'steps' in inBatch ? inBatch.steps : inBatch.error.code,
  ];
}

export async function problemWith(baseUrl: string, board: string[]) {
  return (await createClient<paths>({ baseUrl }).POST('/solve', { body: { board } })).error;
}

// @ts-expect-error The types are strict enough to catch a wrong value.
export const wrongTurn: Schemas['SolveRequest'] = { board: '', turn: 'black' };
// @ts-expect-error And a misspelt field.
export const wrongField: Schemas['SolveRequest'] = { board: '', includeMoves: true };
