// The package as its users get it. The programs here are the examples of its own README.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { NEEDS_CHROMIUM, sharedBrowser } from '../e2e/support/browser.js';
import { buildDir, toolsDir } from '../e2e/support/paths.js';
import { newProject, VERSION } from './project.js';

const jsTools = join(buildDir, 'js/node_modules');
const project = newProject();
// Vite works in the current folder.
process.chdir(project.dir);
const installed = join(project.dir, 'node_modules/fourline');
const readInstalled = (name) => readFileSync(join(installed, name), 'utf8');

const [firstCall, typedClient, refusal, solver, main] = Array.from(
  readInstalled('README.md').matchAll(/^```[jt]s\n(.*?)^```/gms),
  ([, code]) => code,
);

describe('the installed package', () => {
  it('is one module with its types, and brings nothing else', () => {
    assert.deepEqual(readdirSync(installed).sort(), [
      'README.md',
      'index.d.ts',
      'index.js',
      'openapi.d.ts',
      'package.json',
    ]);
    const { version, dependencies, scripts } = JSON.parse(readInstalled('package.json'));
    assert.deepEqual([version, dependencies, scripts], [VERSION, undefined, undefined]);
    assert.match(readInstalled('README.md'), new RegExp(`fourline-${VERSION}.tgz`));
    assert.match(readInstalled('index.js'), /Copyright .* cJSON contributors/);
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

describe('the package in strict TypeScript', () => {
  const TYPED = `import { createEngine, type Engine, FourlineError, type Schemas } from 'fourline';
    const engine: Engine = await createEngine();
    const { puzzles } = await engine.puzzles({ steps: 3, seed: 'a' });
    const board = puzzles[0].board;
    const { moves = [] }: Schemas['Solution'] = await engine.solve({ board, include_moves: true });
    const optimal: boolean = (await engine.verify({ board, moves })).optimal;
    const steps: number | null = (await engine.analyze({ board, turn: 'any' })).steps;
    const { passed } = await engine.check({ results: [{ board, output: '3' }] });
    console.log(optimal, steps, passed, (await engine.fetch('/stats')).status);

    export async function neverRun(error: FourlineError) {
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

  function compile(file, options) {
    const compilerOptions = {
      strict: true,
      target: 'es2022',
      skipDefaultLibCheck: true,
      ...options,
    };
    project.write('tsconfig.json', JSON.stringify({ compilerOptions, files: [file] }));
    project.node(join(jsTools, 'typescript/bin/tsc'));
  }

  it("takes right calls and refuses wrong ones, with Node's types alone", () => {
    project.write('typed.ts', TYPED);
    compile('typed.ts', {
      module: 'nodenext',
      lib: ['es2022'],
      typeRoots: [join(jsTools, '@types')],
    });
    assert.equal(project.node('typed.js'), 'true 3 true 200\n');
  });

  it("is the transport of a generated client, with a browser's types alone", () => {
    const client = 'node_modules/openapi-fetch';
    symlinkSync(join(toolsDir, client), join(project.dir, client));
    project.write('client.ts', typedClient);
    compile('client.ts', { module: 'es2022', moduleResolution: 'bundler', types: [] });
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
