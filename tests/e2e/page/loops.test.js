// The check view's loops, run by real shells, and the page's reading of what they write.
import assert from 'node:assert/strict';
import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { boards, rowsOf } from '../support/oracle.js';
import { importFromPage } from '../support/page-modules.js';
import { lacking } from '../support/paths.js';
import { PROGRAM, runLoop, studentFolder } from '../support/student.js';

const { loopFor, windowsScript } = await importFromPage('views/loops.js');
const { fileInCommand, programNamed } = await importFromPage('views/programs.js');
const { readResults, textOfFile } = await importFromPage('state/results.js');
const { loopSays } = (await importFromPage('lang/chinese.js')).chinese;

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
  ['echo 答案：5', { output: '答案：5\n', exit_status: 0 }],
  // The same in GBK.
  ["printf '\\264\\360\\260\\270\\243\\2725\\n'", { output: '答案：5\n', exit_status: 0 }],
  ["printf '\\357\\273\\2775'", { output: '\uFEFF5', exit_status: 0 }],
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

/** How each fault is brought about in a valid folder, and the path that is then typed. */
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

/** Each prints 4 only if it is treated as at a judge. PowerShell sets the stack only on Windows. */
const AS_AT_A_JUDGE = [
  [
    'large array.c',
    `#include <stdio.h>
    int main(void) { volatile char seen[100 << 20]; seen[0] = 4; printf("%d", seen[0]); }`,
  ],
  [
    '未命名1.c',
    `#include <math.h>
    #include <stdio.h>
    int main(void) {
    #ifndef ONLINE_JUDGE
        freopen("out.txt", "w", stdout);
    #endif
        volatile double two = 2;
        printf("%d", (int)pow(two, two));
    }`,
  ],
  // Only the last standard that is tried takes a keyword of C++11 for a name.
  ['old.cpp', '#include <stdio.h>\nint main() { int constexpr = 4; printf("%d", constexpr); }'],
];

// They spend their time waiting for the limit, so they all run at once.
describe('the loops', { concurrency: true }, () => {
  for (const shell of ['dash', 'bash', 'zsh', 'pwsh']) {
    const kind = shell === 'pwsh' ? 'powershell' : 'sh';
    const run = (path, folder, change = (loop) => loop) =>
      runLoop(shell, change(loopFor(kind, programNamed(kind, path), loopSays)), folder);
    const outputOf = async (...args) => readResults((await run(...args)).read()).results[0].output;

    describe(`in ${shell}`, { skip: lacking(shell), concurrency: 2 }, () => {
      it('judge answers, a crash, a sleeper and floods, and show their progress', async () => {
        const folder = studentFolder(fileOf(BOARDS), (board) => RUNS[BOARDS.indexOf(board)][0]);
        const began = Date.now();
        const { screen, path } = await run(`"${join(folder, PROGRAM)}"`, folder);
        const file = new Blob([readFileSync(path)]);
        const { results, origin, isDone } = readResults(await textOfFile(file));
        assert.deepEqual([origin.program, isDone], [join(folder, PROGRAM), true]);
        assert.ok(origin.time > began - 1000 && origin.time <= Date.now());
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
        const hurry = (loop) => loop.replace(/(seconds ?= ?)5/, '$10.1');
        const { results, stopReason } = readResults((await run(PROGRAM, folder, hurry)).read());
        assert.equal(stopReason, 'too_slow');
        assert.deepEqual(
          results.map(({ stopped }) => stopped),
          Array(10).fill('time_out'),
        );
      });

      it('call no flood too slow, though the program ignores its closed output as Java does', async () => {
        const flooder = "trap '' PIPE; yes 2>&-; exec sleep 60";
        const folder = studentFolder(fileOf(BOARDS), () => flooder);
        const { results, stopReason } = readResults((await run(PROGRAM, folder)).read());
        assert.equal(stopReason, undefined);
        assert.deepEqual(
          results.map(({ stopped }) => stopped),
          Array(BOARDS.length).fill('flood'),
        );
      });

      // The POSIX shells differ in nothing that these use.
      if (shell === 'dash' || shell === 'pwsh') {
        it('compile and run a source as a judge does', async () => {
          for (const [name, source] of AS_AT_A_JUDGE.slice(shell === 'pwsh' ? 1 : 0)) {
            const folder = oneBoardFolder();
            writeFileSync(join(folder, name), source);
            assert.equal(await outputOf(name, folder), '4', name);
            assert.ok(!existsSync(join(folder, 'fourline-checked.exe')));
          }
        });

        it('give Java the stack and the definition of a judge', async () => {
          const folder = oneBoardFolder();
          writeFileSync(join(folder, 'Main.java'), '');
          addProgram(folder, 'bin/java', 'echo "$@"');
          assert.match(await outputOf('Main.java', folder), /-Xss268435456 .*-DONLINE_JUDGE=true/);
        });

        it('give another compiler only its options, the output and the source', async () => {
          const folder = oneBoardFolder();
          writeFileSync(join(folder, 'sol.rs'), '');
          const script = `printf '#!/bin/sh\\necho %s' "$# $3" >"\${2#-o}"; chmod +x "\${2#-o}"`;
          addProgram(folder, 'bin/rustc', script);
          assert.equal(await outputOf('sol.rs', folder), '3 ./sol.rs\n');
        });

        it("show the compiler's messages for a source that does not compile", async () => {
          const folder = oneBoardFolder();
          writeFileSync(join(folder, 'sol.c'), 'int main(void) { return misspelt; }');
          const { screen, read } = await run('sol.c', folder);
          assert.equal(screen.match(/error: .misspelt/g).length, 1, screen);
          assert.throws(
            () => readResults(read()),
            (error) => error.problem.reason === 'not_compiled',
          );
        });
      }

      it('say why a program never started, and leave no earlier result', async () => {
        for (const [reason, path, spoil] of FAILURES_TO_START) {
          const folder = oneBoardFolder();
          writeFileSync(join(folder, 'results.txt'), `=== ${lineOf(BOARDS[0])}\n5\n=== exit 0\n`);
          spoil(folder);
          // PowerShell would go on to a Java that works, further down the PATH.
          const hideJava = (loop) => `$env:PATH = '${join(folder, 'bin')}'; ${loop}`;
          const { screen, read } = await run(path, folder, kind === 'sh' ? undefined : hideJava);
          assert.ok(screen.includes(`\n${loopSays[reason]}`), screen);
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
        it("find Dev-C++'s compiler, and say what to do when there is none", async () => {
          const folder = oneBoardFolder();
          writeFileSync(join(folder, '未命名1.cpp'), '');
          // Linux separates the folders of a PATH with colons, and their parts with slashes.
          const asInWindows = (loop) => `$env:PATH = ''; $env:OS = 'Windows_NT'
            Set-Item 'env:ProgramFiles(x86)' '${folder}'
            ${loop.replace(/';%.*'/, (list) => list.replaceAll(';', ':').replaceAll('\\', '/'))}`;
          const { screen } = await run('未命名1.cpp', folder, asInWindows);
          assert.match(screen, /F9.*sol\.exe/);

          mkdirSync(join(folder, 'Dev-Cpp/MinGW64/bin'), { recursive: true });
          const output = 'fourline-checked.exe';
          addProgram(
            folder,
            'Dev-Cpp/MinGW64/bin/g++',
            `printf '#!/bin/sh\\necho %s' "$*" >${output}; /bin/chmod +x ${output}`,
          );
          const options = await outputOf('未命名1.cpp', folder, asInWindows);
          assert.match(options, /-DONLINE_JUDGE .* -static -Wl,--stack,268435456/);
        });

        it('are whole in the script for Windows, which brings its own boards', async () => {
          const folder = studentFolder(fileOf(BOARDS), () => 'echo 5');
          rmSync(join(folder, 'boards.txt'));
          const lines = BOARDS.slice(0, 3).map(lineOf);
          const script = windowsScript(programNamed(kind, PROGRAM), lines, loopSays);
          const path = join(folder, "Li's 检查 (1).cmd");
          writeFileSync(path, script);
          const [forCmd] = script.split('exit /b\r\n');
          assert.match(forCmd, /^([ -~]*\r\n)+$/);
          const [, command] = forCmd.match(/^powershell -NoProfile -Command "([^"%]*)"\r$/m);
          const setVariable = `$env:FOURLINE_SCRIPT = '${path.replace("'", "''")}'`;
          const { screen, read } = await runLoop(shell, `${setVariable}; ${command}`, folder);
          assert.ok(screen.includes(loopSays.done), screen);
          assert.deepEqual(
            readResults(read()).results,
            lines.map((board) => ({ board, output: '5\n', exit_status: 0 })),
          );
        });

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

  it('are not offered for a command, in which the file is found', () => {
    for (const [typed, file] of [
      ['python3 sol.py', 'sol.py'],
      ['py -3 "my sol.py" < in.txt', 'my sol.py'],
      ['g++ -O2 sol.cpp -o sol', 'sol.cpp'],
      ['java -cp . Main', 'Main.java'],
      ['my python sol.py', undefined],
      ['"java homework/Main.java"', undefined],
      ['python3.py', undefined],
    ]) {
      assert.equal(fileInCommand(typed), file, typed);
    }
  });
});
