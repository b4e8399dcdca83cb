// openapi.yaml is enough to generate working, typed clients.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { rowsOf, SAMPLE, solutionOf, stepsOf } from '../support/oracle.js';
import { readSource, scratchDir, sourceDir, toolsDir } from '../support/paths.js';
import { sharedServer } from '../support/server.js';

const packagesDir = join(toolsDir, 'node_modules');
const descriptionPath = join(sourceDir, 'openapi.yaml');

/** Each file of tests/e2e/clients, with the command that generates what it imports. */
const GENERATORS = {
  'openapi-fetch': ['openapi-typescript', descriptionPath, '--output', 'api.d.ts'],
  'swagger-typescript-api': [
    ...['swagger-typescript-api', 'generate', '--path', descriptionPath],
    ...['--output', '.', '--name', 'api.ts'],
  ],
};

function runTool(cwd, [name, ...args]) {
  const script = join(packagesDir, '.bin', name);
  const run = spawnSync(process.execPath, [script, ...args], { cwd, encoding: 'utf8' });
  assert.equal(run.status, 0, run.stdout + run.stderr);
}

/** Returns the path of the compiled client. A type error fails it. */
function buildClient(name) {
  const dir = scratchDir();
  symlinkSync(packagesDir, join(dir, 'node_modules'));
  writeFileSync(join(dir, 'package.json'), '{"type":"module"}');
  writeFileSync(join(dir, 'client.ts'), readSource(`tests/e2e/clients/${name}.ts`));
  runTool(dir, GENERATORS[name]);
  const compilerOptions = { strict: true, target: 'es2022', module: 'nodenext', types: [] };
  writeFileSync(join(dir, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  runTool(dir, ['tsc', '--skipDefaultLibCheck']);
  return join(dir, 'client.js');
}

for (const name of Object.keys(GENERATORS)) {
  describe(`a TypeScript client that uses ${name}`, () => {
    const server = sharedServer();
    let client;
    before(async () => {
      client = await import(pathToFileURL(buildClient(name)));
    });

    it('plays a puzzle to the end, sending each move back as it came', async () => {
      const { board, moves, verdict } = await client.playPuzzle(server.url, 7);
      assert.equal(stepsOf(board.join('')), 7);
      const expected = solutionOf(board.join('')).moves.map((move) => move.board);
      assert.deepEqual(
        moves.map((move) => move.board),
        expected,
      );
      assert.deepEqual(verdict, {
        legal: true,
        solved: true,
        optimal: true,
        steps: 7,
        best_steps: 7,
        board: expected.at(-1),
      });
    });

    it('gets the answer however it asks', async () => {
      const answers = await client.solveEachWay(server.url, rowsOf(SAMPLE));
      assert.deepEqual(answers, Array(5).fill(stepsOf(SAMPLE)));
    });

    it('can read a problem', async () => {
      const problem = await client.problemWith(server.url, ['BWBO', 'WBW', 'BWBW', 'WBWO']);
      assert.deepEqual([problem.code, problem.pointer], ['invalid_board', '/board/1']);
    });
  });
}
