// The API's reference: api.html, opened from disk with no network, and a server's /docs.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { NEEDS_CHROMIUM, sharedBrowser } from '../e2e/support/browser.js';
import { buildDir, readSource, requireTool } from '../e2e/support/paths.js';
import { sharedServer } from '../e2e/support/server.js';

const url = pathToFileURL(join(buildDir, 'site/api.html')).href;
const { paths } = requireTool('yaml').parse(readSource('openapi.yaml'));

const exampleOf = ({ responses }, name) =>
  responses[200].content['application/json'].examples[name].value;

async function openOperation(page, id) {
  const operation = page.locator(`.opblock[id$="-${id}"]`);
  await operation.locator('.opblock-summary-control').click();
  await operation.locator('.responses-wrapper').waitFor();
  return operation;
}

async function execute(operation) {
  await operation.getByRole('button', { name: 'Execute' }).click();
  const reply = operation.locator('.live-responses-table tbody');
  return [
    Number(await reply.locator('.response-col_status').innerText()),
    JSON.parse(await reply.locator('.highlight-code pre').innerText()),
  ];
}

describe('the API reference', NEEDS_CHROMIUM, () => {
  const browser = sharedBrowser();

  const visit = (use) =>
    browser.withPage({ offline: true }, async (page) => {
      const requested = [];
      page.context().on('request', (request) => requested.push(request.url()));
      await page.goto(url);
      await page.waitForSelector('.opblock');
      await use(page);
      assert.equal(await page.locator('.errors-wrapper').count(), 0);
      assert.deepEqual(
        requested.filter((each) => !/^(blob|data):/.test(each)),
        [url],
      );
    });

  it('lists every operation, and offers no trial of those that need a server', () =>
    visit(async (page) => {
      const listed = await page.$$eval('.opblock-summary', (all) =>
        all.map((each) => {
          const method = each.querySelector('.opblock-summary-method').textContent;
          return `${method.toLowerCase()} ${each.querySelector('[data-path]').dataset.path}`;
        }),
      );
      const described = Object.entries(paths).flatMap(([path, operations]) =>
        Object.keys(operations).map((method) => `${method} ${path}`),
      );
      assert.deepEqual(listed.sort(), described.sort());
      const metrics = await openOperation(page, 'metrics');
      assert.equal(await metrics.getByRole('button', { name: /Execute|Try it/ }).count(), 0);
    }));

  it('answers trial requests, and refuses a bad one as the server does', () =>
    visit(async (page) => {
      const solve = await openOperation(page, 'solve');
      await solve
        .locator('.opblock-section-request-body .examples-select select')
        .selectOption('moves');
      assert.deepEqual(await execute(solve), [200, exampleOf(paths['/solve'].post, 'moves')]);
      assert.match(await solve.locator('.curl-command').innerText(), /localhost:8080\/solve/);

      const analyze = await openOperation(page, 'analyze');
      await analyze.locator('textarea.body-param__text').fill('{"board":"BW"}');
      const [status, problem] = await execute(analyze);
      assert.deepEqual([status, problem.code], [422, 'invalid_board']);

      const puzzles = await openOperation(page, 'puzzles');
      assert.deepEqual(await execute(puzzles), [200, exampleOf(paths['/puzzles'].get, 'daily')]);
    }));
});

describe("the server's /docs", NEEDS_CHROMIUM, () => {
  const browser = sharedBrowser();
  const server = sharedServer([], { path: join(buildDir, 'js/fourlined') });

  /** The page's errors fail the test, and so does anything that its security policy blocks. */
  const visit = (prefix, path, use) =>
    browser.withPage({}, async (page) => {
      const base = `${server.url}${prefix}/`;
      const requested = [];
      page.on('request', (request) => requested.push(request.url()));
      if (prefix) {
        await page.route(`${base}**`, (route) =>
          route.continue({ url: route.request().url().replace(prefix, '') }),
        );
      }
      await page.goto(base + path);
      await page.waitForSelector('.opblock');
      await use(page);
      assert.equal(await page.locator('.errors-wrapper').count(), 0);
      assert.deepEqual(
        requested.filter((each) => !each.startsWith(base) && !/^(blob|data):/.test(each)),
        [],
      );
    });

  for (const [prefix, path] of [
    ['', 'docs/'],
    ['/puzzle', 'docs'],
  ]) {
    it(`sends its trials to that server, from ${prefix}/${path}`, () =>
      visit(prefix, path, async (page) => {
        const solve = await openOperation(page, 'solveByQuery');
        assert.deepEqual(await execute(solve), [200, exampleOf(paths['/solve'].get, 'sample')]);
        const command = await solve.locator('.curl-command').innerText();
        assert.ok(command.includes(`${server.url}${prefix}/solve?board=`), command);
      }));
  }

  it('offers the choices that the server takes, and an example of its own for each error', () =>
    visit('', 'docs', async (page) => {
      const solve = await openOperation(page, 'solve');
      const choicesOf = (name) =>
        solve.locator(`[data-param-name="${name}"] option`).allInnerTexts();
      assert.deepEqual(await choicesOf('turn'), ['--', 'any', 'B', 'W']);
      assert.deepEqual(await choicesOf('algorithm'), [
        '--',
        'iddfs',
        'iddfs-plain',
        'bfs',
        'astar',
      ]);
      for (const status of [400, 413, 415, 422, 500, 503]) {
        const example = await solve.locator(`[data-code="${status}"] pre`).innerText();
        assert.equal(JSON.parse(example).status, status);
      }
    }));
});
