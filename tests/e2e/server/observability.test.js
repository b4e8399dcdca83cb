import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { describe, it } from 'node:test';
import { assertSolves } from '../support/load.js';
import { SAMPLE } from '../support/oracle.js';
import { readSource } from '../support/paths.js';
import { connectMany, head, post } from '../support/raw.js';
import { ownServer, readLog, withFileLimit } from '../support/server.js';
import { cpuSeconds, residentBytes } from '../support/usage.js';
import { waitFor } from '../support/wait.js';

const DROPPED = 'fourline_log_lines_dropped_total';

describe('the access log', () => {
  it('has a line a request, without probes or queries, while the server runs', async (t) => {
    const server = await ownServer(t, [], { stdout: 'pipe' });
    const entries = readLog(server);
    await server.get('/healthz');
    await server.get('/metrics');
    const solved = await server.post('/solve?turn=B', SAMPLE);
    const missed = await server.get('/a%0A"b\\');
    const { etag } = (await server.request('HEAD', '/')).headers;
    await server.get('/', { 'If-None-Match': etag });
    await waitFor('four lines', () => entries().length >= 4);

    assert.deepEqual(
      entries().map(({ method, path, status, bytes }) => [method, path, status, bytes]),
      [
        ['POST', '/solve', 200, solved.text.length],
        ['GET', '/a%0A%22b%5C', 404, missed.text.length],
        ['HEAD', '/', 200, 0],
        ['GET', '/', 304, 0],
      ],
    );
    for (const { time, duration } of entries()) {
      assert.equal(new Date(time).toISOString(), time);
      assert.ok(Math.abs(Date.parse(time) - Date.now()) < 60_000 && duration > 0);
    }
  });

  it("gives a refusal's code, and counts a batch's failed boards", async (t) => {
    const server = await ownServer(t, [], { stdout: 'pipe' });
    const entries = readLog(server);
    await server.post('/solve', SAMPLE);
    await server.post('/solve', 'BWBO');
    await server.post('/solve/batch', { boards: [SAMPLE, 'BWBO', 7] });
    await server.post('/solve/batch', { boards: Array(1000).fill([SAMPLE, 'BWBO']).flat() });
    await waitFor('four lines', () => entries().length === 4);
    assert.deepEqual(
      entries().map((entry) => [entry.code, entry.failed_boards]),
      [
        [undefined, undefined],
        ['invalid_board', undefined],
        [undefined, 2],
        [undefined, 1000],
      ],
    );
    assert.equal(await server.metric('fourline_batch_boards_failed_total'), 1002);
  });

  it('has the request id that the reply has, if it is valid', async (t) => {
    const server = await ownServer(t, [], { stdout: 'pipe' });
    const entries = readLog(server);
    const valid = ['x'.repeat(128), '!"\\%0A~', '7'];
    const invalid = ['x'.repeat(129), 'two words', 'caf\xe9', ''];
    const expected = [...valid, ...invalid.map(() => undefined)];
    const replies = [];
    for (const id of [...valid, ...invalid]) {
      replies.push(await server.post('/solve', id === '7' ? '' : SAMPLE, { 'X-Request-Id': id }));
    }
    await waitFor('every line', () => entries().length === expected.length);
    assert.deepEqual(
      replies.map(({ headers }) => headers['x-request-id']),
      expected,
    );
    assert.deepEqual(
      entries().map((entry) => entry.request_id),
      expected,
    );
    assert.match(replies[0].headers['access-control-expose-headers'], /X-Request-Id/);
  });

  it('has the trace id of a valid traceparent', async (t) => {
    const server = await ownServer(t, [], { stdout: 'pipe' });
    const entries = readLog(server);
    const [trace, parent] = ['4bf92f3577b34da6a3ce929d0e0e4736', '00f067aa0ba902b7'];
    const valid = [`00-${trace}-${parent}-01`, `01-${trace}-${parent}-00-more`];
    const invalid = [
      `00-${trace}-${parent}-01-more`,
      `01-${trace}-${parent}-012`,
      `ff-${trace}-${parent}-01`,
      `00-${trace.toUpperCase()}-${parent}-01`,
      `00-${'0'.repeat(32)}-${parent}-01`,
      `00-${trace}-${'0'.repeat(16)}-01`,
      `00-${trace}_${parent}-01`,
      trace,
    ];
    for (const traceparent of [...valid, ...invalid]) {
      await server.post('/solve', SAMPLE, { traceparent });
    }
    await waitFor('every line', () => entries().length === valid.length + invalid.length);
    assert.deepEqual(
      entries().map((entry) => entry.trace_id),
      [trace, trace, ...invalid.map(() => undefined)],
    );
  });

  it('tells a request that timed out from one whose client left', async (t) => {
    const server = await ownServer(t, ['--request-timeout', '1'], { stdout: 'pipe' });
    const entries = readLog(server);
    const clients = await connectMany(t, server.port, 2);
    const asking = post('/solve', SAMPLE).replace('Host', 'Expect: 100-continue\r\nHost');
    for (const client of clients) {
      await client.send(asking.slice(0, -SAMPLE.length));
      await client.anyReply();
    }
    clients[0].socket.resetAndDestroy();
    await waitFor('two lines', () => entries().length === 2);
    assert.deepEqual(
      entries().map(({ status }) => status),
      [499, 408],
    );
  });

  for (const [setting, statuses] of Object.entries({ json: [200, 400], errors: [400], off: [] })) {
    it(`has the statuses [${statuses}] at exit when ${setting}`, async (t) => {
      const server = await ownServer(t, ['--access-log', setting], { stdout: 'pipe' });
      const entries = readLog(server);
      await assertSolves(server, SAMPLE);
      await server.post('/solve', '{');
      await server.stop();
      await waitFor('the end of the log', () => server.child.stdout.readableEnded);
      assert.deepEqual(
        entries().map(({ status }) => status),
        statuses,
      );
    });
  }

  /** Sends requests with long log lines until one is dropped, and returns how many. */
  async function overflow(test, server) {
    const [client] = await connectMany(test, server.port, 1);
    const quotes = '"'.repeat(128);
    const request = head(`/${quotes}${quotes}`, `X-Request-Id: ${quotes}`).replace(
      'POST',
      'OPTIONS',
    );
    let sent = 0;
    await waitFor('a dropped line', async () => {
      await client.send(request.repeat(500));
      for (const end = sent + 500; sent < end; sent++) {
        assert.equal((await client.anyReply()).status, 204);
      }
      return (await server.metric(DROPPED)) > 0;
    });
    return sent;
  }

  it('never holds up service or exit when its reader stalls', async (t) => {
    const server = await ownServer(t, ['--workers', '1'], { stdout: 'pipe' });
    await overflow(t, server);
    await assertSolves(server, SAMPLE);
    await server.stop();
  });

  it('does not hold up exit when standard error shares its stalled pipe', async (t) => {
    const launcher = ['sh', '-c', 'exec "$@" >&2', 'sh'];
    const server = await ownServer(t, ['--workers', '1'], { launcher });
    server.child.stderr.pause();
    await overflow(t, server);
    server.close();
    server.child.kill('SIGTERM');
    await waitFor('the exit', () => server.child.exitCode !== null);
    server.child.stderr.resume();
    assert.equal(await server.exited, 0);
  });

  it('goes on, with every line written or counted, when its reader comes back', async (t) => {
    const server = await ownServer(t, ['--workers', '1'], { stdout: 'pipe' });
    const sent = await overflow(t, server);
    const entries = readLog(server);
    await waitFor('all', async () => entries().length + (await server.metric(DROPPED)) === sent);
  });

  it('counts what a closed reader misses', async (t) => {
    const server = await ownServer(t, [], { stdout: 'pipe' });
    server.child.stdout.destroy();
    await assertSolves(server, SAMPLE);
    await waitFor('a dropped line', async () => (await server.metric(DROPPED)) === 1);
    await assertSolves(server, SAMPLE);
  });

  it('goes nowhere when standard output starts closed', async (t) => {
    const server = await ownServer(t, [], { launcher: ['sh', '-c', 'exec "$@" <&- >&-', 'sh'] });
    await assertSolves(server, SAMPLE);
    await server.stop();
  });
});

describe('/metrics', () => {
  it('adds up the workers, under labels that no client chose', async (t) => {
    const server = await ownServer(t, ['--workers', '3']);
    for (const client of await connectMany(t, server.port, 6)) {
      await client.send(post('/solve/', SAMPLE) + post('/solve', '') + post('/made-up', ''));
      await Promise.all([client.anyReply(), client.anyReply(), client.anyReply()]);
    }
    const requests = (labels) => server.metric(`fourline_http_requests_total{${labels}}`);
    await waitFor('the last', async () => (await requests('route="other",status="404"')) === 6);
    assert.equal(await requests('route="/solve",status="200"'), 6);
    assert.equal(await requests('route="/solve",status="400"'), 6);
    assert.equal(await server.metric('fourline_open_connections'), 7);

    const { text } = await server.get('/metrics');
    assert.doesNotMatch(text, /made-up/);
    assert.match(text, /^fourline_build_info\{version="[\d.]+"\} 1$/m);
    assert.match(text, /_seconds_count\{route="\/solve"\} 12$/m);
    const buckets = [...text.matchAll(/_bucket\{route="\/solve",le="(.+)"\} (\d+)/g)];
    const counts = buckets.map(([, , count]) => Number(count));
    assert.deepEqual(
      counts,
      [...counts].sort((a, b) => a - b),
    );
    assert.deepEqual([Number(buckets[0][1]), buckets.at(-1)[1], counts.at(-1)], [5e-6, '+Inf', 12]);
  });

  it('count a redirect under its own status', async (t) => {
    const server = await ownServer(t);
    assert.equal((await fetch(`${server.url}/docs/`, { redirect: 'manual' })).status, 302);
    await server.reaches('fourline_http_requests_total{route="/docs",status="302"}', 1);
  });

  it('keep each family that has been released, and its type', async (t) => {
    const { text } = await (await ownServer(t)).get('/metrics');
    for (const [type, names] of Object.entries({
      gauge: `build_info open_connections max_connections worker_connections buffered_bytes
        search_threads lane_threads_busy lane_queue_length lane_queue_limit`,
      counter: `http_requests_total connections_dropped_total log_lines_dropped_total
        search_nodes_total searches_stopped_total batch_boards_failed_total`,
      histogram: 'http_request_duration_seconds',
    })) {
      for (const name of names.split(/\s+/)) {
        assert.ok(text.includes(`# TYPE fourline_${name} ${type}\n`), name);
      }
    }
  });

  it('say what the kernel says of the process', async (t) => {
    const before = Date.now() / 1000;
    const server = await ownServer(t, [], { launcher: withFileLimit(200) });
    const { pid } = server.child;
    await connectMany(t, server.port, 5);
    await server.reaches('fourline_open_connections', 6);
    const figure = (name) => server.metric(`process_${name}`);
    assert.equal(await figure('open_fds'), readdirSync(`/proc/${pid}/fd`).length);
    assert.equal(await figure('max_fds'), 200);
    const started = await figure('start_time_seconds');
    assert.ok(started >= before && started <= Date.now() / 1000, `${started}`);
    const used = await figure('cpu_seconds_total');
    assert.ok(used > 0 && Math.abs(used - cpuSeconds(pid)) < 0.05, `${used}`);
    for (const [name, field] of Object.entries({ resident: 'VmRSS', virtual: 'VmSize' })) {
      const ratio = (await figure(`${name}_memory_bytes`)) / residentBytes(pid, field);
      assert.ok(ratio > 0.8 && ratio < 1.2, `${name}: ${ratio}`);
    }
  });

  it('include all that the alert rules use, and are all in the docs', async (t) => {
    const server = await ownServer(t);
    await assertSolves(server, SAMPLE);
    const { text } = await server.get('/metrics');
    for (const name of readSource('docker/alerts.yml').match(/fourline_\w+/g)) {
      assert.match(text, new RegExp(`^${name}[ {]`, 'm'));
    }
    for (const [, name] of text.matchAll(/^# TYPE fourline_(\w+)/gm)) {
      assert.ok(readSource('docs/deploy.md').includes(`\`${name}\``), name);
    }
  });
});
