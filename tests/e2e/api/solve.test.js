// /solve, held to the oracle: by each algorithm, and with many requests at once.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { describe, it } from 'node:test';
import { createClient } from '../support/client.js';
import { assertSolves, boardNumber } from '../support/load.js';
import * as oracle from '../support/oracle.js';
import { connectMany, post } from '../support/raw.js';
import { ownServer, sharedServer } from '../support/server.js';

const ALGORITHMS = ['iddfs', 'iddfs-plain', 'bfs', 'astar'];

function assertPathWins(start, firstTurn, { steps, moves, lines }) {
  let [board, turn] = [start, firstTurn];
  for (const move of moves) {
    const legal = oracle.movesOf(board, turn).find((m) => m.board.join() === move.board.join());
    assert.deepEqual(move, {
      color: legal.color,
      from: legal.from,
      to: legal.to,
      board: legal.board,
    });
    [board, turn] = [legal.board.join(''), legal.turn];
  }
  assert.equal(moves.length, steps ?? 0);
  assert.deepEqual(lines, oracle.linesOf(board));
  assert.equal(lines.length > 0, steps !== null);
}

describe('/solve', () => {
  const server = sharedServer(['--workers', '4']);

  it('is judged by an oracle that has the published digest', () => {
    assert.equal(
      createHash('sha256').update(oracle.answersText).digest('hex'),
      'b0fd6d5e87fd5a9fc9d10554d9f6994afb8b59705d9d7c433521afded6392fdc',
    );
  });

  for (const turn of oracle.TURNS) {
    it(`runs each algorithm on every depth, with turn ${turn}`, async () => {
      for (const board of oracle.boardsOfEveryDepth(turn, 8)) {
        for (const algorithm of ALGORITHMS) {
          const fields = { board, turn, algorithm, include_moves: true, include_stats: true };
          const reply = await server.post('/solve', fields);
          const { stats, ...solution } = reply.json;
          assert.equal(solution.steps, oracle.stepsOf(board, turn));
          assert.equal(stats.algorithm, algorithm);
          assertPathWins(board, turn, solution);
          if (algorithm.startsWith('iddfs')) {
            assert.deepEqual(solution, oracle.solutionOf(board, turn));
          }
          assert.equal(
            (await server.get(`/solve?${new URLSearchParams(fields)}`)).text,
            reply.text,
          );
        }
      }
    });
  }

  it('gives 64 concurrent keep-alive clients their own answers', async () => {
    async function askMany(_, index) {
      const client = createClient(server.port);
      for (let round = 0; round < 50; round++) {
        const reply = await assertSolves(client, boardNumber(index * 100 + round));
        assert.equal(reply.reusedSocket, round > 0);
      }
      client.close();
    }
    await Promise.all(Array.from({ length: 64 }, askMany));
  });

  it('answers pipelined requests in order', async (t) => {
    const [client] = await connectMany(t, server.port, 1);
    const boards = Array.from({ length: 500 }, (_, index) => boardNumber(index));
    await client.send(boards.map((board) => post('/solve', board)).join(''));
    for (const board of boards) {
      assert.deepEqual((await client.reply()).json, oracle.outcomeOf(board));
    }
  });

  it('serves exactly 128 connections that are ready at once on one worker', async (t) => {
    const single = await ownServer(t, ['--workers', '1']);
    const clients = await connectMany(t, single.port, 128);
    for (let round = 0; round < 5; round++) {
      const boardOf = (index) => boardNumber(round * 128 + index);
      await single.whilePaused(() =>
        Promise.all(clients.map((client, i) => client.send(post('/solve', boardOf(i))))),
      );
      for (const [index, client] of clients.entries()) {
        assert.deepEqual((await client.reply()).json, oracle.outcomeOf(boardOf(index)));
      }
    }
  });
});
