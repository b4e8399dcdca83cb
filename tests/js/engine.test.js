// The package's engine, held to the recorded cases, to the server and to the oracle.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { requestCases } from '../e2e/support/cases.js';
import { boards, rowsOf, SAMPLE, stepsOf } from '../e2e/support/oracle.js';
import { sharedServer } from '../e2e/support/server.js';
import { spoiltLists } from '../e2e/support/spoilt-lists.js';
import { newProject, watchInstances } from './project.js';

const project = newProject();
const instances = watchInstances();
const { createEngine } = await project.importPackage();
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

  it('reads lists with a spoilt board alike', async () => {
    for (const { text } of spoiltLists(1)) {
      await assertSame('POST', '/solve/batch', text);
    }
  });

  it('draws, solves and analyzes the same seeded puzzles at every size', async () => {
    for (const size of [4, 5, 6, 7, 8]) {
      for (const seed of ['a', '2026-01-01', encodeURIComponent('棋 😀')]) {
        const query = `size=${size}&seed=${seed}&count=3&unique=${seed === 'a'}`;
        const { puzzles } = await assertSame('GET', `/puzzles?${query}`);
        const rows = puzzles[0].board.join('/');
        await assertSame('POST', `/analyze?size=${size}`, rows);
        for (const algorithm of ['iddfs', 'iddfs-plain', 'bfs', 'astar']) {
          const options = `algorithm=${algorithm}&include_moves&include_stats&include_trace&max_nodes=50000`;
          await assertSame('POST', `/solve?size=${size}&${options}`, rows);
        }
      }
    }
  });

  it('draws a solution and words a refusal alike, in Chinese too', async () => {
    await assertSame('GET', `/solve?board=${SAMPLE}&include_moves&format=text&lang=zh`);
    await assertSame('POST', '/solve?lang=zh', 'BWBO');
  });

  it('has nothing at the routes that only a server answers', async () => {
    for (const path of ['/metrics', '/docs', '/openapi.yaml', '/']) {
      const response = await engine.fetch(path);
      assert.deepEqual([response.status, (await response.json()).code], [404, 'not_found'], path);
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
        assert.equal((await own.solve({ board, include_moves: true })).moves.length, 5);
        // The first is refused with a decoded query in memory, and the second with a parsed body.
        await assert.rejects(own.puzzles({ count: 0, seed: 'x'.repeat(100) }), /count is '0'/);
        await assert.rejects(own.solve({ board, turn: 'x' }), /turn is/);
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
