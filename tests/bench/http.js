// The server's throughput and latency.
import assert from 'node:assert/strict';
import { closeSync, ftruncateSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startNginx } from '../e2e/support/nginx.js';
import { SAMPLE } from '../e2e/support/oracle.js';
import { findProgram, scratchDir } from '../e2e/support/paths.js';
import { closeAll, connect, post } from '../e2e/support/raw.js';
import { startServer } from '../e2e/support/server.js';
import { interleave, load, pin, report, workload } from './measure.js';
import { batch, solves } from './workloads.js';

export const QUIET = ['--workers', '2', '--access-log', 'off', '--idle-timeout', '3600'];

/** wrk cannot tell which request a reply is to, so each pair is checked once beforehand. */
async function assertAnswers(server, work) {
  for (const { path, body, reply } of work.exchanges) {
    assert.ok((await server.post(path, body)).text === reply, `a wrong answer to ${body}`);
  }
}

function reportCost(name, rounds, side) {
  report(`${name}: requests a second`, rounds, (round) => round[side].rate);
  report(`${name}: server CPU a request, µs`, rounds, (round) => round[side].cpu);
  report(`${name}: of that outside the kernel, µs`, rounds, (round) => round[side].userCpu);
}

/** A reply of the workload's mean size, and the same requests with that as their answer. */
function constantLike(work) {
  const bytes = work.exchanges.reduce((sum, { reply }) => sum + reply.length, 0);
  const constant = `"${'x'.repeat(Math.round(bytes / work.exchanges.length) - 3)}"\n`;
  const fixedWork = workload(work.exchanges.map((exchange) => ({ ...exchange, reply: constant })));
  return { constant, fixedWork };
}

async function startPinnedNginx(constant) {
  const started = await startNginx(
    (port) => `server {
      listen 127.0.0.1:${port};
      keepalive_requests 1000000000;
      default_type application/json;
      return 200 '${constant}';
    }`,
  );
  await fetch(started.url); // Its worker exists once it has answered.
  return pin(started);
}

export async function nginx() {
  const work = solves({ withMoves: true });
  const { constant, fixedWork } = constantLike(work);
  const server = await pin(await startServer([...QUIET, '--workers', '1']));
  const rival = await startPinnedNginx(constant);
  await assertAnswers(server, work);
  const rounds = await interleave({
    ours: () => load(server, work),
    theirs: () => load(rival, fixedWork),
    oursUnread: () => load(server, work, { readReplies: false }),
    theirsUnread: () => load(rival, fixedWork, { readReplies: false }),
  });
  reportCost('`/solve` with moves', rounds, 'ours');
  reportCost(`nginx, ${constant.length} fixed bytes`, rounds, 'theirs');
  report('CPU time against nginx', rounds, (r) => r.ours.cpu / r.theirs.cpu);
  report('throughput against nginx', rounds, (r) => r.ours.rate / r.theirs.rate, { atLeast: 0.9 });
  report('p99 against nginx', rounds, (r) => r.ours.p99 / r.theirs.p99, { atMost: 1.5 });
  const unread = (round) => round.oursUnread.rate / round.theirsUnread.rate;
  report('throughput against nginx, wrk checking only statuses', rounds, unread);
  await Promise.all([server.stop(), rival.stop()]);
}

/** What a server runs outside the kernel to answer each request of the workload so many times. */
async function countInstructions(work, passes) {
  const file = join(scratchDir(), 'counts');
  const server = await startServer([...QUIET, '--workers', '1'], {
    launcher: [
      ...[findProgram('valgrind'), '--tool=cachegrind', '--cache-sim=no', '--log-file=/dev/null'],
      `--cachegrind-out-file=${file}`,
    ],
    // Valgrind would count one instruction for each byte that `rep stosb` clears.
    env: { GLIBC_TUNABLES: 'glibc.cpu.x86_rep_stosb_threshold=0x1000000' },
  });
  const clients = await Promise.all(Array.from({ length: 64 }, () => connect(server.port)));
  const requests = Array(passes).fill(work.exchanges).flat();
  while (requests.length > 0) {
    const turn = requests.splice(0, clients.length);
    await Promise.all(turn.map(({ path, body }, i) => clients[i].send(post(path, body))));
    const replies = await Promise.all(turn.map((_, i) => clients[i].anyReply()));
    assert.ok(replies.every(({ text }, i) => text === turn[i].reply));
  }
  closeAll(clients);
  await server.stop();
  return Number(readFileSync(file, 'latin1').match(/^summary: (\d+)/m)[1]);
}

/** The difference between a short run and a longer one leaves out starting and stopping. */
export async function instructions() {
  const work = solves({ withMoves: true });
  const [few, many] = [await countInstructions(work, 1), await countInstructions(work, 5)];
  const each = (many - few) / 4 / work.exchanges.length;
  report('`/solve` with moves: instructions a request', [each], Number, { atMost: 21_500 });
}

export async function log() {
  const work = solves({ withMoves: true });
  const file = openSync(join(scratchDir(), 'access.log'), 'a');
  const quiet = await startServer(QUIET);
  const logging = await startServer(['--workers', '2'], { stdout: file });
  const rounds = await interleave({
    off: () => load(quiet, work),
    on: () => load(logging, work).finally(() => ftruncateSync(file)),
  });
  assert.equal(await logging.metric('fourline_log_lines_dropped_total'), 0);
  report('log on against log off', rounds, (r) => r.on.rate / r.off.rate, { atLeast: 0.9 });
  report('log on: server CPU a request, µs', rounds, (round) => round.on.cpu);
  await Promise.all([quiet.stop(), logging.stop()]);
  closeSync(file);
}

export async function idle() {
  const work = solves({ withMoves: true });
  const [alone, crowded] = [await startServer(QUIET), await startServer(QUIET)];
  const idlers = [];
  while (idlers.length < 5000) {
    idlers.push(await connect(crowded.port));
    await idlers.at(-1).send(post('/solve', SAMPLE));
  }
  const rounds = await interleave({
    none: () => load(alone, work),
    many: () => load(crowded, work),
  });
  assert.ok(idlers.every(({ socket }) => !socket.closed));
  const ratio = (round) => round.many.rate / round.none.rate;
  report('5,000 idle connections against none', rounds, ratio, { atLeast: 0.9 });
  report('5,000 idle connections: server CPU a request, µs', rounds, (round) => round.many.cpu);
  closeAll(idlers);
  await Promise.all([alone.stop(), crowded.stop()]);
}

export async function batches() {
  const [single, small, large] = [solves({ withMoves: false }), batch(1000), batch(10_000)];
  const server = await startServer(QUIET);
  await assertAnswers(server, single);
  const rounds = await interleave({
    single: () => load(server, single),
    many: () => load(server, large, { connections: 4 }),
    small: () => load(server, small, { connections: 1 }),
    large: () => load(server, large, { connections: 1 }),
  });
  const gain = (round) => (round.many.rate * 10_000) / round.single.rate;
  report('batches: boards a second', rounds, (round) => round.many.rate * 10_000);
  report('batches against one board a request', rounds, gain, { atLeast: 15 });
  report('a batch of 10,000, ms', rounds, (round) => round.large.median / 1000);
  const growth = (round) => round.large.median / round.small.median;
  report('its time against a batch of 1,000', rounds, growth, { atMost: 11 });
  await server.stop();
}

export async function wait() {
  const [small, full] = [solves({ withMoves: true }), batch(10_000, { withMoves: true })];
  const server = await startServer([...QUIET, '--workers', '1']);
  async function beside(connections) {
    const [probe] = await Promise.all([
      load(server, small, { connections: 1 }),
      load(server, full, { connections }),
    ]);
    return probe.max / 1000;
  }
  const rounds = await interleave({ 1: () => beside(1), 6: () => beside(6) });
  for (const clients of [1, 6]) {
    const label = `longest wait beside ${clients} × full batches with moves on one worker, ms`;
    report(label, rounds, (round) => round[clients], { atMost: 50 });
  }
  await server.stop();
}
