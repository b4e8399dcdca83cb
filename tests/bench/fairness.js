// What one greedy client, at 127.0.0.1, costs another at 127.0.0.2.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { closeAll, connect, loopback } from '../e2e/support/raw.js';
import { HARD_BOARD, laneMetric } from '../e2e/support/searches.js';
import { startServer } from '../e2e/support/server.js';
import { fillBudget, SHARE_FOR_UPLOADS, STALLED_UPLOAD } from '../e2e/support/uploads.js';
import { waitFor } from '../e2e/support/wait.js';
import { QUIET } from './http.js';
import { interleave, load, report, workload } from './measure.js';
import { batch } from './workloads.js';

const HARD = { path: '/solve', body: JSON.stringify({ size: 8, board: HARD_BOARD }) };

/** The other client's request, on a new connection. Any answer but the right one is a refusal. */
async function ask(server, { path, body, reply }) {
  const start = performance.now();
  const options = { method: body ? 'POST' : 'GET', localAddress: loopback(2), agent: false };
  const [incoming] = await once(http.request(server.url + path, options).end(body), 'response');
  const answer = await text(incoming);
  assert.ok(
    incoming.statusCode === 503 || answer === (reply ?? answer),
    `a wrong answer: ${answer}`,
  );
  return { refused: incoming.statusCode !== 200, time: performance.now() - start };
}

const refusalsIn = (answers) => answers.filter(({ refused }) => refused).length;

async function busyNeighbour(server) {
  const requests = Object.entries({
    'the 8×8 board': { ...HARD, reply: '{"solvable":true,"steps":24}\n' },
    'a batch of 1,000': batch(1000).exchanges[0],
    'a 6×6 puzzle': { path: '/puzzles?size=6&steps=10&seed=1' },
  });
  const idle = await interleave(
    Object.fromEntries(requests.map(([name, request]) => [name, () => ask(server, request)])),
  );
  let loading = true;
  const options = { connections: 200, readReplies: false, allowRefusals: true };
  const crowd = load(server, workload([HARD]), options).finally(() => {
    loading = false;
  });
  await waitFor('a full queue', () => server.metric(laneMetric('refusals_total', 'short')));
  const answers = requests.map(() => []);
  while (loading) {
    for (const [index, [, request]] of requests.entries()) {
      answers[index].push(await ask(server, request));
    }
  }
  await crowd;

  const label = `beside 200 connections of 8×8 solves: refused, of ${answers.flat().length}`;
  report(label, [refusalsIn(answers.flat())], Number, { atMost: 0 });
  for (const [index, [name]] of requests.entries()) {
    const usual = report(`${name}, idle, ms`, idle, (round) => round[name].time);
    const slowest = Math.max(...answers[index].map(({ time }) => time));
    report('its slowest beside them, ms', [slowest], Number, {
      atMost: Math.round(3 * usual + 100),
    });
  }
}

async function stalledUploads(server) {
  const uploads = [];
  async function stall() {
    uploads.push(await connect(server.port));
    await uploads.at(-1).send(STALLED_UPLOAD);
  }
  await fillBudget(server, SHARE_FOR_UPLOADS, stall);
  while (uploads.length < 60) {
    await stall();
  }
  const [full] = batch(10_000, { withMoves: true }).exchanges;
  const answers = [];
  while (answers.length < 20) {
    answers.push(await ask(server, full));
  }
  closeAll(uploads);
  const label = 'beside 60 stalled uploads: full batches refused, of 20';
  report(label, [refusalsIn(answers)], Number, { atMost: 0 });
}

export async function fairness() {
  for (const scenario of [busyNeighbour, stalledUploads]) {
    const server = await startServer([...QUIET, '--request-timeout', '60']);
    await scenario(server);
    await server.stop();
  }
}
