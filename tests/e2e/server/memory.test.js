// The memory that the server holds, against the sum in docs/deploy.md.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { assertSolves, LARGEST_BATCH } from '../support/load.js';
import { SAMPLE } from '../support/oracle.js';
import { closeAll, connectMany, head, post, sendMany } from '../support/raw.js';
import { assertAllReleased, ownServer, serverPath, startServer } from '../support/server.js';
import { pageFaults, residentBytes } from '../support/usage.js';
import { waitFor } from '../support/wait.js';

/** A sanitizer replaces the allocator, so the process's size says nothing. It finds leaks itself. */
const isSanitized = /__[at]san_init/.test(readFileSync(serverPath, 'latin1'));

const mebibytes = (server, field = 'VmRSS') => residentBytes(server.child.pid, field) / 2 ** 20;

async function assertShrinksTo(server, limit) {
  await assertAllReleased(server);
  await waitFor(`a size of ${limit} MiB`, () => isSanitized || mebibytes(server) < limit);
}

describe('memory', () => {
  it('is freed after each refusal that libmicrohttpd makes itself', async (t) => {
    const server = await ownServer(t);
    const before = mebibytes(server);
    const target = `/solve?_=${'x'.repeat(12_000)}`;
    for (const request of [
      head(`${target}${'&a'.repeat(600)}`),
      head(target, `Cookie: ${'a=b; '.repeat(600)}`),
      head(target, `Padding: ${'x'.repeat(30_000)}`),
      head(target, 'no colon'),
      head(target, 'Content-Length: x'),
      `${head(target, 'Transfer-Encoding: chunked')}2\r\nBW\r\nnot a size\r\n`,
      head(target).replace('HTTP/1.1', 'HTTP/9.9'),
      head(target.repeat(3)),
    ]) {
      await sendMany(server.port, request, 10, isSanitized ? 2 : 40);
    }
    await assertShrinksTo(server, before + 3);
    await assertSolves(server, SAMPLE);
  });

  it('stays within the sum under 64 full batches, and is given back', async (t) => {
    const server = await ownServer(t, ['--workers', '2', '--request-timeout', '60']);
    const before = mebibytes(server);
    const batch = post('/solve/batch', LARGEST_BATCH);
    await sendMany(server.port, batch, isSanitized ? 4 : 64, 1);
    await assertShrinksTo(server, before + 8);
    // Nothing but the budget and the connections grows for batches of 4x4 boards.
    const peak = mebibytes(server, 'VmHWM');
    assert.ok(isSanitized || peak < before + 64 + (64 * 35) / 1024, `the peak was ${peak} MiB`);
  });

  it('counts long targets in the budget', async (t) => {
    const server = await ownServer(t, ['--request-timeout', '60']);
    const clients = await connectMany(t, server.port, 1);
    await clients[0].send(`GET /?${'x'.repeat(20_000)} HTTP/1.1\r\n`);
    await waitFor('it', async () => (await server.metric('fourline_buffered_bytes')) > 20_000);
    closeAll(clients);
    await assertAllReleased(server);
  });

  it('is given back when most connections close', async (t) => {
    const server = await ownServer(t, ['--workers', '1']);
    const before = mebibytes(server);
    const clients = await connectMany(t, server.port, isSanitized ? 50 : 500);
    await Promise.all(clients.map((client) => client.send(post('/solve', SAMPLE))));
    await Promise.all(clients.map((client) => client.anyReply()));
    const [last] = clients.splice(-1); // it lies at the top of the heap
    t.after(() => last.socket.destroy());
    closeAll(clients);
    await server.reaches('fourline_open_connections', 2);
    await waitFor('a smaller size', () => isSanitized || mebibytes(server) < before + 6);
  });

  // A sanitized program cannot start under such a limit.
  if (!isSanitized) {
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
  }
});
