// Clients that misbehave, each beside one that must keep getting right answers.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { createClient } from '../support/client.js';
import { assertSolves, LARGEST_BATCH, whileServing } from '../support/load.js';
import { SAMPLE } from '../support/oracle.js';
import { closeAll, connectMany, head, loopback, post } from '../support/raw.js';
import { assertAllReleased, ownServer, withFileLimit } from '../support/server.js';
import { fillBudget, STALLED_UPLOAD } from '../support/uploads.js';
import { cpuSeconds } from '../support/usage.js';
import { sleep, waitFor } from '../support/wait.js';

const MIB = 1024 * 1024;
const dropped = (reason) => `fourline_connections_dropped_total{reason="${reason}"}`;

/** For tests that mostly wait for a deadline, each on a server of its own. */
const SIDE_BY_SIDE = { concurrency: true };

async function assertServesWithoutSpinning(server) {
  const before = cpuSeconds(server.child.pid);
  for (let round = 0; round < 10; round++) {
    await assertSolves(server, SAMPLE);
    await sleep(100);
  }
  const used = cpuSeconds(server.child.pid) - before;
  assert.ok(used < 0.25, `it used ${used} s; a spinning thread would have used 1`);
}

/** Sends each a byte every 200 ms, until the server has closed them all. */
async function drip(clients) {
  const timer = setInterval(() => {
    for (const { socket } of clients.filter((client) => client.socket.writable)) {
      socket.write('x');
    }
  }, 200);
  try {
    await waitFor('the drips to end', () => clients.every(({ socket }) => socket.closed));
  } finally {
    clearInterval(timer);
  }
}

describe('slow clients', SIDE_BY_SIDE, () => {
  it('cannot outlast the deadline, a thousand at a time', async (t) => {
    const server = await ownServer(t, ['--request-timeout', '4']);
    const starts = [
      'POST /',
      'POST /solve HTTP/1.1\r\nHost: ',
      head('/solve', 'Content-Length: 60000'),
      `${post('/solve', SAMPLE)}POST /`, // a second request, on a connection that has behaved
    ];
    await whileServing(server.port, async () => {
      const clients = [];
      while (clients.length < 1000) {
        clients.push(...(await connectMany(t, server.port, 1)));
        await clients.at(-1).send(starts[clients.length % starts.length]);
      }
      await drip(clients);
    });
    await server.reaches(dropped('slow_request'), 1000);
    await assertAllReleased(server);
  });

  it('are served if they finish in time', async (t) => {
    const server = await ownServer(t);
    const [client] = await connectMany(t, server.port, 1);
    for (const byte of post('/solve', SAMPLE)) {
      await client.send(byte);
      await sleep(10);
    }
    assert.equal((await client.reply()).json.steps, 5);
  });

  it('may idle past the request timeout, up to the idle timeout', async (t) => {
    const server = await ownServer(t, ['--request-timeout', '1', '--idle-timeout', '4']);
    const [client, silent] = await connectMany(t, server.port, 2);
    await client.send(post('/solve', SAMPLE));
    await client.reply();
    await silent.closed();
    await sleep(200);
    await client.send(post('/solve', SAMPLE));
    assert.equal((await client.reply()).json.steps, 5);
    await client.closed();
    assert.equal(await server.metric(dropped('idle')), 2);
  });

  it('lose a reply that they never read', async (t) => {
    const server = await ownServer(t, ['--request-timeout', '2']);
    await whileServing(server.port, async () => {
      const clients = await connectMany(t, server.port, 2, { reading: false });
      await Promise.all(clients.map((client) => client.send(post('/solve/batch', LARGEST_BATCH))));
      await server.reaches(dropped('slow_reader'), 2);
    });
    await assertAllReleased(server);
  });
});

// Its clients must be ready within one timeout, so no other test may keep this process busy.
describe('a pause of the server', () => {
  it('is not blamed on its clients', async (t) => {
    const server = await ownServer(t, ['--workers', '1', '--request-timeout', '5']);
    const request = post('/solve', SAMPLE);
    const [begun, ...whole] = await connectMany(t, server.port, 101);
    await begun.send(request.slice(0, -1));
    await whileServing(server.port, async () => {
      await server.reaches('fourline_open_connections', 103);
      await server.whilePaused(async () => {
        await Promise.all(whole.map((client) => client.send(request)));
        await sleep(5500);
      });
    });
    await begun.send(request.slice(-1));
    for (const client of [begun, ...whole]) {
      assert.equal((await client.reply()).json.steps, 5);
    }
  });
});

describe('a reply that only the kernel still holds', SIDE_BY_SIDE, () => {
  const BOARDS = 2000;
  const request = post('/solve', SAMPLE);

  /** A client that has read none of its reply, which fits in the kernel's buffers. */
  async function startDownload(test, server, ...headers) {
    const [client] = await connectMany(test, server.port, 1);
    client.socket.pause();
    const body = JSON.stringify({ boards: Array(BOARDS).fill(SAMPLE), include_moves: true });
    await client.send(post('/solve/batch', body, ...headers));
    await server.reaches('fourline_http_requests_total{route="/solve/batch",status="200"}', 1);
    return client;
  }

  /** Input would draw a reset if the server had closed the connection. */
  async function assertSurvivesInput(client) {
    await sleep(100);
    await client.send(request);
    await sleep(100);
    client.socket.resume();
    assert.equal((await client.reply('/solve/batch')).json.results.length, BOARDS);
  }

  it('arrives whole when it is the last on its connection', async (t) => {
    const server = await ownServer(t, ['--request-timeout', '60']);
    await assertSurvivesInput(await startDownload(t, server, 'Connection: close'));
    await assertAllReleased(server);
  });

  it('arrives whole when a request behind it closes the connection', async (t) => {
    const server = await ownServer(t, ['--request-timeout', '60']);
    const client = await startDownload(t, server);
    await client.send(head('/solve', 'Host: another'));
    await assertSurvivesInput(client);
  });

  it('is not evicted before an idle connection', async (t) => {
    const server = await ownServer(t, ['--max-connections', '2', '--request-timeout', '60']);
    const client = await startDownload(t, server);
    await sleep(1500); // The connection that read the metric must be old enough to evict.
    const [newcomer] = await connectMany(t, server.port, 1);
    await newcomer.send(request);
    assert.equal((await newcomer.reply()).json.steps, 5);
    await assertSurvivesInput(client);
  });
});

describe('clients that vanish', SIDE_BY_SIDE, () => {
  it('are noticed, and answered, when their close comes together with their data', async (t) => {
    const server = await ownServer(t, ['--request-timeout', '60']);
    const [whole, partial] = await connectMany(t, server.port, 2);
    const request = post('/solve', SAMPLE);
    await server.whilePaused(async () => {
      await new Promise((resolve) => whole.socket.end(request, resolve));
      await new Promise((resolve) => partial.socket.end(request.slice(0, -1), resolve));
    });
    assert.equal((await whole.reply()).json.steps, 5);
    await assertAllReleased(server);
  });

  it('leave nothing behind, wherever they stop', async (t) => {
    const server = await ownServer(t, ['--request-timeout', '2']);
    const request = post('/solve', SAMPLE);
    const prefixes = [...request].map((_, index) => request.slice(0, index + 1));
    await whileServing(server.port, async () => {
      for (const bytes of [...prefixes, post('/solve/batch', LARGEST_BATCH)]) {
        const [polite, abrupt] = await connectMany(t, server.port, 2);
        await Promise.all([polite.send(bytes), abrupt.send(bytes)]);
        polite.socket.destroy();
        abrupt.socket.resetAndDestroy();
      }
    });
    await assertAllReleased(server);
  });
});

describe('large requests', () => {
  it('are refused with a reply that can be read, chunked or not', async (t) => {
    const server = await ownServer(t);
    await whileServing(server.port, async () => {
      for (const headers of [{}, { 'Transfer-Encoding': 'chunked' }]) {
        for (const path of ['/solve', '/solve/batch']) {
          const reply = await server.post(path, Buffer.alloc(5 * MIB, ' '), headers);
          assert.equal(reply.json.code, 'body_too_large');
        }
      }
    });
  });

  it('are cut off if they never end', async (t) => {
    const server = await ownServer(t, ['--request-timeout', '60']);
    await whileServing(server.port, async () => {
      const [client] = await connectMany(t, server.port, 1);
      await client.send(head('/solve', 'Transfer-Encoding: chunked'));
      for (let sent = 0; sent < 64 && !client.socket.closed; sent++) {
        await client.send(`100000\r\n${' '.repeat(MIB)}\r\n`);
      }
      await client.closed();
    });
    await assertAllReleased(server);
  });

  it('cannot make a worker spin with endless chunk extensions, 500 at a time', async (t) => {
    const server = await ownServer(t, ['--workers', '1', '--request-timeout', '600']);
    const clients = await connectMany(t, server.port, 500);
    const endless = `${head('/solve', 'Transfer-Encoding: chunked')}13;${'a'.repeat(40_000)}`;
    await Promise.all(clients.map((client) => client.send(endless)));
    await Promise.all(clients.map((client) => client.closed()));
    await assertServesWithoutSpinning(server);
  });

  it('cannot make it spin with one that just fills its memory', async (t) => {
    const server = await ownServer(t, ['--workers', '1', '--request-timeout', '600']);
    // Nothing is left unread to give such a connection away. The exact size is the library's affair.
    const start = `${head('/solve', 'Transfer-Encoding: chunked')}13;`;
    const clients = await connectMany(t, server.port, 32);
    await Promise.all(clients.map((client, i) => client.send(start.padEnd(32_768 - 16 * i, 'a'))));
    await assertServesWithoutSpinning(server);
    closeAll(clients);
  });

  it('cannot nest 20,000 deep', async (t) => {
    const server = await ownServer(t);
    await whileServing(server.port, async () => {
      const arrays = await server.post('/solve', '['.repeat(20_000) + ']'.repeat(20_000));
      const objects = await server.post('/solve/batch', '{"boards":'.repeat(20_000));
      assert.match(arrays.json.detail, /nesting/);
      assert.match(objects.json.detail, /nesting/);
    });
  });

  it('share one budget, which small ones can still use', async (t) => {
    const server = await ownServer(t, ['--request-timeout', '60']);
    await whileServing(server.port, async () => {
      // Large buffers of several clients may take 48 MiB.
      const hogs = [];
      await fillBudget(server, 48 * MIB, async () => {
        const from = loopback(2 + (hogs.length % 4));
        hogs.push(...(await connectMany(t, server.port, 1, { from })));
        await hogs.at(-1).send(STALLED_UPLOAD);
      });
      for (const body of [LARGEST_BATCH, ' '.repeat(2 * MIB)]) {
        const { json, headers } = await server.post('/solve/batch', body);
        assert.deepEqual([json.code, headers['retry-after']], ['overloaded', '1']);
      }
      // Bodies of up to 64 KiB may go on to 56 MiB, and then a long target finds no room either.
      const longTarget = `/solve?board=${SAMPLE}&_=${'x'.repeat(25_000)}`;
      await waitFor('a long target to be refused', async () => {
        const more = await connectMany(t, server.port, 20);
        hogs.push(...more);
        await Promise.all(more.map((client) => client.send(`GET ${longTarget} HTTP/1.1\r\n`)));
        return (await server.get(longTarget)).json.reason === 'buffers_full';
      });
      closeAll(hogs);
    });
    await assertAllReleased(server);
    assert.equal((await server.post('/solve/batch', LARGEST_BATCH)).status, 200);
  });
});

describe('the connection limit', SIDE_BY_SIDE, () => {
  it('turns a client away with a 503 while every connection is busy', async (t) => {
    const server = await ownServer(t, ['--max-connections', '1']);
    await assertSolves(server, SAMPLE);
    const [late] = await connectMany(t, server.port, 1);
    await late.send(post('/solve', SAMPLE));
    const { json, headers } = await late.reply();
    assert.deepEqual([json.code, headers.connection], ['overloaded', 'close']);
    await assertSolves(server, SAMPLE);
  });

  /** Fills the server with connections that have been idle long enough to be evicted. */
  async function fill(test, workers, count) {
    const limit = ['--max-connections', count, '--request-timeout', '60'];
    const server = await ownServer(test, ['--workers', workers, ...limit]);
    const idlers = await connectMany(test, server.port, count);
    await Promise.all(idlers.map((client) => client.send(post('/solve', SAMPLE))));
    await Promise.all(idlers.map((client) => client.reply()));
    await sleep(1200);
    return { server, idlers };
  }

  it('admits every newcomer while any worker has an idle connection', async (t) => {
    const { server } = await fill(t, 8, 80);
    for (let count = 0; count < 60; count++) {
      const [newcomer] = await connectMany(t, server.port, 1);
      await newcomer.send(post('/solve', SAMPLE));
      assert.equal((await newcomer.reply()).json.steps, 5);
    }
  });

  it('evicts idle connections before one that has begun a request', async (t) => {
    const { server, idlers } = await fill(t, 1, 3);
    const request = post('/solve', SAMPLE);
    await idlers[0].send(request[0]);
    for (let count = 0; count < 2; count++) {
      await sleep(600);
      const [newcomer] = await connectMany(t, server.port, 1);
      await newcomer.send(request);
      assert.equal((await newcomer.reply()).json.steps, 5);
    }
    await idlers[0].send(request.slice(1));
    assert.equal((await idlers[0].reply()).json.steps, 5);
  });

  it('fits a low file limit, makes room for newcomers, and does not spin', async (t) => {
    const args = ['--workers', '2', '--request-timeout', '60'];
    const server = await ownServer(t, args, { launcher: withFileLimit(64) });
    assert.match(server.stderr(), /--max-connections lowered to 34 /);

    await assertSolves(server, SAMPLE);
    const hogs = await connectMany(t, server.port, 100);
    await assertServesWithoutSpinning(server);

    // The hogs never leave, so the only way in is for one of them to be dropped.
    await waitFor('a newcomer to be served', async () => {
      const newcomer = createClient(server.port);
      const reply = await newcomer.post('/solve', SAMPLE);
      newcomer.close();
      return reply.json.steps === 5;
    });
    assert.ok(hogs.some(({ socket }) => socket.closed));
  });
});
