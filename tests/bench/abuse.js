// What greedy and broken clients cost the server.
import { LARGEST_BATCH } from '../e2e/support/load.js';
import { closeAll, connect, head, post, sendMany } from '../e2e/support/raw.js';
import { BUSY } from '../e2e/support/searches.js';
import { startServer } from '../e2e/support/server.js';
import { cpuSeconds } from '../e2e/support/usage.js';
import { sleep } from '../e2e/support/wait.js';
import { QUIET } from './http.js';
import { interleave, load, megabytes, report } from './measure.js';
import { HARD_BOARDS, solves } from './workloads.js';

async function fullBatches(server) {
  await sendMany(server.port, post('/solve/batch', LARGEST_BATCH), 64, 3);
  const peak = megabytes(server, 'VmHWM');
  await sleep(3000);
  report('64 clients of full batches with moves: peak memory, MB', [peak], Number, { atMost: 85 });
  report('3 seconds later, MB', [megabytes(server, 'VmRSS')], Number);
}

async function smallButCostly(server) {
  const costly = [
    post('/solve/batch', JSON.stringify(Array(4000).fill(0))),
    post('/solve', 'x\n'.repeat(2000)),
    post('/solve', 'x\n'.repeat(32_000)),
  ];
  const [{ max }] = await Promise.all([
    load(server, solves({ withMoves: true }), { connections: 1 }),
    ...costly.map((request) => sendMany(server.port, request, 10, 15)),
  ]);
  const label = "a 4×4 solve's longest wait beside 30 clients of small, costly bodies, ms";
  report(label, [max / 1000], Number, { atMost: 50 });
}

async function overlongQueries(server) {
  const before = megabytes(server, 'VmRSS');
  await sendMany(server.port, head(`/solve?_=${'x'.repeat(12_000)}${'&a'.repeat(600)}`), 500, 30);
  await sleep(3000); // The connections' own memory goes back within two seconds.
  const growth = megabytes(server, 'VmRSS') - before;
  report('growth over 15,000 queries that libmicrohttpd refuses, MB', [growth], Number);
}

async function endlessChunkLines(server) {
  const seconds = 3;
  const endless = `${head('/solve', 'Transfer-Encoding: chunked')}13;${'a'.repeat(40_000)}`;
  const clients = [];
  const before = cpuSeconds(server.child.pid);
  while (clients.length < 500) {
    clients.push(await connect(server.port));
    await clients.at(-1).send(endless);
  }
  await sleep(seconds * 1000);
  const share = (cpuSeconds(server.child.pid) - before) / seconds;
  closeAll(clients);
  report('500 endless chunk-size lines, share of a core', [share], Number, { atMost: 0.33 });
}

async function leavingClient(server) {
  const busy = () => server.metric(BUSY);
  async function measure() {
    const client = await connect(server.port);
    await client.send(post('/solve?size=8&algorithm=iddfs-plain', Object.keys(HARD_BOARDS).at(-1)));
    await server.reaches(BUSY, 1);
    await sleep(20 * Math.random()); // The server looks every 20 ms, so the phase matters.
    const left = performance.now();
    client.socket.resetAndDestroy();
    while ((await busy()) > 0) {
      await sleep(1);
    }
    return performance.now() - left;
  }
  const rounds = await interleave({ measure });
  report("from a client's reset to its search stopping, ms", rounds, (round) => round.measure, {
    atMost: 100,
  });
}

export async function abuse() {
  for (const scenario of [
    fullBatches,
    smallButCostly,
    overlongQueries,
    endlessChunkLines,
    leavingClient,
  ]) {
    const server = await startServer(QUIET);
    await scenario(server);
    await server.stop();
  }
}
