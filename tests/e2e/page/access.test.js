// The page in each language, theme and size, and for those who see or move differently.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import {
  HARD_8X8,
  MOTION,
  moveName,
  NEEDS_CHROMIUM,
  PHONE,
  partsOutOfSight,
  paste,
  playMoves,
  press,
  settled,
  sharedBrowser,
  statusOn,
  TRAP,
} from '../support/browser.js';
import { SAMPLE, solutionOf } from '../support/oracle.js';
import { requireTool } from '../support/paths.js';
import { sharedServer } from '../support/server.js';

const SOLUTION = solutionOf(SAMPLE).moves;
const LARGE = `size=8&board=${HARD_8X8.rows.join('')}`;
const GAME = ['#status', '#board', '#best-possible', '#undo', '#restart'];
const STEPPER = ['#status', '#board', '#outcome', '#step-back', '#autoplay', '#step-forward'];

/** Each screen's link, and what must be in sight on it without scrolling. */
const SCREENS = {
  'a won game': [`board=${SAMPLE}&moves=${SOLUTION.map(moveName).join('-')}`, GAME],
  'a lost best': [`board=${TRAP}&moves=b2b1-c2b2`, [...GAME, '#hint', '#leave-detour']],
  'a detour': ['view=solve&moves=d2d1-d3d2', ['#board', '#step-forward', '#leave-detour']],
  'a large game': [LARGE, [...GAME, '#hint']],
  'a large solution': [`view=solve&${LARGE}`, STEPPER],
  'a large bad board': [`view=solve&${LARGE.replace('BWW', 'BXW')}`, ['#board', '#problem']],
  'a report': ['view=check', ['#report-title'], handInResults],
};
const SETTINGS = [
  { locale: 'en-US', colorScheme: 'light', viewport: { width: 1366, height: 600 } },
  { locale: 'zh-CN', colorScheme: 'light', ...PHONE },
  { locale: 'en-US', colorScheme: 'dark', ...PHONE, viewport: { width: 640, height: 360 } },
];

async function handInResults(page) {
  await paste(page, '#results', '=== BWBO/WBWB/BWBW/WBWO\n6\n=== exit 0\n');
  await settled(page);
}

const smallTargets = (page) =>
  page.$$eval('a, button, input, select, summary', (targets) =>
    targets
      .filter(
        ({ offsetWidth, offsetHeight }) =>
          offsetWidth > 0 && Math.min(offsetWidth, offsetHeight) < 44,
      )
      .map((target) => target.id || target.ariaLabel || target.textContent),
  );

async function axeViolations(page) {
  await page.evaluate(requireTool('axe-core').source);
  // Describing all that passed, and sending that here, would take longer than the checks do.
  const violations = await page.evaluate(async () => {
    return (await window.axe.run({ resultTypes: ['violations'] })).violations;
  });
  return violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target)}`);
}

describe('access to the page', NEEDS_CHROMIUM, () => {
  const server = sharedServer();
  const browser = sharedBrowser();
  const visitSample = (use, options) =>
    browser.visit(`${server.url}/?board=${SAMPLE}`, use, options);

  for (const settings of SETTINGS) {
    const { locale, colorScheme, viewport } = settings;
    it(`fits and passes axe: ${locale}, ${colorScheme}, ${viewport.width}×${viewport.height}`, () =>
      browser.withPage(settings, async (page) => {
        for (const [name, [query, inSight, prepare]] of Object.entries(SCREENS)) {
          await page.goto(`${server.url}/?${query}`);
          await settled(page);
          await prepare?.(page);
          assert.deepEqual(await partsOutOfSight(page, inSight), [], name);
          assert.deepEqual(await smallTargets(page), [], name);
          assert.deepEqual(await axeViolations(page), [], name);
          const width = await page.evaluate('document.documentElement.scrollWidth');
          assert.ok(width <= page.viewportSize().width, `${name} is ${width} px wide`);
          assert.equal(await page.locator('[data-text]:empty').count(), 0, 'a sentence is missing');
        }
      }));
  }

  it("speaks the browser's language, and remembers a switch", () =>
    visitSample(
      async (page) => {
        await playMoves(page, SOLUTION.slice(0, 1));
        assert.equal(await page.getAttribute('html', 'lang'), 'zh-Hans');
        assert.equal(await statusOn(page), '轮到白棋。');
        await press(page, 'English');
        assert.equal(await statusOn(page), 'White to move.');
        await page.reload();
        await settled(page);
        assert.equal(await page.getAttribute('html', 'lang'), 'en');
      },
      { locale: 'zh-CN' },
    ));

  it("follows the system's theme", () =>
    visitSample(async (page) => {
      const redOfPaper = () =>
        page.$eval('body', (body) => Number(getComputedStyle(body).backgroundColor.match(/\d+/)));
      assert.ok((await redOfPaper()) > 200);
      await page.emulateMedia({ colorScheme: 'dark' });
      assert.ok((await redOfPaper()) < 50);
    }));

  it('marks the open tab, and no other, in the dark too', () =>
    visitSample(
      async (page) => {
        const greens = await page.$$eval('nav a', (tabs) =>
          tabs.map((tab) => Number(getComputedStyle(tab).backgroundColor.match(/\d+/g)[1])),
        );
        assert.deepEqual(
          greens.map((green) => green > 150),
          [true, false, false],
        );
      },
      { colorScheme: 'dark' },
    ));

  it('slides a stone, unless motion is to be reduced', () =>
    visitSample(async (page) => {
      const animation = () =>
        page.$eval('.sliding', (stone) => getComputedStyle(stone).animationName);
      await playMoves(page, SOLUTION.slice(0, 1));
      assert.equal(await animation(), 'slide');
      await page.emulateMedia({ reducedMotion: 'reduce' });
      assert.equal(await animation(), 'none');
    }, MOTION));

  it('moves the focus to the board when its own control goes away', () =>
    visitSample(async (page) => {
      await press(page, 'Show the solution');
      assert.equal(await page.getAttribute(':focus', 'aria-label'), 'a1, Black');
    }));
});
