// One client beside another. They are told apart by their loopback addresses.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { SAMPLE } from '../support/oracle.js';
import { closeAll, connectMany, loopback, post } from '../support/raw.js';
import {
  assertBatchAnswered,
  assertLongAnswered,
  assertRefused,
  BATCH,
  busyServer,
  ENDLESS,
  LONG,
  QUEUED,
} from '../support/searches.js';
import { assertAllReleased, ownServer, readLog } from '../support/server.js';
import { fillBudget, SHARE_FOR_UPLOADS, STALLED_UPLOAD } from '../support/uploads.js';
import { waitFor } from '../support/wait.js';

const MIB = 2 ** 20;
const TRUSTING = ['--trusted-proxy', loopback(1)];

const forwarding = (request, client) =>
  request.replace('Host:', `X-Forwarded-For: ${client}\r\nHost:`);

/** Two ways to send a request as client number 2, 3 and so on: the bytes, and the address. */
const WAYS = {
  directly: (request, number) => [request, loopback(number)],
  'through a trusted proxy': (request, number) => [forwarding(request, loopback(number))],
};

for (const [way, as] of Object.entries(WAYS)) {
  describe(`a client that comes ${way}`, () => {
    it("is served after one of another's many searches", async (t) => {
      const { server, searcher, ask } = await busyServer(t, TRUSTING);
      const first = await ask(...as(LONG, 2));
      await server.reaches(QUEUED, 1);
      for (let count = 0; count < 5; count++) {
        await ask(...as(ENDLESS, 2));
      }
      await server.reaches(QUEUED, 6);
      const other = await ask(...as(LONG, 3));
      await server.reaches(QUEUED, 7);
      searcher.socket.resetAndDestroy();
      await assertLongAnswered(first);
      await assertLongAnswered(other);
    });

    it('takes a place in a full queue from the client that has the most', async (t) => {
      const { server, searcher, ask, fillQueue } = await busyServer(t, TRUSTING);
      await ask(LONG);
      await server.reaches(QUEUED, 1);
      const waiting = await fillQueue();
      await assertRefused(await ask(LONG), 'queue_full');
      const other = await ask(...as(LONG, 2));
      const dropped = await waitFor('a refusal', () => waiting.find((client) => client.unread()));
      await assertRefused(dropped, 'queue_full');
      searcher.socket.resetAndDestroy();
      await assertLongAnswered(other);
    });

    it("has its batch answered while another's uploads stall", async (t) => {
      const server = await ownServer(t, [...TRUSTING, '--request-timeout', '60']);
      const clients = [];
      async function send(request, from) {
        clients.push(...(await connectMany(t, server.port, 1, { from })));
        await clients.at(-1).send(request);
        return clients.at(-1);
      }
      const stall = () => send(...as(STALLED_UPLOAD, 2));
      await fillBudget(server, SHARE_FOR_UPLOADS, stall);
      while (clients.length < 60) {
        await stall();
      }
      await assertRefused(
        await send(...as(post('/solve/batch', ' '.repeat(2 * MIB)), 2)),
        'buffers_full',
      );
      const held = await server.metric('fourline_buffered_bytes');
      assert.ok(held > 16 * MIB && held <= 32 * MIB, `${held} bytes`);

      const large = post('/solve/batch', BATCH.split('\r\n\r\n')[1].padEnd(2 * MIB));
      await assertBatchAnswered(await send(...as(large, 3)));
      assert.equal((await (await send(...as(post('/solve', SAMPLE), 2))).reply()).json.steps, 5);
      closeAll(clients);
      await assertAllReleased(server);
    });
  });
}

describe('X-Forwarded-For', () => {
  it('names the client only when a trusted proxy sends it', async (t) => {
    const server = await ownServer(t, ['--trusted-proxy', '127.0.0.4/31'], { stdout: 'pipe' });
    const entries = readLog(server);
    const cases = [
      [loopback(2), ['192.0.2.1'], loopback(2)],
      [loopback(4), [], loopback(4)],
      [loopback(4), ['unknown'], loopback(4)],
      [loopback(5), ['2001:db8::1'], '2001:db8::1'],
      [loopback(5), ['192.0.2.9', '192.0.2.1', loopback(4)], '192.0.2.1'],
    ];
    for (const [index, [from, hops, expected]] of cases.entries()) {
      const [client] = await connectMany(t, server.port, 1, { from });
      await client.send(post('/solve', SAMPLE, ...hops.map((hop) => `X-Forwarded-For: ${hop}`)));
      assert.equal((await waitFor('a line', () => entries()[index])).client, expected);
    }
  });

  it('wins no place in a full queue by default', async (t) => {
    const { ask, fillQueue } = await busyServer(t);
    await fillQueue();
    await assertRefused(await ask(forwarding(LONG, loopback(2))), 'queue_full');
  });
});
