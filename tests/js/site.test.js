// What is particular to the one-file page, opened from disk with no network. `make check-one-file`
// runs the page's own tests on it too.
import assert from 'node:assert/strict';
import { copyFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import {
  boardOn,
  control,
  enterBoard,
  goBack,
  HARD_8X8,
  NEEDS_CHROMIUM,
  ONE_FILE_PAGE,
  paste,
  playMoves,
  press,
  reload,
  settled,
  sharedBrowser,
  statusOn,
} from '../e2e/support/browser.js';
import { SAMPLE, solutionOf, stepsOf } from '../e2e/support/oracle.js';
import { scratchDir } from '../e2e/support/paths.js';

const SOLUTION = solutionOf(SAMPLE).moves;

const file = join(scratchDir(), '四子连棋 #1 (copy)?.html');
copyFileSync(ONE_FILE_PAGE, file);
const fileUrl = pathToFileURL(file).href;

/** Runs in the page. It puts code before the worker's own, and lets a test refuse new workers. */
function watchWorkers(prelude) {
  window.Blob = class extends Blob {
    constructor(parts, options) {
      super([prelude, ...parts], options);
    }
  };
  window.Worker = class extends Worker {
    constructor(url) {
      if (window.refusesWorkers) {
        throw new DOMException('no workers here', 'SecurityError');
      }
      super(url);
    }
  };
}

it('the one-file page has under a million bytes', () => {
  assert.ok(statSync(file).size < 1e6);
});

describe('the one-file page, from disk', NEEDS_CHROMIUM, () => {
  const browser = sharedBrowser();

  function open(query, use, { prelude, ...options } = {}) {
    return browser.withPage({ offline: true, ...options }, async (page) => {
      const requested = [];
      page.context().on('request', (request) => requested.push(request.url()));
      if (prelude !== undefined) {
        await page.addInitScript(watchWorkers, prelude);
      }
      await page.goto(fileUrl + query);
      await use(page);
      const isOwn = (url) => url.startsWith(fileUrl) || /^(blob|data):/.test(url);
      assert.deepEqual(
        requested.filter((url) => !isOwn(url)),
        [],
      );
    });
  }

  const visit = (query, use, options) =>
    open(query, (page) => settled(page).then(() => use(page)), options);

  it('plays, with history and links that stay on the file', () =>
    visit(`?board=${SAMPLE}`, async (page) => {
      await playMoves(page, SOLUTION);
      assert.match(await statusOn(page), /^Perfect/);
      await goBack(page);
      await reload(page);
      assert.equal(await boardOn(page), SOLUTION[3].board.join(''));
      await press(page, 'New puzzle of 7 moves');
      assert.equal(stepsOf(await boardOn(page)), 7);
      await press(page, 'Today’s puzzle');
      assert.equal(page.url(), fileUrl);
      await reload(page);
      assert.equal(stepsOf(await boardOn(page)), 5);
      for (const link of await page.locator('a:visible').all()) {
        assert.equal((await link.evaluate((a) => a.href)).split('?')[0], fileUrl);
      }
    }));

  it('is the same page after the browser has saved it in use', () =>
    visit(`?board=${SAMPLE}&moves=d2d1-a1d4`, async (page) => {
      const views = [`?board=${SAMPLE}`, '?view=solve', '?view=solve&watch=bfs', '?view=check'];
      async function seenAt(url) {
        const seen = [];
        for (const query of views) {
          await page.goto(url + query);
          await settled(page);
          seen.push(await page.locator('body').ariaSnapshot());
        }
        return seen.map((text) => text.replaceAll(url, ''));
      }
      await press(page, 'Show the solution');
      // "Save page as" writes the document as it stands.
      const saved = await page.content();
      const fresh = await seenAt(fileUrl);
      writeFileSync(`${file}.saved.html`, saved);
      assert.deepEqual(await seenAt(`${fileUrl}.saved.html`), fresh);
    }));

  it('solves a hard 8×8 board, and says that the curl command needs a server', () =>
    visit('?view=solve', async (page) => {
      await enterBoard(page, HARD_8X8.rows.join('\n'));
      assert.equal(await page.innerText('#answer-title'), `Solvable in ${HARD_8X8.steps} moves`);
      assert.match(await page.innerText('#curl'), /^curl "http:\/\/localhost:8080\/solve\?/);
      assert.ok(await page.getByText('./bootstrap serve').isVisible());
    }));

  it('checks a program in Chinese', () =>
    visit(
      '?view=check',
      async (page) => {
        await page.fill('#results', '=== BWBO/WBWB/BWBW/WBWO\n6\n=== exit 0');
        await settled(page);
        assert.match(await page.innerText('#report'), /答错/);
        assert.equal(await boardOn(page), SAMPLE);
      },
      { locale: 'zh-CN' },
    ));

  for (const turn of ['any', 'W']) {
    it(`shares a board that the receiver can paste and play, with the turn ${turn}`, () =>
      visit(`?board=${SAMPLE}&turn=${turn}&moves=c1d1`, async (page) => {
        await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
        await press(page, 'Copy the puzzle');
        await page.getByText(/^Copied the starting board/).waitFor();
        const shared = await page.evaluate(() => navigator.clipboard.readText());
        assert.doesNotMatch(shared, /file:|html/);

        await page.goto(`${fileUrl}?size=5`);
        await settled(page);
        await paste(page, '#received-board', shared);
        await page.waitForURL(`${fileUrl}?board=${SAMPLE}${turn === 'any' ? '' : '&turn=W'}`);
        await settled(page);
        assert.equal(await boardOn(page), SAMPLE);
      }));
  }

  for (const action of ['Undo', 'New puzzle of 2 moves', 'Today’s puzzle']) {
    it(`stays alive during an endless search, and stops it at "${action}"`, () =>
      visit(`?board=${SAMPLE}&moves=d2d1`, async (page) => {
        const [worker] = page.workers();
        await worker.evaluate('Response.prototype.text = () => { for (;;); }; 0');
        await control(page, 'New puzzle of 3 moves').click();
        await page.waitForSelector('#busy');
        await Promise.all([
          new Promise((resolve) => worker.once('close', resolve)),
          press(page, action),
        ]);
        assert.equal(await page.textContent('#moves-made'), '0');
        await press(page, 'New puzzle of 4 moves');
        assert.equal(stepsOf(await boardOn(page)), 4);
        assert.ok(await page.isHidden('#failure'));
      }));
  }

  const BROKEN_WORKERS = {
    'there is no WebAssembly': 'delete self.WebAssembly;',
    'the worker dies as it starts': 'throw new Error("on purpose");',
  };
  for (const [name, prelude] of Object.entries(BROKEN_WORKERS)) {
    it(`says that the solver cannot run when ${name}`, () =>
      open(
        '',
        async (page) => {
          assert.match(await page.getByRole('alert').innerText(), /solver cannot run.*WebAssembly/);
        },
        { prelude },
      ));
  }

  it('says that memory has run out, keeps the text, and recovers unaided', () => {
    const prelude = `const { instantiate } = WebAssembly;
      WebAssembly.instantiate = async (...all) => (self.instance = await instantiate(...all));`;
    return visit(
      '?view=solve',
      async (page) => {
        await page.workers()[0].evaluate(() => {
          for (let size = 2 ** 30; size >= 1; size /= 2) {
            while (self.instance.exports.malloc(size) !== 0);
          }
        });
        await page.evaluate('refusesWorkers = true');
        await page.fill('#board-text', 'WWOOBWWBWBWBWBBB');
        assert.match(await page.getByRole('alert').innerText(), /memory/);
        await page.evaluate('refusesWorkers = false');
        await settled(page);
        assert.equal(await page.innerText('#answer-title'), 'Solvable in 7 moves');
        assert.ok(await page.isHidden('#failure'));
      },
      { prelude },
    );
  });
});
