// Larger boards: the search on its own, and the pool that runs it.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { buildDir } from '../e2e/support/paths.js';
import { startServer } from '../e2e/support/server.js';
import { QUIET } from './http.js';
import { interleave, load, report, run } from './measure.js';
import { HARD_BOARDS, hardSolves, solves } from './workloads.js';

const SLOW_BOARD = Object.keys(HARD_BOARDS).at(-1);
const CROWD = 300; // more than two threads' queues hold

export async function larger() {
  // A process inherits the peak memory of the one that forks it, so a small shell does that.
  const { stdout } = await run('sh', ['-c', '"$0" && true', join(buildDir, 'tests/bench/larger')]);
  console.log(`\n${stdout}`);
}

export async function threads() {
  const work = hardSolves();
  const start = (count) => startServer([...QUIET, '--workers', '1', '--search-threads', count]);
  const [one, two] = [await start('1'), await start('2')];
  const rounds = await interleave({
    one: () => load(one, work, { connections: 6 }),
    two: () => load(two, work, { connections: 6 }),
  });
  report('hard 8×8 boards a second, 1 search thread', rounds, (round) => round.one.rate);
  report('2 search threads against 1', rounds, (r) => r.two.rate / r.one.rate, { atLeast: 1.7 });
  await Promise.all([one.stop(), two.stop()]);
}

export async function fullPool() {
  const small = solves({ withMoves: true });
  const server = await startServer([...QUIET, '--workers', '1', '--search-threads', '2']);
  async function measure() {
    const leave = new AbortController();
    const url = `${server.url}/solve?size=8&algorithm=iddfs-plain&board=${SLOW_BOARD}`;
    const ask = () => fetch(url, { signal: leave.signal }).then((reply) => reply.status, String);
    const crowd = Array.from({ length: CROWD }, ask);
    assert.equal(await Promise.race(crowd), 503, 'the pool is full');
    const { max } = await load(server, small, { connections: 1 });
    leave.abort();
    await Promise.all(crowd);
    return max / 1000;
  }
  const rounds = await interleave({ measure });
  const label = "a 4×4 request's longest wait while the pool is full, ms";
  report(label, rounds, (round) => round.measure, { atMost: 50 });
  await server.stop();
}
