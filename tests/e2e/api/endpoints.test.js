// /solve/batch, /analyze and /verify, held to the oracle.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as oracle from '../support/oracle.js';
import { sharedServer } from '../support/server.js';

const { SAMPLE, TURNS, cellAt, rowsOf } = oracle;

describe('/solve/batch', () => {
  const server = sharedServer();

  for (const turn of TURNS) {
    it(`matches the oracle on all 411,840 boards, with turn ${turn}`, async () => {
      assert.equal(oracle.boards.length, 411_840);
      const allSteps = oracle.stepsOfAll(turn);
      for (let start = 0; start < oracle.boards.length; start += 10_000) {
        const boards = oracle.boards.slice(start, start + 10_000);
        const sent = turn === 'any' ? boards.map(rowsOf) : boards;
        // Every byte is compared, so the usual client's check against the schema would add only time.
        const request = { method: 'POST', body: JSON.stringify({ boards: sent, turn }) };
        const text = await (await fetch(`${server.url}/solve/batch`, request)).text();
        const results = allSteps
          .slice(start, start + 10_000)
          .map((steps) => `{"solvable":${steps !== null},"steps":${steps}}`);
        assert.ok(text === `{"results":[${results}]}\n`, `the batch from ${boards[0]}`);
      }
    });

    it(`gives the moves, with turn ${turn}`, async () => {
      const boards = oracle.boardsOfEveryDepth(turn, 50);
      const { json } = await server.post('/solve/batch', { boards, turn, include_moves: true });
      assert.deepEqual(json, { results: boards.map((board) => oracle.solutionOf(board, turn)) });
    });
  }

  it('points at a bad board and answers the rest', async () => {
    const boards = [SAMPLE, ['BWBO', 'WBXB', 'BWBW', 'WBWO'], null, SAMPLE];
    const { json } = await server.post('/solve/batch', { boards });
    assert.deepEqual(
      json.results.map((result) => result.steps ?? result.error.pointer),
      [5, '/boards/1/1', '/boards/2', 5],
    );
  });

  it('refuses 10,001 boards', async () => {
    const { json } = await server.post('/solve/batch', { boards: Array(10_001).fill(SAMPLE) });
    assert.deepEqual([json.status, json.code, json.pointer], [422, 'too_many', '/boards']);
  });
});

describe('/analyze', () => {
  const server = sharedServer();

  for (const turn of TURNS) {
    it(`matches the oracle on every depth, with turn ${turn}`, async () => {
      for (const board of oracle.boardsOfEveryDepth(turn, 20)) {
        const reply = await server.post('/analyze', { board: rowsOf(board), turn });
        const rank = (move) => move.steps ?? 99;
        assert.deepEqual(reply.json, {
          ...oracle.outcomeOf(board, turn),
          lines: oracle.linesOf(board),
          solutions: oracle.countSolutions(board, turn),
          legal_moves: oracle.movesOf(board, turn).sort((a, b) => rank(a) - rank(b)),
          board: rowsOf(board),
        });
        assert.equal((await server.get(`/analyze?board=${board}&turn=${turn}`)).text, reply.text);
      }
    });
  }
});

describe('/verify', () => {
  const server = sharedServer();

  async function assertMarks(board, turn, moves) {
    const reached = moves.reduce(oracle.play, board);
    const solved = oracle.linesOf(reached).length > 0;
    const best = oracle.stepsOf(board, turn);
    assert.deepEqual((await server.post('/verify', { board, turn, moves })).json, {
      legal: true,
      solved,
      optimal: solved && moves.length === best,
      steps: moves.length,
      best_steps: best,
      board: rowsOf(reached),
    });
  }

  for (const turn of TURNS) {
    it(`marks every opening, played out well, on every depth, with turn ${turn}`, async () => {
      for (const board of oracle.boardsOfEveryDepth(turn, 8)) {
        await assertMarks(board, turn, []);
        for (const opening of oracle.movesOf(board, turn)) {
          const rest = oracle.solutionOf(opening.board.join(''), opening.turn).moves;
          await assertMarks(board, turn, [opening, ...rest]);
        }
      }
    });
  }

  it('gives each move with its board, and shows where the best was lost', async () => {
    for (const board of oracle.boardsOfEveryDepth('any', 4)) {
      for (const opening of oracle.movesOf(board)) {
        const next = oracle.movesOf(opening.board.join(''), opening.turn);
        for (const moves of next.map((second) => [opening, second])) {
          const { json } = await server.post('/verify', { board, moves, include_moves: true });
          const expected = moves.map(({ solvable, steps, optimal, ...move }) => ({
            ...move,
            optimal: optimal && opening.optimal,
          }));
          assert.deepEqual(json.moves, expected);
        }
      }
    }
  });

  const slide = (from, to) => ({ from: cellAt(from), to: cellAt(to) });
  const opening = slide(7, 3);
  const illegal = {
    already_won: [...oracle.solutionOf(SAMPLE).moves, slide(0, 1)],
    no_stone: [opening, slide(7, 0)],
    wrong_turn: [opening, slide(0, 15)],
    not_adjacent: [opening, slide(1, 8)],
    occupied: [opening, slide(1, 0)],
  };
  for (const [code, moves] of Object.entries(illegal)) {
    it(`stops at ${code}`, async () => {
      const played = moves.slice(0, -1);
      const { json } = await server.post('/verify', { board: SAMPLE, moves: [...moves, opening] });
      assert.deepEqual([json.illegal_move.code, json.illegal_move.index], [code, played.length]);
      assert.deepEqual([json.legal, json.optimal, json.steps], [false, false, played.length]);
      assert.deepEqual(json.board, rowsOf(played.reduce(oracle.play, SAMPLE)));
    });
  }
});
