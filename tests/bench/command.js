// The command line, and the algorithms on their own.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { boards, rowsOf, stepsOf } from '../e2e/support/oracle.js';
import { buildDir, findProgram, scratchDir } from '../e2e/support/paths.js';
import { interleave, report, run } from './measure.js';

const fourline = join(buildDir, 'fourline');
const dir = scratchDir();

/** Writes the boards to a file, and checks the command's answers to it. */
export async function solvedFile(name, chosen) {
  const path = join(dir, name);
  writeFileSync(path, chosen.map((board) => `${rowsOf(board).join('\n')}\n`).join(''));
  const { stdout } = await run(fourline, [path], { maxBuffer: 1 << 24 });
  assert.ok(stdout === chosen.map((board) => `${stepsOf(board)}\n`).join(''), 'wrong answers');
  return path;
}

export async function milliseconds(command, runs) {
  const results = join(dir, 'hyperfine.json');
  const args = ['--shell=none', '--warmup=3', `--runs=${runs}`, '--export-json', results, command];
  await run(findProgram('hyperfine'), args, { env: { ...process.env, LC_ALL: 'C' } });
  return JSON.parse(readFileSync(results, 'utf8')).results[0].median * 1000;
}

export async function command() {
  const all = await solvedFile('all.txt', boards);
  const hardest = await solvedFile('hardest.txt', ['WWOOBWWBWBWBWBBB']);
  const rounds = await interleave({
    all: () => milliseconds(`'${fourline}' solve '${all}'`, 10),
    wc: () => milliseconds(`wc -w '${all}'`, 10),
    one: () => milliseconds(`'${fourline}' '${hardest}'`, 200),
    nothing: () => milliseconds('/bin/true', 200),
  });
  report('`fourline solve`, all 411,840 boards, ms', rounds, (round) => round.all);
  report('against `LC_ALL=C wc -w`', rounds, (round) => round.all / round.wc, { atMost: 1 });
  report('`fourline`, one hardest board, ms', rounds, (round) => round.one);
  report('against `/bin/true`', rounds, (round) => round.one / round.nothing, { atMost: 1.5 });
}

export async function algorithms() {
  console.log(`\n${(await run(join(buildDir, 'tests/bench/algorithms'))).stdout}`);
}
