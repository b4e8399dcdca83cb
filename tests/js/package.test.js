// The package as its users get it. The programs here are the examples of its own README.
import assert from 'node:assert/strict';
import { readFileSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { runInNewContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import { NEEDS_CHROMIUM, sharedBrowser } from '../e2e/support/browser.js';
import { SAMPLE, solutionOf } from '../e2e/support/oracle.js';
import { buildDir, scratchDir, toolsDir } from '../e2e/support/paths.js';
import { sharedServer } from '../e2e/support/server.js';
import { newProject, VERSION } from './project.js';

const jsTools = join(buildDir, 'js/node_modules');
const project = newProject();
// Vite works in the current folder.
process.chdir(project.dir);
const installed = join(project.dir, 'node_modules/fourline');
const readInstalled = (name) => readFileSync(join(installed, name), 'utf8');

const [firstCall, withServer, typedClient, refusal, inJest, atTheEdge, solver, main] = Array.from(
  readInstalled('README.md').matchAll(/^```[jt]s\n(.*?)^```/gms),
  ([, code]) => code,
);

describe('the installed package', () => {
  it('has its version and its notices, and brings no other package', () => {
    const { version, dependencies, scripts } = JSON.parse(readInstalled('package.json'));
    assert.deepEqual([version, dependencies, scripts], [VERSION, undefined, undefined]);
    assert.match(readInstalled('README.md'), new RegExp(`fourline-${VERSION}.tgz`));
    for (const name of ['index.js', 'index.cjs', 'workerd.js']) {
      assert.match(readInstalled(name), /Copyright .* cJSON contributors/);
    }
  });

  it('runs in Node', () => {
    project.write('first.js', firstCall);
    project.write('refusal.js', refusal);
    assert.equal(project.node('first.js'), '5\n');
    assert.equal(project.node('refusal.js'), 'invalid_board /board/1\n');
  });

  it("runs in a worker of Node's, from CommonJS", () => {
    project.write(
      'threads.cjs',
      `const { Worker, isMainThread } = require('node:worker_threads');
      isMainThread ? new Worker(__filename) : import('./first.js');`,
    );
    project.write('first.js', firstCall);
    assert.equal(project.node('threads.cjs'), '5\n');
  });
});

/** Bundles a program as a web front end's build would. */
function bundled(contents, options) {
  const { buildSync } = createRequire(`${jsTools}/`)('esbuild');
  const stdin = { contents, resolveDir: project.dir };
  const settings = { stdin, bundle: true, minify: true, format: 'esm', write: false };
  return buildSync({ ...settings, ...options }).outputFiles[0].text;
}

describe('the package in a bundle', () => {
  for (const [program, bytesMax] of [
    ["export * from 'fourline/client'", 3000],
    ["module.exports = require('fourline/client')", 3000],
    ["export { FourlineError } from 'fourline'", 3000],
    ["export * from 'fourline'", 300_000],
  ]) {
    it(`takes under ${bytesMax} bytes, minified and gzipped, for: ${program}`, (test) => {
      const bytes = gzipSync(bundled(program)).length;
      test.diagnostic(`${bytes} bytes`);
      assert.ok(bytes < bytesMax, `${bytes} bytes`);
    });
  }
});

describe('the package under Jest, with no configuration', () => {
  const server = sharedServer();

  it('solves in the environments jsdom and node, by the engine and by the client', () => {
    const more = `
      const { FourlineError } = require('fourline/client');
      const board = 'BWBO/WBWB/BWBW/WBWO';
      test('the engine takes and gives Chinese', async () => {
        const engine = await createEngine();
        expect((await engine.puzzles({ seed: '棋' })).seed).toBe('棋');
        await expect(engine.solve({ board, 棋: 1 })).rejects.toThrow('棋');
        await expect(engine.solve({ board, turn: 'x' })).rejects.toBeInstanceOf(FourlineError);
      });
      test('the client reaches a server, or a mock of the global fetch', async () => {
        const api = createClient('${server.url}');
        expect((await api.solve({ board })).steps).toBe(5);
        expect((await api.fetch('/solve', { method: 'POST', body: board })).status).toBe(200);
        globalThis.fetch = jest.fn().mockRejectedValue(new Error('mocked'));
        await expect(api.solve({ board })).rejects.toThrow('mocked');
      });`;
    const hasNoEncoder = "test('jsdom', () => expect(typeof TextEncoder).toBe('undefined'));";
    project.write('jsdom.test.cjs', inJest + more + hasNoEncoder);
    project.write('node.test.cjs', inJest.replace('jsdom', 'node') + more);
    const jest = join(jsTools, 'jest/bin/jest.js');
    const report = project.node(jest, '--json', '--runInBand', '--cacheDirectory', scratchDir());
    assert.equal(JSON.parse(report).numPassedTests, 7);
  });
});

describe('the package where WebAssembly may only be imported as a file', () => {
  /** Runs a program where V8 refuses to compile bytes, as it does in an edge runtime. */
  async function logOf(program, conditions) {
    const code = bundled(program, { conditions, external: ['*.wasm'], minify: false });
    const script = code.replace(/^import (\w+) from ".*fourline\.wasm";/gm, 'var $1 = imported;');
    const logged = [];
    const globals = {
      imported: new WebAssembly.Module(readFileSync(join(installed, 'fourline.wasm'))),
      console: { log: (value) => logged.push(value) },
      ...{ atob, TextDecoder, TextEncoder },
    };
    const contextCodeGeneration = { strings: false, wasm: false };
    await runInNewContext(`(async () => {${script}})()`, globals, { contextCodeGeneration });
    return logged;
  }

  it('cannot compile its own copy', () => assert.rejects(logOf(firstCall), /disallowed/));

  it('imports the file by itself on Cloudflare Workers', async () => {
    assert.deepEqual(await logOf(firstCall, ['workerd', 'worker', 'browser']), [5]);
  });

  it('takes the module from its caller elsewhere, and nothing else in its place', async () => {
    assert.deepEqual(await logOf(atTheEdge), [5]);
    await assert.rejects(
      logOf(atTheEdge.replace('{ module }', "{ module: 'a.wasm' }")),
      /module must be/,
    );
  });
});

describe('the package in strict TypeScript', () => {
  const server = sharedServer();
  const TYPED = `import { createEngine, type Engine, FourlineError, type Schemas } from 'fourline';
    const engine: Engine = await createEngine();
    const { puzzles } = await engine.puzzles({ steps: 3, seed: 'a' });
    const board = puzzles[0].board;
    const { moves = [] }: Schemas['Solution'] = await engine.solve({ board, include_moves: true });
    const optimal: boolean = (await engine.verify({ board, moves })).optimal;
    const steps: number | null = (await engine.analyze({ board, turn: 'any' })).steps;
    const { passed } = await engine.check({ results: [{ board, output: '3' }] });
    console.log(optimal, steps, passed, (await engine.fetch('/stats')).status);

    export async function narrowed(request: Schemas['SolveRequest'], asked: boolean) {
      const full = await engine.solve({ board, include_moves: true, include_stats: true });
      const numbers: number[] = [full.moves.length, full.lines.length, full.stats.nodes];
      const { trace } = await engine.solve({ board, include_trace: true });
      numbers.push(trace[0].depth, full.stats.peak_positions);
      if (full.solvable) numbers.push(full.steps);
      else full.steps satisfies null;
      const { solvable, steps, legal_moves } = await engine.analyze({ board });
      if (solvable) numbers.push(steps);
      for (const move of legal_moves) if (move.solvable) numbers.push(move.steps);
      const verdict = await engine.verify({ board, moves, include_moves: true });
      if (!verdict.legal) numbers.push(verdict.illegal_move.index, verdict.moves.length);
      for (const each of (await engine.solveBatch({ boards: [{ id: 1, board }] })).results) {
        each.id satisfies string | number | undefined;
        if (!('error' in each) && each.solvable) numbers.push(each.steps);
      }
      numbers.push((await engine.puzzles({ lang: 'zh' })).size);
      (await engine.solve({ board, format: 'text' })) satisfies string;
      (await engine.solve(request)) satisfies Schemas['Solution'];
      (await Promise.all([request].map(engine.solve))) satisfies Schemas['Solution'][];
      // @ts-expect-error
      (await engine.solve({ board })).moves.length;
      // @ts-expect-error
      (await engine.solve({ board, include_moves: asked })).moves.length;
    }

    export async function neverRun(error: FourlineError) {
      // @ts-expect-error
      await engine.solve({ board, includeMoves: true });
      // @ts-expect-error
      await engine.solve({ board }, 'B');
      // @ts-expect-error
      await engine.puzzles({ size: null });
      // @ts-expect-error
      await engine.solve({});
      // @ts-expect-error
      await engine.solve({ board, algorithm: 'dfs' });
      // @ts-expect-error
      await engine.puzzles({ size: '6' });
      // @ts-expect-error
      const count: number = (await engine.solve({ board })).steps;
      // @ts-expect-error
      return error.problem.code === 'no_such_code' && count;
    }`;

  function compile(files, options) {
    const compilerOptions = {
      strict: true,
      target: 'es2022',
      skipDefaultLibCheck: true,
      ...options,
    };
    project.write('tsconfig.json', JSON.stringify({ compilerOptions, files }));
    project.node(join(jsTools, 'typescript/bin/tsc'));
  }

  it("takes right calls and refuses wrong ones, with Node's types alone", () => {
    project.write('typed.ts', TYPED);
    project.write('served.ts', withServer.replace('http://localhost:8080', server.url));
    project.write(
      'required.cts',
      `import { createEngine } from 'fourline';
      import { createClient, type Client } from 'fourline/client';
      export const client: Client = createClient('/');
      createEngine().then((engine: Client) => engine.puzzles({ size: 5 })).then(({ size }) => console.log(size));`,
    );
    compile(['typed.ts', 'served.ts', 'required.cts'], {
      module: 'node16',
      lib: ['es2022'],
      typeRoots: [join(jsTools, '@types')],
    });
    assert.equal(project.node('typed.js'), 'true 3 true 200\n');
    assert.equal(project.node('served.js'), `6 ${solutionOf(SAMPLE).moves[0].color}\n`);
    assert.equal(project.node('required.cjs'), '5\n');
  });

  it("is the transport of a generated client, with a browser's types alone", () => {
    const client = 'node_modules/openapi-fetch';
    symlinkSync(join(toolsDir, client), join(project.dir, client));
    project.write('client.ts', typedClient);
    compile(['client.ts'], { module: 'es2022', moduleResolution: 'bundler', types: [] });
    assert.equal(project.node('client.js'), '411840\n');
  });
});

describe('the package under Vite, with no configuration', NEEDS_CHROMIUM, () => {
  const browser = sharedBrowser();
  const importVite = () => import(pathToFileURL(join(jsTools, 'vite/dist/node/index.js')));
  const onLoopback = { host: '127.0.0.1', port: 0 };
  const settings = {
    logLevel: 'error',
    server: onLoopback,
    preview: onLoopback,
  };

  function writeApp() {
    // Vite's default target has no await outside a function.
    const [firstImport, ...statements] = firstCall.split('\n');
    project.write('page.js', `${firstImport}\n(async () => {${statements.join('\n')}})();`);
    project.write('solver.js', solver);
    project.write('main.js', main);
    project.write(
      'index.html',
      `<link rel="icon" href="data:,">
      <script type="module" src="/page.js"></script><script type="module" src="/main.js"></script>`,
    );
  }

  const assertSolvesAt = (server) =>
    browser.withPage({}, async (page) => {
      const logs = ['5', '11'].map((steps) =>
        page.waitForEvent('console', (message) => message.text() === steps),
      );
      await Promise.all([page.goto(server.resolvedUrls.local[0]), ...logs]);
    });

  it('solves on the main thread and in a worker, in a build', async (test) => {
    const vite = await importVite();
    writeApp();
    await vite.build(settings);
    const server = await vite.preview(settings);
    test.after(() => server.close());
    await assertSolvesAt(server);
  });

  it('does so in the development server too', async (test) => {
    writeApp();
    const server = await (await (await importVite()).createServer(settings)).listen();
    test.after(() => server.close());
    await assertSolvesAt(server);
  });
});
