// What is in sight, in windows of any size.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import {
  BAD_NETWORK,
  control,
  goBack,
  HARD_8X8,
  NEEDS_CHROMIUM,
  PHONE,
  partsOutOfSight,
  press,
  settled,
  sharedBrowser,
  stopClock,
  TRAP,
} from '../support/browser.js';
import { SAMPLE } from '../support/oracle.js';
import { sharedServer } from '../support/server.js';

const WINDOWS_A_SWEEP = Number(process.env.WINDOWS_A_SWEEP ?? 40);
const GAME = ['#status', '#board', '#undo', '#restart', '#hint'];
const LARGE = `size=8&board=${HARD_8X8.rows.join('')}`;

/**
 * The nth of an endless series of windows from 300×280 to 1500×1000, which fills that range evenly
 * by ratio, so that most are small. Each sweep takes the next ones.
 */
function windowNumber(n) {
  const [across, down] = [0.7548776662, 0.569840291].map((step) => (n * step) % 1);
  return { width: Math.round(300 * 5 ** across), height: Math.round(280 * (1000 / 280) ** down) };
}

describe('the layout', NEEDS_CHROMIUM, () => {
  const server = sharedServer();
  const browser = sharedBrowser();
  const visit = (query, use, options) => browser.visit(`${server.url}/?${query}`, use, options);
  let windowsTried = 0;

  /** Also tries the windows of real devices that a layout once failed in. */
  async function sweep(page, inSight) {
    const windows = [
      ...['375×553', '320×454', '700×620', '540×300'].map((name) => {
        const [width, height] = name.split('×').map(Number);
        return { width, height };
      }),
      ...Array.from({ length: WINDOWS_A_SWEEP }, () => windowNumber(windowsTried++)),
    ];
    const faults = [];
    for (const { width, height } of windows) {
      await page.setViewportSize({ width, height });
      const hidden = await partsOutOfSight(page, inSight);
      const [board, pageWidth] = await page.evaluate(() => [
        document.getElementById('board').getBoundingClientRect().toJSON(),
        document.documentElement.scrollWidth,
      ]);
      const isSquare = Math.abs(board.width - board.height) < 2;
      const isLarge = board.width >= Math.min(width, height, 800) / 3;
      if (hidden.length > 0 || !isSquare || !isLarge || pageWidth > width) {
        faults.push(`${width}×${height}: board ${board.width}, page ${pageWidth}, lost ${hidden}`);
      }
    }
    assert.deepEqual(faults, []);
  }

  const screens = [
    ['a game', 'en-US', LARGE, [...GAME, '#best-possible']],
    ['a detour', 'zh-CN', `board=${TRAP}&moves=b2b1-c2b2`, [...GAME, '#leave-detour']],
    [
      'a win',
      'en-US',
      'board=BBBO/WWWB/WBOB/WWBW&moves=d2d1',
      ['#status', '#board', '#next-puzzle'],
    ],
    ['a solution', 'en-US', 'view=solve', ['#status', '#board', '#stepper', '#outcome']],
  ];
  for (const [name, locale, query, inSight] of screens) {
    it(`keeps the board, the goal and the buttons of ${name} together in any window`, () =>
      visit(query, (page) => sweep(page, inSight), { locale }));
  }

  it("covers neither the board, the score nor the buttons with an outage's notice", () =>
    visit(
      `board=${SAMPLE}`,
      async (page) => {
        await page.route('**/*', (route) => route.abort());
        await page.locator('.movable').first().click();
        await page.getByRole('alert').waitFor();
        await sweep(page, ['#board', '#undo', '#restart', '#hint', '#best-possible', '#retry']);
      },
      BAD_NETWORK,
    ));

  it('covers no button of the game with a notice, and takes that away at the next move', () =>
    browser.withPage({}, async (page) => {
      await stopClock(page);
      await page.goto(`${server.url}/?board=${SAMPLE}&moves=d2d1-a1d4`);
      await settled(page);
      assert.match(await page.innerText('#toast'), /cannot be played/);
      await sweep(page, ['#undo', '#restart', '#hint']);
      await page.locator('.movable').first().click();
      assert.equal(await page.innerText('#toast'), '');
    }));

  for (const locale of ['en-US', 'zh-CN']) {
    it(`keeps the columns of the figures apart on a phone, in ${locale}`, () =>
      visit(
        `view=solve&${LARGE}`,
        async (page) => {
          const gaps = await page.$$eval('details', (all) =>
            all.flatMap((details) => {
              details.open = true;
              return [...details.querySelectorAll('tr > * + *')].map((cell) => {
                const [before, own] = [cell.previousSibling, cell].map((each) => {
                  const range = document.createRange();
                  range.selectNodeContents(each);
                  return range.getBoundingClientRect();
                });
                return before.width && own.width ? own.left - before.right : 99;
              });
            }),
          );
          assert.ok(gaps.length > 40 && Math.min(...gaps) >= 8, `${Math.min(...gaps)} px`);
          assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 360);
        },
        { ...PHONE, locale },
      ));
  }

  it('has the rules one tap away on a phone, and shows the board after Back', () =>
    visit(
      `board=${SAMPLE}`,
      async (page) => {
        assert.deepEqual(await partsOutOfSight(page, ['#show-rules']), []);
        await press(page, 'Rules');
        assert.deepEqual(await partsOutOfSight(page, ['#rules', '#hint']), []);
        await control(page, 'Today’s puzzle').scrollIntoViewIfNeeded();
        await press(page, 'New puzzle of 3 moves');
        await goBack(page);
        // A browser that restores a position does so with the next frame.
        await page.evaluate(() => new Promise(requestAnimationFrame));
        assert.deepEqual(await partsOutOfSight(page, GAME), []);
      },
      PHONE,
    ));

  it('shows the board when a step or a move is tapped far below it', () =>
    visit(
      'view=solve',
      async (page) => {
        for (const button of ['#solution li:nth-child(3)', '#legal-moves li:first-child']) {
          await page.locator(button).scrollIntoViewIfNeeded();
          assert.deepEqual(await partsOutOfSight(page, ['#board']), ['#board']);
          // Two taps this quick, in the middle of the screen, would count as a double tap.
          await page.click(`${button} button`);
          await settled(page);
          assert.deepEqual(await partsOutOfSight(page, ['#board', '#stepper']), []);
        }
      },
      PHONE,
    ));
});
