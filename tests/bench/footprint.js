// The server's start-up time and memory.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { SAMPLE } from '../e2e/support/oracle.js';
import { readSource } from '../e2e/support/paths.js';
import { startServer } from '../e2e/support/server.js';
import { QUIET } from './http.js';
import { interleave, load, megabytes, report, workload } from './measure.js';
import { batch, solves } from './workloads.js';

export async function start() {
  async function measure() {
    const began = performance.now();
    const server = await startServer(['--workers', '2']);
    assert.equal((await server.post('/solve', SAMPLE)).json.steps, 5);
    const figures = { time: performance.now() - began, memory: megabytes(server, 'VmRSS') };
    await server.stop();
    return figures;
  }
  const rounds = await interleave({ measure });
  report('start to first answer, ms', rounds, (round) => round.measure.time, { atMost: 50 });
  report('idle resident memory, MB', rounds, (round) => round.measure.memory, { atMost: 10 });
}

/** How many megabytes the workload's one request adds to the peak of a fresh server. */
export async function batchGrowth({ exchanges: [{ path, body, reply }] }, program) {
  const server = await startServer(QUIET, { path: program });
  await server.post(path, { boards: [SAMPLE] });
  writeFileSync(`/proc/${server.child.pid}/clear_refs`, '5'); // forgets the peak so far
  const before = megabytes(server, 'VmRSS');
  assert.ok((await server.post(path, body)).text === reply);
  const growth = megabytes(server, 'VmHWM') - before;
  await server.stop();
  return growth;
}

export async function batchMemory() {
  const [small, large] = [batch(1000), batch(10_000)];
  const rounds = await interleave({
    small: () => batchGrowth(small),
    large: () => batchGrowth(large),
  });
  report('a batch of 10,000, peak MB', rounds, (round) => round.large);
  report('its memory against a batch of 1,000', rounds, (r) => r.large / r.small, { atMost: 11 });
}

export async function soak() {
  const server = await startServer(['--workers', '2']);
  const { cases } = JSON.parse(readSource('tests/cases/input.json'));
  const bodies = cases.map(({ body }) => body).filter((body) => /^[\n -~]*$/.test(body));
  const exchanges = solves({ withMoves: true }).exchanges.slice(0, 100);
  for (const path of ['/solve?algorithm=bfs', '/analyze', '/verify', '/solve/batch', '/nothing']) {
    for (const body of bodies) {
      // The tests judge these replies. Here they only have to stay the same.
      exchanges.push({ path, body, reply: (await server.post(path, body)).text });
    }
  }
  const work = workload(exchanges);
  async function memoryAfter(requests) {
    for (let sent = 0; sent < requests; ) {
      sent += (await load(server, work, { allowRefusals: true })).requests;
    }
    return megabytes(server, 'VmRSS');
  }
  const warm = await memoryAfter(100_000);
  const growth = (await memoryAfter(1_000_000)) - warm;
  report('growth over a million good and bad requests, MB', [growth], Number, { atMost: 0.5 });
  await server.stop();
}
