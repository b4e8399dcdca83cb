// The page behind nginx, and the API from another site's page.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import {
  NEEDS_CHROMIUM,
  playMoves,
  press,
  settled,
  sharedBrowser,
  statusOn,
} from '../support/browser.js';
import { startNginx } from '../support/nginx.js';
import { outcomeOf, SAMPLE, solutionOf } from '../support/oracle.js';
import { ownServer, sharedServer } from '../support/server.js';

const SOLUTION = solutionOf(SAMPLE).moves;

/** Another site: an empty page at every path, and whatever `locations` adds. */
async function startSite(test, locations = '') {
  const site = await startNginx(
    (port) => `server {
      listen 127.0.0.1:${port};
      location / { default_type text/html; return 200 "<!doctype html><title>A site</title>"; }
      ${locations}
    }`,
  );
  test.after(() => site.stop());
  return site;
}

/** Its JSON content type makes the browser send a preflight first. */
function solveFrom(page, serverUrl, board) {
  return page.evaluate(
    async ([url, body]) => {
      const headers = { 'Content-Type': 'application/json' };
      return (await fetch(url, { method: 'POST', headers, body })).json();
    },
    [`${serverUrl}/solve`, JSON.stringify({ board })],
  );
}

describe('the page on a network', NEEDS_CHROMIUM, () => {
  const server = sharedServer();
  const browser = sharedBrowser();

  it('works under a sub-path behind nginx, and asks for nothing outside it', async (test) => {
    const site = await startSite(test, `location /games/four/ { proxy_pass ${server.url}/; }`);
    const base = `${site.url}/games/four/`;
    await browser.withPage({}, async (page) => {
      const requested = [];
      page.on('request', (request) => requested.push(request.url()));
      await page.goto(`${base}?board=${SAMPLE}`);
      await settled(page);
      await playMoves(page, SOLUTION);
      assert.match(await statusOn(page), /^Perfect/);
      await press(page, 'Play next');
      await press(page, 'Today’s puzzle');
      assert.equal(page.url(), base);
      await press(page, 'Solve your own');
      assert.ok((await page.textContent('#curl')).startsWith(`curl "${base}solve?`));
      assert.deepEqual(
        requested.filter((url) => !url.startsWith(base)),
        [],
      );
    });
  });

  it("lets another origin's page read answers and errors", async (test) => {
    const site = await startSite(test);
    await browser.withPage({}, async (page) => {
      await page.goto(site.url);
      assert.deepEqual(await solveFrom(page, server.url, SAMPLE), outcomeOf(SAMPLE));
      assert.equal((await solveFrom(page, server.url, 'BW')).code, 'invalid_board');
    });
  });

  it('keeps out an origin that --cors-origin does not list', async (test) => {
    const [listed, unlisted] = [await startSite(test), await startSite(test)];
    const strict = await ownServer(test, ['--cors-origin', listed.url]);
    await browser.withPage({ expectedErrors: /CORS policy|ERR_FAILED/ }, async (page) => {
      await page.goto(listed.url);
      assert.deepEqual(await solveFrom(page, strict.url, SAMPLE), outcomeOf(SAMPLE));
      await page.goto(unlisted.url);
      await assert.rejects(solveFrom(page, strict.url, SAMPLE), /Failed to fetch/);
    });
  });
});
