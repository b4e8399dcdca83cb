import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { gzipSync } from 'node:zlib';
import { SAMPLE } from '../support/oracle.js';
import { connectMany, head, post } from '../support/raw.js';
import { ownServer, sharedServer } from '../support/server.js';

const chunk = (text) => `${text.length.toString(16)}\r\n${text}\r\n`;
const CHUNKED = 'Transfer-Encoding: chunked';

const BROWSER_HEADERS = {
  Accept: 'text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,image/webp,*/*;q=0.8',
  'Accept-Encoding': 'gzip, deflate, br, zstd',
  'Accept-Language': 'zh-CN,zh;q=0.9,en-US;q=0.8,en;q=0.7',
  'Cache-Control': 'max-age=0',
  Origin: 'https://puzzles.example.org',
  Referer: 'https://puzzles.example.org/course/week-3/sliding-puzzles?from=newsletter',
  'Sec-Ch-Ua': '"Chromium";v="130", "Google Chrome";v="130", "Not?A_Brand";v="99"',
  'Sec-Ch-Ua-Mobile': '?0',
  'Sec-Ch-Ua-Platform': '"Windows"',
  'Sec-Fetch-Dest': 'document',
  'Sec-Fetch-Mode': 'navigate',
  'Sec-Fetch-Site': 'same-origin',
  'Upgrade-Insecure-Requests': '1',
  'User-Agent': 'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 Chrome/130.0.0.0',
  'X-Forwarded-For': '192.0.2.1',
  'X-Request-Id': '0123456789abcdef0123456789abcdef',
};

describe('HTTP', () => {
  const server = sharedServer();

  async function sendRaw(test, bytes) {
    const [client] = await connectMany(test, server.port, 1);
    await client.send(bytes);
    return client;
  }

  /** Each release of libmicrohttpd 1.0 catches more faults before the server sees them. */
  function assertRefused(reply, status, code) {
    if (server.isStrict && reply.text.startsWith('<html>')) {
      assert.ok([400, 501].includes(reply.status), reply.text);
    } else {
      assert.deepEqual([reply.status, reply.json.code], [status, code]);
    }
  }

  it('answers HEAD as GET, less the body, and keeps the connection', async () => {
    for (const path of [`/solve?board=${SAMPLE}`, '/stats', '/', '/healthz', '/nothing']) {
      const whole = await server.get(path);
      const { headers, text, reusedSocket } = await server.request('HEAD', path);
      assert.deepEqual({ ...headers, date: '' }, { ...whole.headers, date: '' });
      assert.deepEqual([text, reusedSocket], ['', true]);
      assert.ok(Math.abs(Date.parse(headers.date) - Date.now()) < 60_000, headers.date);
    }
  });

  it('ignores extra slashes', async () => {
    assert.equal((await server.post('//solve//', SAMPLE)).json.steps, 5);
  });

  it('is not fooled by %00', async (t) => {
    const client = await sendRaw(t, post('/solve%00x', SAMPLE));
    assertRefused(await client.anyReply(), 404, 'not_found');
  });

  it('takes a chunked body', async (t) => {
    const pieces = [SAMPLE.slice(0, 5), SAMPLE.slice(5), ''];
    const client = await sendRaw(t, head('/solve', CHUNKED) + pieces.map(chunk).join(''));
    assert.equal((await client.reply()).json.steps, 5);
  });

  it('takes a body of each length, up to those that need memory of their own', async () => {
    for (let length = 250; length <= 260; length++) {
      assert.equal((await server.post('/solve', SAMPLE.padStart(length))).json.steps, 5);
    }
  });

  it('takes HTTP/1.0', async (t) => {
    const client = await sendRaw(t, post('/solve', SAMPLE).replace('1.1', '1.0'));
    assert.equal((await client.reply()).json.steps, 5);
    await client.closed();
  });

  // Browsers keep up to 180 cookies for a site. That many leave no room for the start of a long body.
  for (const [count, boards] of [
    [1, 2000],
    [100, 2000],
    [180, 1],
  ]) {
    it(`takes 8 KiB in ${count} cookies, beside a browser's other headers`, async () => {
      const cookies = Array.from({ length: count }, (_, i) =>
        `c${i}=`.padEnd(8192 / count - 2, 'x'),
      );
      const headers = { ...BROWSER_HEADERS, Cookie: cookies.join('; ').padEnd(8192, 'x') };
      assert.equal((await server.get('/', headers)).status, 200);
      const reply = await server.post(
        '/solve/batch',
        { boards: Array(boards).fill(SAMPLE) },
        headers,
      );
      assert.equal(reply.json.results.length, boards);
    });
  }

  it('takes a header of 28 KB, and a target as long', async () => {
    const padding = 'x'.repeat(28_000);
    assert.equal((await server.post('/solve', SAMPLE, { Authorization: padding })).json.steps, 5);
    assert.equal((await server.get(`/solve?_=${padding}&board=${SAMPLE}`)).json.steps, 5);
  });

  for (const [what, request] of Object.entries({
    'Content-Length-Hint': head('/solve', 'Content-Length-Hint: 9', 'Content-Length: 16') + SAMPLE,
    'the same length twice': head('/solve', 'Content-Length: 16', 'Content-Length: 16') + SAMPLE,
    'white space after values':
      head('/solve', 'Content-Encoding: identity \t', 'Content-Length: 16') + SAMPLE,
  })) {
    it(`takes a request with ${what}`, async (t) => {
      assert.equal((await (await sendRaw(t, request)).reply()).json.steps, 5);
    });
  }

  it('refuses a request with no Host on libmicrohttpd 1.0, and takes it on 0.9.75', async (t) => {
    const client = await sendRaw(t, post('/solve', SAMPLE).replace('Host: test\r\n', ''));
    const { status, json } = await client.anyReply();
    assert.deepEqual([status, json?.steps], server.isStrict ? [400, undefined] : [200, 5]);
  });

  it('takes a space after a length on libmicrohttpd 1.0, and refuses it on 0.9.75', async (t) => {
    const client = await sendRaw(t, head('/solve', 'Content-Length: 16 ') + SAMPLE);
    const { status, json } = await client.anyReply();
    assert.deepEqual([status, json?.steps], server.isStrict ? [200, 5] : [400, undefined]);
  });

  it('refuses a compressed body as such, and keeps the connection', async () => {
    const { status, json, headers } = await server.post('/solve', gzipSync(SAMPLE), {
      'Content-Encoding': 'gzip',
    });
    assert.deepEqual([status, json.reason, json.found], [415, 'content_encoding', 'gzip']);
    assert.equal(headers['accept-encoding'], 'identity');
    await server.reaches('fourline_http_requests_total{route="/solve",status="415"}', 1);

    for (const label of ['none', 'ISO-8859-1', 'UTF-8', 'utf8', '']) {
      const plain = await server.post('/solve', SAMPLE, { 'Content-Encoding': label });
      assert.deepEqual([plain.json.steps, plain.reusedSocket], [5, true]);
    }
    assert.equal((await server.get('/stats', { 'Content-Encoding': 'gzip' })).status, 200);
  });

  it('refuses a multipart form, but not a plain body with that label', async () => {
    const label = { 'Content-Type': 'Multipart/form-data; boundary=x' };
    const form = `--x\r\nContent-Disposition: form-data; name="a"\r\n\r\n${SAMPLE}\r\n--x--\r\n`;
    assert.equal((await server.post('/solve', form, label)).json.reason, 'multipart');
    assert.equal((await server.post('/solve', SAMPLE, label)).json.steps, 5);
  });

  it('blames an unknown coding for a body that cannot be read, but not a charset', async () => {
    const unreadable = [gzipSync(SAMPLE), btoa(SAMPLE), '{"board":\u0001'];
    for (const path of ['/solve', '/solve/batch', '/verify', '/check']) {
      for (const body of unreadable) {
        const { status, json } = await server.post(path, body, { 'Content-Encoding': 'xz' });
        assert.deepEqual([status, json.found], [415, 'xz'], `${path} ${body}`);
      }
    }
    assert.equal((await server.post('/solve', SAMPLE, { 'Content-Encoding': 'xz' })).json.steps, 5);
    for (const label of ['identity', 'none', 'UTF-8', 'ISO-8859-1', '']) {
      const { json } = await server.post('/solve', 'BWBO', { 'Content-Encoding': label });
      assert.equal(json.code, 'invalid_board', label);
    }
  });

  it('lets a client that asks go on to send its body', async (t) => {
    const client = await sendRaw(t, head('/solve', 'Content-Length: 16', 'Expect: 100-continue'));
    assert.equal((await client.anyReply()).status, 100);
    await client.send(SAMPLE);
    assert.equal((await client.reply()).json.steps, 5);
  });

  it('holds bodies to their limits exactly', async () => {
    const batch = JSON.stringify({ boards: [SAMPLE] });
    for (const [path, body, limit] of [
      ['/solve', SAMPLE, 64 * 1024],
      ['/solve/batch', batch, 2 * 1024 * 1024],
    ]) {
      assert.equal((await server.post(path, body.padEnd(limit))).status, 200);
      assert.equal((await server.post(path, body.padEnd(limit + 1))).json.code, 'body_too_large');
    }
  });

  for (const [when, headers] of Object.entries({
    'the client asks first': ['Content-Length: 70000', 'Expect: 100-continue'],
    'the body is too large to wait for': ['Content-Length: 99999999999'],
  })) {
    it(`refuses at once when ${when}`, async (t) => {
      const client = await sendRaw(t, head('/solve', ...headers));
      assert.equal((await client.reply()).json.code, 'body_too_large');
      await client.closed();
    });
  }

  for (const [fault, request] of Object.entries({
    'a second Host': head('/solve', 'Host: other', 'Content-Length: 0'),
    'lengths that differ': head('/solve', 'Content-Length: 0', 'Content-Length: 16'),
    'a second length that is no number': head('/solve', 'Content-Length: 0', 'Content-Length: x'),
    'a length beside chunks': head('/solve', 'Content-Length: 5', CHUNKED) + chunk(''),
    'an unknown encoding': head('/solve', 'Transfer-Encoding: gzip'),
    'two encodings': head('/solve', CHUNKED, CHUNKED) + chunk(''),
    'a space before the colon': head('/solve', 'Content-Length : 16'),
    'a carriage return inside a header': head('/solve', 'X: a\rContent-Length: 16'),
    'a folded length': head('/solve', 'Content-Length: 0', 'Content-Length:\r\n 16'),
    'a folded encoding': head('/solve', 'Transfer-Encoding:\r\n chunked'),
    'chunks in HTTP/1.0': head('/solve', CHUNKED).replace('1.1', '1.0') + chunk(''),
  })) {
    it(`refuses ${fault}, and reads no further`, async (t) => {
      const client = await sendRaw(t, request + post('/solve', SAMPLE));
      assertRefused(await client.anyReply(), 400, 'bad_request');
      await client.closed();
      assert.doesNotMatch(client.unread(), /solvable/);
    });
  }
});

describe('CORS', () => {
  const ALLOW_ORIGIN = 'access-control-allow-origin';

  it('is open by default, on errors too, and answers the preflight', async (t) => {
    const server = await ownServer(t);
    const preflight = await server.request('OPTIONS', '/solve', undefined, {
      Origin: 'https://example.org',
      'Access-Control-Request-Method': 'POST',
    });
    assert.match(preflight.headers['access-control-allow-methods'], /POST/);
    assert.match(preflight.headers['access-control-allow-headers'], /Content-Type/);
    const replies = [
      preflight,
      await server.get('/nothing'),
      await server.get('/verify'),
      await server.post('/solve', SAMPLE),
      await server.post('/solve', '{'),
      await server.post('/solve', 'B'.repeat(70_000)),
    ];
    assert.deepEqual(
      replies.map(({ status, headers }) => `${status} ${headers[ALLOW_ORIGIN]}`),
      ['204 *', '404 *', '405 *', '200 *', '400 *', '413 *'],
    );
  });

  it('names only the listed origins', async (t) => {
    const server = await ownServer(t, [
      '--cors-origin',
      'https://A.example:443/, http://b.test:81',
    ]);
    for (const [origin, allowed] of [
      ['https://a.example', true],
      ['http://b.test:81', true],
      ['http://b.test', false],
      ['https://a.example.evil.test', false],
    ]) {
      const { headers } = await server.get('/stats', { Origin: origin });
      assert.deepEqual(
        [headers[ALLOW_ORIGIN], headers.vary],
        [allowed ? origin : undefined, 'Origin'],
      );
    }
  });

  it('lets only an exact origin send credentials, with any header that it asks for', async (t) => {
    const list = '*, https://*.example, null, https://app.example';
    const server = await ownServer(t, ['--cors-origin', list]);
    const usual = 'Content-Type, Authorization, *';
    for (const [origin, asked, ...expected] of [
      ['https://app.example', 'traceparent,x-token', 'https://app.example', 'true'],
      ['https://app.example', 'caf\xe9', 'https://app.example', 'true', usual],
      ['https://pr-1.example', 'x-token', 'https://pr-1.example', undefined, usual],
      ['null', 'x-token', 'null', undefined, usual],
      ['https://other.test', 'x-token', '*', undefined, usual],
    ]) {
      const asking = { Origin: origin, 'Access-Control-Request-Headers': asked };
      const { headers } = await server.request('OPTIONS', '/solve', undefined, asking);
      assert.deepEqual(
        ['origin', 'credentials', 'headers'].map((name) => headers[`access-control-allow-${name}`]),
        [expected[0], expected[1], expected[2] ?? asked],
      );
    }
  });
});

describe('the page may be framed', () => {
  for (const [args, sources] of [
    [[], "'none'"],
    [['--frame-ancestors', 'self, https://*.School.example/'], "'self' https://*.school.example"],
  ]) {
    it(`by ${sources}`, async (t) => {
      const { headers } = await (await ownServer(t, args)).get('/');
      assert.equal(headers['content-security-policy'].split('; frame-ancestors ')[1], sources);
    });
  }
});
