import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertSolves } from '../support/load.js';
import { acceptsConnections } from '../support/nginx.js';
import { SAMPLE, stepsOf } from '../support/oracle.js';
import { closeAll, connectMany, post } from '../support/raw.js';
import {
  assertAnswersAfterFin,
  assertBatchAnswered,
  assertLongAnswered,
  assertRefused,
  BATCH,
  BUSY,
  busyServer,
  ENDLESS,
  HARD_BOARD,
  LONG,
  LONG_DRAW,
  laneMetric,
  MAX_NODES,
  QUEUE_LIMIT,
  QUEUED,
  UNBOUNDED,
} from '../support/searches.js';
import { assertAllReleased, ownServer, readLog } from '../support/server.js';
import { sleep, waitFor } from '../support/wait.js';

const NODES = 'fourline_search_nodes_total';
const PREEMPTED = laneMetric('preemptions_total');
const stopped = (reason) => `fourline_searches_stopped_total{reason="${reason}"}`;

describe('the lanes', () => {
  it('refuse long work when its queue is full, and answer all else', async (t) => {
    const { server, fillQueue } = await busyServer(t);
    await fillQueue();
    for (const refused of [await server.post('/solve', UNBOUNDED), await server.get(LONG_DRAW)]) {
      const { status, json, headers } = refused;
      assert.deepEqual([status, json.reason, json.max], [503, 'queue_full', QUEUE_LIMIT]);
      // No job has ended, and one may take 2,000,000,000 nodes, so the wait is the longest there is.
      assert.equal(headers['retry-after'], '60');
    }

    await assertSolves(server, SAMPLE);
    assert.equal((await server.post('/solve?size=8', HARD_BOARD)).json.steps, 24);
    const batch = await server.post('/solve/batch', { boards: Array(10_000).fill(SAMPLE) });
    assert.equal(batch.json.results.length, 10_000);
    const boards = (await server.get('/check')).json.boards.map((rows) => rows.join(''));
    for (const error of [0, 1]) {
      const results = boards.map((board) => ({ board, output: `${stepsOf(board) + error}` }));
      const { json } = await server.post('/check', { results });
      assert.equal(json.failed, error * boards.length);
    }

    for (const [series, value] of [
      [laneMetric('refusals_total'), 2],
      [laneMetric('refusals_total', 'short'), 0],
      [laneMetric('queue_limit', 'short'), QUEUE_LIMIT],
      [laneMetric('wait_seconds_count'), 1],
      [laneMetric('refusals_total', 'check'), 0],
      [BUSY, 1],
    ]) {
      assert.equal(await server.metric(series), value, series);
    }
  });

  it('answer a quick check without the lane of diagnoses', async (t) => {
    const server = await ownServer(t);
    const diagnoses = () => server.metric(laneMetric('wait_seconds_count', 'check'));
    await server.post('/check', { results: [{ board: SAMPLE, output: '5' }] });
    assert.equal(await diagnoses(), 0);
    await server.post('/check', { results: [{ board: 'BWOBBWWOWBWBWBBW', output: '9' }] });
    assert.equal(await diagnoses(), 1);
  });

  it('keep memory for short work, however large the bodies of long work', async (t) => {
    const { server, ask } = await busyServer(t);
    const boards = JSON.stringify(Array(1000).fill(HARD_BOARD));
    const large = post('/solve/batch?size=8', boards.padEnd(2e6));
    const refusals = () => server.metric(laneMetric('refusals_total'));
    for (let sent = 1; sent <= 6; sent++) {
      await ask(large);
      await waitFor('it', async () => (await server.metric(QUEUED)) + (await refusals()) === sent);
    }
    assert.ok((await refusals()) > 0);
    assert.ok((await server.metric('fourline_buffered_bytes')) <= 10 * 2 ** 20 + 4096);
    await assertBatchAnswered(await ask(BATCH));
  });

  it('take a small body with a large reply off the worker', async (t) => {
    const server = await ownServer(t);
    const handedOver = () => server.metric(laneMetric('wait_seconds_count', 'short'));
    await server.post('/solve/batch', { boards: Array(100).fill(SAMPLE) });
    assert.equal(await handedOver(), 0);
    const { json } = await server.post('/solve/batch', { boards: Array(1000).fill(0) });
    assert.deepEqual([json.results.length, await handedOver()], [1000, 1]);
  });

  it('run as many long searches at once as --search-threads says', async (t) => {
    const { server, ask } = await busyServer(t, ['--search-threads', '2', '--workers', '1']);
    assert.equal(await server.metric('fourline_search_threads'), 2);
    await assertLongAnswered(await ask(LONG));
  });

  it('keep the order of pipelined requests', async (t) => {
    const server = await ownServer(t);
    const [client] = await connectMany(t, server.port, 1);
    await client.send((LONG + BATCH + post('/solve', SAMPLE)).repeat(2));
    for (let round = 0; round < 2; round++) {
      await assertLongAnswered(client);
      await assertBatchAnswered(client);
      assert.equal((await client.reply()).json.steps, 5);
    }
  });
});

describe('a search', () => {
  it('is dropped when its client resets, queued or running', async (t) => {
    const { server, searcher, ask } = await busyServer(t, [], { stdout: 'pipe' });
    const entries = readLog(server);
    const queued = await ask(ENDLESS);
    await server.reaches(QUEUED, 1);

    queued.socket.resetAndDestroy();
    await server.reaches(stopped('client_left'), 1);
    assert.deepEqual([await server.metric(QUEUED), await server.metric(BUSY)], [0, 1]);

    searcher.socket.resetAndDestroy();
    await server.reaches(stopped('client_left'), 2);
    await assertAllReleased(server);
    assert.deepEqual([await server.metric(BUSY), await server.metric(stopped('limit'))], [0, 0]);
    assert.ok((await server.metric(NODES)) < MAX_NODES);
    await waitFor('two lines', () => entries().length === 2);
    assert.deepEqual(
      entries().map(({ status }) => status),
      [499, 499],
    );
  });

  it('outlasts every timeout and every newcomer', async (t) => {
    const limits = ['--request-timeout', '1', '--max-connections', '3'];
    const { server, searcher, ask } = await busyServer(t, limits);
    const queued = await ask(LONG);
    await server.reaches(QUEUED, 1);
    await sleep(1500);
    const newcomers = await connectMany(t, server.port, 3);
    await Promise.all(newcomers.map((client) => client.closed()));
    assert.ok(!searcher.socket.closed);
    searcher.socket.resetAndDestroy();
    await assertLongAnswered(queued);
  });

  it('stops at --max-nodes, and is counted', async (t) => {
    const server = await ownServer(t, ['--max-nodes', '50000']);
    const { status, json } = await server.post('/solve', UNBOUNDED);
    assert.deepEqual([status, json.code, json.nodes], [422, 'search_limit', 50_000]);
    await server.reaches(stopped('limit'), 1);
    assert.equal(await server.metric(NODES), 50_000);
  });
});

// The endless searches of clients that may be gone are left for the shutdown to cancel.
const QUICK_SHUTDOWN = ['--request-timeout', '1'];

describe('a client that has sent its FIN', () => {
  it('gets its replies, and no other byte', (t) => assertAnswersAfterFin(t, (port) => port));

  it('delays nobody, whether it has left or not', async (t) => {
    const { server, searcher, ask } = await busyServer(t, QUICK_SHUTDOWN);
    const crowd = await connectMany(t, server.port, 5);
    for (const { socket } of crowd) {
      socket.end(ENDLESS);
    }
    await server.reaches(QUEUED, crowd.length);
    closeAll([searcher, ...crowd]);
    await assertLongAnswered(await ask(LONG));
    assert.ok((await server.metric(PREEMPTED)) > 0);

    const [latest] = await connectMany(t, server.port, 1);
    latest.socket.end(LONG);
    await assertLongAnswered(latest);
  });

  it('is the first to be dropped from a full queue, and is told', async (t) => {
    const { server, ask, fillQueue } = await busyServer(t);
    const [client] = await connectMany(t, server.port, 1);
    await server.whilePaused(() => new Promise((sent) => client.socket.end(ENDLESS, sent)));
    await server.reaches(QUEUED, 1);
    await fillQueue();
    await ask(ENDLESS);
    await assertRefused(client, 'queue_full');
    assert.equal(await server.metric(laneMetric('refusals_total')), 1);
  });
});

describe('at shutdown', () => {
  for (const [when, meanwhile] of Object.entries({
    'in time': () => {},
    'while the process is stopped': (server) => server.whilePaused(() => sleep(1200)),
  })) {
    it(`the clients of searches that cannot end ${when} are told`, async (t) => {
      const { server, searcher, ask } = await busyServer(t, QUICK_SHUTDOWN);
      const queued = await ask(ENDLESS);
      await server.reaches(QUEUED, 1);
      const [idle] = await connectMany(t, server.port, 1);
      server.child.kill('SIGTERM');
      await idle.closed(); // so the drain has begun
      await meanwhile(server);
      await assertRefused(searcher, 'search_cancelled');
      await assertRefused(queued, 'search_cancelled');
      await server.ended();
    });
  }

  it('the searches that can end do', async (t) => {
    const { server, searcher, ask } = await busyServer(t, ['--request-timeout', '60']);
    const queued = await ask(LONG);
    await server.reaches(QUEUED, 1);
    server.child.kill('SIGTERM');
    await waitFor('the drain', async () => !(await acceptsConnections(server.port)));
    searcher.socket.resetAndDestroy();
    await assertLongAnswered(queued);
    await server.ended();
  });
});
