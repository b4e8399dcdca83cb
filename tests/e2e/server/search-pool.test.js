import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertSolves, LARGEST_BATCH } from '../support/load.js';
import { SAMPLE } from '../support/oracle.js';
import { closeAll, connectMany, post } from '../support/raw.js';
import { assertAllReleased, ownServer, readLog } from '../support/server.js';
import { sleep, waitFor } from '../support/wait.js';

const QUEUE_LIMIT = 64;
const MAX_NODES = 2_000_000_000;
const BUSY = 'fourline_search_threads_busy';
const QUEUED = 'fourline_search_queue_length';
const NODES = 'fourline_search_nodes_total';
const stopped = (reason) => `fourline_searches_stopped_total{reason="${reason}"}`;

/** It takes 24 steps, which a search with no bound never reaches. */
const HARD = {
  size: 8,
  board: 'BWWBBBBB/WWBBBBBB/WBBBBWWW/BBBWWWWW/BBWWWWWW/BBWWWWBO/BBBBWWWW/BWBWWBWO',
  algorithm: 'iddfs-plain',
};
const ENDLESS = post('/solve', JSON.stringify(HARD));
const BATCH = post('/solve/batch', JSON.stringify({ boards: Array(1000).fill(SAMPLE) }));

/** A server whose only search thread is busy for as long as `searcher` stays. */
async function busyServer(test, args = [], options = {}) {
  const settings = ['--search-threads', '1', '--max-nodes', MAX_NODES, ...args];
  const server = await ownServer(test, settings, options);
  const [searcher] = await connectMany(test, server.port, 1);
  await searcher.send(ENDLESS);
  await server.reaches(BUSY, 1);
  return { server, searcher };
}

async function assertBatchAnswered(client) {
  const { json } = await client.reply('/solve/batch');
  assert.deepEqual(
    json.results.map(({ steps }) => steps),
    Array(1000).fill(5),
  );
}

describe('the search pool', () => {
  it('refuses long work when its queue is full, and nothing else', async (t) => {
    const { server, searcher } = await busyServer(t);
    const waiting = await connectMany(t, server.port, QUEUE_LIMIT);
    await Promise.all(waiting.map((client) => client.send(BATCH)));
    await server.reaches(QUEUED, QUEUE_LIMIT);
    assert.equal(await server.metric('fourline_search_queue_limit'), QUEUE_LIMIT);

    const { status, headers, json } = await server.post('/solve', HARD);
    assert.deepEqual(
      [status, headers['retry-after'], json.code, json.reason, json.max],
      [503, '1', 'overloaded', 'queue_full', QUEUE_LIMIT],
    );
    await assertSolves(server, SAMPLE);

    searcher.socket.destroy();
    await Promise.all(waiting.map(assertBatchAnswered));
    closeAll(waiting);
    await assertAllReleased(server);
  });

  for (const how of ['destroy', 'resetAndDestroy']) {
    it(`drops the work of clients that leave by ${how}(), queued or searching`, async (t) => {
      const { server, searcher } = await busyServer(t, [], { stdout: 'pipe' });
      const entries = readLog(server);
      const [queued] = await connectMany(t, server.port, 1);
      await queued.send(ENDLESS);
      await server.reaches(QUEUED, 1);

      queued.socket[how]();
      await server.reaches(stopped('client_left'), 1);
      assert.deepEqual([await server.metric(QUEUED), await server.metric(BUSY)], [0, 1]);

      searcher.socket[how]();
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
  }

  it('answers a client that has only shut down its sending side', async (t) => {
    const { server, searcher } = await busyServer(t);
    const [client] = await connectMany(t, server.port, 1);
    client.socket.end(BATCH + BATCH);
    await server.reaches(QUEUED, 1);
    await sleep(300); // long enough for it to be probed
    searcher.socket.destroy();
    await assertBatchAnswered(client);
    await assertBatchAnswered(client);
    await client.closed();
    assert.equal(client.unread(), '');
  });

  it('keeps the order of pipelined requests', async (t) => {
    const server = await ownServer(t);
    const [client] = await connectMany(t, server.port, 1);
    await client.send((BATCH + post('/solve', SAMPLE)).repeat(3));
    for (let round = 0; round < 3; round++) {
      await assertBatchAnswered(client);
      assert.equal((await client.reply()).json.steps, 5);
    }
  });

  it('lets a search outlast every timeout and every newcomer', async (t) => {
    const limits = ['--request-timeout', '1', '--max-connections', '3'];
    const { server, searcher } = await busyServer(t, limits);
    const [queued] = await connectMany(t, server.port, 1);
    await queued.send(BATCH);
    await server.reaches(QUEUED, 1);
    await sleep(1500);
    const newcomers = await connectMany(t, server.port, 3);
    await Promise.all(newcomers.map((client) => client.closed()));
    assert.ok(!searcher.socket.closed);
    searcher.socket.destroy();
    await assertBatchAnswered(queued);
  });

  it('stops a search at --max-nodes, and counts it', async (t) => {
    const server = await ownServer(t, ['--max-nodes', '50000']);
    const { status, json } = await server.post('/solve', HARD);
    assert.deepEqual([status, json.code, json.nodes], [422, 'search_limit', 50_000]);
    await server.reaches(stopped('limit'), 1);
    assert.equal(await server.metric(NODES), 50_000);
  });

  it('runs as many searches at once as it has threads', async (t) => {
    const { server, searcher } = await busyServer(t, ['--search-threads', '2', '--workers', '1']);
    assert.equal(await server.metric('fourline_search_threads'), 2);
    assert.equal((await server.post('/solve/batch', LARGEST_BATCH)).json.results.length, 10_000);
    searcher.socket.destroy();
  });

  it('at shutdown tells the clients whose searches cannot end in time', async (t) => {
    const { server, searcher } = await busyServer(t, ['--request-timeout', '2']);
    const [queued] = await connectMany(t, server.port, 1);
    await queued.send(ENDLESS);
    await server.reaches(QUEUED, 1);
    await server.stop();
    for (const client of [searcher, queued]) {
      const { status, json } = await client.reply();
      assert.deepEqual([status, json.reason], [503, 'search_cancelled']);
    }
  });

  it('at shutdown finishes the searches that can', async (t) => {
    const { server, searcher } = await busyServer(t, ['--request-timeout', '60']);
    const [queued] = await connectMany(t, server.port, 1);
    await queued.send(BATCH);
    await server.reaches(QUEUED, 1);
    server.child.kill('SIGTERM');
    await waitFor('the drain', () => server.stderr().includes('shutting down'));
    searcher.socket.destroy();
    await assertBatchAnswered(queued);
    await server.ended();
  });
});
