// The check view's loops, run by real shells, and the page's reading of what they write.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { boards, rowsOf } from '../support/oracle.js';
import { importFromPage } from '../support/page-modules.js';
import { lacking } from '../support/paths.js';
import { PROGRAM, runLoop, studentFolder } from '../support/student.js';

const { compileCommandFor, loopFor } = await importFromPage('views/loops.js');
const { readResults } = await importFromPage('state/results.js');
const { loopStops } = (await importFromPage('lang/chinese.js')).chinese;

/** What a program does, and what the page must make of it. */
const RUNS = [
  ['echo 5', { output: '5\n', exit_status: 0 }],
  ['printf 5', { output: '5', exit_status: 0 }],
  ['true', { output: '', exit_status: 0 }],
  ["printf 'Answer:\\n\\n5\\n'", { output: 'Answer:\n\n5\n', exit_status: 0 }],
  ["printf '5\\r\\n'; echo thinking >&2", { output: '5\n', exit_status: 0 }],
  ['echo 5; exit 3', { output: '5\n', exit_status: 3 }],
  ['echo 5; ulimit -c 0; kill -SEGV $$', { output: '5\n', signal: 11 }],
  // The sleeper is a child, which keeps the output open after the program has been killed.
  ['echo 5; sleep 20 2>&-; echo 6', { output: '5\n', stopped: 'time_out' }],
  ['read fifth || echo 5', { output: '5\n', exit_status: 0 }],
  ['exec yes', { stopped: 'flood' }],
  ['echo 7', { output: '7\n', exit_status: 0 }],
  ["exec yes '\r'", { stopped: 'flood' }],
  ['exec yes 正在搜索', { stopped: 'flood' }],
];
const BOARDS = boards.slice(0, RUNS.length);
const INPUT = `${rowsOf(BOARDS[0]).join('\n')}\n`;
const lineOf = (board) => rowsOf(board).join('/');
const fileOf = (some) => some.map((board) => `${lineOf(board)}\n`).join('');
const oneBoardFolder = () => studentFolder(fileOf(BOARDS.slice(0, 1)), () => 'echo 5');

function addProgram(folder, name, script) {
  writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
}

/** How each fault is brought about in a sound folder, and the path that is then typed. */
const FAILURES_TO_START = [
  ['no_program', 'mistyped.py', () => {}],
  ['no_boards', PROGRAM, (folder) => rmSync(join(folder, 'boards.txt'))],
  ['cannot_start', PROGRAM, (folder) => chmodSync(join(folder, PROGRAM), 0o644)],
  [
    'no_interpreter',
    'Main.java',
    (folder) => {
      writeFileSync(join(folder, 'Main.java'), '');
      addProgram(folder, 'bin/java', 'exit 1');
    },
  ],
];

// They spend their time waiting for the limit, so they all run at once.
describe('the loops', { concurrency: true }, () => {
  for (const shell of ['dash', 'bash', 'zsh', 'pwsh']) {
    const kind = shell === 'pwsh' ? 'powershell' : 'sh';
    const run = (path, folder, change = (loop) => loop) =>
      runLoop(shell, change(loopFor(kind, path, loopStops)), folder);
    const outputOf = async (...args) => readResults((await run(...args)).read()).results[0].output;

    describe(`in ${shell}`, { skip: lacking(shell), concurrency: 2 }, () => {
      it('judge answers, a crash, a sleeper and floods, and show their progress', async () => {
        const folder = studentFolder(fileOf(BOARDS), (board) => RUNS[BOARDS.indexOf(board)][0]);
        const { screen, read } = await run(`"${join(folder, PROGRAM)}"`, folder);
        const { results } = readResults(read());
        assert.equal(results.length, RUNS.length, screen);
        for (const [index, [script, expected]] of RUNS.entries()) {
          const { output } = results[index];
          const board = lineOf(BOARDS[index]);
          assert.deepEqual(results[index], { board, output, ...expected }, script);
          assert.ok(screen.includes(`\r${index + 1}/${RUNS.length} `), screen);
        }
      });

      it('stop after ten runs that spin or sleep', async () => {
        // A Go program ignores the signal of a limit on CPU time.
        const spinner = "trap '' XCPU TERM; while :; do :; done";
        const script = (board) => (board === BOARDS[0] ? spinner : 'exec sleep 60');
        const folder = studentFolder(fileOf(BOARDS), script);
        const hurry = (loop) => loop.replace(/(seconds ?= ?)5/, '$10.3');
        const { results, stopReason } = readResults((await run(PROGRAM, folder, hurry)).read());
        assert.equal(stopReason, 'too_slow');
        assert.deepEqual(
          results.map(({ stopped }) => stopped),
          Array(10).fill('time_out'),
        );
      });

      it('say why a program never started, and leave no earlier result', async () => {
        for (const [reason, path, spoil] of FAILURES_TO_START) {
          const folder = oneBoardFolder();
          writeFileSync(join(folder, 'results.txt'), `=== ${lineOf(BOARDS[0])}\n5\n=== exit 0\n`);
          spoil(folder);
          // PowerShell would go on to a Java that works, further down the PATH.
          const hideJava = (loop) => `$env:PATH = '${join(folder, 'bin')}'; ${loop}`;
          const { screen, read } = await run(path, folder, kind === 'sh' ? undefined : hideJava);
          assert.ok(screen.includes(`\n${loopStops[reason]}`), screen);
          assert.throws(
            () => readResults(read()),
            (error) => error.problem.reason === reason,
          );
        }
      });

      it("give a script to the first interpreter that works, past the Store's stubs", async () => {
        const folder = oneBoardFolder();
        writeFileSync(join(folder, 'my cat.PY'), '');
        addProgram(folder, 'bin/py', '[ "$1" = --version ] || { [ -f "$1" ] && /bin/cat; }');
        for (const stub of ['python', 'python3']) {
          addProgram(folder, `bin/${stub}`, `echo 'Python was not found' >&2; exit ${9009 % 256}`);
        }
        const hidePython = (loop) => `$env:PATH = '${join(folder, 'bin')}'; ${loop}`;
        const change = kind === 'sh' ? undefined : hidePython;
        assert.equal(await outputOf('my cat.PY', folder, change), INPUT);
      });

      if (kind === 'sh') {
        it('give the board as a file, even from a boards.txt that Notepad saved', async () => {
          const folder = oneBoardFolder();
          writeFileSync(join(folder, 'boards.txt'), `\uFEFF${lineOf(BOARDS[0])}\r\n`);
          addProgram(folder, 'seek', '[ -f /dev/stdin ] && cat');
          assert.equal(await outputOf('~/seek', folder), INPUT);
        });
      } else {
        it('send no byte order mark where 5.1 would, and work on a drive of its own', async () => {
          const folder = oneBoardFolder();
          addProgram(folder, 'count', 'wc -c');
          const asInWindows = (loop) => `[Console]::InputEncoding = [Text.Encoding]::UTF8
            $null = New-PSDrive class FileSystem '${folder}'; Set-Location class:
            ${loop.replace('try { $run = ', '$start.StandardInputEncoding = [Console]::InputEncoding; $&')}`;
          const unguarded = (loop) => asInWindows(loop.replace(/.*GetPreamble.*/, ''));
          assert.equal(Number(await outputOf('count', folder, unguarded)), INPUT.length + 3);
          assert.equal(Number(await outputOf('count', folder, asInWindows)), INPUT.length);
        });
      }
    });
  }

  it('run the program that the command for a source file makes', async () => {
    const folder = oneBoardFolder();
    writeFileSync(join(folder, 'my sol.c'), '#include <stdio.h>\nint main(void) { puts("4"); }');
    const command = compileCommandFor('sh', 'my sol.c').replace('gcc', 'cc');
    execFileSync('sh', ['-c', command], { cwd: folder });
    const { read } = await runLoop('bash', loopFor('sh', '', loopStops), folder);
    assert.equal(readResults(read()).results[0].output, '4\n');
  });

  it('of an earlier release, which cut a flood by its bytes, are still read', () => {
    const cut = Buffer.from('正在搜索\n'.repeat(500)).subarray(0, 2000);
    const { results } = readResults(`=== ${lineOf(BOARDS[0])}\n${cut}`);
    assert.equal(results[0].stopped, 'flood');
  });
});
