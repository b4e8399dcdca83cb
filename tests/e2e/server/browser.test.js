// What a real browser lets another site do: call with credentials, and frame the page.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import { describe, it } from 'node:test';
import { NEEDS_CHROMIUM, PLAIN_HTTP_HOST, settled, sharedBrowser } from '../support/browser.js';
import { SAMPLE } from '../support/oracle.js';
import { ownServer } from '../support/server.js';

async function listen(test, handle) {
  const server = http.createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  test.after(() => {
    server.close();
    server.closeAllConnections();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

/** Another site, which logs its visitor in. `?frame=URL` puts that page in a frame. */
const startSite = (test) =>
  listen(test, (request, response) => {
    const frame = new URL(request.url, 'http://site').searchParams.get('frame');
    response.writeHead(200, { 'Content-Type': 'text/html', 'Set-Cookie': 'login=yes' });
    response.end(frame ? `<iframe src="${frame}" width="900" height="700"></iframe>` : '<p>Site');
  });

/** A proxy that passes a preflight, and otherwise only a visitor who is logged in. */
const startLoginProxy = (test, { port }) =>
  listen(test, (request, response) => {
    const { method, url: path, headers } = request;
    if (method !== 'OPTIONS' && headers.cookie !== 'login=yes') {
      response.writeHead(401).end();
      return;
    }
    const options = { host: '127.0.0.1', port, method, path, headers, agent: false };
    request.pipe(
      http.request(options, (reply) =>
        reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
      ),
    );
  });

/** The steps or the error's code as the page reads them, or "blocked". */
const solveFrom = (page, url, credentials, board = SAMPLE) =>
  page.evaluate(
    ([target, options]) =>
      fetch(target, options)
        .then((reply) => reply.json())
        .then(
          (json) => json.steps ?? json.code,
          () => 'blocked',
        ),
    [
      `${url}/solve`,
      {
        method: 'POST',
        credentials,
        headers: { 'Content-Type': 'application/json', 'X-CSRF-Token': 'abc' },
        body: JSON.stringify({ board }),
      },
    ],
  );

describe('another site', NEEDS_CHROMIUM, () => {
  const { withPage } = sharedBrowser();
  const BLOCKED = { expectedErrors: /CORS policy|Failed to load resource|frame-ancestors/ };

  it('calls through a proxy that wants a cookie, if it is listed exactly', async (t) => {
    const [listed, other] = [await startSite(t), await startSite(t)];
    const server = await ownServer(t, ['--cors-origin', `http://127.0.0.1:*,${listed}`]);
    const proxy = await startLoginProxy(t, server);
    await withPage(BLOCKED, async (page) => {
      await page.goto(listed);
      assert.equal(await solveFrom(page, proxy, 'include'), 5);
      assert.equal(await solveFrom(page, proxy, 'include', 'BWBO'), 'invalid_board');
      assert.equal(await solveFrom(page, proxy, 'omit'), 'blocked');

      await page.goto(other);
      assert.equal(await solveFrom(page, proxy, 'include'), 'blocked');
      assert.equal(await solveFrom(page, server.url, 'omit'), 5);

      await page.goto(other.replace('127.0.0.1', PLAIN_HTTP_HOST));
      assert.equal(await solveFrom(page, server.url, 'omit'), 'blocked');
    });
  });

  it('frames the page only if it is listed, and the page works there', async (t) => {
    const site = await startSite(t);
    const [open, closed] = [
      await ownServer(t, ['--frame-ancestors', 'http://*.test:*']),
      await ownServer(t),
    ];
    const listed = site.replace('127.0.0.1', PLAIN_HTTP_HOST);
    await withPage(BLOCKED, async (page) => {
      async function frameOf(parent, server) {
        await page.goto(`${parent}/?frame=${server.url}/`);
        return page.frames()[1];
      }
      const frame = await frameOf(listed, open);
      await settled(frame);
      assert.equal(await frame.locator('.stone').count(), 14);
      assert.match((await frameOf(site, open)).url(), /^chrome-error:/);
      assert.match((await frameOf(listed, closed)).url(), /^chrome-error:/);
    });
  });
});
