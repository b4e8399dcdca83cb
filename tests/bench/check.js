// `fourline check` on C solutions, diagnosis included.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cliPath } from '../e2e/support/cli.js';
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
