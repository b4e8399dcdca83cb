// The memory that the server holds, against the sum in docs/deploy.md.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { assertSolves, LARGEST_BATCH } from '../support/load.js';
import { SAMPLE } from '../support/oracle.js';
import {
  closeAll,
  connectMany,
  loopback,
  malformedRequests,
  post,
  sendMany,
} from '../support/raw.js';
import { assertAllReleased, ownServer, serverPath, startServer } from '../support/server.js';
import { pageFaults, residentBytes } from '../support/usage.js';
import { waitFor } from '../support/wait.js';

const isSanitized = /__[at]san_init/.test(readFileSync(serverPath, 'latin1'));
const skip = isSanitized && "a sanitizer's allocator makes the process's size meaningless";

const mebibytes = (server, field = 'VmRSS') => residentBytes(server.child.pid, field) / 2 ** 20;

async function assertShrinksTo(server, limit) {
  await assertAllReleased(server);
  await waitFor(`a size of ${limit} MiB`, () => mebibytes(server) < limit);
}

describe('memory', { skip, concurrency: 2 }, () => {
  it('is freed after each refusal that libmicrohttpd makes itself', async (t) => {
    // Now and then it neither replies nor closes, and the client waits for the timeout.
    const server = await ownServer(t, ['--request-timeout', '1']);
    const before = mebibytes(server);
    for (const request of malformedRequests()) {
      await sendMany(server.port, request, 10, 40);
    }
    await assertShrinksTo(server, before + 3);
    await assertSolves(server, SAMPLE);
  });

  it('stays within the sum when replies fill the budget, and is given back', async (t) => {
    const server = await ownServer(t, ['--workers', '2', '--request-timeout', '600']);
    const before = mebibytes(server);
    const clients = [];
    for (const from of [2, 3, 4].map(loopback)) {
      clients.push(...(await connectMany(t, server.port, 8, { reading: false, from })));
    }
    const statuses = await Promise.all(
      clients.map(async ({ socket, send }) => {
        await send(post('/solve/batch', LARGEST_BATCH));
        await once(socket, 'readable');
        return socket.read().toString('latin1').split(' ')[1];
      }),
    );
    assert.deepEqual(new Set(statuses), new Set(['200', '503']));
    closeAll(clients);
    await assertShrinksTo(server, before + 8);
    // Nothing but the budget and the connections grows for batches of 4x4 boards.
    const peak = mebibytes(server, 'VmHWM');
    assert.ok(peak < before + 64 + (clients.length * 35) / 1024, `the peak was ${peak} MiB`);
  });

  it('is given back when most connections close', async (t) => {
    const server = await ownServer(t, ['--workers', '1']);
    const before = mebibytes(server);
    const clients = await connectMany(t, server.port, 500);
    await Promise.all(clients.map((client) => client.send(post('/solve', SAMPLE))));
    await Promise.all(clients.map((client) => client.anyReply()));
    const [last] = clients.splice(-1); // it lies at the top of the heap
    t.after(() => last.socket.destroy());
    closeAll(clients);
    await server.reaches('fourline_open_connections', 2);
    await waitFor('a smaller size', () => mebibytes(server) < before + 6);
  });

  const launcher = ['sh', '-c', 'ulimit -v 100000 && exec "$@"', 'sh'];

  for (const [flag, message] of [
    ['--search-threads', /cannot start a search thread/],
    ['--workers', /cannot start a worker/],
  ]) {
    it(`is said to be too little for ${flag} 200`, async () => {
      const args = ['--search-threads', '1', '--access-log', 'off', flag, '200'];
      await assert.rejects(startServer(args, { launcher }), message);
    });
  }

  it('is not mapped block by block under a limit on address space', async (t) => {
    const server = await ownServer(t, ['--workers', '2'], { launcher });
    const before = pageFaults(server.child.pid);
    const { json } = await server.post('/solve/batch', { boards: Array(10_000).fill(SAMPLE) });
    assert.equal(json.results.length, 10_000);
    // A mapping for each block would fault at least once for each board.
    const faults = pageFaults(server.child.pid) - before;
    assert.ok(faults < 5000, `${faults} page faults`);
  });
});
