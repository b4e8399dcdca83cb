// `fourline check` on C programs, diagnosis included, and on a C++ source with its findings.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cliPath, scratchFile } from '../e2e/support/cli.js';
import { plant } from '../e2e/support/planted.js';
import { commandOf } from '../e2e/support/solutions.js';
import { interleave, report } from './measure.js';

const solutions = {
  'a right solution': ['grid', 'not_needed'],
  'two mistakes in the rules': ['grid from-one blank-moves', 'found'],
  'a visited set that ignores turn and depth': ['grid mark no-turn-key', 'found'],
  'a costly diagnosis that no model fits': ['grid mark best limit=18', 'unknown'],
};

function seconds(line, diagnosis) {
  const start = performance.now();
  const { stdout } = spawnSync(cliPath, ['check', '--json', '--', ...commandOf(line)]);
  const elapsed = (performance.now() - start) / 1000;
  assert.equal(JSON.parse(stdout).diagnosis, diagnosis);
  return elapsed;
}

export async function check() {
  const names = Object.keys(solutions);
  const rounds = await interleave(
    Object.fromEntries(names.map((name) => [name, () => seconds(...solutions[name])])),
  );
  for (const name of names) {
    report(`\`fourline check\`, ${name}, s`, rounds, (round) => round[name], { atMost: 2 });
  }
}

/** Each source is compiled twice. The one that hangs also waits for the time limit. */
export async function checkSource() {
  // Most students include this header, which takes most of a compiler's time.
  const everything = '#include <bits/stdc++.h>\n';
  const sources = {
    'a C++ source that crashes': everything + plant('queue.cpp', '    return 99;\n', ''),
    'a C++ source that hangs': plant('bound.cpp', 'void readBoard', 'int readBoard'),
  };
  const names = Object.keys(sources);
  function run(name) {
    const path = scratchFile(sources[name], 'solution.cpp');
    const start = performance.now();
    const { stdout } = spawnSync(cliPath, ['check', '--json', path]);
    const elapsed = (performance.now() - start) / 1000;
    assert.equal(JSON.parse(stdout).findings[0].kind, 'missing_return');
    return elapsed;
  }
  const rounds = await interleave(Object.fromEntries(names.map((name) => [name, () => run(name)])));
  for (const name of names) {
    const label = `\`fourline check\`, ${name}, with its findings, s`;
    report(label, rounds, (round) => round[name], { atMost: 3 });
  }
}
