// The methods that the engine and the client share, and what only the client has.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { before, describe, it } from 'node:test';
import { movesOf, rowsOf, SAMPLE, solutionOf, stepsOf } from '../e2e/support/oracle.js';
import { sharedServer } from '../e2e/support/server.js';
import { newProject } from './project.js';

const project = newProject();
const { createEngine, FourlineError } = await project.importPackage();
const { createClient, FourlineError: ClientError } = await project.importClient();

const board = rowsOf(SAMPLE);
const FIVE_STEPS = { solvable: true, steps: 5 };
/** Black cannot move here, but White can. */
const BLOCKED = 'OOWWWWWBWBBBWBBB';

/** Each is called inside describe(), and gives an object that is filled before the first test. */
const APIS = {
  engine() {
    const api = {};
    before(async () => Object.assign(api, await createEngine()));
    return api;
  },
  client() {
    const [api, server] = [{}, sharedServer()];
    before(() => Object.assign(api, createClient(server.url)));
    return api;
  },
};

for (const [name, useApi] of Object.entries(APIS)) {
  describe(`the ${name}'s fetch`, () => {
    const api = useApi();

    it('takes a path, a whole URL, a URL object and a Request', async () => {
      const { fetch } = api;
      const body = JSON.stringify({ board });
      const responses = await Promise.all([
        fetch(`/solve?board=${SAMPLE}`),
        fetch(`solve?board=${SAMPLE}#fragment`),
        fetch(`https://fourline.test:8443/solve?board=${SAMPLE}`),
        fetch(new URL(`http://fourline.test/solve?board=${SAMPLE}`)),
        fetch(new Request('http://fourline.test/solve', { method: 'POST', body })),
        fetch(new Request('http://fourline.test/solve'), { method: 'post', body }),
        fetch('/solve', { method: 'POST', body: new Blob([body]) }),
        fetch('/solve', { method: 'POST', body: new URLSearchParams({ board: board.join(' ') }) }),
      ]);
      for (const response of responses) {
        assert.deepEqual(await response.json(), FIVE_STEPS);
      }
    });

    it('honours a signal that is aborted', () =>
      assert.rejects(api.fetch('/stats', { signal: AbortSignal.abort() }), {
        name: 'AbortError',
      }));
  });

  describe(`the ${name}'s methods`, () => {
    const api = useApi();

    it('solve, analyze and verify as the oracle does', async () => {
      const solution = await api.solve({ board, include_moves: true });
      assert.deepEqual(solution, solutionOf(SAMPLE));
      const analysis = await api.analyze({ board });
      assert.deepEqual(new Set(analysis.legal_moves), new Set(movesOf(SAMPLE)));
      assert.equal((await api.verify({ board, moves: solution.moves })).optimal, true);
    });

    it('draw puzzles by a seed, and others without one', async () => {
      const seed = 'a&count=9 +%';
      const seeded = await api.puzzles({ steps: 6, seed, count: undefined });
      assert.equal(seeded.seed, seed);
      assert.deepEqual(
        seeded.puzzles.map((puzzle) => stepsOf(puzzle.board.join(''))),
        [6],
      );
      assert.notEqual((await api.puzzles()).seed, (await api.puzzles()).seed);
    });

    it('check what a program printed', async () => {
      const report = await api.check({ results: [{ board, output: '6\n' }] });
      assert.deepEqual([report.passed, report.failures[0].expected], [false, 5]);
    });

    it('solve a batch, and give each result the id of its board', async () => {
      const boards = [board, { id: '甲', board }, { id: 7, board: ['BWBO'] }];
      const [plain, named, invalid] = (await api.solveBatch({ boards })).results;
      assert.deepEqual([plain, named], [FIVE_STEPS, { id: '甲', ...FIVE_STEPS }]);
      assert.deepEqual([invalid.id, invalid.error.reason], [7, 'row_count']);
    });

    it('trace a search, from the board to a win', async () => {
      const { trace, stats } = await api.solve({ board, include_trace: true, include_stats: true });
      assert.deepEqual([trace[0].board, trace.at(-1).result], [board, 'won']);
      assert.ok(stats.peak_positions > FIVE_STEPS.steps);
    });

    it('give text and Chinese when asked', async () => {
      assert.equal(await api.solve({ board, format: 'text' }), '5\n');
      await assert.rejects(api.solve({ board: ['BWBO'], format: 'text' }), FourlineError);
      await assert.rejects(api.solve({ board: ['BWBO'], lang: 'zh' }), /棋局/);
      await assert.rejects(api.puzzles({ count: 0, lang: 'zh' }), /应为/);
    });

    it('honour a field that is a getter, is inherited or is not enumerable', async () => {
      assert.deepEqual([stepsOf(BLOCKED, 'B'), stepsOf(BLOCKED) > 0], [null, true]);
      class Game {
        board = BLOCKED;
        get turn() {
          return 'B';
        }
        restart() {}
      }
      const requests = [
        new Game(),
        new (class extends Game {})(),
        Object.create({ board: BLOCKED, turn: 'B' }),
        Object.assign(Object.create({ turn: 'any' }), { board: BLOCKED, turn: 'B' }),
        Object.defineProperties(
          { board: BLOCKED },
          { turn: { value: 'B' }, __ob__: { value: {} } },
        ),
      ];
      // map() passes an index and the list too.
      for (const answer of await Promise.all(requests.map(api.solve))) {
        assert.deepEqual(answer, { solvable: false, steps: null });
      }
      const { puzzles } = await api.puzzles(Object.create({ steps: 7, count: 2 }));
      assert.deepEqual(
        puzzles.map(({ steps }) => steps),
        [7, 7],
      );
      const crashed = Object.create({ board, output: '5', signal: 11 });
      assert.deepEqual((await api.check({ results: [crashed] })).verdicts, { crash: 1 });
    });

    it('throw the problem of a refusal', async () => {
      const error = await api.solve({ board: ['BWBO', 'WBW', 'BWBW', 'WBWO'] }).catch((e) => e);
      assert.ok(error instanceof FourlineError && error instanceof ClientError);
      assert.ok(!(error instanceof class extends FourlineError {}));
      assert.ok(![new Error(), null, 'text'].some((other) => other instanceof FourlineError));
      assert.deepEqual([error.problem.code, error.problem.pointer], ['invalid_board', '/board/1']);
      assert.equal(error.message, error.problem.detail);
    });

    it('say what is wrong with an argument, and go on working', async () => {
      const circular = {};
      circular.board = circular;
      const calls = [
        [() => api.solve(), TypeError, /solve\(\) was given Undefined; expected an object/],
        [() => api.analyze(null), TypeError, /analyze\(\) was given Null/],
        [() => api.verify(Promise.resolve()), TypeError, /given Promise/],
        [() => api.solve(board, { turn: 'B' }), TypeError, /two arguments/],
        [() => api.solve(board, 'B'), TypeError, /solve\(\) was given two arguments/],
        [() => api.verify({ board }, []), TypeError, /two arguments/],
        [() => api.analyze(board, undefined, 'B'), TypeError, /two arguments/],
        [() => api.puzzles({ steps: 3 }, 5), TypeError, /two arguments/],
        [() => api.solve({ board, turn: () => 'B' }), TypeError, /turn is Function/],
        [() => api.solve({ board, turn: Symbol('B') }), TypeError, /turn is Symbol/],
        [() => api.solve(Object.create({ board, trun: 'B' })), FourlineError, /trun/],
        [() => api.check(new Map()), TypeError, /given Map/],
        [() => api.solve({ board, max_nodes: Number.NaN }), TypeError, /max_nodes is NaN/],
        [() => api.solve({ board, size: 4n }), TypeError, /BigInt/],
        [() => api.solve(circular), TypeError, /circular/],
        [() => api.puzzles(6), TypeError, /puzzles\(\) was given Number/],
        [() => api.puzzles({ seed: new Date() }), TypeError, /seed is Date/],
        [() => api.fetch(), TypeError, /expected a string, URL or Request/],
        [() => api.fetch('/solve', { body: SAMPLE }), TypeError, /GET/],
        [() => api.puzzles({ sise: 6 }), FourlineError, /sise/],
        [() => api.solve({ board, includeMoves: true }), FourlineError, /includeMoves/],
        [() => api.solve({ board: 'B'.repeat(3e6) }), FourlineError, /65536/],
        [() => api.solve({ board: '\0\uD800' }), FourlineError, /NUL/],
      ];
      for (const [call, kind, message] of calls) {
        await assert.rejects(call, (error) => error instanceof kind && message.test(error.message));
        assert.deepEqual(await api.solve({ board }), FIVE_STEPS);
      }
    });
  });
}

describe('the client', () => {
  /** A server that notes each request, and gives all of them the same reply. */
  async function standIn(test, status, type, text) {
    const requests = [];
    const server = createServer((request, response) => {
      requests.push(request);
      response.writeHead(status, { 'Content-Type': type, Connection: 'close' }).end(text);
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    test.after(() => server.close());
    return { url: `http://127.0.0.1:${server.address().port}`, requests };
  }

  it("keeps the address's prefix, and sends its headers with every call", async (test) => {
    const { url, requests } = await standIn(test, 200, 'application/json', '{}');
    const api = createClient(new URL(`${url}/api/`), { headers: { Authorization: 'Bearer a' } });
    await api.solve({ board });
    await api.puzzles({ seed: 'a b' });
    await api.fetch('/stats', { headers: { 'X-Request-Id': '7' } });
    assert.deepEqual(
      requests.map(({ method, url, headers }) => [
        method,
        url,
        headers.authorization,
        headers['x-request-id'],
      ]),
      [
        ['POST', '/api/solve', 'Bearer a', undefined],
        ['GET', '/api/puzzles?seed=a+b', 'Bearer a', undefined],
        ['GET', '/api/stats', 'Bearer a', '7'],
      ],
    );
  });

  it("passes its options to a caller's own fetch", async () => {
    const calls = [];
    async function fetch(url, { credentials }) {
      calls.push([url, credentials]);
      return Response.json({});
    }
    const api = createClient('/api', { fetch, credentials: 'include' });
    await api.analyze({ board });
    await api.fetch(new Request('http://fourline.test/stats'));
    assert.deepEqual(calls, [
      ['/api/analyze', 'include'],
      ['/api/stats', 'include'],
    ]);
  });

  it('is stopped by its signal', async (test) => {
    const { url, requests } = await standIn(test, 200, 'application/json', '{}');
    const api = createClient(url, { signal: AbortSignal.abort() });
    await assert.rejects(api.solve({ board }), { name: 'AbortError' });
    await assert.rejects(api.fetch('/stats'), { name: 'AbortError' });
    assert.deepEqual(requests, []);
  });

  for (const [status, type] of [
    [200, 'text/html'],
    [401, 'application/json'],
    [502, 'text/html'],
  ]) {
    it(`does not take a ${status} in ${type} for an answer`, async (test) => {
      const { url } = await standIn(test, status, type, '{}');
      const message = `/solve answered ${status} with ${type}; expected a reply of fourline`;
      await assert.rejects(createClient(url).solve({ board }), { name: 'Error', message });
    });
  }

  it('needs an address', () => {
    assert.throws(() => createClient({ baseUrl: '/api' }), /needs the server's address/);
  });
});
