// The page on a network that delays, fails and hangs.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import {
  BAD_NETWORK,
  boardOn,
  cellOf,
  control,
  enterBoard,
  HARD_5X5,
  moveName,
  NEEDS_CHROMIUM,
  playMoves,
  press,
  settled,
  sharedBrowser,
  statusOn,
  stopClock,
} from '../support/browser.js';
import { rowsOf, SAMPLE, solutionOf } from '../support/oracle.js';
import { sourceDir } from '../support/paths.js';
import { FAILURES, startProxy } from '../support/proxy.js';
import { ownServer, sharedServer } from '../support/server.js';
import { wander } from '../support/wander.js';

const SOLUTION = solutionOf(SAMPLE).moves;
const OTHER = 'WWOOBWWBWBWBWBBB';
const boardAfter = (move) => move.board.join('');

/** Runs in the page. A request is one turn later than any reply that came before it was sent. */
function countTurns() {
  const send = window.fetch;
  window.turns = 0;
  window.fetch = async (...request) => {
    const turn = window.turns + 1;
    const reply = await send(...request);
    window.turns = Math.max(window.turns, turn);
    return reply;
  };
}

async function assertNoAnswerOnShow(page) {
  for (const selector of ['#answer-title', '#solution', '#legal-moves', '#searches', '#curl']) {
    assert.ok(await page.isHidden(selector), selector);
  }
  assert.equal(await boardOn(page), 'O'.repeat(16));
}

// Most of their time is spent in the page's pauses between tries, so several run at once.
describe('the page on a bad network', { ...NEEDS_CHROMIUM, concurrency: 4 }, () => {
  const server = sharedServer();
  const browser = sharedBrowser();

  async function visit(test, query, use) {
    const proxy = await startProxy(test, server.port);
    await browser.visit(`${proxy.url}/?${query}`, (page) => use(page, proxy), BAD_NETWORK);
  }

  it('takes at most two requests in turn for a link or an action', async (test) => {
    const proxy = await startProxy(test, server.port);
    proxy.delayBy(50);
    const thirtyMovesOn = (board) => wander(board, 30).map(moveName).join('-');
    await browser.withPage({}, async (page) => {
      await page.addInitScript(countTurns);
      const open = (query) => () => page.goto(`${proxy.url}/?${query}`);
      const actions = [
        open(`daily=2026-01-01&moves=${thirtyMovesOn('BWBBWBBWWBWBOOWW')}`),
        () => press(page, 'Undo'),
        () => press(page, '5×5'),
        open(`board=${SAMPLE}&moves=d2d1-a1d4-c2d2`),
        open(`board=${rowsOf(SAMPLE).join('/')}&moves=d2d1-a1d4-c2d2`),
        ...['a3a4-a1d4', 'a3a4-b3b4-b2b3-c4c3', 'a4b4', 'a1a4'].map((moves) =>
          open(`daily=2026-01-01&moves=${moves}`),
        ),
        open(`view=solve&board=${rowsOf(SAMPLE).join('/')}&moves=${thirtyMovesOn(SAMPLE)}`),
        () => enterBoard(page, HARD_5X5.rows.join('\n')),
        () => press(page, 'Forward'),
      ];
      for (const [index, action] of actions.entries()) {
        await action();
        await settled(page);
        const turns = await page.evaluate('[turns, turns = 0][0]');
        assert.ok(turns === 1 || turns === 2, `action ${index} took ${turns}`);
      }
    });
  });

  it('names every module in the page itself, so that none waits for another', async () => {
    const { text } = await server.get('/');
    const files = readdirSync(join(sourceDir, 'src/web'), { recursive: true });
    const modules = files
      .map((name) => name.replace(/\.d\.ts$/, '.js'))
      .filter((name) => name.endsWith('.js'));
    assert.deepEqual(text.match(/(?<="web\/)[\w/-]+\.js/g).sort(), [...new Set(modules)].sort());
  });

  it('steps forward and back without waiting for the server', (test) =>
    visit(test, 'view=solve', async (page, proxy) => {
      proxy.hang();
      await control(page, 'Forward').click({ clickCount: 5 });
      assert.equal(await boardOn(page), boardAfter(SOLUTION[4]));
      await control(page, 'Back').click();
      assert.equal(await boardOn(page), boardAfter(SOLUTION[3]));
      proxy.mend();
      await settled(page);
      assert.equal(await boardOn(page), boardAfter(SOLUTION[3]));
      assert.equal(await page.locator('#solution li:nth-child(5) [aria-current]').count(), 1);
    }));

  it('plays in turn the moves and the hint that were asked for while it waited', (test) =>
    visit(test, `board=${SAMPLE}`, async (page, proxy) => {
      proxy.delayBy(250);
      proxy.hang();
      for (const { from, to } of SOLUTION.slice(0, 3)) {
        await cellOf(page, from).click();
        await cellOf(page, to).click();
      }
      await control(page, 'Hint').click();
      assert.equal(await boardOn(page), boardAfter(SOLUTION[0]), 'the first stone does not wait');
      proxy.mend();
      await page.getByText('2 moves to go').waitFor();
      assert.equal(await boardOn(page), boardAfter(SOLUTION[2]));
    }));

  it('shows a busy sign in half a second of a hang, and nothing stale', (test) =>
    visit(test, 'view=solve', async (page, proxy) => {
      await stopClock(page);
      proxy.hang();
      await page.fill('#board-text', OTHER);
      await control(page, 'Forward').click();
      await page.clock.runFor(499);
      assert.ok(await page.isVisible('#busy'));
      await assertNoAnswerOnShow(page);
      proxy.mend();
      await settled(page);
      assert.equal(await boardOn(page), boardAfter(solutionOf(OTHER).moves[0]));
      assert.ok(await page.isHidden('#busy'));
    }));

  it('gives up on a request that never ends, and asks again', (test) =>
    visit(test, 'view=solve', async (page, proxy) => {
      await page.clock.install();
      proxy.hang();
      await page.fill('#board-text', OTHER);
      await page.clock.runFor(15_000);
      assert.match(await page.getByRole('alert').textContent(), /cannot be reached/);
      proxy.mend();
      await settled(page);
      assert.equal(await boardOn(page), OTHER);
    }));

  const messages = {
    lost: /cannot be reached/,
    errorPage: /cannot be reached/,
    overloaded: /busy/,
  };
  for (const [name, message] of Object.entries(messages)) {
    it(`keeps a pasted board through a failure (${name}), and recovers unaided`, (test) =>
      visit(test, 'view=solve', async (page, proxy) => {
        proxy.failWith(FAILURES[name]);
        await page.fill('#board-text', rowsOf(OTHER).join('/'));
        assert.match(await page.getByRole('alert').textContent(), message);
        await control(page, 'Forward').click();
        await assertNoAnswerOnShow(page);
        proxy.mend();
        await settled(page);
        assert.equal(await page.inputValue('#board-text'), rowsOf(OTHER).join('/'));
        assert.equal(await page.innerText('#answer-title'), 'Solvable in 7 moves');
        assert.ok(await page.isHidden('#failure'));
      }));
  }

  it('keeps the game while the server is restarted', async (test) => {
    const first = await ownServer(test);
    const proxy = await startProxy(test, first.port);
    async function play(page) {
      await first.stop();
      await press(page, 'New puzzle of 3 moves');
      assert.match(await page.innerText('#toast'), /cannot be reached.*your game is kept/);
      await cellOf(page, SOLUTION[0].from).click();
      await page.getByRole('alert').waitFor();
      proxy.pointAt((await ownServer(test)).port);
      await settled(page);
      await playMoves(page, SOLUTION.slice(1));
      assert.match(await statusOn(page), /^Perfect/);
    }
    await browser.visit(`${proxy.url}/?board=${SAMPLE}`, play, BAD_NETWORK);
  });

  it("keeps the game when today's puzzle cannot be had", (test) =>
    visit(test, `board=${SAMPLE}&moves=${moveName(SOLUTION[0])}`, async (page, proxy) => {
      const url = page.url();
      proxy.failWith(FAILURES.lost);
      await control(page, 'Today’s puzzle').click();
      await page.getByText(/cannot be reached.*your game is kept/).waitFor();
      assert.deepEqual([page.url(), await boardOn(page)], [url, boardAfter(SOLUTION[0])]);
      proxy.mend();
      await press(page, 'Today’s puzzle');
      assert.match(await page.innerText('#puzzle-title'), /^Puzzle for/);
    }));

  it('drops the slow replies that a newer action has overtaken', (test) =>
    visit(test, `board=${SAMPLE}`, async (page, proxy) => {
      proxy.hang();
      await control(page, 'New puzzle of 3 moves').click();
      await cellOf(page, SOLUTION[0].from).click();
      await press(page, 'Restart');
      proxy.mend();
      // A later round trip gives the page its chance to act on the slow ones.
      await page.evaluate(async () => (await fetch('healthz')).text());
      assert.equal(await boardOn(page), SAMPLE);
      assert.equal(await page.textContent('#moves-made'), '0');
      assert.ok(await page.isHidden('#failure'));
    }));
});
