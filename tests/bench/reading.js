// Reading input, beside the earlier release in the same run; and from a pipe, as its length grows.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { boards, rowsOf, SAMPLE, stepsOf } from '../e2e/support/oracle.js';
import { buildDir } from '../e2e/support/paths.js';
import { startServer } from '../e2e/support/server.js';
import { cpuSeconds, residentBytes } from '../e2e/support/usage.js';
import { milliseconds, solvedFile } from './command.js';
import { batchGrowth } from './footprint.js';
import { interleave, load, pin, report } from './measure.js';
import { buildRelease, RELEASE } from './release.js';
import { batch, solves } from './workloads.js';

const sides = async () => ({ now: buildDir, old: await buildRelease() });

/** Rounds of `measure` on this build and on the release. */
async function beside(measure, subjects) {
  return interleave({ now: () => measure(subjects.now), old: () => measure(subjects.old) });
}

function reportRatio(label, rounds, figure, target) {
  report(label, rounds, (round) => figure(round.now));
  report(`against ${RELEASE}`, rounds, (round) => figure(round.now) / figure(round.old), target);
}

export async function readingRequests() {
  const servers = {};
  for (const [side, dir] of Object.entries(await sides())) {
    const args = ['--workers', '1', '--access-log', 'off'];
    servers[side] = await pin(await startServer(args, { path: join(dir, 'fourlined') }));
  }
  // Loaded at once on one core, both see the machine at one speed, which shows a gap of 1%.
  for (const withMoves of [true, false]) {
    const work = solves({ withMoves });
    const both = () => Promise.all([load(servers.now, work), load(servers.old, work)]);
    const rounds = (await interleave({ both })).map(({ both: [now, old] }) => ({ now, old }));
    const label = `\`/solve\` ${withMoves ? 'with' : 'without'} moves: server CPU a request, µs`;
    reportRatio(label, rounds, ({ cpu }) => cpu, { atMost: 1 });
  }
  const full = batch(10_000);
  const batches = await beside((server) => load(server, full, { connections: 1 }), servers);
  reportRatio('a JSON batch of 10,000, ms', batches, ({ median }) => median / 1000, { atMost: 2 });
  await Promise.all(Object.values(servers).map((server) => server.stop()));

  const growth = (dir) => batchGrowth(full, join(dir, 'fourlined'));
  const peaks = await beside(growth, await sides());
  report('what it adds to peak memory, MB', peaks, (round) => round.now, { atMost: 3 });
  report(`the same in ${RELEASE}`, peaks, (round) => round.old);
}

/** Writes one array of boards in small pieces, each once the last has left, and takes the cost. */
async function pipeArray(count) {
  const child = spawn(join(buildDir, 'fourline'), ['--algorithm', 'iddfs-plain']);
  let answers = 0;
  child.stdout.on('data', (text) => {
    answers += text.length / '0\n'.length;
  });
  const piece = `${JSON.stringify(rowsOf('BBBBBBBOOWWWWWWW'))},`.repeat(10);
  for (let sent = 0; sent < count; sent += 10) {
    await new Promise((done) => child.stdin.write(sent > 0 ? piece : `[${piece}`, done));
  }
  const cost = { cpu: cpuSeconds(child.pid), memory: residentBytes(child.pid, 'VmHWM') / 1e6 };
  child.stdin.end(`"${SAMPLE}"]`);
  assert.deepEqual([...(await once(child, 'close')), answers], [0, null, count + 1]);
  return cost;
}

export async function readingFiles() {
  const file = await solvedFile('all.txt', boards);
  const time = (dir) => milliseconds(`'${join(dir, 'fourline')}' '${file}'`, 10);
  const rounds = await beside(time, await sides());
  reportRatio('`fourline` on a text file of all boards, ms', rounds, Number, { atMost: 1 });

  for (const board of [SAMPLE, 'WWOOBWWBWBWBWBBB']) {
    const one = await solvedFile('one.txt', [board]);
    const time = (dir) => milliseconds(`'${join(dir, 'fourline')}' '${one}'`, 200);
    const label = `\`fourline\` on one board of ${stepsOf(board)} steps, ms`;
    reportRatio(label, await beside(time, await sides()), Number, { atMost: 1 });
  }

  const piped = [{ short: await pipeArray(250_000), long: await pipeArray(1_000_000) }];
  const growth = (name) => (round) => round.long[name] / round.short[name];
  report('a piped JSON array 4 times as long: CPU time', piped, growth('cpu'), { atMost: 6 });
  report('its memory', piped, growth('memory'), { atMost: 1.2 });
}
