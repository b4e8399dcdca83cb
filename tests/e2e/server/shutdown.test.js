import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { createClient } from '../support/client.js';
import { assertSolves, LARGEST_BATCH } from '../support/load.js';
import { acceptsConnections } from '../support/nginx.js';
import { SAMPLE } from '../support/oracle.js';
import { connectMany, post } from '../support/raw.js';
import { ownServer, serverPath } from '../support/server.js';
import { childrenOf } from '../support/usage.js';
import { sleep, waitFor } from '../support/wait.js';

const request = post('/solve', SAMPLE);
const AS_PID_1 = ['unshare', '--map-root-user', '--pid', '--mount-proc', '--kill-child'];

const refusing = (port) => waitFor('refusal', async () => !(await acceptsConnections(port)));
const unhealthy = (server) =>
  waitFor('a 503', async () => (await server.get('/healthz')).status === 503);

describe('shutdown', { concurrency: 4 }, () => {
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) {
    it(`on ${signal} closes idle connections, finishes requests and exits 0`, async (t) => {
      const server = await ownServer(t, ['--request-timeout', '60']);
      const [idle, silent, inLine, inBody] = await connectMany(t, server.port, 4);
      await idle.send(request);
      await idle.reply();
      await inLine.send(request.slice(0, 7));
      await inBody.send(request.slice(0, -1));

      server.child.kill(signal);
      await refusing(server.port);
      await Promise.all([idle.closed(), silent.closed()]);
      await inLine.send(request.slice(7));
      await inBody.send(request.slice(-1));
      for (const client of [inLine, inBody]) {
        const { json, headers } = await client.reply();
        assert.deepEqual([json.steps, headers.connection], [5, 'close']);
      }
      await server.ended();
      assert.ok(server.stderr().includes(`shutting down on ${signal}\n`));
    });
  }

  it('leaves SIGHUP ignored under nohup', async (t) => {
    const server = await ownServer(t, [], { launcher: ['nohup'] });
    server.child.kill('SIGHUP');
    await assertSolves(server, SAMPLE);
    await server.stop();
    assert.match(server.stderr(), /shutting down on SIGTERM/);
  });

  for (const [when, [before, after]] of Object.entries({
    'with the first': [request.repeat(2000), ''],
    'during the drain': ['', request],
  })) {
    it(`delivers a reply whole when more requests were sent ${when}`, async (t) => {
      const server = await ownServer(t, ['--request-timeout', '60']);
      const [client] = await connectMany(t, server.port, 1);
      client.socket.pause();
      // The reply fits in the kernel's buffers, so the server is done with it before it is read.
      const boards = Array(2000).fill(SAMPLE);
      const batch = post('/solve/batch', JSON.stringify({ boards, include_moves: true }));
      await client.send(batch.slice(0, -1));
      await waitFor('the body', async () => (await server.metric('fourline_buffered_bytes')) > 0);
      server.child.kill('SIGTERM');
      await refusing(server.port);
      await client.send(batch.slice(-1) + before);
      await sleep(600);
      await client.send(after);
      client.socket.resume();
      assert.equal((await client.reply('/solve/batch')).json.results.length, 2000);
      await server.ended();
    });
  }

  it('finishes a large reply that is on its way', async (t) => {
    const server = await ownServer(t, ['--request-timeout', '60']);
    const [client] = await connectMany(t, server.port, 1);
    client.socket.pause();
    await client.send(post('/solve/batch', LARGEST_BATCH));
    await waitFor('the reply', async () => (await server.metric('fourline_buffered_bytes')) > 8e6);
    server.child.kill('SIGTERM');
    await refusing(server.port);
    await sleep(400);
    client.socket.resume();
    assert.equal((await client.reply('/solve/batch')).json.results.length, 10_000);
    await server.ended();
  });

  it('keeps serving through the delay, with /healthz at 503', async (t) => {
    const server = await ownServer(t, ['--shutdown-delay', '3']);
    server.child.kill('SIGTERM');
    await unhealthy(server);
    const newcomer = createClient(server.port);
    await assertSolves(newcomer, SAMPLE);
    newcomer.close();
    const check = spawnSync(serverPath, ['--health-check', '--port', server.port]);
    assert.equal(check.status, 1);
    assert.match(check.stderr.toString(), /503/);
    await server.ended();
  });

  it('ends whatever clients do', async (t) => {
    const server = await ownServer(t, ['--request-timeout', '1']);
    const [stuck, deaf] = await connectMany(t, server.port, 2, { reading: false });
    await stuck.send(request.slice(0, -1));
    await deaf.send(post('/solve/batch', LARGEST_BATCH));
    await server.stop();
  });

  it('ends at once on a second signal', async (t) => {
    const server = await ownServer(t, ['--shutdown-delay', '600']);
    server.child.kill('SIGTERM');
    await unhealthy(server);
    server.child.kill('SIGHUP'); // which does not count, as a closing terminal may repeat it
    await unhealthy(server);
    server.child.kill('SIGINT');
    assert.equal(await server.exited, 130);
  });

  const noNamespaces = spawnSync(AS_PID_1[0], [...AS_PID_1.slice(1), 'true']).status !== 0;
  const skip = noNamespaces && 'this user may not make a PID namespace';

  it('does both as PID 1', { skip }, async (t) => {
    for (const [delay, status] of [
      ['0', 0],
      ['600', 143],
    ]) {
      const server = await ownServer(t, ['--shutdown-delay', delay], { launcher: AS_PID_1 });
      const pid = Number(childrenOf(server.child.pid)[0]);
      assert.match(readFileSync(`/proc/${pid}/status`, 'latin1'), /^NSpid:.*\t1$/m);
      process.kill(pid, 'SIGTERM');
      if (status !== 0) {
        await unhealthy(server);
        process.kill(pid, 'SIGTERM');
      }
      assert.equal(await server.exited, status);
    }
  });
});
