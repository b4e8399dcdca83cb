// The search on larger boards.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildDir, readSource, scratchDir } from '../e2e/support/paths.js';
import { startServer } from '../e2e/support/server.js';
import { chooser, randomBoard } from '../e2e/support/written-boards.js';
import { QUIET } from './http.js';
import { interleave, report, run } from './measure.js';
import { HARD_BOARDS } from './workloads.js';

export async function larger() {
  // A process inherits the peak memory of the one that forks it, so a small shell does that.
  const { stdout } = await run('sh', ['-c', '"$0" && true', join(buildDir, 'tests/bench/larger')]);
  console.log(`\n${stdout}`);
}

/** Reports the time that `act` takes, and returns its result, which must be the same each time. */
async function timed(label, act) {
  const results = new Set();
  const rounds = await interleave({
    async time() {
      const start = performance.now();
      results.add(await act());
      return performance.now() - start;
    },
  });
  assert.equal(results.size, 1, `${label}: the answers differ`);
  report(`${label}, ms`, rounds, (round) => round.time);
  return [...results][0];
}

/** The command does this, since a server would spend time on trials. Returns the steps. */
async function timeSolving(label, size, boards) {
  const path = join(scratchDir(), 'boards.txt');
  writeFileSync(path, boards.join('\n'));
  const solve = async () =>
    (await run(join(buildDir, 'fourline'), [`--size=${size}`, path])).stdout;
  return (await timed(label, solve)).trimEnd().split('\n');
}

/** Each file holds its boards several times over, so that starting the process takes a small share. */
export async function hardBoards() {
  const fresh = readSource('tests/bench/fresh-boards.txt')
    .match(/^[BWO].*/gm)
    .map((line) => line.split(' '));
  for (const [name, known, copies] of [
    ['the six hard 8×8 boards', Object.entries(HARD_BOARDS), 20],
    [`${fresh.length} fresh ones`, fresh, 5],
  ]) {
    const cases = Array(copies).fill(known).flat();
    const boards = cases.map(([board]) => board);
    const steps = await timeSolving(`${name}, ${copies} times`, 8, boards);
    assert.deepEqual(
      steps,
      cases.map(([, expected]) => String(expected)),
    );
  }
}

export async function randomBoards() {
  const random = chooser(1);
  for (const size of [5, 6, 7, 8]) {
    const boards = Array.from({ length: 5000 }, () =>
      randomBoard(random, size)
        .map((row) => row.join(''))
        .join('/'),
    );
    await timeSolving(`5,000 random boards of size ${size}`, size, boards);
  }
}

export async function puzzles() {
  const path = '/puzzles?size=8&steps=16&unique&count=20&seed=1';
  const server = await startServer(QUIET);
  const draw = async () => (await server.get(path)).text;
  assert.equal(JSON.parse(await timed(`\`${path}\``, draw)).puzzles.length, 20);
  await server.stop();
}
