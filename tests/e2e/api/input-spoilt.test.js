// No answer ever moves: a list with one spoilt board ends in an error, from the server and from the
// command alike. The tests of the library and of the npm package hold those to the server's replies.

import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { spliced } from '../support/arrays.js';
import { runCli } from '../support/cli.js';
import { stepsOf } from '../support/oracle.js';
import { sharedServer } from '../support/server.js';
import { spoiltLists } from '../support/spoilt-lists.js';

const SEEDS = Number(process.env.SPOILT_SEEDS ?? 5);

const answersOf = (boards) => boards.map((board) => stepsOf(board));
const stepsIn = (results) =>
  results.map((result) => (result.error ? 'error' : (result.steps ?? -1)));

describe('a list with one spoilt board', () => {
  const server = sharedServer();
  const batch = async (text) => (await server.post('/solve/batch', text)).json;

  it('is refused, or has an error in the place of that board', async () => {
    for (let seed = 1; seed <= SEEDS; seed++) {
      for (const { name, text, boards, index, mayBeTitle } of spoiltLists(seed)) {
        const { results, status } = await batch(text);
        const about = `${name}, seed ${seed}:\n${text}`;
        if (results === undefined) {
          assert.ok(status === 400 || status === 422, about);
        } else {
          const inItsPlace = mayBeTitle && results.length < boards.length ? [] : ['error'];
          assert.deepEqual(
            stepsIn(results),
            spliced(answersOf(boards), index, 1, ...inItsPlace),
            about,
          );
        }
      }
    }
  });

  it('gets the same from the command, after the answers above it', async () => {
    for (const { name, text, boards, index } of spoiltLists(1)) {
      const [reply, { status, stdout, stderr }] = await Promise.all([
        batch(text),
        runCli([], { input: text }),
      ]);
      const about = `${name}:\n${text}\n${stderr}`;
      const printed = stdout.split('\n').slice(0, -1).map(Number);
      const problem = reply.results ? reply.results[index]?.error : reply;
      if (problem === undefined) {
        assert.deepEqual([status, printed], [0, stepsIn(reply.results)], about);
        continue;
      }
      const due = Number(problem.pointer?.split('/')[2] ?? printed.length);
      assert.deepEqual([status, printed.length], [1, due], about);
      assert.deepEqual(
        printed.slice(0, index),
        answersOf(boards).slice(0, Math.min(index, due)),
        about,
      );
      assert.ok(stderr.includes(problem.detail.replace(/^line \d+: /, '')), about);
    }
  });
});
