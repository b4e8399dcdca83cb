// The search on larger boards: on its own, and beside an earlier release.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildDir, readSource, scratchDir } from '../e2e/support/paths.js';
import { startServer } from '../e2e/support/server.js';
import { chooser, randomBoard } from '../e2e/support/written-boards.js';
import { QUIET } from './http.js';
import { interleave, report, run } from './measure.js';
import { buildRelease, RELEASE } from './release.js';
import { HARD_BOARDS } from './workloads.js';

export async function larger() {
  // A process inherits the peak memory of the one that forks it, so a small shell does that.
  const { stdout } = await run('sh', ['-c', '"$0" && true', join(buildDir, 'tests/bench/larger')]);
  console.log(`\n${stdout}`);
}

/** Times `act(folder)` on this build and on the release by turns, and holds them to the same result. */
async function besideRelease(label, act, target) {
  const results = new Set();
  const timed = (folder) => async () => {
    const start = performance.now();
    results.add(await act(folder));
    return performance.now() - start;
  };
  const rounds = await interleave({ now: timed(buildDir), before: timed(await buildRelease()) });
  assert.equal(results.size, 1, `${label}: the answers differ`);
  report(`${label}, ms`, rounds, (round) => round.now);
  report(`the same by ${RELEASE}`, rounds, (round) => round.before);
  report('times as fast', rounds, (round) => round.before / round.now, target);
  return [...results][0];
}

/** The command does this, since a server would spend time on trials. Returns the steps. */
async function solveBesideRelease(label, size, boards, target) {
  const path = join(scratchDir(), 'boards.txt');
  writeFileSync(path, boards.join('\n'));
  const solve = async (folder) =>
    (await run(join(folder, 'fourline'), [`--size=${size}`, path])).stdout;
  return (await besideRelease(label, solve, target)).trimEnd().split('\n');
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
    const steps = await solveBesideRelease(`${name}, ${copies} times`, 8, boards, { atLeast: 4 });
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
    await solveBesideRelease(`5,000 random boards of size ${size}`, size, boards, { atLeast: 1 });
  }
}

export async function puzzles() {
  const path = '/puzzles?size=8&steps=16&unique&count=20&seed=1';
  const servers = new Map();
  for (const folder of [buildDir, await buildRelease()]) {
    // The release needs more nodes for this than its default limit.
    const flags = [...QUIET, '--max-nodes', '100000000'];
    servers.set(folder, await startServer(flags, { path: join(folder, 'fourlined') }));
  }
  const draw = async (folder) => (await servers.get(folder).get(path)).text;
  assert.equal(JSON.parse(await besideRelease(`\`${path}\``, draw)).puzzles.length, 20);
  await Promise.all([...servers.values()].map((server) => server.stop()));
}
