// The search pool.
import assert from 'node:assert/strict';
import { boardNumber } from '../e2e/support/load.js';
import { connect } from '../e2e/support/raw.js';
import { ENDLESS, HARD_BOARD, LONG_DRAW, laneMetric } from '../e2e/support/searches.js';
import { startServer } from '../e2e/support/server.js';
import { joinRows, resultsOf } from '../e2e/support/solutions.js';
import { sleep, waitFor } from '../e2e/support/wait.js';
import { QUIET } from './http.js';
import { interleave, load, report } from './measure.js';
import { hardSolves, solves } from './workloads.js';

const CROWD = 70; // more than one thread and its queue hold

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

/**
 * Keeps the long queue full until the function that it returns is called. The crowd has the
 * same address as everyone else, and none of it heeds Retry-After.
 */
async function startCrowd(server) {
  const requests = [ENDLESS, `GET ${LONG_DRAW} HTTP/1.1\r\nHost: test\r\n\r\n`];
  const sockets = [];
  while (sockets.length < CROWD) {
    const request = requests[sockets.length % 2];
    const { socket } = await connect(server.port, { reading: false });
    socket.on('data', async (bytes) => {
      if (bytes.includes('HTTP/1.1')) {
        await sleep(20);
        socket.write(request);
      }
    });
    socket.resume().write(request);
    sockets.push(socket);
  }
  const [length, limit] = [laneMetric('queue_length'), laneMetric('queue_limit')];
  const isFull = async () => (await server.metric(length)) === (await server.metric(limit));
  await waitFor('a full queue', isFull);
  return async () => {
    await waitFor('the queue to be full still', isFull);
    for (const socket of sockets) {
      socket.resetAndDestroy();
    }
    await server.reaches(length, 0);
  };
}

/** The requests that must not wait for long searches, each as a path and a body. */
async function shortRequests(server) {
  const chosen = joinRows((await server.get('/check')).json.boards);
  const check = async (line) => ['/check', { results: await resultsOf(line, chosen) }];
  const boards = Array.from({ length: 10_000 }, (_, number) => boardNumber(number));
  return {
    "the README's 8×8 board": ['/solve', { size: 8, board: HARD_BOARD }],
    'a 4×4 batch of 10,000': ['/solve/batch', { boards }],
    '`GET /check`': ['/check'],
    '`POST /check`, a right program': await check('grid'),
    '`POST /check`, two mistakes': await check('grid from-one blank-moves'),
  };
}

export async function fullPool() {
  const server = await startServer([...QUIET, '--workers', '1', '--search-threads', '1']);
  const requests = await shortRequests(server);
  async function timeEach() {
    const times = {};
    for (const [name, [path, value]] of Object.entries(requests)) {
      const options = value && { method: 'POST', body: JSON.stringify(value) };
      const start = performance.now();
      const reply = await fetch(server.url + path, options);
      await reply.arrayBuffer();
      times[name] = performance.now() - start;
      assert.equal(reply.status, 200, name);
    }
    return times;
  }
  const idle = await interleave({ times: timeEach });
  const stopCrowd = await startCrowd(server);
  const crowded = await interleave({ times: timeEach });
  const { max } = await load(server, solves({ withMoves: true }), { connections: 1 });
  await stopCrowd();
  await server.stop();

  for (const name of Object.keys(requests)) {
    const usual = report(`${name}, idle, ms`, idle, (round) => round.times[name]);
    const slowest = Math.max(...crowded.map((round) => round.times[name]));
    const atMost = Math.round(3 * usual + 100);
    report('its slowest while the long queue is full, ms', [slowest], Number, { atMost });
  }
  report("a 4×4 solve's longest wait meanwhile, ms", [max / 1000], Number, { atMost: 50 });
}
