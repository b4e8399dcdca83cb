// fourline check on source files. mark-languages.test.js has the real Python and Java.
import assert from 'node:assert/strict';
import { chmodSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, it } from 'node:test';
import { ENCODERS } from '../support/cases.js';
import { runCli, scratchFile, startCli, startOnTerminal } from '../support/cli.js';
import { lacking, scratchDir } from '../support/paths.js';
import { chosenAnswers, sourceInC } from '../support/sources.js';
import { waitFor } from '../support/wait.js';

const answers = await chosenAnswers();

/** Checks a file in a folder of its own, and sees that nothing is left there or in TMPDIR. */
async function checkSource(name, content, flags = [], env = {}) {
  const cwd = dirname(scratchFile(content, name));
  const TMPDIR = scratchDir();
  const args = ['check', '--timeout=60', ...flags, name];
  const run = await runCli(args, { cwd, env: { TMPDIR, ...env } });
  assert.deepEqual([readdirSync(cwd), readdirSync(TMPDIR)], [[name], []]);
  return run;
}

function assertPassed({ status, stdout, stderr }) {
  assert.deepEqual([status, stderr], [0, '']);
  assert.match(stdout, /^PASSED/);
}

/** A PATH that starts with these shell scripts. */
function pathWith(scripts) {
  const folder = scratchDir();
  for (const [name, script] of Object.entries(scripts)) {
    writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  return `${folder}:${process.env.PATH}`;
}

describe('fourline check on C', () => {
  it('compiles as a judge does, whatever the file is called', async () => {
    const before =
      '#include <math.h>\n#ifndef ONLINE_JUDGE\n#error\n#endif\nvolatile double x = 2;';
    const source = sourceInC(answers, { before, first: 'x = pow(x, x);' });
    assertPassed(await checkSource('@张 三;$x.C', source));
  });

  it('allows a local array of 43 MB', async () => {
    const first = 'volatile char seen[43046721]; seen[0] = 1; seen[43046720] = seen[0];';
    assertPassed(await checkSource('a.c', sourceInC(answers, { first })));
  });

  for (const encoding of ['utf-8-sig', 'utf-16']) {
    it(`reads a source that was saved as ${encoding}`, async () => {
      const source = sourceInC(answers, { before: '/* 四子连棋 */' }).replaceAll('\n', '\r\n');
      assertPassed(await checkSource('a.c', ENCODERS[encoding](source)));
    });
  }

  it('shows the Chinese of a source that was saved as GBK', async () => {
    const source = Buffer.from('int a\xA3\xBB // \xC9\xEE\xB6\xC8\n', 'latin1');
    const { stderr } = await checkSource('a.c', source, [], { LC_ALL: 'C.UTF-8' });
    assert.match(stderr, /int a； \/\/ 深度/);
  });

  it('finds a header beside the source', async () => {
    const path = scratchFile(sourceInC(answers, { before: '#include "mine.h"' }), 'a.c');
    writeFileSync(join(dirname(path), 'mine.h'), '');
    assertPassed(await runCli(['check', '--timeout=60', path]));
  });

  it("shows the first of a compiler's messages, under the file's own name", async () => {
    const source = `int main(void) {\n${'  oops\x1B[2J;\n'.repeat(100)}}\n`;
    const { status, stdout, stderr } = await checkSource('李四.c', source, ['--json']);
    assert.deepEqual([status, stdout], [1, '']);
    assert.match(stderr, /^fourline: '李四.c' does not compile with gcc -O2 -std=gnu11\n/);
    assert.match(stderr, /^李四.c:2:\d+: error/m);
    assert.ok(stderr.split('\n').length < 40 && !stderr.includes('\x1B'), stderr);
  });

  it('gives files to a program that opens them, and hints at that otherwise', async () => {
    const output = 'if (!freopen("four.out", "w", stdout)) return 1;';
    const input = 'if (!freopen("four.in", "r", stdin)) return 1;';
    const flags = ['--input-file=four.in', '--output-file=four.out'];
    assertPassed(await checkSource('a.c', sourceInC(answers, { first: input + output }), flags));
    const { stdout } = await checkSource('a.c', sourceInC(answers, { first: output }));
    assert.match(stdout, /'four.out'.*--output-file/s);
  });

  it('shows progress on a terminal', async () => {
    const SOURCE = scratchFile('?', 'a.c');
    const { stdout } = await startOnTerminal('"$FOURLINE" check "$SOURCE"', { SOURCE }).ended;
    assert.match(stdout, /\rCompiled 0 of 1 file.*\r +\rfourline: 'a.c' does not compile/);
  });
});

describe('fourline check on C++', { skip: lacking('g++') }, () => {
  const old = sourceInC(answers, { before: 'int constexpr;' });

  it('falls back to C++98, and says so', async () => {
    const { status, stderr } = await checkSource('old.cpp', old);
    assert.equal(status, 0);
    assert.match(stderr, /^fourline: 'old.cpp' .*gnu\+\+14, so it was compiled with .*gnu\+\+98/);
  });

  it('uses only the compiler that --compile names', async () => {
    assertPassed(await checkSource('old.cc', old, ['--compile', 'g++ -std=gnu++98']));
    const { status, stderr } = await checkSource('old.cc', old, ['--compile', 'g++ -std=c++17']);
    assert.equal(status, 1);
    assert.match(stderr, /does not compile with g\+\+ -std=c\+\+17\nold.cc:3/);
  });
});

describe('fourline check --compile', () => {
  it('takes a whole command for any language, with quotes and files of this folder', async () => {
    const cwd = dirname(scratchFile(sourceInC(answers), 'a.pas'));
    writeFileSync(join(cwd, 'my cc'), 'test "$3" = "a \'b" && gcc -x c "$1" "$2"');
    const command = `sh 'my cc'  {source} -o{program} "a 'b"`;
    assertPassed(await runCli(['check', '--timeout=60', '--compile', command, 'a.pas'], { cwd }));
  });

  for (const [command, message] of [
    ['no-such-cc', /'a.c' needs no-such-cc, which is not installed/],
    ['/dev/null', /needs \/dev\/null, which cannot be started: Permission denied/],
    ['true', /true made no program of 'a.c'/],
    ['yes {source}', /does not compile with yes \{source\}\n(a\.c\n){30}$/],
    ['sh -c "kill $$"', /does not compile/],
    ['sh -c "truncate -s 1500M a b; sleep 9"', /compiling 'a.c' took over 60 seconds or 2048 MiB/],
  ]) {
    it(`says what came of ${command}`, async () => {
      const { status, stdout, stderr } = await checkSource('a.c', '', ['--compile', command]);
      assert.deepEqual([status, stdout], [1, '']);
      assert.match(stderr, message);
    });
  }

  it('refuses an empty command or a second file', async () => {
    for (const [args, message] of [
      [['--compile', ' ', 'a.c'], /expected a command/],
      [['--compile', 'cc', 'a.c', 'b.c'], /'b.c' after the source file/],
    ]) {
      const { status, stderr } = await runCli(['check', ...args]);
      assert.equal(status, 2);
      assert.match(stderr, message);
    }
  });

  it('leaves no compiler and no folder after Ctrl-C', async () => {
    const log = scratchFile('');
    const TMPDIR = scratchDir();
    const command = `sh -c 'echo $$ >${log}; exec sleep 100'`;
    const args = ['check', '--no-sandbox', '--compile', command, scratchFile('', 'a.c')];
    const { child, ended } = startCli(args, { env: { TMPDIR } });
    const id = await waitFor('the compiler', () => Number(readFileSync(log, 'utf8')));
    child.kill('SIGINT');
    assert.deepEqual(await ended, { status: 'SIGINT', stdout: '', stderr: '' });
    assert.deepEqual(readdirSync(TMPDIR), []);
    assert.throws(() => process.kill(id, 0), /ESRCH/);
  });
});

describe('fourline check FILE', () => {
  for (const [name, compiler] of [
    ['a.c', 'gcc'],
    ['a.cpp', 'g++'],
    ['a.py', 'python3'],
    ['A.java', 'javac'],
  ]) {
    it(`names ${compiler} when it is missing`, async () => {
      const { status, stderr } = await checkSource(name, '', [], { PATH: scratchDir() });
      assert.equal(status, 1);
      assert.ok(stderr.includes(`'${name}' needs ${compiler}, which is not installed`), stderr);
    });
  }

  it('speaks Chinese', async () => {
    const { stderr } = await checkSource('a.c', '?', ['--lang=zh']);
    assert.match(stderr, /^fourline: “a.c”无法用 gcc .*通过编译\n/);
  });

  it('says why it cannot read a source', async () => {
    const folder = join(scratchDir(), 'a.cpp');
    mkdirSync(folder);
    for (const [path, message] of [
      [folder, /cannot read 'a.cpp': Is a directory/],
      [scratchFile(' '.repeat(2 ** 20 + 1), 'a.c'), /too large .* 1 MiB/],
      [scratchFile(`public class ${'A'.repeat(300)} {}`, 'a.java'), /File name too long/],
      ['gone.cpp', /'gone.cpp': No such file/],
    ]) {
      const { status, stderr } = await runCli(['check', path]);
      assert.equal(status, 1);
      assert.match(stderr, message);
    }
  });

  it('still runs an executable script by its #! line', async () => {
    const path = scratchFile('#!/bin/sh\necho 7 # sh', 'a.py');
    const env = { PATH: pathWith({ python3: '[ "$1" = -m ] || echo 8' }) };
    assert.match((await runCli(['check', '--timeout=60', path], { env })).stdout, /Actual: +8/);
    chmodSync(path, 0o755);
    assert.match((await runCli(['check', '--timeout=60', path], { env })).stdout, /Actual: +7/);
  });

  for (const [source, file, entry] of [
    ['', 'Main.java', 'Main'],
    ['public final class A {} class B { public static void main() {} }', 'A.java', 'B'],
    ['public class 四子 { public static void main(String[] a) {} }', '四子.java', '四子'],
    [
      'package a.b;\nclass N {}\nclass S { class In {} void main() {} } class Z {}',
      'Main.java',
      'a.b.S',
    ],
    [
      '/* package x; */ // class C {\nclass N { char c = \'{\'; } public class M { void main() "\\"',
      'M.java',
      'M',
    ],
  ]) {
    it(`finds the Java class ${entry}`, async () => {
      const last = 'for word; do :; done; echo "$word"';
      const PATH = pathWith({ javac: `[ "$(${last})" = ${file} ] && [ -f ${file} ]`, java: last });
      const { stdout } = await checkSource('学生.java', source, [], { PATH });
      assert.ok(stdout.includes(`| ${entry}\n`), stdout);
    });
  }
});
