// Usage: node run.js [SCENARIO...]. Prints each figure beside its target.
import { cpus, release } from 'node:os';
import { abuse } from './abuse.js';
import { check, checkSource } from './check.js';
import { algorithms, command } from './command.js';
import { fairness } from './fairness.js';
import { batchMemory, soak, start } from './footprint.js';
import { batches, idle, instructions, log, nginx, wait } from './http.js';
import { hardBoards, larger, puzzles, randomBoards } from './larger.js';
import { mark, markJava, markPython } from './mark.js';
import { ROUNDS } from './measure.js';
import { readingForms, readingPipe, worstBody } from './reading.js';
import { fullPool, threads } from './search.js';
import { oneFile, packageMemory, packageSpeed } from './wasm.js';
import { watch } from './watch.js';

const scenarios = {
  nginx,
  instructions,
  log,
  idle,
  batches,
  batchMemory,
  readingForms,
  worstBody,
  readingPipe,
  wait,
  threads,
  fullPool,
  fairness,
  start,
  soak,
  abuse,
  command,
  check,
  checkSource,
  mark,
  markPython,
  markJava,
  packageSpeed,
  packageMemory,
  oneFile,
  watch,
  hardBoards,
  randomBoards,
  puzzles,
  algorithms,
  larger,
};
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(scenarios);
const unknown = chosen.find((name) => !(name in scenarios));
if (unknown) {
  console.error(`'${unknown}' is not a scenario; expected ${Object.keys(scenarios).join(', ')}`);
  process.exit(2);
}

console.log(`${cpus().length} × ${cpus()[0].model}, Linux ${release()}, ${ROUNDS} rounds\n`);
console.log('| figure | median | range | target |\n|---|---|---|---|');
for (const name of chosen) {
  await scenarios[name]();
}
