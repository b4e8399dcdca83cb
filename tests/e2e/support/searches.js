// Work for the search pool, and the metrics that show where it is.
import { SAMPLE } from './oracle.js';
import { connectMany, post } from './raw.js';
import { ownServer } from './server.js';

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
      if (!socket.destroyed) {
        socket.resetAndDestroy();
      }
    }
  });
  const server = await ownServer(test, settings, options);

  /** Opens a connection and sends the request on it. */
  async function ask(request) {
    const [client] = await connectMany(test, server.port, 1);
    clients.push(client);
    await client.send(request);
    return client;
  }

  /** Fills the long lane's queue, and returns the clients that wait in it. */
  async function fillQueue() {
    const waiting = [];
    for (let left = QUEUE_LIMIT - (await server.metric(QUEUED)); left > 0; left--) {
      waiting.push(await ask(`GET ${LONG_DRAW} HTTP/1.1\r\nHost: test\r\n\r\n`));
    }
    await server.reaches(QUEUED, QUEUE_LIMIT);
    return waiting;
  }

  const searcher = await ask(ENDLESS);
  await server.reaches(BUSY, 1);
  return { server, searcher, ask, fillQueue };
}
