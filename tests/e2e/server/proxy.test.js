// docker/nginx.conf, in a real nginx, and a half-close through a real HAProxy.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { chmodSync, readFileSync } from 'node:fs';
import http from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { describe, it } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { createClient } from '../support/client.js';
import { assertMatchesSchema, description } from '../support/contract.js';
import { assertSolves, boardNumber, whileServing } from '../support/load.js';
import { freePort, startHaproxy, startNginx } from '../support/nginx.js';
import { SAMPLE, solutionOf } from '../support/oracle.js';
import { lacking, readSource, scratchDir } from '../support/paths.js';
import { closeAll, connectMany, loopback, post } from '../support/raw.js';
import { assertAnswersAfterFin, busyServer, LONG_DRAW } from '../support/searches.js';
import { ownServer, readLog } from '../support/server.js';
import { sleep, waitFor } from '../support/wait.js';

const SOLVED = 'fourline_http_requests_total{route="/solve",status="200"}';

// The status, code and reason of each of nginx's own problems.
const TOO_LARGE = [413, 'body_too_large', 'long_body_at_proxy'];
const TOO_MANY = [429, 'too_many_requests', 'client_limit'];
const NO_REPLICA = [502, 'bad_gateway', 'no_replica'];
const TIMED_OUT = [504, 'gateway_timeout', 'replica_timeout'];

/** Starts nginx before the replicas on these ports. `adjust` may change the shipped text. */
async function startProxy(test, ports, adjust = (text) => text) {
  const logDir = scratchDir();
  chmodSync(logDir, 0o755);
  const nginx = await startNginx((port) =>
    adjust(readSource('docker/nginx.conf'))
      .replace('listen 8080', `listen 127.0.0.1:${port}`)
      .replace('/var/log/nginx', logDir)
      .replace(/fourline-(\d):8080/g, (_, number) => `127.0.0.1:${ports[number - 1]}`),
  );
  test.after(() => nginx.stop());

  /** A request whose reply is left as it came, compressed or not. */
  async function send(method, path, body, headers = {}) {
    const outgoing = http.request(`${nginx.url}${path}`, { method, headers, agent: false });
    outgoing.on('error', () => {}); // nginx may refuse a body that is still being sent
    const [incoming] = await once(outgoing.end(body), 'response');
    return { status: incoming.statusCode, headers: incoming.headers, body: await buffer(incoming) };
  }

  function logLineOf(id) {
    return waitFor(`a log line for ${id}`, () => {
      const strictly = new TextDecoder('utf-8', { fatal: true });
      const text = strictly.decode(readFileSync(join(logDir, 'access.log')));
      const lines = text.split('\n').slice(0, -1);
      return lines.map((line) => JSON.parse(line)).find((line) => line.request_id === id);
    });
  }
  return { ...nginx, send, logLineOf };
}

async function startReplicas(test, options) {
  const replicas = [await ownServer(test, [], options), await ownServer(test, [], options)];
  const ports = replicas.map(({ port }) => port);
  return { replicas, proxy: await startProxy(test, ports) };
}

/** Two stand-ins for replicas, which pass every request but a probe to `handle`. */
async function startStandIns(test, handle, handleProbe = (_, response) => response.end()) {
  const ports = [];
  while (ports.length < 2) {
    const server = http.createServer((request, response) =>
      (request.url === '/healthz' ? handleProbe : handle)(request, response),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    test.after(() => {
      server.close();
      server.closeAllConnections();
    });
    ports.push(server.address().port);
  }
  return ports;
}

function assertProblem({ status, headers, body }, [expectedStatus, code, reason]) {
  assert.equal(status, expectedStatus);
  assert.equal(headers['content-type'], 'application/problem+json');
  assert.equal(headers['access-control-allow-origin'], '*');
  assert.equal(headers['cache-control'], 'no-store');
  assert.match(headers['x-request-id'], /^[0-9a-f]{32}$/);
  const problem = JSON.parse(body);
  assertMatchesSchema(description.components.schemas.Problem, problem);
  assert.deepEqual(
    [problem.status, problem.code, problem.type, problem.reason],
    [status, code, `urn:fourline:problem:${code}`, reason],
  );
  return problem;
}

describe('nginx and two replicas', () => {
  it('lose no request while they restart in turn under load', async (t) => {
    const { replicas, proxy } = await startReplicas(t);
    async function restartInTurn() {
      for (const index of [0, 1, 0, 1]) {
        await waitFor('it to take load', async () => (await replicas[index].metric(SOLVED)) >= 100);
        await replicas[index].stop();
        replicas[index] = await ownServer(t, ['--port', replicas[index].port]);
      }
    }
    await whileServing(proxy.port, restartInTurn, { clients: 8 });
  });

  // A request that went to the paused replica would end in a 504, so nothing here is timed.
  it('serve every request while either is paused, and use it again afterwards', async (t) => {
    const { replicas, proxy } = await startReplicas(t);
    const client = createClient(proxy.port);
    t.after(() => client.close());
    async function untilUsed(replica) {
      const before = await replica.metric(SOLVED);
      await waitFor('the replica to be used', async () => {
        await assertSolves(client, SAMPLE);
        return (await replica.metric(SOLVED)) > before;
      });
    }
    for (const replica of replicas) {
      await untilUsed(replica);
    }
    for (const replica of replicas) {
      await replica.whilePaused(async () => {
        for (let number = 0; number < 40; number++) {
          await assertSolves(client, boardNumber(number));
        }
      });
      await untilUsed(replica);
    }
  });

  it('serve every request by one that has just restarted, while the other is paused', async (t) => {
    const { replicas, proxy } = await startReplicas(t);
    const statusesOfMany = async () => {
      const replies = Array.from({ length: 20 }, () => proxy.send('POST', '/solve', SAMPLE));
      return new Set((await Promise.all(replies)).map(({ status }) => status));
    };
    await replicas[1].stop();
    assert.deepEqual(await statusesOfMany(), new Set([200]));
    // For a while yet, nginx remembers the second as failed.
    await ownServer(t, ['--port', replicas[1].port]);
    await replicas[0].whilePaused(async () => {
      assert.deepEqual(await statusesOfMany(), new Set([200]));
    });
  });

  it('take 8 KiB of cookies', async (t) => {
    const { proxy } = await startReplicas(t);
    const headers = { Cookie: 'a='.padEnd(8192, 'x') };
    assert.equal((await proxy.send('POST', '/solve', SAMPLE, headers)).status, 200);
  });

  it('compress a batch to under a tenth, if the client allows it', async (t) => {
    const { proxy } = await startReplicas(t);
    const boards = Array.from({ length: 2000 }, (_, number) => boardNumber(number));
    const batch = JSON.stringify({ boards, include_moves: true });
    const plain = await proxy.send('POST', '/solve/batch', batch);
    const packed = await proxy.send('POST', '/solve/batch', batch, { 'Accept-Encoding': 'gzip' });
    assert.deepEqual(JSON.parse(plain.body).results.at(-1), solutionOf(boards.at(-1)));
    assert.equal(packed.headers['content-encoding'], 'gzip');
    assert.match(packed.headers.vary, /Accept-Encoding/);
    assert.ok(gunzipSync(packed.body).equals(plain.body));
    assert.ok(packed.body.length < plain.body.length / 10, `${packed.body.length} bytes`);
  });

  it("keep the page's ETag working when it is compressed", async (t) => {
    const { proxy } = await startReplicas(t);
    const headers = { 'Accept-Encoding': 'gzip' };
    const first = await proxy.send('GET', '/', undefined, headers);
    assert.equal(first.headers['content-encoding'], 'gzip');
    headers['If-None-Match'] = first.headers.etag;
    assert.equal((await proxy.send('GET', '/', undefined, headers)).status, 304);
  });

  it("give a request one id, in the reply and in both logs, keeping a client's own", async (t) => {
    const { replicas, proxy } = await startReplicas(t, { stdout: 'pipe' });
    let replicasLog = '';
    for (const { child } of replicas) {
      child.stdout.setEncoding('utf8').on('data', (text) => {
        replicasLog += text;
      });
    }
    for (const [sent, expected] of [
      [undefined, /^[0-9a-f]{32}$/],
      ['my-"id"\\7', /^my-"id"\\7$/],
      ['x'.repeat(128), /^x{128}$/],
      ['x'.repeat(129), /^[0-9a-f]{32}$/],
      ['two words', /^[0-9a-f]{32}$/],
    ]) {
      const { headers } = await proxy.send(
        'POST',
        '/solve',
        SAMPLE,
        sent && { 'X-Request-Id': sent },
      );
      const id = headers['x-request-id'];
      assert.match(id, expected);
      assert.equal(headers['access-control-allow-origin'], '*');
      const { method, path, status } = await proxy.logLineOf(id);
      assert.deepEqual([method, path, status], ['POST', '/solve', 200]);
      const member = `"request_id":${JSON.stringify(id)}`;
      await waitFor("the id in a replica's log", () => replicasLog.includes(member));
    }
  });

  it('tell a replica who the client is, whatever the client claims', async (t) => {
    const replica = await ownServer(t, ['--trusted-proxy', loopback(1)], { stdout: 'pipe' });
    const entries = readLog(replica);
    const proxy = await startProxy(t, [replica.port, replica.port]);
    const [client] = await connectMany(t, proxy.port, 1, { from: loopback(2) });
    await client.send(post('/solve', SAMPLE, `X-Forwarded-For: ${loopback(9)}`));
    assert.equal((await waitFor('a line', () => entries()[0])).client, loopback(2));
  });

  it('put no id on a reply that a cache may keep', async (t) => {
    const { proxy } = await startReplicas(t);
    for (const [path, id] of [
      ['/stats', undefined],
      ['/', undefined],
      ['/puzzles', 'mine'],
      ['/nothing', 'mine'],
    ]) {
      const { headers } = await proxy.send('GET', path, undefined, { 'X-Request-Id': 'mine' });
      assert.equal(headers['x-request-id'], id, path);
    }
  });

  it('keep the log UTF-8, whatever the path', async (t) => {
    const { proxy } = await startReplicas(t);
    for (const [id, path, logged] of [
      ['encoded', '/a%FF"b?secret', '/a%FF"b'],
      ['raw', '/a\xffb', '/a'],
    ]) {
      const [client] = await connectMany(t, proxy.port, 1);
      await client.send(post(path, '', `X-Request-Id: ${id}`));
      assert.equal((await proxy.logLineOf(id)).path, logged);
    }
  });

  it("pass on a replica's own 413", async (t) => {
    const { proxy } = await startReplicas(t);
    const { status, headers, body } = await proxy.send('POST', '/solve', 'B'.repeat(100_000));
    assert.deepEqual([status, JSON.parse(body).reason], [413, 'long_body']);
    assert.equal(headers['access-control-allow-origin'], '*');
  });

  it("pass on a full replica's 503 while the other is silent or down", async (t) => {
    const { server: full, fillQueue } = await busyServer(t);
    await fillQueue();
    const other = await ownServer(t);
    const proxy = await startProxy(t, [full.port, other.port]);
    async function assertRefused() {
      const replies = Array.from({ length: 12 }, () => proxy.send('GET', LONG_DRAW));
      for (const { status, headers, body } of await Promise.all(replies)) {
        assert.deepEqual([status, JSON.parse(body).reason], [503, 'queue_full']);
        assert.equal(headers['retry-after'], '60');
      }
    }
    await other.whilePaused(assertRefused);
    await other.stop();
    await assertRefused();
  });

  it('keep /metrics in', async (t) => {
    const { proxy } = await startReplicas(t);
    for (const path of [
      '/metrics',
      '//metrics/',
      '/%6detrics?a',
      '/.probe',
      '/.probe/drawn',
      '/.probe/other',
    ]) {
      assert.equal((await proxy.send('GET', path)).status, 404, path);
    }
  });
});

describe('nginx', () => {
  it('waits for a search that outlasts the probe many times over, and sends it once', async (t) => {
    let searches = 0;
    const ports = await startStandIns(t, async (_, response) => {
      searches++;
      await sleep(3000);
      response.end('found');
    });
    const { status, body } = await (await startProxy(t, ports)).send('POST', '/solve', SAMPLE);
    assert.deepEqual([status, body.toString(), searches], [200, 'found', 1]);
  });

  it('gives up on an endless search with a 504, hangs up, and sends it no more', async (t) => {
    const hangUps = [];
    const ports = await startStandIns(t, ({ socket }) => hangUps.push(once(socket, 'close')));
    const tenTimesSooner = (text) =>
      text.replace(/(read_timeout|next_upstream_timeout) (\d+)0s/g, '$1 $2s');
    const proxy = await startProxy(t, ports, tenTimesSooner);
    assertProblem(await proxy.send('POST', '/solve', SAMPLE), TIMED_OUT);
    assert.equal(hangUps.length, 1);
    await hangUps[0];
  });

  it('waits on a silent replica once in 3 s, not once a request', async (t) => {
    let unanswered = 0;
    const ports = await startStandIns(
      t,
      ({ socket }, response) => response.end(String(socket.localPort)),
      ({ socket }, response) => (socket.localPort === ports[0] ? unanswered++ : response.end()),
    );
    const proxy = await startProxy(t, ports);
    const start = Date.now();
    for (let count = 0; count < 60; count++) {
      assert.equal(Number((await proxy.send('GET', '/solve')).body), ports[1]);
    }
    const allowed = 1 + Math.ceil((Date.now() - start) / 3000);
    assert.ok(unanswered >= 1 && unanswered <= allowed, `${unanswered} probes went unanswered`);
  });

  it('offers a request that one replica is too busy for to the other', async (t) => {
    const asked = [];
    const ports = await startStandIns(t, async (request, response) => {
      asked.push([request.socket.localPort, (await buffer(request)).toString()]);
      response.writeHead(asked.length === 1 ? 503 : 200).end();
    });
    const { status } = await (await startProxy(t, ports)).send('POST', '/solve', SAMPLE);
    assert.equal(status, 200);
    assert.deepEqual(asked.sort(), ports.map((port) => [port, SAMPLE]).sort());
  });

  it('hangs up on the replica when a client leaves, so that its search gives way', async (t) => {
    const hangUps = [];
    const ports = await startStandIns(t, ({ socket }) => hangUps.push(once(socket, 'close')));
    const patient = (text) => text.replace('read_timeout 30s', 'read_timeout 1h');
    const clients = await connectMany(t, (await startProxy(t, ports, patient)).port, 1);
    await clients[0].send(post('/solve', SAMPLE));
    await waitFor('the request', () => hangUps.length > 0);
    closeAll(clients);
    await hangUps[0];
  });

  it("takes a whole class's requests from one address, and refuses those past its limit", async (t) => {
    const held = [];
    const ports = await startStandIns(t, (_, response) => held.push(response));
    const proxy = await startProxy(t, ports);
    const replies = [];
    async function holdUpTo(count) {
      while (replies.length < count) {
        replies.push(...Array.from({ length: 20 }, () => proxy.send('GET', '/solve')));
        await waitFor('the requests', () => held.length === replies.length);
      }
    }
    await holdUpTo(60 * 6);
    await holdUpTo(400);
    const refusal = await proxy.send('GET', '/solve');
    assert.equal(assertProblem(refusal, TOO_MANY).max, held.length);
    assert.equal(refusal.headers['retry-after'], '1');
    assert.equal((await proxy.send('OPTIONS', '/solve')).status, 204);
    for (const response of held) {
      response.end();
    }
    assert.ok((await Promise.all(replies)).every(({ status }) => status === 200));
  });

  it('says that no replica is up, in a way that a page on another origin can read', async (t) => {
    const proxy = await startProxy(t, [await freePort(), await freePort()]);
    for (const path of ['/solve', '/web/main.js']) {
      const reply = await proxy.send('GET', path);
      assertProblem(reply, NO_REPLICA);
      assert.equal((await proxy.logLineOf(reply.headers['x-request-id'])).status, 502);
    }
    const { status, headers } = await proxy.send('OPTIONS', '/solve');
    assert.deepEqual(
      [status, headers['access-control-allow-origin'], headers['access-control-allow-headers']],
      [204, '*', undefined],
    );
    const asking = { Origin: 'https://a.example', 'Access-Control-Request-Headers': 'x-token' };
    const allowed = (await proxy.send('OPTIONS', '/solve', undefined, asking)).headers;
    assert.deepEqual(
      ['origin', 'headers', 'credentials'].map((name) => allowed[`access-control-allow-${name}`]),
      ['https://a.example', 'x-token', 'true'],
    );
  });

  it('refuses a body that is over its own limit, and not one that is at it', async (t) => {
    const ports = await startStandIns(t, (request, response) =>
      request.resume().on('end', () => response.end()),
    );
    const proxy = await startProxy(t, ports);
    const sendBytes = (count, headers) =>
      proxy.send('POST', '/solve/batch', Buffer.alloc(count, 'B'), headers);
    const { max } = assertProblem(await sendBytes(5_000_000), TOO_LARGE);
    assert.equal((await sendBytes(max)).status, 200);
    const chunked = { 'Transfer-Encoding': 'chunked' };
    assertProblem(await sendBytes(max + 1, chunked), TOO_LARGE);
  });
});

describe('a proxy that splices', { skip: lacking('haproxy') }, () => {
  it('lets a client that has sent its FIN get its replies', (t) =>
    assertAnswersAfterFin(t, async (port) => (await startHaproxy(t, port)).port));
});
