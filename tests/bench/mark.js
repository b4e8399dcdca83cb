// `fourline mark` on forty C++ submissions, of which half are wrong.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { classFolder, EDITS, solution } from '../e2e/support/classroom.js';
import { cliPath } from '../e2e/support/cli.js';
import { scratchDir } from '../e2e/support/paths.js';
import { report } from './measure.js';

const STUDENTS = 40;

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

function submission(student) {
  const edits = student % 2 === 0 ? [] : MISTAKES[student % MISTAKES.length];
  const source = solution(...edits, ['printf("%d\\n", d)', 'cout << d << endl']);
  // The student's number keeps a compiler's cache from serving one submission for another.
  const mine = `long student = ${Date.now() * STUDENTS + student};`;
  return `${HEADERS[student % HEADERS.length]}\nusing namespace std;\n${mine}\n${source}`;
}

/** One round is enough: it takes many seconds, and is far from its target. */
export function mark() {
  const files = Array.from({ length: STUDENTS }, (_, i) => [`student${i}.cpp`, submission(i)]);
  const words = ['mark', classFolder(Object.fromEntries(files)), '--jobs', '2'];
  const start = performance.now();
  const { stdout } = spawnSync(cliPath, [...words, '--out', join(scratchDir(), 'marks')]);
  const seconds = (performance.now() - start) / 1000;
  assert.match(stdout.toString(), /^40 students, 20 with full marks/);
  report('`fourline mark`, 40 C++ submissions, s', [seconds], (round) => round, { atMost: 60 });
}
