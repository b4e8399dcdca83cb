// The lines that `fourline check` points at, in sources that compile quickly.
import assert from 'node:assert/strict';
import { chmodSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { classFolder, mark } from '../support/classroom.js';
import { scratchFile } from '../support/cli.js';
import {
  assertFound,
  checkSource,
  describeFindingsIn,
  FAULTS,
  PROGRAMS,
  plant,
  reportOnSource,
} from '../support/planted.js';

describeFindingsIn('deepen.c');
describeFindingsIn('bound.cpp');

describe('a finding', () => {
  const badIndex = plant('deepen.c', 'i < 4; i++) {', 'i <= 4; i++) {');

  it("is shown with the student's name for the file and the line's text, in both languages", async () => {
    const line = String.raw`\n {2}\| if \(same\(a\[i\]\[0\].*\n`;
    for (const [language, expected] of [
      ['en', `张三.c, line 11:${line}An index is out of bounds`],
      ['zh', `张三.c 第 11 行：${line}这里的下标越界了`],
    ]) {
      const { stdout } = await checkSource('张三.c', badIndex, [`--lang=${language}`]);
      assert.match(stdout, new RegExp(expected));
    }
  });

  it('is harmless and short, whatever the line holds', async () => {
    const source = plant('deepen.c', 'int depth = 0;', 'int depth;').replace(
      'depth++;',
      `depth++; /*\t\x1B[2J${'深'.repeat(300)} */\r`,
    );
    const [{ text }] = (await reportOnSource('a.c', source)).findings;
    assert.match(text, /^while .*depth\+\+; \/\* \uFFFD\[2J深{10,50}$/);
  });

  it('takes the place of the advice to allow more time, and of further time-outs', async () => {
    const source = plant('bound.cpp', 'void readBoard', 'int readBoard');
    const { stdout } = await checkSource('a.cpp', source, ['--timeout=0.2', '--jobs=1']);
    assert.match(
      stdout,
      /a\.cpp, line 32:\n {2}\| int readBoard\(\) {\nThis function ends without/,
    );
    assert.doesNotMatch(stdout, /--timeout|endless loop|Too few|No single/);
    assert.match(stdout, /^FAILED on 1 of 1 boards.*it exceeded the time limit/s);
  });

  it('spares the student a second run of a time-out that the compiler has foretold', async () => {
    const log = scratchFile('');
    const source = `#include <cstdio>
int spin() { for (volatile int on = 1; on;) {} }
int main() {
#ifdef __OPTIMIZE__
  FILE *log = fopen("${log}", "a");
  fputs("run\\n", log);
  fclose(log);
#endif
  spin();
}`;
    await checkSource('a.cpp', source, ['--timeout=0.5', '--jobs=1', '--no-sandbox']);
    assert.equal(readFileSync(log, 'utf8'), 'run\n');
  });

  it('is read from the reports of other tools, which a C program imitates here', async () => {
    const traceback = (line, error) =>
      `Traceback (most recent call last):\n  File "main.c", line ${line}, in f\n    g()\n` +
      `  File "/lib/other.py", line 9, in g\n${error}\n`;
    for (const [errors, expected] of [
      [
        traceback(2, 'IndexError: 4') + traceback(3, 'KeyError'),
        ['2 index_out_of_bounds', '3 exception'],
      ],
      ['Exception in thread "main"\n\tat A.f(domain.c:2)\n\tat A.g(main.c:3)', ['3 exception']],
      ['main.c 2: IndexError\nmain.c:99: IndexError', []],
      ['main.c:2: shift exponent 99\nmain.c:3: division by zero', ['2 overflow']],
      [
        [1, 1, 2, 3, 4, 5, 6].map((line) => `main.c:${line}: shift exponent 99\n`).join(''),
        [1, 2, 3, 4, 5].map((line) => `${line} overflow`),
      ],
    ]) {
      const text = JSON.stringify(errors).replaceAll('main.c', '" __FILE__ "');
      const source = `#include <stdio.h>\nint main(void)\n{\n  fputs(${text}, stderr);\n  return 1;\n}\n`;
      const { findings } = await reportOnSource('a.c', source, ['--compile=gcc -static']);
      assert.deepEqual(
        findings.map(({ line, kind }) => `${line} ${kind}`),
        expected,
      );
    }
  });

  it('says "may" of a single warning, when the checked build answers differently', async () => {
    const source = `#include <stdio.h>
int main(void) {
  int steps;
  for (int letter; (letter = getchar()) != EOF;) if (letter == '?') steps = getchar();
  printf("%d", steps);
}`;
    const [{ line, kind, detail }] = (await reportOnSource('a.c', source)).findings;
    assert.deepEqual([line, kind], [5, 'uninitialized']);
    assert.match(detail, /^A variable may be used/);
  });

  it('is not made of a warning that cannot be told from a false alarm', async () => {
    // The compiler misses `best`, and warns of the blanks' places instead.
    const unset = await reportOnSource('a.cpp', plant('bound.cpp', 'best = 8', 'best'));
    assert.deepEqual(
      unset.findings.filter(({ message }) => !message.includes('best')),
      [],
    );
    // In C, nothing uses the result of this function.
    const source = plant(
      'deepen.c',
      'int main(void)\n{',
      'int greet() { fflush(stdout); }\nint main(void)\n{ greet();',
    );
    const odd = await reportOnSource('a.c', source.replace('depth);', 'depth ^ 2);'));
    assert.deepEqual([odd.diagnosis, odd.findings], ['unknown', []]);
  });

  it('is made where the sanitizers cannot be linked, as with MinGW', async () => {
    for (const kind of ['missing_return', 'index_out_of_bounds']) {
      const fault = FAULTS.find((one) => one[0] === 'bound.cpp' && one[1] === kind);
      await assertFound(fault, ['--compile=g++ -O2 -static']);
    }
  });

  it('goes with a word on files only if the source that died before reading opens one', async () => {
    for (const [statement, expected] of [
      ['if (!freopen("four.in", "r", stdin)) *(volatile int *)0 = 1;', ['unread_input']],
      ['*(volatile int *)0 = 1;', []],
    ]) {
      const source = plant('deepen.c', 'int depth = 0;', `int depth = 0; ${statement}`);
      const { findings, warnings } = await reportOnSource('a.c', source);
      assert.deepEqual([findings[0].line, warnings.map(({ id }) => id)], [37, expected]);
    }
  });

  it("is in a student's feedback, which names no flag", async () => {
    const marks = await mark(classFolder({ 'ada.c': badIndex, 'bo.c': PROGRAMS['deepen.c'] }));
    assert.match(marks.page('ada'), /ada\.c, line 11:\n.*\nAn index is out of bounds/);
    assert.match(marks.page('bo'), /That is no proof/);
    assert.doesNotMatch(marks.page('ada') + marks.page('bo'), /--[a-z]/);
  });

  it('is left out when the compiler cannot make a checked build', async () => {
    const script = '#!/bin/sh\ncase "$*" in *sanitize*) exit 1; esac; exec gcc "$@"\n';
    const compiler = scratchFile(script, 'cc');
    chmodSync(compiler, 0o755);
    const flags = ['--no-sandbox', `--compile=${compiler}`];
    const { passed, findings } = await reportOnSource('a.c', 'int main(void) { return 1; }', flags);
    assert.deepEqual([passed, findings], [false, []]);
  });

  it('costs a program that passes no second build', async () => {
    const log = scratchFile('');
    const compiler = scratchFile(`#!/bin/sh\necho built >>'${log}'; exec gcc "$@"\n`, 'cc');
    chmodSync(compiler, 0o755);
    const flags = ['--no-sandbox', `--compile=${compiler}`];
    assert.equal((await checkSource('a.c', PROGRAMS['deepen.c'], flags)).status, 0);
    assert.equal(readFileSync(log, 'utf8'), 'built\n');
  });
});
