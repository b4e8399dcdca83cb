// What a link opens, and what the browser's history keeps.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import {
  boardOn,
  goBack,
  moveName,
  NEEDS_CHROMIUM,
  playMoves,
  press,
  reload,
  settled,
  sharedBrowser,
  stopClock,
} from '../support/browser.js';
import { movesOf, SAMPLE, solutionOf } from '../support/oracle.js';
import { sharedServer } from '../support/server.js';
import { wander } from '../support/wander.js';

const SOLUTION = solutionOf(SAMPLE).moves;
/** The example in openapi.yaml for the seed 2026-01-01. */
const NEW_YEAR = 'BWBBWBBWWBWBOOWW';

/** Links of earlier releases, with the view and the position that they opened for each. */
const RELEASED_LINKS = [
  ['daily=2026-01-01', 'play', 'BWBBWBBWWBWBOOWW'],
  ['daily=2027-06-15&view=solve', 'solve', 'OBWWBWWBWWBWBBBO'],
  ['view=solve', 'solve', 'BWBOWBWBBWBWWBWO'],
  ['view=solve&moves=d2d1', 'solve', 'BWBBWBWOBWBWWBWO'],
  ['board=BWBOWBWBBWBWWBWO&moves=d2d1-c2d2', 'play', 'BWBBWBOWBWBWWBWO'],
  ['view=solve&board=BBBW/WWBB/BWWB/OOWW&turn=B', 'solve', 'BBBWWWBBBWWBOOWW'],
  ['board=bwb0+wbwb+bwbw+wbw.&turn=w&moves=C1D1-D3D4&daily=2026-01-01', 'play', 'BWBOWBWBBWBWWBWO'],
  [
    'board=BWBOWBWBBWBWWBWO&turn=b&moves=-d2d1--c2d2-e1e2-b2c2&view=x&utm_source=y',
    'play',
    'BWBBWBOWBWBWWBWO',
  ],
  ['size=6&daily=2026-01-01', 'play', 'BBBWBBOBWWBBBBWWWBWOBBWBWWWBWWBBWWWW'],
  [
    'size=8&daily=2027-01-01&view=solve',
    'solve',
    'WWBWBWWWBWOWWWBWBBBBBWBWWBBBWWBBBBWBWBBBBWBBWWWBBWWWBBWWBBWWBWOW',
  ],
  ['size=8&board=BBBWO/BWWOW/BBWWW/WBWWB/BWBBB&moves=e2e1', 'play', 'BBBWWBWWOOBBWWWWBWWBBWBBB'],
];

const searchOf = (page) => new URL(page.url()).search;

describe('links and history', NEEDS_CHROMIUM, () => {
  const server = sharedServer();
  const browser = sharedBrowser();
  const visit = (query, use) => browser.visit(`${server.url}/?${query}`, use);

  const visitForNotices = (query, use) =>
    browser.withPage({}, async (page) => {
      await stopClock(page);
      await page.goto(`${server.url}/?${query}`);
      await settled(page);
      await use(page);
    });

  it('opens the links of earlier releases as they did', () =>
    browser.withPage({}, async (page) => {
      for (const [query, view, board] of RELEASED_LINKS) {
        await page.goto(`${server.url}/?${query}`);
        await settled(page);
        assert.equal(await page.getAttribute(`#${view}-tab`, 'aria-current'), 'true', query);
        assert.equal(await boardOn(page), board, query);
      }
    }));

  it('opens a game of more moves than /verify takes at once, and plays on', () => {
    const moves = wander(SAMPLE, 301);
    const names = moves.slice(0, 300).map(moveName);
    return visit(`board=${SAMPLE}&moves=${names.join('-')}`, async (page) => {
      assert.equal(await page.textContent('#moves-made'), '300');
      await playMoves(page, moves.slice(300));
      assert.equal(await boardOn(page), moves[300].board.join(''));
    });
  });

  it('says what it could not use of a link, in notices that do not cover each other', () =>
    visitForNotices(`board=${SAMPLE}&size=9&turn=purple&moves=d2d1-a1d4-c2d2`, async (page) => {
      assert.equal(await boardOn(page), SOLUTION[0].board.join(''));
      assert.equal(searchOf(page), `?board=${SAMPLE}&moves=d2d1`);
      const notices = await page.$$eval('#toast p', (all) =>
        all.map((each) => [each.textContent, each.getBoundingClientRect().toJSON()]),
      );
      assert.match(notices.map(([text]) => text).join(), /The size.*The turn.*cannot be played/);
      assert.ok(notices.slice(1).every(([, box], index) => box.top >= notices[index][1].bottom));
    }));

  it('says that a date is not one', () =>
    visitForNotices('daily=2026-1-1', async (page) => {
      assert.match(await page.innerText('#toast'), /The date in this link/);
      assert.match(searchOf(page), /^\?daily=\d{4}-\d\d-\d\d$/);
    }));

  it("seeds today's puzzle with the visitor's own date, and keeps it past midnight", () =>
    browser.withPage({ timezoneId: 'Asia/Shanghai' }, async (page) => {
      const title = () => page.textContent('#puzzle-title');
      await page.clock.setFixedTime('2025-12-31T17:00:00Z');
      await page.goto(server.url);
      await settled(page);
      assert.equal(await title(), 'Puzzle for January 1, 2026');
      assert.equal(page.url(), `${server.url}/`);
      const [move] = movesOf(NEW_YEAR);
      await playMoves(page, [move]);
      assert.equal(searchOf(page), `?daily=2026-01-01&moves=${moveName(move)}`);

      await page.clock.setFixedTime('2026-01-01T17:00:00Z');
      await goBack(page);
      assert.equal(await boardOn(page), NEW_YEAR);
      await press(page, 'Today’s puzzle');
      assert.equal(await title(), 'Puzzle for January 2, 2026');
      await goBack(page);
      assert.equal(await boardOn(page), NEW_YEAR);
      await reload(page);
      assert.equal(await title(), 'Puzzle for January 2, 2026');
    }));

  it('keeps the game through a reload on its solution', () =>
    visit(`board=${SAMPLE}&moves=d2d1`, async (page) => {
      await press(page, 'Show the solution');
      await reload(page);
      await press(page, 'Play');
      assert.equal(searchOf(page), `?board=${SAMPLE}&moves=d2d1`);
      assert.equal(await boardOn(page), SOLUTION[0].board.join(''));
    }));
});
