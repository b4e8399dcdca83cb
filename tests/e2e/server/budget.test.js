// The budget for bodies. Under a sanitizer, these also show that nothing leaks on the way.
import { describe, it } from 'node:test';
import { LARGEST_BATCH } from '../support/load.js';
import { closeAll, connectMany, malformedRequests, post, sendMany } from '../support/raw.js';
import { assertAllReleased, ownServer } from '../support/server.js';
import { waitFor } from '../support/wait.js';

describe('the budget for bodies', () => {
  it('is refunded after full batches', async (t) => {
    const server = await ownServer(t, ['--request-timeout', '60']);
    await sendMany(server.port, post('/solve/batch', LARGEST_BATCH), 4, 1);
    await assertAllReleased(server);
  });

  it('is refunded after each refusal that libmicrohttpd makes itself', async (t) => {
    // It gives no reply at all to a head that has used up its memory.
    const server = await ownServer(t, ['--request-timeout', '2']);
    await Promise.all(malformedRequests().map((request) => sendMany(server.port, request, 4, 1)));
    await assertAllReleased(server);
  });

  it('counts long targets too', async (t) => {
    const server = await ownServer(t, ['--request-timeout', '60']);
    const clients = await connectMany(t, server.port, 1);
    await clients[0].send(`GET /?${'x'.repeat(20_000)} HTTP/1.1\r\n`);
    await waitFor('it', async () => (await server.metric('fourline_buffered_bytes')) > 20_000);
    closeAll(clients);
    await assertAllReleased(server);
  });
});
