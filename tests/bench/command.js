// The command line, and the algorithms on their own.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { judgeText } from '../e2e/support/cli.js';
import { stepsOf } from '../e2e/support/oracle.js';
import { buildDir, findProgram, scratchDir } from '../e2e/support/paths.js';
import { interleave, report, run } from './measure.js';

export const fourline = join(buildDir, 'fourline');
const dir = scratchDir();

/** Saves a file of these boards, and checks the command's answers to it. */
export async function solvedFile(boards, content) {
  const path = join(dir, 'boards');
  writeFileSync(path, content);
  const { stdout } = await run(fourline, [path], { maxBuffer: 1 << 24 });
  assert.ok(stdout === boards.map((board) => `${stepsOf(board)}\n`).join(''), 'wrong answers');
  return path;
}

export async function milliseconds(command, runs) {
  const results = join(dir, 'hyperfine.json');
  const args = ['--shell=none', '--warmup=3', `--runs=${runs}`, '--export-json', results, command];
  await run(findProgram('hyperfine'), args, { env: { ...process.env, LC_ALL: 'C' } });
  return JSON.parse(readFileSync(results, 'utf8')).results[0].median * 1000;
}

export async function command() {
  const board = 'WWOOBWWBWBWBWBBB';
  const hardest = await solvedFile([board], judgeText(board));
  const rounds = await interleave({
    one: () => milliseconds(`'${fourline}' '${hardest}'`, 200),
    nothing: () => milliseconds('/bin/true', 200),
  });
  report('`fourline`, one hardest board, ms', rounds, (round) => round.one);
  report('against `/bin/true`', rounds, (round) => round.one / round.nothing, { atMost: 1.5 });
}

export async function algorithms() {
  console.log(`\n${(await run(join(buildDir, 'tests/bench/algorithms'))).stdout}`);
}
