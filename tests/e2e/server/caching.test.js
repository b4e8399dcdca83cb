import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { sharedServer } from '../support/server.js';

const FILES = ['/', '/web/main.js', '/web/style/page.css', '/openapi.yaml'];

describe('caches', () => {
  const server = sharedServer();

  it('may not keep a refusal, which an upgrade could turn into an answer', async () => {
    for (const path of ['/web/new.js', '/new', '/solve?new=1', '/verify']) {
      const { status, headers } = await server.get(path);
      assert.deepEqual([status >= 400, headers['cache-control']], [true, 'no-store'], path);
    }
  });

  it("are not given one client's request id to keep", async () => {
    for (const [path, id] of [
      ['/stats', undefined],
      ['/', undefined],
      ['/puzzles', 'mine'],
      ['/new', 'mine'],
    ]) {
      const { headers } = await server.get(path, { 'X-Request-Id': 'mine' });
      assert.equal(headers['x-request-id'], id, path);
    }
  });

  it('get a tag of its own for each file', async () => {
    const tags = new Set();
    for (const path of FILES) {
      const { headers } = await server.get(path);
      assert.match(headers.etag, /^"[!#-~]+"$/);
      tags.add(headers.etag);
    }
    assert.equal(tags.size, FILES.length);
  });

  it('are not sent a file that they have', async () => {
    for (const path of FILES) {
      const whole = await server.get(path);
      const { etag } = whole.headers;
      for (const tags of [etag, `W/${etag}`, `"old", ${etag}`, '*']) {
        const { status, text, headers } = await server.get(path, { 'If-None-Match': tags });
        assert.deepEqual([status, text, headers.etag], [304, '', etag]);
        assert.equal(headers['cache-control'], 'no-cache');
      }
      const stale = await server.get(path, { 'If-None-Match': `"1${etag.slice(1)}` });
      assert.deepEqual([stale.status, stale.text], [200, whole.text]);
    }
  });
});
