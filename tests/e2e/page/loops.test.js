// The check view's loops, run by real shells, and the page's reading of what they write.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { boards, rowsOf } from '../support/oracle.js';
import { importFromPage } from '../support/page-modules.js';
import { lacking } from '../support/paths.js';
import { PROGRAM, runLoop, studentFolder } from '../support/student.js';

const { loopFor } = await importFromPage('views/loops.js');
const { readResults } = await importFromPage('state/results.js');

/** What a program does, and what the page must make of it. */
const RUNS = [
  ['echo 5', { output: '5\n', exit_status: 0 }],
  ['printf 5', { output: '5', exit_status: 0 }],
  ['true', { output: '', exit_status: 0 }],
  ["printf 'Answer:\\n\\n5\\n'", { output: 'Answer:\n\n5\n', exit_status: 0 }],
  ["printf '5\\r\\n'; echo thinking >&2", { output: '5\n', exit_status: 0 }],
  ['echo 5; exit 3', { output: '5\n', exit_status: 3 }],
  ['echo 5; ulimit -c 0; kill -SEGV $$', { output: '5\n', signal: 11 }],
  ['ulimit -c 0; while :; do :; done', { output: '', stopped: 'time_out' }],
  ['exec yes', { stopped: 'flood' }],
  ['echo 7', { output: '7\n', exit_status: 0 }],
];
const BOARDS = boards.slice(0, RUNS.length);
const lineOf = (board) => rowsOf(board).join('/');
const fileOf = (some) => some.map((board) => `${lineOf(board)}\n`).join('');

for (const [shell, kind] of [
  ['sh', 'sh'],
  ['pwsh', 'powershell'],
]) {
  describe(`the loop for ${shell}`, { skip: lacking(shell), concurrency: true }, () => {
    it('copes with silence, several lines, a crash, a hang and a path with spaces', async () => {
      const folder = studentFolder(fileOf(BOARDS), (board) => RUNS[BOARDS.indexOf(board)][0]);
      const run = await runLoop(shell, loopFor(kind, `"${join(folder, PROGRAM)}"`), folder);
      const results = readResults(run.read());
      assert.equal(results.length, RUNS.length, run.complaints);
      for (const [index, [script, expected]] of RUNS.entries()) {
        const { output } = results[index];
        assert.deepEqual(
          results[index],
          { board: lineOf(BOARDS[index]), output, ...expected },
          script,
        );
      }
    });

    it('gives a script to its interpreter, with the four rows as input', async () => {
      const folder = studentFolder(fileOf(BOARDS.slice(0, 1)), () => 'true');
      writeFileSync(join(folder, 'my cat.js'), 'process.stdin.pipe(process.stdout);');
      const run = await runLoop(shell, loopFor(kind, 'my cat.js'), folder);
      assert.equal(readResults(run.read())[0].output, `${rowsOf(BOARDS[0]).join('\n')}\n`);
    });

    if (kind === 'sh') {
      it('gives the board as a file, which a program may map or read twice', async () => {
        const folder = studentFolder(fileOf(BOARDS.slice(0, 2)), () => 'true');
        const script = `const fs = require('node:fs');
          const bytes = Buffer.alloc(fs.fstatSync(0).size);
          fs.readSync(0, bytes, { position: 0 });
          process.stdout.write(bytes);`;
        writeFileSync(join(folder, 'seek.js'), script);
        const run = await runLoop(shell, loopFor(kind, 'seek.js'), folder);
        assert.deepEqual(
          readResults(run.read()).map(({ output }) => output),
          BOARDS.slice(0, 2).map((board) => `${rowsOf(board).join('\n')}\n`),
        );
      });
    }

    it('complains of a program that is not there', async () => {
      const folder = studentFolder(fileOf(BOARDS), () => 'true');
      const run = await runLoop(shell, loopFor(kind, 'missing'), folder);
      assert.match(run.complaints, /missing/);
      // PowerShell stops before it has written a file.
      const isRefusal = (error) =>
        error.code === 'ENOENT' || error.problem.reason === 'never_started';
      assert.throws(() => readResults(run.read()), isRefusal);
    });
  });
}
