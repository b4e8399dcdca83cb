// `fourline mark` and `check` with the real C++, Pascal, Python and Java, which are slow.
import assert from 'node:assert/strict';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { classFolder, EDITS, JAVA, mark, PYTHON, solution } from '../support/classroom.js';
import { runCli, scratchFile } from '../support/cli.js';
import { findProgram, lacking, scratchDir } from '../support/paths.js';

const check = (name, source) => runCli(['check', scratchFile(source, name)]);

const PASCAL = `var g: string; row: string; d, i: integer;
function line(a, s: integer): boolean;
begin line := (g[a] = g[a+s]) and (g[a] = g[a+2*s]) and (g[a] = g[a+3*s]) end;
function wins(left: integer; who, other: char): boolean;
var a, b: integer; won: boolean;
begin
  won := (left = 0) and (line(1, 5) or line(4, 3));
  if left = 0 then for a := 0 to 3 do won := won or line(4 * a + 1, 1) or line(a + 1, 4)
  else for a := 0 to 15 do if g[a+1] = 'O' then for b := 0 to 15 do
    if not won and (g[b+1] = who) and (abs(a div 4 - b div 4) + abs(a mod 4 - b mod 4) = 1) then begin
      g[a+1] := who; g[b+1] := 'O';
      won := wins(left - 1, other, who);
      g[b+1] := who; g[a+1] := 'O'
    end;
  wins := won
end;
begin
  {files}
  for i := 1 to 4 do begin readln(row); g := g + copy(row, 1, 4) end;
  while not wins(d, 'B', 'W') and not wins(d, 'W', 'B') do inc(d);
  writeln(d); close(output)
end.
`;

describe('C++', { skip: lacking('g++') }, () => {
  it('is marked with one precompiled header, whatever standard it needs', async () => {
    const cpp = (before, ...edits) => `#include <bits/stdc++.h>\n${before}\n${solution(...edits)}`;
    const marks = await mark(
      classFolder({
        'a.cpp': cpp('', EDITS.last('system("pause");')),
        'b.cpp.txt': cpp('std::optional<int> newer;'),
        'c.cc': cpp('', EDITS.fromOne),
        'd.cpp': cpp('', EDITS.first('std::ifstream in("chess.in"); if (!in) return 1;')),
      }),
    );
    assert.deepEqual(marks.outcomes, {
      ...{ a: '100 passed', b: '100 passed', c: '80 wrong answer', d: 'needs a look' },
    });
  });

  it('really uses that header, in the sandbox, for the first attempts', async () => {
    // With -H, GCC marks a precompiled header that it takes with "!". The messages reach the page.
    const tools = scratchDir();
    const script = `#!/bin/sh\nexec ${findProgram('g++')} "$@" -H`;
    writeFileSync(join(tools, 'g++'), script, { mode: 0o755 });
    const files = [...'abcd'].map((name) => [`${name}.cpp`, '#include <bits/stdc++.h>\n#error']);
    const env = { PATH: `${tools}:/usr/bin:/bin`, TMPDIR: scratchDir() };
    const marks = await mark(classFolder(Object.fromEntries(files)), [], { env });
    assert.match(marks.page('d'), /^! \S+\/bits\/stdc\+\+\.h\.gch$/m);
    assert.deepEqual(readdirSync(env.TMPDIR), []);
  });
});

describe('Pascal', { skip: lacking('fpc') }, () => {
  it('is marked, with its files, and with --compile too', async () => {
    const files = `assign(input, 'chess.in'); reset(input); assign(output, 'chess.out'); rewrite(output);`;
    const folder = classFolder({
      'a.pas': PASCAL,
      'b.PAS': PASCAL.replace('{files}', files),
      'c.pas': 'begin oops end.',
      'd.pas': 'uses windows; begin end.',
    });
    for (const flags of [[], ['--compile', 'fpc -O1']]) {
      const marks = await mark(folder, flags);
      const outcomes = {
        a: '100 passed',
        b: '100 passed',
        c: '0 compile error',
        d: 'needs a look',
      };
      assert.deepEqual(marks.outcomes, outcomes);
      assert.match(marks.page('c'), /c\.pas\(1,\d+\) Error: Identifier not found "oops"/);
    }
  });
});

describe('Python', { skip: lacking('python3') }, () => {
  it('is marked with its modules, even when it is named like one that it imports', async () => {
    const marks = await mark(
      classFolder({
        'a/bisect.py': `import bisect\nassert bisect.bisect\nfrom main import *\n${PYTHON.main}`,
        'a/main.py': 'from game.search import steps\n',
        'a/game/__init__.py': '',
        'a/game/search.py': PYTHON.search,
        'a/venv/lib/six.py': '',
        'b.py': 'import msvcrt\n',
      }),
    );
    assert.deepEqual(marks.outcomes, { a: '100 passed', b: 'needs a look' });
  });

  it('is read as GBK, whether or not the source declares it', async () => {
    for (const declaration of ['', '# -*- coding: gbk -*-\n']) {
      const source = Buffer.from(`${declaration}\xCB\xC4\xD7\xD3 = 1 +`, 'latin1');
      assert.match((await check('a.py', source)).stderr, /四子 = 1 \+\n.*invalid syntax/s);
    }
  });

  it('has its syntax error shown', async () => {
    const { status, stderr } = await check('王五.py', 'x = 1\nprint x\n');
    assert.equal(status, 1);
    assert.match(stderr, /does not compile with python3\n.*"王五.py", line 2.*SyntaxError/s);
  });
});

describe('Java', { skip: lacking('javac') }, () => {
  it('is marked in a package of two files, with a comment in GBK', async () => {
    const main = Buffer.from(`package school; // \xCB\xC4\xD7\xD3\n${JAVA.main}`, 'latin1');
    const folder = classFolder({
      '赵六/src/school/作业.java': main,
      '赵六/src/school/Search.java': `package school;\n${JAVA.search}`,
    });
    assert.deepEqual((await mark(folder)).outcomes, { 赵六: '100 passed' });
  });

  it("is compiled in a folder whose name only ends like its package's", async () => {
    const folder = classFolder({ 'homework/Main.java': 'package work; class Main { oops }' });
    const { stderr } = await runCli(['check', join(folder, 'homework/Main.java')]);
    assert.match(stderr, /Main\.java:1: error/);
  });
});
