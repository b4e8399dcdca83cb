// Work for the search pool, and the metrics that show where it is.
import assert from 'node:assert/strict';
import { SAMPLE } from './oracle.js';
import { connectMany, head, post } from './raw.js';
import { ownServer } from './server.js';
import { sleep, waitFor } from './wait.js';

export const QUEUE_LIMIT = 64;
export const MAX_NODES = 2_000_000_000;

/** It takes 24 steps, which a search with no bound never reaches. */
export const HARD_BOARD = 'BWWBBBBB/WWBBBBBB/WBBBBWWW/BBBWWWWW/BBWWWWWW/BBWWWWBO/BBBBWWWW/BWBWWBWO';
export const UNBOUNDED = { size: 8, board: HARD_BOARD, algorithm: 'iddfs-plain' };
export const ENDLESS = post('/solve', JSON.stringify(UNBOUNDED));

/** Too long for the short lane, and soon over: it stops at this limit. */
export const LONG_NODES = 2_000_000;
export const LONG = post('/solve', JSON.stringify({ ...UNBOUNDED, max_nodes: LONG_NODES }));

/** Its form shows that it is long, so it goes to that lane without a try in the short one. */
export const LONG_DRAW = '/puzzles?size=8&steps=16&unique&count=20&seed=1';

export const BATCH = post('/solve/batch', JSON.stringify({ boards: Array(3000).fill(SAMPLE) }));

export const laneMetric = (name, lane = 'long') => `fourline_lane_${name}{lane="${lane}"}`;
export const BUSY = laneMetric('threads_busy');
export const QUEUED = laneMetric('queue_length');

/** A server whose only thread for long searches is busy for as long as `searcher` stays. */
export async function busyServer(test, args = [], options = {}) {
  const settings = ['--search-threads', '1', '--max-nodes', MAX_NODES, ...args];
  const clients = [];
  // They leave before the server is stopped, or it would wait for their searches.
  test.after(() => {
    for (const { socket } of clients) {
      // Node cannot reset a socket that is sending its FIN, and would then spin when it exits.
      if (socket.writable) {
        socket.resetAndDestroy();
      }
    }
  });
  const server = await ownServer(test, settings, options);

  /** Opens a connection and sends the request on it. */
  async function ask(request, from) {
    const [client] = await connectMany(test, server.port, 1, { from });
    clients.push(client);
    await client.send(request);
    return client;
  }

  /** Fills the long lane's queue, and returns the clients that wait in it. */
  async function fillQueue(...headers) {
    const waiting = [];
    for (let left = QUEUE_LIMIT - (await server.metric(QUEUED)); left > 0; left--) {
      waiting.push(await ask(head(LONG_DRAW, ...headers).replace('POST', 'GET')));
    }
    await server.reaches(QUEUED, QUEUE_LIMIT);
    return waiting;
  }

  const searcher = await ask(ENDLESS);
  await server.reaches(BUSY, 1);
  return { server, searcher, ask, fillQueue };
}

export async function assertBatchAnswered(client) {
  const { json } = await client.reply('/solve/batch');
  assert.deepEqual(
    json.results.map(({ steps }) => steps),
    Array(3000).fill(5),
  );
}

export async function assertLongAnswered(client) {
  const { status, json } = await client.reply();
  assert.deepEqual([status, json.reason, json.nodes], [422, 'node_limit', LONG_NODES]);
}

export async function assertRefused(client, reason) {
  const { status, json } = await client.reply();
  assert.deepEqual([status, json.reason], [503, reason]);
}

/** `portFor(port)` gives the way to the server. The client's FIN comes while its search waits. */
export async function assertAnswersAfterFin(test, portFor) {
  const { server, searcher } = await busyServer(test);
  const [client] = await connectMany(test, await portFor(server.port), 1);
  client.socket.end(LONG + BATCH);
  await server.reaches(QUEUED, 1);
  await sleep(100); // The server looks at its waiting clients several times.
  assert.equal(client.unread(), '');
  searcher.socket.resetAndDestroy();
  await waitFor('a reply', () => client.unread().length > 12);
  assert.match(client.unread(), /^HTTP\/1.1 422/);
  await assertLongAnswered(client);
  await assertBatchAnswered(client);
  await client.closed();
  assert.equal(client.unread(), '');
}
