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

/** A breadth-first search with <bits/stdc++.h>, which is compiled twice. */
export async function checkSource() {
  const path = scratchFile(plant('queue.cpp', '    return 99;\n', ''), 'solution.cpp');
  const rounds = await interleave({
    failing() {
      const start = performance.now();
      const { stdout } = spawnSync(cliPath, ['check', '--json', path]);
      const elapsed = (performance.now() - start) / 1000;
      assert.equal(JSON.parse(stdout).findings[0].kind, 'missing_return');
      return elapsed;
    },
  });
  const name = '`fourline check`, a failing C++ source with its findings, s';
  report(name, rounds, (round) => round.failing, { atMost: 3 });
}
