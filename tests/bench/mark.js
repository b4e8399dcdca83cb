// `fourline mark` on a class of which half is wrong, beside a shell loop that only compiles each
// source and runs the 31 scored tests. Both work on two sources, or two runs, at a time.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { classFolder, EDITS, JAVA, PYTHON, solution } from '../e2e/support/classroom.js';
import { cliPath } from '../e2e/support/cli.js';
import { findProgram, scratchDir } from '../e2e/support/paths.js';
import { ROUNDS, report } from './measure.js';

/** BENCH_STUDENTS=2 tries a scenario quickly. */
const studentsOr = (usual) => Number(process.env.BENCH_STUDENTS ?? usual);

const HEADERS = [
  '#include <bits/stdc++.h>',
  '#include <bits/stdc++.h>',
  '#include <algorithm>\n#include <cstring>\n#include <iostream>\n#include <map>\n#include <queue>',
];

/** The last is no known mistake, which costs the diagnosis the most. */
const MISTAKES = [
  [EDITS.fromOne],
  [EDITS.fromOne, EDITS.blankSwap],
  [EDITS.onlyBlack],
  [EDITS.noRisingDiagonal],
  [EDITS.last("if (d >= 5 && g[0][0] == 'B') d++;")],
];

function cppSource(student) {
  const edits = student % 2 === 0 ? [] : MISTAKES[student % MISTAKES.length];
  const source = solution(...edits, ['printf("%d\\n", d)', 'cout << d << endl']);
  // The student's number keeps a compiler's cache from serving one submission for another.
  const mine = `long student = ${Date.now() * 100 + student};`;
  return `${HEADERS[student % HEADERS.length]}\nusing namespace std;\n${mine}\n${source}`;
}

function secondsFor(program, words, cwd) {
  const start = performance.now();
  const printed = execFileSync(program, words, { cwd, encoding: 'utf8', stdio: 'pipe' });
  return { printed, seconds: (performance.now() - start) / 1000 };
}

/** `build` and `start` are lines of shell, in the folder of one student. */
function compare({ language, students, file, sourceOf, build, start, rounds, target }) {
  const tests = scratchDir();
  execFileSync(cliPath, ['testdata', '--format', 'luogu', 'a.zip'], { cwd: tests, stdio: 'pipe' });
  execFileSync(findProgram('bsdtar'), ['-xf', 'a.zip'], { cwd: tests });
  const one = `cd "$0" && ${build} && for test in ${tests}/*.in; do
    read -r answer <"\${test%in}out"; [ "$(${start} <"$test")" = "$answer" ] || failed=1
    done; [ -n "$failed" ] || echo passed`;
  const loop = ['-c', 'ls | xargs -P 2 -n 1 sh -c "$0"', one];
  const results = Array.from({ length: Math.min(rounds, ROUNDS) }, () => {
    const files = Array.from({ length: students }, (_, i) => [`s${i}/${file}`, sourceOf(i)]);
    const folder = classFolder(Object.fromEntries(files));
    const out = join(scratchDir(), 'marks');
    const marked = secondsFor(cliPath, ['mark', folder, '--jobs', '2', '--out', out]);
    const looped = secondsFor('sh', loop, folder);
    const right = Math.ceil(students / 2);
    assert.ok(marked.printed.startsWith(`${students} students, ${right} with full marks`));
    assert.equal(looped.printed, 'passed\n'.repeat(right));
    return { mark: marked.seconds, loop: looped.seconds };
  });
  const label = `\`fourline mark\`, ${students} ${language} submissions`;
  report(`${label}, s`, results, (round) => round.mark);
  report(`${label}, times the shell loop`, results, (round) => round.mark / round.loop, target);
}

export const mark = () =>
  compare({
    language: 'C++',
    students: studentsOr(40),
    file: 'a.cpp',
    sourceOf: cppSource,
    build: 'g++ -O2 -std=gnu++14 -DONLINE_JUDGE a.cpp -o a',
    start: './a',
    rounds: 3,
    target: { atMost: 1.2 },
  });

/** The loop is given the interpreter itself, and not a slow launcher such as pyenv's. */
export const markPython = () =>
  compare({
    language: 'Python',
    students: studentsOr(10),
    file: 'a.py',
    sourceOf: (i) =>
      PYTHON.search.replace('return count', i % 2 ? 'return count or 1' : '$&') + PYTHON.main,
    build: 'true',
    start: `${execFileSync('python3', ['-c', 'import sys; print(sys.executable, end="")'])} a.py`,
    rounds: 1,
  });

export const markJava = () =>
  compare({
    language: 'Java',
    students: studentsOr(10),
    file: 'Four.java',
    sourceOf: (i) => JAVA.search + JAVA.main.replace('d = 0', `d = ${i % 2}`),
    build: 'javac Four.java',
    start: 'java Four',
    rounds: 1,
  });
