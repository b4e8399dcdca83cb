// fourline.exe's commands, with a real MinGW and Python.
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { commandCases } from '../e2e/support/cases.js';
import { EDITS, solution } from '../e2e/support/classroom.js';
import { SAMPLE, stepsOf } from '../e2e/support/oracle.js';
import { waitFor } from '../e2e/support/wait.js';
import { ACTOR, cwd, EXE, onWindows, read, run, startProgram, write } from './support.js';

/** Each chosen board's 16 letters, and then its steps. */
async function chosenAnswers() {
  await run(['testdata', 'chosen']);
  return readdirSync(join(cwd, 'chosen'))
    .filter((name) => name.endsWith('.in'))
    .map((name) => read(`chosen/${name}`).replaceAll('\n', ''))
    .map((board) => `${board}${stepsOf(board)}`)
    .join('');
}

const check = (...args) => run(['check', '--timeout=60', ...args]);

describe('fourline.exe gives the recorded answer to', () => {
  for (const { name, args, input, status, stdout, complaint } of commandCases) {
    it(name, async () => {
      const ended = await run(args, input);
      assert.deepEqual([ended.status, ended.stdout], [status, stdout]);
      assert.ok(complaint ? ended.stderr.includes(complaint) : ended.stderr === '', ended.stderr);
    });
  }
});

describe('fourline.exe', () => {
  it('solves a file, and names one that is missing', async () => {
    write({ '棋 局.txt': SAMPLE });
    assert.equal((await run([onWindows(join(cwd, '棋 局.txt'))])).stdout, `${stepsOf(SAMPLE)}\n`);
    assert.match((await run(['没有.txt'])).stderr, /'没有.txt': No such file/);
  });

  it('answers a pipe before it ends', async () => {
    const { child, seen, ended } = startProgram(EXE, []);
    child.stdin.write(`${SAMPLE}\n`);
    await waitFor('the answer', () => seen.stdout === `${stepsOf(SAMPLE)}\n`);
    child.stdin.end();
    assert.equal((await ended).status, 0);
  });

  it('takes a folder as PowerShell 5.1 completes it', async () => {
    mkdirSync(join(cwd, 'class a'));
    // Only a batch file passes a line on as it is. Its own name is in the same ANSI code page.
    write({ 'completed.bat': '@%1 testdata ".\\class a\\" --force\r\n' });
    const { status, stderr } = await startProgram('cmd', ['/c', 'completed.bat', onWindows(EXE)])
      .ended;
    assert.equal(status, 0, stderr);
    assert.ok(readdirSync(join(cwd, 'class a')).includes('9.in'));
  });
});

describe('fourline.exe check', () => {
  it('warns a program that CR LF would break on a judge', async () => {
    const byLetter = '{ for (int j = 0; j < 4; j++) g[i][j] = getchar(); getchar(); }';
    write({ '张 三.c': solution(['if (scanf("%4s", g[i]) != 1) abort();', byLetter]) });
    const { status, stdout } = await run(['张 三.c', '--timeout=60']);
    assert.equal(status, 0);
    assert.match(stdout, /^PASSED.*CR\sLF/s);
  });

  it('runs Python with the CR, a module beside the source, and no pause', async () => {
    write({
      'answers.py': `STEPS = "${await chosenAnswers()}"`,
      '赵 六.py': `from answers import STEPS
import os
os.system("pause")
if __name__ == "__main__":
    print(STEPS.split("".join(input() for _ in range(4)))[1][0])`,
    });
    assert.match((await check('赵 六.py')).stdout, /^PASSED.*CR\sLF/s);
  });

  it('finds the line of a fault, with no sanitizer, and a header beside the source', async () => {
    const fault = 'int next[4]; next[d] = d; d += d == 4;';
    const source = solution(EDITS.last(`\n${fault}\n`), [
      '#include <stdlib.h>',
      '#include "own.h"',
    ]);
    write({ 'index.cpp': source, 'own.h': '#include <stdlib.h>' });
    const { findings } = JSON.parse((await check('--json', 'index.cpp')).stdout);
    assert.deepEqual(
      findings.map(({ kind, line }) => [kind, line]),
      [['index_out_of_bounds', source.split('\n').indexOf(fault) + 1]],
    );
  });

  it('shows a compile error in GBK, and names a missing program', async () => {
    write({ '李 四.cpp': Buffer.from('#error \xC9\xEE\xB6\xC8\n', 'latin1') });
    assert.match((await check('李 四.cpp')).stderr, /does not compile.*\n李 四.cpp:1.*#error 深度/);
    assert.match((await check('没有.exe')).stderr, /cannot start '没有.exe': No such file/);
  });

  it('tells a crash from a negative status, and passes arguments as they are', async () => {
    const words = ['', 'a b\\', '\\"x\\\\"', '棋\\局', '&%PATH%'];
    const { stdout } = await check('--json', '--', onWindows(ACTOR), 'echo', ...words);
    const { total, failures } = JSON.parse(stdout);
    assert.equal(failures.length, total);
    for (const { board, output, signal, exit_status } of failures) {
      assert.equal(output, words.map((word) => `[${word}]`).join(''));
      const crashes = board[0][0] === 'B';
      assert.deepEqual([signal, exit_status], crashes ? [11, undefined] : [undefined, -1]);
    }
  });
});

describe('fourline.exe leaves no process behind', () => {
  // Each run is a parent and a detached child, and each of those has a file here while it lives.
  const signs = join(cwd, 'alive');
  mkdirSync(signs);
  const living = () => readdirSync(signs).length;
  const start = (...flags) =>
    startProgram(EXE, ['check', ...flags, '--', onWindows(ACTOR), 'hang', onWindows(signs)]);

  it('after a time-out', async () => {
    const { ended } = start('--timeout=0.2', '--jobs=10');
    await waitFor('a run', () => living() > 0);
    assert.match((await ended).stdout, /time-out: \d+\n/);
    await waitFor('their end', () => living() === 0);
  });

  // Wine turns SIGINT into Ctrl-C. On Windows, Node ends the process at either signal.
  for (const signal of ['SIGINT', 'SIGKILL']) {
    it(`after ${signal}`, async () => {
      const { child, ended } = start('--timeout=100', '--jobs=2');
      await waitFor('two runs', () => living() === 4);
      child.kill(signal);
      assert.equal((await ended).stdout, '');
      await waitFor('their end', () => living() === 0);
    });
  }
});
