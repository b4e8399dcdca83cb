// `fourline mark`, with the real compilers. Python's csv module reads the marks.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { before, describe, it } from 'node:test';
import { classFolder, EDITS, solution } from '../support/classroom.js';
import { runCli, startCli, startOnTerminal } from '../support/cli.js';
import { SAMPLE } from '../support/oracle.js';
import { buildDir, findProgram, lacking, requireTool, scratchDir } from '../support/paths.js';
import { waitFor } from '../support/wait.js';

const skip = lacking('gcc') || lacking('python3');
const PATIENT = ['--timeout', '60'];

function readSheet(path, delimiter = ',') {
  const script = `import csv, json, sys
with open(sys.argv[1], encoding="utf-8-sig", newline="") as file:
    print(json.dumps(list(csv.reader(file, delimiter=sys.argv[2]))))`;
  return JSON.parse(execFileSync(findProgram('python3'), ['-c', script, path, delimiter]));
}

/** Every line must end as on Windows. */
function readText(path) {
  const text = readFileSync(path, 'utf8');
  assert.doesNotMatch(text, /[^\r]\n/);
  return text.replaceAll('\r\n', '\n');
}

async function mark(folder, flags = PATIENT, { out = join(scratchDir(), '成绩 1'), env } = {}) {
  const ended = await runCli(['mark', folder, '--out', out, ...flags], { env });
  const sheet = join(out, 'marks.csv');
  const [header, ...cells] = existsSync(sheet) ? readSheet(sheet) : [];
  const rows = cells.map((row) => Object.fromEntries(row.map((cell, i) => [header[i], cell])));
  return {
    ...ended,
    out,
    sheet,
    rows,
    row: (student) => rows.find((row) => row.student === student),
    page: (student) => readText(join(out, 'feedback', `${student}.txt`)),
  };
}

const outcomesOf = ({ rows }) =>
  Object.fromEntries(rows.map((row) => [row.student, `${row.score} ${row.verdict}`]));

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
    const missesSample = `char all[17]; sprintf(all, "%s%s%s%s", g[0], g[1], g[2], g[3]);
      d += !__builtin_strcmp(all, "${SAMPLE}");`;
    folder = classFolder({
      '张三.c': solution(),
      '张三.exe': 'MZ',
      'Li Si/homework/src/main.c': solution(EDITS.fromOne, EDITS.blankSwap),
      'Li Si/notes.txt': '',
      'Li Si/.vscode/other.c': '',
      'one.c': solution(EDITS.fromOne),
      'crashes.c': solution(EDITS.last('if (d == 2) abort();')),
      'lucky.c': solution(EDITS.last(missesSample)),
      'constant.c': 'int puts(const char *); int main(void) { puts("5"); }',
      'syntax.c': 'int main(void) { return\u3000 0 }',
      'syntax2.py': 'print(',
      'floods.c': solution(EDITS.last('while (d == 0) puts("=1+1 =1+1 =1+1 =1+1 =1+1");')),
      'swells.c': solution(EDITS.last('if (d == 3) for (;;) *(volatile char *)malloc(4000) = 1;')),
      'files.c': solution(EDITS.first('if (!freopen("four.in", "r", stdin)) return 0;')),
      'litters.c': solution(EDITS.first('if (!fopen("seen", "wx")) abort();')),
      'empty/readme.docx': '',
      'packed.zip': 'PK',
      'two/a.c': solution(),
      'two/b.py': '',
      'twice.c': solution(),
      'twice.cpp': solution(),
      'huge.c': ' '.repeat(2 << 20),
      '.DS_Store': '',
      '__MACOSX/._one.c': '',
    });
    symlinkSync('..', join(folder, 'empty/class'));
    execFileSync('mkfifo', [join(folder, 'pipe.c')]);
    marks = await mark(folder, PATIENT, { env: { TMPDIR: temporary } });
  });

  it('gives each student a row, whatever the others have done', async () => {
    assert.equal(marks.status, 0, marks.stderr);
    assert.deepEqual(outcomesOf(marks), {
      张三: '100 passed',
      'Li Si': `${await scoreOnJudge(join(folder, 'Li Si/homework/src/main.c'))} wrong answer`,
      one: '80 wrong answer',
      crashes: '80 crash',
      lucky: '100 wrong answer',
      constant: '0 wrong answer',
      syntax: '0 compile error',
      syntax2: '0 compile error',
      floods: '80 flood of output',
      swells: '80 out of memory',
      files: '0 no output',
      litters: '100 passed',
      empty: '0 no source',
      packed: '0 no source',
      pipe: '0 no source',
      two: '0 several sources',
      twice: '0 several sources',
      huge: '0 unreadable',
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
    assert.equal(marks.row('two').source, 'two/a.c, two/b.py');
    assert.match(marks.row('files').notes, /freopen/);
    assert.match(marks.row('lucky').notes, /fails on other boards/);
    assert.match(marks.row('huge').notes, /too large/);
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
    assert.match(marks.page('two'), /several source files/);
  });

  it('counts the mistakes for the teacher, and says that it is no sandbox', () => {
    const mean = Math.round(marks.rows.reduce((sum, row) => sum + Number(row.score), 0) / 18);
    assert.ok(
      marks.stdout.startsWith(`18 students, 3 with full marks. The mean score is ${mean}.`),
    );
    assert.match(marks.stdout, /Verdicts:\n +4 {2}wrong answer\n +3 {2}no source\n/);
    assert.match(marks.stdout, /Mistakes:\n +2 {2}a won board.*\n +1 {2}a blank swaps.*\n$/);
    assert.equal(readText(join(marks.out, 'summary.txt')), `\uFEFF${marks.stdout}`);
    assert.match(marks.stderr, /no sandbox/);
  });
});

describe('fourline mark', { skip }, () => {
  it('gives a program that never ends a row, and its time-outs cost no other points', async () => {
    const folder = classFolder({
      'endless.c': '#include <unistd.h>\nint main(void) { pause(); }',
      'slow.c': `#include <unistd.h>\n${solution(EDITS.last('if (d == 0) pause();'))}`,
    });
    const marks = await mark(folder, ['--timeout', '3', '--jobs', '10']);
    assert.deepEqual(outcomesOf(marks), { endless: '0 time-out', slow: '80 time-out' });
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
    const files = Object.keys(names).flatMap((name) => [`${name}.c`, `${name}.py`]);
    const marks = await mark(classFolder(Object.fromEntries(files.map((file) => [file, '']))));
    assert.deepEqual(Object.keys(outcomesOf(marks)).sort(), Object.values(names).sort());
    for (const cell of [...readSheet(marks.sheet), ...readSheet(marks.sheet, ';')].flat()) {
      assert.doesNotMatch(cell, /^\s*[=+\-@＝]/);
    }
  });

  it('keeps apart names that are very long, or are not UTF-8', async () => {
    const folder = classFolder({ [`${'长'.repeat(84)}a/x`]: '', [`${'长'.repeat(84)}b/x`]: '' });
    for (const gbk of ['d5c5c8fd', 'c0eecbc4']) {
      mkdirSync(Buffer.concat([Buffer.from(`${folder}/`), Buffer.from(gbk, 'hex')]));
    }
    const marks = await mark(folder);
    assert.equal(marks.status, 0);
    assert.match(marks.page('%D5%C5%C8%FD'), /no source/);
    assert.match(marks.page(`${'长'.repeat(66)} (5)`), /长b\n/);
    assert.match(marks.stderr, /not UTF-8.*unar -e GBK/);
  });

  it('names only the first sources of a folder with a whole library in it', async () => {
    const files = Array.from({ length: 300 }, (_, i) => [`a/venv/${i + 100}.py`, '']);
    const { rows } = await mark(classFolder(Object.fromEntries(files)));
    assert.match(rows[0].source, /^(a\/venv\/10\d\.py, ){10}\.\.\.$/);
  });

  it('does not guess in a folder that it cannot read to the end', async () => {
    const folder = classFolder({ 'a/a.c': solution(), [`a/${'x/'.repeat(40)}b.c`]: '' });
    assert.deepEqual(outcomesOf(await mark(folder)), { a: '0 unreadable' });
  });

  it('replaces earlier marks only with --force, and takes them for no student', async () => {
    const folder = classFolder({ 'a.txt': '' });
    const out = join(folder, 'marks');
    await mark(folder, [], { out });
    writeFileSync(join(out, 'feedback/gone.txt'), '');
    writeFileSync(join(out, 'feedback/mine.docx'), '');
    writeFileSync(join(folder, 'b.txt'), '');
    const refused = await mark(folder, [], { out });
    assert.deepEqual([refused.status, refused.rows.length], [1, 1]);
    assert.match(refused.stderr, /marks\.csv' exists.*--force/);
    const forced = await mark(folder, ['--force'], { out });
    assert.deepEqual(Object.keys(outcomesOf(forced)), ['a', 'b']);
    assert.deepEqual(readdirSync(join(out, 'feedback')), ['a.txt', 'b.txt', 'mine.docx']);
  });

  it('passes on the flags for files and the compiler, and speaks Chinese', async () => {
    const opens = 'if (!freopen(IN, "r", stdin) || !freopen("out", "w", stdout)) abort();';
    const folder = classFolder({ 'a.c': solution(EDITS.fromOne, EDITS.first(opens)) });
    const flags = ['--input-file=in', '--output-file=out', '--compile', `gcc '-DIN="in"'`];
    const marks = await mark(folder, [...PATIENT, ...flags, '--lang', 'zh']);
    assert.deepEqual(outcomesOf(marks), { a: '80 答案错误' });
    for (const text of [marks.page('a'), marks.stdout, marks.row('a').mistakes]) {
      assert.doesNotMatch(text, /[a-z]{3}/);
    }
  });

  it('precompiles the usual header once, for the first attempts only', async () => {
    const tools = scratchDir();
    const script = `#!/bin/sh
      case $* in *c++-header*) for word; do :; done; : >"$word"; echo header >>"$0.log"; exit; esac
      if [ -f "$4/bits/stdc++.h.gch" ]; then echo with; else echo without; fi >>"$0.log"
      exit 1`;
    writeFileSync(join(tools, 'g++'), script, { mode: 0o755 });
    const source = '#include <bits/stdc++.h>';
    const folder = classFolder({ 'a.cpp': source, 'b.cpp': source, 'c.cpp': source });
    const env = { PATH: tools, TMPDIR: scratchDir() };
    await mark(folder, ['--jobs=1'], { env });
    const log = readFileSync(join(tools, 'g++.log'), 'utf8');
    assert.equal(log, `header\n${'with\nwithout\nwithout\n'.repeat(3)}`);
    assert.deepEqual(readdirSync(env.TMPDIR), []);
  });

  it('fails when a student has 0 only for lack of a compiler', async () => {
    const marks = await mark(classFolder({ 'a.c': solution() }), [], { env: { PATH: '/none' } });
    assert.deepEqual([marks.status, outcomesOf(marks)], [1, { a: '0 no compiler' }]);
    assert.match(marks.row('a').notes, /needs gcc/);
  });

  it('goes on after a program that cannot be started', async () => {
    const folder = classFolder({ 'a.c': '', 'b.txt': '' });
    const marks = await mark(folder, ['--compile', 'cp {source} {program}']);
    assert.deepEqual(outcomesOf(marks), { a: '0 cannot be started', b: '0 no source' });
    assert.equal(marks.status, 1);
  });

  it('shows progress on a terminal', async () => {
    const env = { CLASS: classFolder({ 'a.txt': '', 'b.txt': '' }), OUT: scratchDir() };
    const { stdout } = await startOnTerminal('"$FOURLINE" mark "$CLASS" --out "$OUT"', env).ended;
    assert.match(stdout, /\rMarked 1 of 2 students/);
  });

  it('leaves no marks and no temporary file after Ctrl-C', async () => {
    const [out, temporary] = [scratchDir(), scratchDir()];
    const started = join(scratchDir(), 'started');
    const waits = `#include <unistd.h>\n${solution(EDITS.first(`fopen("${started}", "w"); pause();`))}`;
    const words = ['mark', classFolder({ 'a.c': waits }), '--out', out, ...PATIENT];
    const { child, ended } = startCli(words, { env: { TMPDIR: temporary } });
    await waitFor('the program', () => existsSync(started));
    child.kill('SIGINT');
    assert.equal((await ended).status, 'SIGINT');
    assert.deepEqual([readdirSync(out), readdirSync(temporary)], [[], []]);
  });

  it('writes all the marks or says why not, whichever call fails', () => {
    const cwd = classFolder({ 'class/a.c': '', 'class/a.py': '', 'class/b/x.txt': '' });
    const paths = ['marks.csv', 'summary.txt', 'feedback/a.txt', 'feedback/b.txt'];
    const successes = [];
    let fault = 0;
    for (let ended; !ended || /^\[\w+ fails\]/m.test(ended.stderr); ) {
      const out = `marks${++fault}`;
      const env = { ...process.env, FAULT: String(fault) };
      const words = ['mark', 'class', '--force', '--out', out];
      ended = spawnSync(join(buildDir, 'tests/faults/fourline'), words, {
        cwd,
        env,
        encoding: 'utf8',
      });
      assert.doesNotMatch(ended.stderr, /Sanitizer|runtime error/);
      if (ended.status === 0) {
        successes.push(paths.map((path) => readFileSync(join(cwd, out, path), 'utf8')).join(''));
      } else {
        assert.equal(ended.status, 1);
        assert.match(ended.stderr, /^fourline: \S/m);
      }
    }
    assert.ok(successes.length < fault);
    // A student's folder that could not be read is that student's verdict.
    for (const text of successes) {
      assert.ok(text === successes.at(-1) || text.includes('b,0,unreadable'), text);
    }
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
