// "Watch the search". What the view shows is held to the API's traces, which other tests replay.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import {
  control,
  enterBoard,
  goBack,
  HARD_8X8,
  MOTION,
  NEEDS_CHROMIUM,
  PHONE,
  partsOutOfSight,
  press,
  settled,
  sharedBrowser,
  stopClock,
} from '../support/browser.js';
import { SAMPLE, stepsOf } from '../support/oracle.js';
import { requireTool } from '../support/paths.js';
import { sharedServer } from '../support/server.js';

/** Links name the example, so it may never change. */
const EXAMPLE = { board: 'BWWBWBBWWBBWWBOO', turn: 'B' };
const BOTH = 'example=1&watch=iddfs-plain,bfs';
const DEEP = 'size=6&board=BBWWOOBWWWBBBBBWWWBWWWBBWBBBBWWBWBWW';
const LAPTOP = { viewport: { width: 1280, height: 800 } };
const LARGE = `size=8&board=${HARD_8X8.rows.join('')}`;
const CONTROLS = ['#watch-back', '#watch-play', '#watch-step', '#watch-round', '#watch-slider'];

/** What each search's part of the view shows. `shapes` counts those of each layer of the tree. */
const lanesOn = (page) =>
  page.$$eval('.lane', (lanes) =>
    lanes.map((lane) => {
      const all = (selector, read) => [...lane.querySelectorAll(selector)].map(read);
      const shapes = {};
      for (const path of lane.querySelectorAll('.tree path')) {
        const [layer] = path.classList;
        shapes[layer] = (shapes[layer] ?? 0) + path.getAttribute('d').split('M').length - 1;
      }
      return {
        board: lane
          .querySelector('figure svg')
          .getAttribute('aria-label')
          .match(/[BWO]{4,}/g),
        why: lane.querySelector('.why').textContent,
        code: all('.code [aria-current="true"]', (line) => line.textContent).join('\n'),
        counts: all('.counts dd', (count) => Number(count.textContent.replaceAll(',', ''))),
        shapes,
      };
    }),
  );

const positionOn = (page) => page.textContent('#watch-position');
const slideTo = (page, visit) => page.fill('#watch-slider', String(visit));

describe('watching a search', NEEDS_CHROMIUM, () => {
  const server = sharedServer();
  const browser = sharedBrowser();
  const visit = (query, use, options) =>
    browser.visit(`${server.url}/?view=solve&${query}`, use, options);
  const solve = async (start, algorithm) =>
    (await server.post('/solve', { ...start, algorithm, include_trace: true, include_stats: true }))
      .json;

  it('starts on the small example, and shows each visit of two searches side by side', () =>
    visit('', async (page) => {
      await control(page, 'Watch the search').first().click();
      await settled(page);
      const plain = (await solve(EXAMPLE, 'iddfs-plain')).trace;
      const bfs = (await solve(EXAMPLE, 'bfs')).trace;
      assert.ok(plain.length < 30);
      const different = new Set();
      for (const [index, { board, turn, depth, result }] of plain.entries()) {
        const [left, right] = await lanesOn(page);
        different.add(turn + board);
        const repeats = index + 1 - different.size;
        assert.deepEqual(left.board, board);
        assert.deepEqual(left.counts, [index + 1, repeats, depth + 1]);
        assert.equal(left.shapes.held, depth + 1);
        const [why, code] = {
          expanded: [/less than the limit/, /for each move/],
          limit: [/is the limit: turn back/, /if depth = limit/],
          won: [/A win in 3 moves/, /is a win: stop/],
        }[result];
        assert.match(left.why, why);
        assert.match(left.code, code);

        const visits = Math.min(index + 1, bfs.length);
        const { held, skipped } = bfs[visits - 1];
        assert.deepEqual(right.board, bfs[visits - 1].board);
        assert.deepEqual(right.counts, [visits, held - visits, held]);
        assert.deepEqual([right.shapes.held, right.shapes.waiting], [held, held - visits]);
        assert.equal(/seen before/.test(right.why), skipped > 0);
        await page.keyboard.press('ArrowRight');
      }
      assert.equal(stepsOf(EXAMPLE.board, EXAMPLE.turn), 3);
      const lessons = await page.innerText('#watch-lessons');
      assert.match(lessons, /depth-first search.*fewer than 3 moves/s);
      // The rounds before the last have 1 + 3 + 7 visits, and the last repeats them all.
      assert.match(lessons, /13 new, 11 repeated from an earlier round, 2 by another path/);
      assert.match(lessons, /26, against 13 for.*Plain IDDFS\s+4\s+Breadth-first\s+26/s);
      assert.equal((await lanesOn(page))[0].shapes.twin, 2);

      assert.equal(await page.innerText('#watch-which'), 'An example, not your board.');
      await press(page, 'Watch yours');
      assert.equal(await page.innerText('#watch-which'), 'This is your board.');
      assert.deepEqual((await lanesOn(page))[0].board, SAMPLE.match(/..../g));
      assert.equal(await page.locator('.lane figure svg').first().textContent(), 'a1b2c3d4');
    }));

  it('plays, pauses, steps, and jumps by round, by the slider and by a click in the tree', () =>
    browser.withPage(MOTION, async (page) => {
      await stopClock(page);
      await page.goto(`${server.url}/?view=solve&${BOTH}`);
      await settled(page);
      const expectVisit = async (number) =>
        assert.equal(await positionOn(page), `Visit ${number} of 26`);
      for (const first of [2, 5, 12, 26]) {
        await page.click('#watch-round');
        await expectVisit(first);
      }
      await page.click('#watch-back');
      await expectVisit(25);
      // The first of the tree's boards is its root, and its outline starts on its top edge.
      const root = await page.$eval('.tree .wood', (path) =>
        DOMPoint.fromPoint(path.getPointAtLength(0)).matrixTransform(path.getScreenCTM()).toJSON(),
      );
      await page.mouse.click(root.x + 5, root.y + 5);
      await expectVisit(12);

      await slideTo(page, 3);
      await page.click('#watch-play');
      await page.clock.runFor(2 * 1600);
      await expectVisit(6);
      await page.keyboard.press('p');
      await page.clock.runFor(9000);
      await expectVisit(6);
      await page.keyboard.press('n');
      await page.click('#watch-step');
      await expectVisit(13);
      await page.selectOption('#watch-speed', 'fast');
      await page.click('#watch-play');
      await page.clock.runFor(1000);
      await expectVisit(26);
      assert.equal(await page.textContent('#watch-play'), 'Play');
    }));

  it("watches the visitor's board, and keeps the visit in the link, the history and a translation", () =>
    visit('', async (page) => {
      const board = 'WWOOBWWBWBWBWBBB';
      await enterBoard(page, board);
      await page.click('#watch-this');
      await settled(page);
      await page.selectOption('#watch-second', 'astar');
      await settled(page);
      await slideTo(page, 30);
      const shown = await lanesOn(page);
      assert.deepEqual(shown[1].board, (await solve({ board }, 'astar')).trace[29].board);
      await page.waitForURL(/visit=30/);
      const link = page.url();

      await press(page, '中文');
      assert.match(await positionOn(page), /^第 30 /);
      assert.doesNotMatch((await lanesOn(page))[0].why, /[a-z]/);
      await press(page, 'English');
      await press(page, 'Close');
      assert.equal(await page.inputValue('#board-text'), board);
      assert.equal(await page.locator('#board :focus').count(), 1);
      await goBack(page);
      assert.deepEqual(await lanesOn(page), shown);
      await browser.visit(link, async (other) => assert.deepEqual(await lanesOn(other), shown));
    }));

  it('says why the search with a bound turns back', async () => {
    const { trace } = await solve({ board: HARD_8X8.rows, size: 8 }, 'iddfs');
    await visit(`${LARGE}&watch=iddfs`, async (page) => {
      for (const [result, why, code] of [
        ['bound', /is over the limit of \d+: turn back/, /bound > limit/],
        ['seen', /was searched before/, /searched before/],
        ['expanded', /fits the limit/, /for each move/],
      ]) {
        await slideTo(page, 1 + trace.findIndex((each) => each.result === result));
        const [lane] = await lanesOn(page);
        assert.match(lane.why, why);
        assert.match(lane.code, code);
      }
    });
  });

  it('accounts for the visits and the memory of a deep search', async () => {
    const start = { board: new URLSearchParams(DEEP).get('board'), size: 6, max_nodes: 2000 };
    const { trace } = await solve(start, 'iddfs-plain');
    await visit(`${DEEP}&watch=iddfs-plain,iddfs&visit=2000`, async (page) => {
      const fresh = new Set(trace.map(({ turn, board }) => turn + board)).size;
      // Plain iterative deepening has been everywhere above its limit in the round before.
      const again = trace.filter(({ depth, limit }) => depth < limit).length;
      const lessons = await page.innerText('#watch-lessons');
      assert.match(lessons, RegExp(`${fresh} new, ${again} rep.*, ${2000 - fresh - again} by`));
      assert.match(lessons, /≥\s200,000, against 17,349.*bound also remembers dead ends/s);
      assert.match(await page.locator('.note').last().innerText(), /never too high.*dead ends/);
    });
  });

  it('draws the same picture of a visit, whichever visit came before', () =>
    visit(`${DEEP}&watch=iddfs-plain,bfs&visit=300`, async (page) => {
      const pictures = () => page.$$eval('.lane svg', (all) => all.map((svg) => svg.innerHTML));
      const first = await pictures();
      for (const number of [2000, 1, 301, 300]) {
        await slideTo(page, number);
      }
      assert.deepEqual(await pictures(), first);
    }));

  it('lines up the depths of two trees, and shows the lessons with them', () =>
    visit(
      'example=1&watch=iddfs,bfs&visit=99',
      async (page) => {
        const [left, right] = await page.$$eval('.tree', (trees) =>
          trees.map((tree) =>
            [...tree.querySelectorAll('text.middle')].map((row) => row.getBoundingClientRect().y),
          ),
        );
        assert.equal(left.length, 5);
        assert.deepEqual(left, right);
        assert.deepEqual(await partsOutOfSight(page, [...CONTROLS, '.lessons']), []);
        assert.match(await page.locator('.note').first().innerText(), /table.*not counted/);
      },
      LAPTOP,
    ));

  it("shows the menus, both trees and the legend above a phone's controls", () =>
    visit(
      BOTH,
      async (page) => {
        const controls = await page.locator('#watch .controls').boundingBox();
        const parts = await page.locator('#watch .menus, .tree, #watch-legend').all();
        assert.equal(parts.length, 4);
        for (const part of parts) {
          const { y, height } = await part.boundingBox();
          assert.ok(y >= 0 && y + height <= controls.y, `from ${y} to ${y + height}`);
        }
      },
      PHONE,
    ));

  it('says that the rest is left out after 2,000 visits, and shows the path close up', () =>
    visit(`${LARGE}&watch=iddfs-plain,bfs&visit=99999`, async (page) => {
      assert.equal(await positionOn(page), 'Visit 2,000 of 2,000');
      for (const { why } of await lanesOn(page)) {
        assert.match(why, /rest of the search is left out/);
      }
      for (const text of await page.locator('.lane').allTextContents()) {
        assert.match(text, /Path, enlarged.*first 2,000 visits.*stopped after 200,000/);
      }
    }));

  it('copes with a won board, no solution, a bad board and a bad link', () =>
    visit('board=OOWWWWWWWBBBBBBB&watch=astar,iddfs', async (page) => {
      const open = async (query) => {
        await page.goto(`${server.url}/?view=solve&${query}`);
        await settled(page);
      };
      assert.match((await lanesOn(page))[0].why, /already a win/);
      await open('board=OOWWWWWBWBBBWBBB&turn=B&watch=iddfs-plain,bfs&visit=9');
      for (const { why } of await lanesOn(page)) {
        assert.match(why, /Black has no legal move.*no solution/);
      }
      assert.match(await page.innerText('#watch-lessons'), /This board has no solution/);
      await open('size=5&board=WWWBWBBBBWBBWWWOBWWBOBWWB&watch=iddfs-plain');
      assert.match(await page.innerText('#watch-lessons'), /check for endless loops/);
      await open('watch=dfs&visit=-x');
      assert.deepEqual((await lanesOn(page))[0].board, SAMPLE.match(/..../g));
      await open('board=BWX&watch=bfs');
      assert.deepEqual(
        [await page.isVisible('#problem'), await page.isVisible('#watch')],
        [true, false],
      );
    }));

  it("compares the searches' memory in the solve view", () =>
    visit('', async (page) => {
      const peaks = [];
      for (const algorithm of ['iddfs-plain', 'bfs', 'astar', 'iddfs']) {
        peaks.push(String((await solve({ board: SAMPLE }, algorithm)).stats.peak_positions));
      }
      assert.deepEqual(await page.locator('#searches-memory b').allTextContents(), peaks);
    }));

  for (const [query, settings] of [
    [`${BOTH}&visit=12`, { colorScheme: 'dark', viewport: { width: 1024, height: 768 } }],
    [`${LARGE}&watch=iddfs&visit=40`, { locale: 'zh-CN', ...PHONE }],
  ]) {
    const { width, height } = settings.viewport;
    it(`fits and passes axe at ${width}×${height}`, () =>
      visit(
        query,
        async (page) => {
          assert.deepEqual(await partsOutOfSight(page, [...CONTROLS, '.tree']), []);
          assert.equal(await page.evaluate('document.documentElement.scrollWidth'), width);
          await page.evaluate(requireTool('axe-core').source);
          const faults = await page.evaluate(async () => {
            const { violations } = await window.axe.run({ resultTypes: ['violations'] });
            return violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`);
          });
          assert.deepEqual(faults, []);
        },
        settings,
      ));
  }
});
