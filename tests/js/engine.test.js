// The package's engine, held to the recorded cases, to the server and to the oracle.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { requestCases } from '../e2e/support/cases.js';
import { boards, movesOf, rowsOf, SAMPLE, solutionOf, stepsOf } from '../e2e/support/oracle.js';
import { sharedServer } from '../e2e/support/server.js';
import { newProject, watchInstances } from './project.js';

const project = newProject();
const instances = watchInstances();
const { createEngine, FourlineError } = await project.importPackage();
const engine = await createEngine();

const board = rowsOf(SAMPLE);
const FIVE_STEPS = { solvable: true, steps: 5 };
const HARD_8X8 = 'BWWBBBBB/WWBBBBBB/WBBBBWWW/BBBWWWWW/BBWWWWWW/BBWWWWBO/BBBBWWWW/BWBWWBWO';

const send = (method, target, body) =>
  engine.fetch(target, { method, body: body?.length > 0 ? body : undefined });

describe('the recorded requests, through the package', () => {
  for (const { name, method, target, body, status, reply } of requestCases) {
    it(name, async () => {
      const response = await send(method, target, body);
      assert.deepEqual([response.status, await response.text()], [status, reply]);
    });
  }
});

describe('the package beside the server', () => {
  const server = sharedServer();
  const HEADERS = ['content-type', 'content-length', 'cache-control', 'allow'];

  async function assertSame(method, target, body) {
    const expected = await server.request(method, target, body);
    const response = await send(method, target, body);
    assert.deepEqual(
      [response.status, HEADERS.map((name) => response.headers.get(name)), await response.text()],
      [expected.status, HEADERS.map((name) => expected.headers[name] ?? null), expected.text],
      `${method} ${target}`,
    );
    return expected.json;
  }

  it('draws, solves and analyzes the same seeded puzzles at every size', async () => {
    for (const size of [4, 5, 6, 7, 8]) {
      for (const seed of ['a', '2026-01-01', encodeURIComponent('棋 😀')]) {
        const query = `size=${size}&seed=${seed}&count=3&unique=${seed === 'a'}`;
        const { puzzles } = await assertSame('GET', `/puzzles?${query}`);
        const rows = puzzles[0].board.join('/');
        await assertSame('POST', `/analyze?size=${size}`, rows);
        for (const algorithm of ['iddfs', 'iddfs-plain', 'bfs', 'astar']) {
          const options = `algorithm=${algorithm}&include_moves&include_stats&max_nodes=50000`;
          await assertSame('POST', `/solve?size=${size}&${options}`, rows);
        }
      }
    }
  });

  it('visits the same positions on a hard board', () =>
    assertSame('POST', '/solve?size=8&include_moves&include_stats', HARD_8X8));

  it('gives the same report on a wrong program', async () => {
    const chosen = (await assertSame('GET', '/check')).boards;
    const outputs = [(rows) => stepsOf(rows.join(''), 'B') ?? -1, () => 2 ** 32 + 5];
    for (const outputOf of outputs) {
      const results = chosen.map((rows) => ({ board: rows, output: `${outputOf(rows)}\n` }));
      const report = await assertSame('POST', '/check', JSON.stringify({ results }));
      assert.equal(report.passed, false);
    }
  });

  it('answers HEAD, OPTIONS, a wrong method, a long body and a large batch alike', async () => {
    await assertSame('HEAD', '/stats');
    await assertSame('OPTIONS', '/solve');
    await assertSame('DELETE', '/solve');
    await assertSame('GET', '/nothing');
    await assertSame('POST', '/solve', ' '.repeat(64 * 1024 + 1));
    const batch = { boards: boards.filter((_, index) => index % 42 === 0), include_moves: true };
    await assertSame('POST', '/solve/batch', JSON.stringify(batch));
  });
});

describe("the engine's fetch", () => {
  it('takes a path, a whole URL, a URL object and a Request', async () => {
    const { fetch } = engine;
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
    assert.rejects(engine.fetch('/stats', { signal: AbortSignal.abort() }), {
      name: 'AbortError',
    }));
});

describe("the engine's methods", () => {
  it('solve, analyze and verify as the oracle does', async () => {
    const solution = await engine.solve({ board, include_moves: true });
    assert.deepEqual(solution, solutionOf(SAMPLE));
    const analysis = await engine.analyze({ board });
    assert.deepEqual(new Set(analysis.legal_moves), new Set(movesOf(SAMPLE)));
    assert.equal((await engine.verify({ board, moves: solution.moves })).optimal, true);
  });

  it('draw puzzles by a seed, and others without one', async () => {
    const seed = 'a&count=9 +%';
    const seeded = await engine.puzzles({ steps: 6, seed, count: undefined });
    assert.equal(seeded.seed, seed);
    assert.deepEqual(
      seeded.puzzles.map((puzzle) => stepsOf(puzzle.board.join(''))),
      [6],
    );
    assert.notEqual((await engine.puzzles()).seed, (await engine.puzzles()).seed);
  });

  it('check what a program printed', async () => {
    const report = await engine.check({ results: [{ board, output: '6\n' }] });
    assert.deepEqual([report.passed, report.failures[0].expected], [false, 5]);
  });

  it('throw the problem of a refusal', async () => {
    const error = await engine.solve({ board: ['BWBO', 'WBW', 'BWBW', 'WBWO'] }).catch((e) => e);
    assert.ok(error instanceof FourlineError);
    assert.deepEqual([error.problem.code, error.problem.pointer], ['invalid_board', '/board/1']);
    assert.equal(error.message, error.problem.detail);
  });

  it('say what is wrong with an argument, and go on working', async () => {
    const circular = {};
    circular.board = circular;
    const calls = [
      [() => engine.solve(), TypeError, /solve\(\) was given Undefined; expected an object/],
      [() => engine.analyze(null), TypeError, /analyze\(\) was given Null/],
      [() => engine.verify(Promise.resolve()), TypeError, /given Promise/],
      [() => engine.solve(board, { turn: 'B' }), TypeError, /two arguments/],
      [() => engine.check(new Map()), TypeError, /given Map/],
      [() => engine.solve({ board, max_nodes: Number.NaN }), TypeError, /max_nodes is NaN/],
      [() => engine.solve({ board, size: 4n }), TypeError, /BigInt/],
      [() => engine.solve(circular), TypeError, /circular/],
      [() => engine.puzzles(6), TypeError, /puzzles\(\) was given Number/],
      [() => engine.puzzles({ seed: new Date() }), TypeError, /seed is Date/],
      [() => engine.fetch(), TypeError, /expected a string, URL or Request/],
      [() => engine.fetch('/solve', { body: SAMPLE }), TypeError, /GET/],
      [() => engine.puzzles({ sise: 6 }), FourlineError, /sise/],
      [() => engine.solve({ board, includeMoves: true }), FourlineError, /includeMoves/],
      [() => engine.solve({ board: 'B'.repeat(3e6) }), FourlineError, /65536/],
      [() => engine.solve({ board: '\0\uD800' }), FourlineError, /./],
    ];
    for (const [call, kind, message] of calls) {
      await assert.rejects(call, (error) => error instanceof kind && message.test(error.message));
      assert.deepEqual(await engine.solve({ board }), FIVE_STEPS);
    }
  });
});

describe("the engine's memory", () => {
  it('does not grow with answers or with refusals', async () => {
    const own = await createEngine();
    const { memory, malloc } = instances.at(-1);
    // A leak would first fill the room that is free already.
    for (const atStart = memory.buffer.byteLength; memory.buffer.byteLength === atStart; ) {
      malloc(1);
    }
    async function bytesAfter(rounds) {
      for (let round = 0; round < rounds; round++) {
        await own.solve({ board, include_moves: true });
        await own.puzzles({ count: 0, seed: 'x'.repeat(100) }).catch(() => {});
      }
      return memory.buffer.byteLength;
    }
    assert.equal(await bytesAfter(10), await bytesAfter(6000));
  });

  it('is replaced, once, when it is full', async () => {
    const own = await createEngine();
    const { malloc } = instances.at(-1);
    for (let size = 2 ** 30; size >= 1; size /= 2) {
      while (malloc(size) !== 0);
    }
    const count = instances.length;
    const [first, ...rest] = Array.from({ length: 5 }, () => own.solve({ board }));
    await assert.rejects(first, /out of memory/);
    assert.deepEqual(await Promise.all(rest), Array(4).fill(FIVE_STEPS));
    assert.equal(instances.length, count + 1);
  });

  it('can run out in a search, which is a refusal like any other', () => {
    project.write(
      'small.js',
      `import { createEngine } from 'fourline';
      const engine = await createEngine();
      const long = engine.solve({ board: '${HARD_8X8}', size: 8, algorithm: 'bfs' });
      console.log(await long.catch((error) => error.problem.reason));
      console.log((await engine.solve({ board: '${SAMPLE}' })).steps);`,
    );
    assert.equal(project.node('--wasm-max-mem-pages=256', 'small.js'), 'out_of_memory\n5\n');
  });
});
