// `fourline mark` on sources in C, with the real compiler. mark-layouts has the forms in which work
// arrives, mark-languages the other languages, and sandbox what a program cannot do.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { before, describe, it } from 'node:test';
import {
  classFolder,
  EDITS,
  mark,
  readMarks,
  readSheet,
  readText,
  solution,
} from '../support/classroom.js';
import { runCli, runInShell, startCli, startOnTerminal } from '../support/cli.js';
import { SAMPLE } from '../support/oracle.js';
import { findProgram, lacking, requireTool, scratchDir } from '../support/paths.js';
import { waitFor } from '../support/wait.js';

const skip = lacking('gcc') || lacking('python3');
const LOOK = 'needs a look';

const onSample = (statement) =>
  EDITS.last(`char all[17]; sprintf(all, "%s%s%s%s", g[0], g[1], g[2], g[3]);
    if (!__builtin_strcmp(all, "${SAMPLE}")) { ${statement} }`);

/**
 * No file can then grow past so many blocks, as on a disk that is nearly full. That would also cut
 * short the counts of a coverage build, so they go elsewhere.
 */
const markWithLittleRoom = (blocks, folder, out) =>
  runInShell(`trap '' XFSZ; ulimit -f ${blocks}
    GCOV_PREFIX=${scratchDir()} "$FOURLINE" mark ${folder} --force --out ${out}`);

/** What Luogu would give a C source file on its package. */
async function scoreOnJudge(source) {
  const cwd = scratchDir();
  await runCli(['testdata', '--format', 'luogu', 'data.zip'], { cwd });
  execFileSync(findProgram('unzip'), ['-q', 'data.zip'], { cwd });
  execFileSync(findProgram('gcc'), ['-o', 'program', source], { cwd });
  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  const earned = [];
  for (const [name, test] of Object.entries(requireTool('yaml').parse(read('config.yml')))) {
    const output = execFileSync(join(cwd, 'program'), { input: read(name), encoding: 'utf8' });
    const points = output === read(name.replace('.in', '.out')) ? test.score : 0;
    earned[test.subtaskId] = Math.min(points, earned[test.subtaskId] ?? points);
  }
  return earned.reduce((sum, points) => sum + points);
}

describe('fourline mark on a class with every kind of submission', { skip }, () => {
  const temporary = scratchDir();
  let folder;
  let marks;
  before(async () => {
    folder = classFolder({
      '张三.c': solution(),
      '张三.exe': 'MZ',
      'Li Si/homework/src/main.c': solution(EDITS.fromOne, EDITS.blankSwap),
      'Li Si/notes.txt': '',
      'Li Si/.vscode/other.c': '',
      'one.c': solution(EDITS.fromOne),
      'crashes.c': solution(EDITS.last('if (d == 2) g[d << 28][0]++;')),
      'lucky.c': solution(onSample('d++;')),
      'constant.c': 'int puts(const char *); int main(void) { puts("5"); }',
      'syntax.c': 'int main(void) { return\u3000 0 }',
      'windows.c': `#include <windows.h>\n${solution()}`,
      'floods.c': solution(EDITS.last('while (d == 0) puts("=1+1 =1+1 =1+1 =1+1 =1+1");')),
      'swells.c': solution(onSample('for (;;) *(volatile char *)malloc(4000) = 1;')),
      'studio.c': solution(['scanf', 'scanf_s']),
      'mixed.c': solution(EDITS.fromOne, EDITS.last('if (d == 7) abort();')),
      'litters.c': solution(EDITS.first('if (!fopen("seen", "wx")) abort();')),
      'essay/readme.docx': '',
      'empty/.keep': '',
      'huge.c': ' '.repeat(2 << 20),
      '.DS_Store': '',
      '__MACOSX/._one.c': '',
    });
    symlinkSync('..', join(folder, 'essay/class'));
    symlinkSync('../张三.c', join(folder, 'essay/copy.c'));
    execFileSync('mkfifo', [join(folder, 'pipe.c')]);
    marks = await mark(folder, [], { env: { TMPDIR: temporary } });
  });

  it('gives each student a row, whatever the others have done', async () => {
    assert.deepEqual(marks.outcomes, {
      张三: '100 passed',
      'Li Si': `${await scoreOnJudge(join(folder, 'Li Si/homework/src/main.c'))} wrong answer`,
      one: '80 wrong answer',
      crashes: '80 crash',
      mixed: '50 wrong answer',
      lucky: '100 wrong answer',
      constant: '0 wrong answer',
      syntax: '0 compile error',
      floods: '80 flood of output',
      swells: '100 out of memory',
      litters: '100 passed',
      empty: '0 no source',
      windows: LOOK,
      studio: LOOK,
      essay: LOOK,
      pipe: LOOK,
      huge: LOOK,
    });
    assert.deepEqual(readdirSync(temporary), []);
  });

  it('has the subtasks, the mistakes and the reasons in the row', () => {
    assert.deepEqual(marks.row('one'), {
      student: 'one',
      score: '80',
      verdict: 'wrong answer',
      mistakes: 'a won board is not seen at the start',
      ...{ subtask1: '0', subtask2: '20', subtask3: '30', subtask4: '30' },
      source: 'one.c',
      notes: '',
    });
    assert.match(marks.row('Li Si').mistakes, /^a won board .*; a blank swaps with a blank$/);
    assert.match(marks.row('lucky').notes, /fails on other boards/);
    assert.match(marks.row('huge').notes, /too large/);
    assert.match(marks.row('windows').notes, /needs a header.* that this computer does not have/);
    assert.match(marks.row('windows').notes, /windows\.h: No such file/);
    assert.match(marks.row('crashes').notes, /^Line 29: \S/);
    assert.equal(marks.row('windows').subtask1, '');
    assert.match(readFileSync(marks.sheet, 'utf8'), /^\uFEFFstudent,score,.*\r\n/);
  });

  it('writes a page for each student', () => {
    assert.equal(readdirSync(join(marks.out, 'feedback')).length, marks.rows.length);
    assert.match(marks.page('张三'), /^\uFEFFStudent: 张三\n.*100 of 100.*PASSED/s);
    assert.match(marks.page('one'), /simplest board that fails:\n\n([BWO]{4}\n){4}\nExpected: 0\n/);
    assert.match(marks.page('one'), /Subtask 1.*: 0 of 20\n.*Likely mistake: a won board/s);
    assert.match(marks.page('crashes'), /Expected: 2\n.*A shortest solution/s);
    assert.match(marks.page('swells'), /over 512 MiB/);
    assert.match(marks.page('syntax'), /syntax\.c:1:.*error.*<U\+3000>/s);
    assert.match(marks.page('windows'), /Score: +none yet.*windows\.h/s);
  });

  it('shows a board for each kind of failure', () => {
    assert.match(marks.page('mixed'), /Expected: 0\n.*Expected: 7\nActual: +crashed/s);
  });

  it('names the same mistakes everywhere, and no flag to a student', () => {
    const summary = marks.stdout.split('Mistakes:')[1];
    const all = marks.rows.flatMap((row) => row.mistakes.split('; ').filter(Boolean));
    for (const { student, mistakes } of marks.rows) {
      const named = marks.page(student).match(/(?<=^Mistake: ).*/gm) ?? [];
      assert.equal(named.join('; '), mistakes);
      assert.doesNotMatch(marks.page(student), / --[a-z]/);
      for (const name of named) {
        assert.ok(summary.includes(` ${all.filter((one) => one === name).length}  ${name}\n`));
      }
    }
  });

  it('lists first what needs a look, leaves it out of the mean, and then fails', () => {
    const mean = Math.round(marks.rows.reduce((sum, row) => sum + Number(row.score), 0) / 12);
    const [looks, scores] = marks.stdout.split('\n\n');
    assert.deepEqual(looks.match(/(?<=^ {2})\w+(?=: \S)/gm), [
      'essay',
      'huge',
      'pipe',
      'studio',
      'windows',
    ]);
    assert.equal(
      scores,
      `17 students, 4 with full marks. The mean of the 12 with a score is ${mean}.`,
    );
    assert.match(marks.stdout, /Verdicts:\n +5 {2}(wrong answer|needs a look)\n +5 {2}\w/);
    assert.equal(readText(join(marks.out, 'summary.txt')), `\uFEFF${marks.stdout}`);
    assert.equal(marks.status, 1);
    assert.match(marks.stderr, /no score yet for 5 students/);
  });
});

describe('fourline mark, among several sources,', { skip }, () => {
  it('finds the solution, or gives each score', async () => {
    const sum =
      '#include <stdio.h>\nint main() { int a, b; scanf("%d%d", &a, &b); printf("%d", a + b); }';
    const marks = await mark(
      classFolder({
        'Ada/tempCodeRunnerFile.c': 'dfs(d',
        'Ada/sum.c': sum,
        'Ada/build/CMakeFiles/CompilerId.c': solution(EDITS.onlyBlack),
        'Ada/cmake-build-debug/a.c': solution(EDITS.onlyBlack),
        'Ada/env/pyvenv.cfg': '',
        'Ada/env/a.c': solution(EDITS.onlyBlack),
        'Ada/z/chess.c.txt': solution(EDITS.fromOne),
        'Bo/a.c': solution(),
        'Bo/a - Copy.c': solution(),
        'Cy/new.c': solution(),
        'Cy/old.c': solution(EDITS.fromOne),
        'Di/main.c': 'int f(void); int main(void) { return f(); }',
        'Di/f.c': 'int f(void) { return 0; }',
        'Ed/new.c': '#include <conio.h>',
        'Ed/old.c': solution(EDITS.fromOne),
        'Flo/src/a.c': `#include "../mine.h"\n${solution()}`,
        'Flo/mine.h': '',
        'Gus/a.c': 'int main(void) {}',
        'Gus/b.c': solution(EDITS.first('puts("Board?");')),
      }),
    );
    assert.deepEqual(marks.outcomes, {
      ...{ Ada: '80 wrong answer', Bo: '100 passed', Flo: '100 passed' },
      ...{ Cy: LOOK, Di: LOOK, Ed: LOOK, Gus: '0 not a number' },
    });
    assert.match(marks.row('Ada').notes, /marked on Ada\/z\/chess\.c\.txt/);
    assert.match(marks.row('Cy').notes, /Cy\/new\.c \(100\), Cy\/old\.c \(80\)/);
  });
});

describe('fourline mark, where a program names its files,', { skip }, () => {
  const input = 'freopen("chess.in", "r", stdin);';
  const output = 'freopen("chess.out", "w", stdout);';

  it('gives them to it, with a note', async () => {
    const marks = await mark(
      classFolder({
        'both.c': solution(EDITS.fromOne, EDITS.first(`/* "old.txt" */ ${output} ${input}`)),
        'in.c': solution(EDITS.first(input.replace('chess', './chess'))),
        'out/a.c': solution(EDITS.first(output)),
        'out/b.c': 'int main(void) { return 0; }',
        'guarded.c': solution(EDITS.first(`\n#ifndef ONLINE_JUDGE\n${input}\n#endif\n`)),
        'path.c': solution(EDITS.first(input.replace('chess', 'D:/chess'))),
        'bare.c': solution(EDITS.first((input + output).replaceAll('chess.', ''))),
        'folder.c': solution(EDITS.first(output.replace('chess', 'results/chess'))),
      }),
    );
    assert.deepEqual(marks.outcomes, {
      ...{ both: '80 wrong answer', in: '100 passed', out: '100 passed' },
      ...{ guarded: '100 passed', path: LOOK, bare: '100 passed', folder: LOOK },
    });
    assert.match(marks.row('both').notes, /names: chess\.in and chess\.out\.$/);
    assert.equal(marks.row('guarded').notes, '');
  });

  it("holds it to the teacher's names and compiler, and speaks Chinese", async () => {
    const opens = 'if (!freopen(IN, "r", stdin) || !freopen("out", "w", stdout)) abort();';
    const folder = classFolder({
      'a.c': solution(EDITS.fromOne, EDITS.first(opens)),
      'b.c': solution(EDITS.first(input + output)),
    });
    const flags = ['--input-file=in', '--output-file=out', '--compile', `gcc '-DIN="in"'`];
    const marks = await mark(folder, [...flags, '--lang', 'zh']);
    assert.deepEqual([marks.outcomes.a, marks.row('b').score], ['80 答案错误', '0']);
    for (const text of [marks.page('a'), marks.stdout, marks.row('a').mistakes]) {
      assert.doesNotMatch(text, /[a-z]{3}/);
    }
  });
});

describe('fourline mark blames nobody', { skip }, () => {
  const right = () => classFolder({ 'a.c': solution() });

  /** A PATH whose gcc is this shell script. */
  function pathWithGcc(script) {
    const folder = scratchDir();
    writeFileSync(join(folder, 'gcc'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    return { PATH: `${folder}:/usr/bin:/bin` };
  }

  it('for a busy machine', async () => {
    const works = onSample('while (clock() < CLOCKS_PER_SEC / 5) {}');
    const folder = classFolder({ 'a.c': `#include <time.h>\n${solution(works)}` });
    const spin = ['-c', 'ulimit -t 10; while :; do :; done'];
    const busy = Array.from({ length: 2 * availableParallelism() }, () => spawn('sh', spin));
    try {
      assert.deepEqual((await mark(folder, ['--timeout=0.3'])).outcomes, { a: '100 passed' });
    } finally {
      for (const child of busy) child.kill();
    }
  });

  it('for a start that was delayed', async () => {
    const stalls = `char name[999]; sprintf(name, "${scratchDir()}/%d", d / 2);
      if (fopen(name, "wx")) sleep(5);`;
    const folder = classFolder({ 'a.c': `#include <unistd.h>\n${solution(EDITS.last(stalls))}` });
    const marks = await mark(folder, ['--timeout=0.3', '--no-sandbox']);
    assert.deepEqual(marks.outcomes, { a: '100 passed' });
    assert.match(marks.stderr, /There is no sandbox/);
  });

  it('for a temporary folder that is full', async () => {
    const out = scratchDir();
    assert.equal((await markWithLittleRoom(8, right(), out)).status, 1);
    assert.deepEqual(readMarks(out).outcomes, { a: LOOK });
    assert.match(readMarks(out).row('a').notes, /temporary folder cannot be written to: \S/);
  });

  for (const [cause, env, reason] of [
    ['is missing', { PATH: '/none' }, /C needs gcc, which is not installed/],
    [
      'is broken',
      pathWithGcc('echo no licence; exit 1'),
      /Even a right C program does not compile/,
    ],
    [
      'makes nothing that runs',
      pathWithGcc(': >program'),
      /right C program fails to run.*: Exec format/,
    ],
    ['dies', pathWithGcc('grep -q dfs main.c && kill -9 $$; exec /usr/bin/gcc "$@"'), /killed/],
    [
      'does not know a standard',
      pathWithGcc('grep -q dfs main.c && set -- -std=c3000 main.c; exec /usr/bin/gcc "$@"'),
      /too old/,
    ],
  ]) {
    it(`for a compiler that ${cause}`, async () => {
      const marks = await mark(right(), [], { env });
      assert.deepEqual([marks.status, marks.outcomes], [1, { a: LOOK }]);
      assert.match(marks.row('a').notes, reason);
      assert.match(marks.stdout, /1 student, 0 with full marks\.\n/);
    });
  }

  it('for what only Windows has', async () => {
    const folder = classFolder({
      'a.c': solution(EDITS.first('__int64 key = 0;')),
      'b.c': solution(EDITS.first('strcpy_s(g[0], 5, "");')),
    });
    assert.deepEqual((await mark(folder)).outcomes, { a: LOOK, b: LOOK });
  });

  it('for a compiler that breaks on the way', async () => {
    const used = join(scratchDir(), 'used');
    const env = pathWithGcc(`[ -f ${used} ] && exit 1; : >${used}; exec /usr/bin/gcc "$@"`);
    assert.deepEqual((await mark(right(), ['--no-sandbox'], { env })).outcomes, { a: LOOK });
  });
});

describe('fourline mark loses no data', { skip }, () => {
  const essays = (...names) => classFolder(Object.fromEntries(names.map((n) => [`${n}.doc`, ''])));
  const pagesIn = (out) => readdirSync(join(out, 'feedback'));

  it("replaces earlier marks only with --force, and keeps the teacher's files", async () => {
    const { out } = await mark(essays('a', 'gone'), ['--lang=zh']);
    const mine = { 'b.txt': 'mine', 'notes.txt': 'mine', 'a copy.txt': readMarks(out).page('a') };
    for (const [name, text] of Object.entries(mine)) {
      writeFileSync(join(out, 'feedback', name), text);
    }
    const refused = await mark(essays('a', 'b'), [], { out });
    assert.deepEqual(Object.keys(refused.outcomes), ['a', 'gone']);
    assert.match(refused.stderr, /marks\.csv' exists.*--force/);
    for (let round = 0; round < 2; round++) {
      const forced = await mark(essays('a', 'b'), ['--force'], { out });
      assert.deepEqual(Object.keys(forced.outcomes), ['a', 'b']);
      assert.deepEqual(pagesIn(out), ['a copy.txt', 'a.txt', 'b (3).txt', 'b.txt', 'notes.txt']);
    }
    assert.equal(readFileSync(join(out, 'feedback/b.txt'), 'utf8'), 'mine');
  });

  it('follows no link', async () => {
    const [out, other] = [scratchDir(), classFolder({ 'a.txt': 'mine' })];
    symlinkSync(other, join(out, 'feedback'));
    assert.match((await mark(essays('a'), ['--force'], { out })).stderr, /feedback' is a link/);
    assert.deepEqual(readdirSync(other), ['a.txt']);
  });

  it('keeps the old marks when the disk fills', async () => {
    const { out } = await mark(essays('a'), [], { out: scratchDir() });
    const { status, stderr } = await markWithLittleRoom(1, essays(...'bcdefghijklmnop'), out);
    assert.match(stderr, /cannot write '.*marks\.csv'/);
    assert.deepEqual([status, readMarks(out).outcomes], [1, { a: LOOK }]);
    assert.deepEqual(readdirSync(out), ['feedback', 'marks.csv', 'summary.txt']);
  });

  it('keeps the new marks when the old sheet cannot be replaced', async () => {
    const out = classFolder({ 'marks.csv/held': '' });
    const { stderr } = await runCli(['mark', essays('a'), '--force', '--out', out]);
    const [, side] = stderr.match(/cannot replace .*; the new one is '(.*)'/);
    assert.deepEqual([readSheet(side)[1][0], pagesIn(out)], ['a', ['a.txt']]);
  });

  it("takes no student's folder for the marks, and no earlier marks for a student", async () => {
    const folder = classFolder({ 'Mark/a.doc': '' });
    const refused = await mark(folder, [], { out: join(folder, 'Mark') });
    assert.match(refused.stderr, /holds a student's work/);
    mkdirSync(join(folder, 'marks'));
    await mark(folder, [], { out: join(folder, 'marks') });
    assert.deepEqual(Object.keys((await mark(folder)).outcomes), ['Mark']);
  });
});

describe('fourline mark', { skip }, () => {
  it('gives a program that never ends a row, and its time-outs cost no other points', async () => {
    const folder = classFolder({
      'endless.c': '#include <unistd.h>\nint main(void) { pause(); }',
      'slow.c': `#include <unistd.h>\n${solution(EDITS.last('if (d < 2) pause();'))}`,
    });
    const marks = await mark(folder, ['--timeout', '0.3', '--jobs', '10']);
    assert.deepEqual(marks.outcomes, { endless: '0 time-out', slow: '80 time-out' });
    assert.match(marks.page('slow'), /not run/);
  });

  it('counts a blocked starter among the mistakes', async () => {
    const stuck = ['  return 0;\n}\nint main', '  return left == d && !tried;\n}\nint main'];
    const source = solution(
      EDITS.blankSwap,
      ['char g[4][5];', 'char g[4][5]; int d;'],
      ['int d = 0;', ''],
      ['return won();', 'return won();\n  int tried = 0;'],
      ['char moved', 'tried++;\n    char moved'],
      stuck,
    );
    const { rows } = await mark(classFolder({ 'a.c': source }));
    assert.match(rows[0].mistakes, /^it goes wrong when a colour cannot move.*; a blank swaps/);
  });

  it('lets no name become a formula or break a row', async () => {
    const names = {
      '=1+1': "'=1+1",
      '+a': "'+a",
      ' -a': "' -a",
      '@a': "'@a",
      '＝a': "'＝a",
      'a;=1': "a;'=1",
      'a,"b"': 'a,"b"',
      '\t=a\nb': '%09=a%0Ab',
      'a-b': 'a-b',
    };
    const files = Object.keys(names).map((name) => `${name}.zip`);
    const marks = await mark(classFolder(Object.fromEntries(files.map((file) => [file, '']))));
    assert.deepEqual(Object.keys(marks.outcomes).sort(), Object.values(names).sort());
    for (const cell of [...readSheet(marks.sheet), ...readSheet(marks.sheet, ';')].flat()) {
      assert.doesNotMatch(cell, /^\s*[=+\-@＝]/);
    }
    assert.doesNotMatch(marks.row("a;'=1").notes, /[;,] ?'=/);
  });

  it('keeps apart names that are very long, or are not UTF-8', async () => {
    const folder = classFolder({ [`${'长'.repeat(84)}a/x`]: '', [`${'长'.repeat(84)}b/x`]: '' });
    for (const bytes of ['d5c5c8fd', 'ff']) {
      mkdirSync(Buffer.concat([Buffer.from(`${folder}/`), Buffer.from(bytes, 'hex')]));
    }
    const marks = await mark(folder);
    assert.match(marks.page('张三'), /no source/);
    assert.match(marks.page('%FF'), /no source/);
    assert.match(marks.page(`${'长'.repeat(66)} (4)`), /长b\n/);
  });

  it('tries only so many sources, and names only the first', async () => {
    const files = Array.from({ length: 300 }, (_, i) => [`a/lib/${i + 100}.c`, '']);
    const marks = await mark(classFolder(Object.fromEntries(files)), [], {
      env: { PATH: '/none' },
    });
    assert.match(marks.row('a').source, /^(a\/lib\/10\d\.c, ){10}\.\.\.$/);
    assert.match(marks.row('a').notes, /over 20 sources/);
  });

  it('does not guess in a folder that it cannot read to the end', async () => {
    const folder = classFolder({ 'a/a.c': '', [`a/${'x/'.repeat(40)}b.c`]: '' });
    assert.deepEqual((await mark(folder)).outcomes, { a: LOOK });
  });

  it('shows progress on a terminal', async () => {
    const env = { CLASS: classFolder({ 'a.txt': '', 'b.txt': '' }), OUT: scratchDir() };
    const { stdout } = await startOnTerminal('"$FOURLINE" mark "$CLASS" --out "$OUT"', env).ended;
    assert.match(stdout, /\rMarked 1 of 2 students/);
  });

  it('leaves no marks and no temporary file after Ctrl-C', async () => {
    const [out, temporary] = [scratchDir(), scratchDir()];
    const waits = solution(EDITS.first('fopen("started", "w"); sleep(60);'));
    const folder = classFolder({ 'a.c': `#include <unistd.h>\n${waits}` });
    const words = ['mark', folder, '--out', out, '--timeout=60'];
    const { child, ended } = startCli(words, { env: { TMPDIR: temporary } });
    const find = () => spawnSync('find', [temporary, '-name', 'started']).stdout.length > 0;
    await waitFor('the program', find);
    child.kill('SIGINT');
    assert.equal((await ended).status, 'SIGINT');
    assert.deepEqual([readdirSync(out), readdirSync(temporary)], [[], []]);
  });

  it('names the cause when it cannot start', async () => {
    const cwd = classFolder({ 'class/a.c': '', 'class/b.py': '', 'none/.hidden': '', file: '' });
    for (const [line, status, cause] of [
      ['--out marks', 2, /no folder; expected the class's/],
      ['class', 2, /no folder for the marks/],
      ['class --out=', 2, /no folder for the marks/],
      ['class none --out marks', 2, /found 'none'/],
      ['class --out ./class/', 2, /the class's own folder/],
      ['class --out marks --jobs 0', 2, /--jobs/],
      ['missing --out marks', 1, /cannot read the folder 'missing'/],
      ['none --out marks', 1, /is empty/],
      ['class --out marks --problem tree', 1, /no source or folder is called 'tree'/],
      ['class --out file', 1, /cannot make the folder 'file'/],
      ['class --out missing/marks', 1, /cannot make the folder/],
      [`class --out ${'x'.repeat(5000)}`, 1, /cannot make the folder/],
      ['class --out marks --compile cc', 1, /both C and Python/],
    ]) {
      const ended = await runCli(['mark', ...line.split(' ')], { cwd });
      assert.deepEqual([ended.status, ended.stdout], [status, ''], line);
      assert.match(ended.stderr, cause);
    }
    assert.deepEqual(readdirSync(cwd), ['class', 'file', 'none']);
  });
});
