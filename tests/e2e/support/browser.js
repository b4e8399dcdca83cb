// Drives the page in the installed Chromium.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before } from 'node:test';
import { buildDir, findProgram, lacking, requireTool, scratchDir } from './paths.js';

/**
 * With PAGE=one-file, each address of the server's page gives the one-file page instead, as a static
 * host would. Only the files in which the transport matters are run that way. A test in them that
 * needs the network is defined only if IS_SERVED.
 */
export const IS_SERVED = process.env.PAGE !== 'one-file';
export const ONE_FILE_PAGE = join(buildDir, 'site/index.html');

/** A name for 127.0.0.1 that Chromium does not trust as it does localhost. */
export const PLAIN_HTTP_HOST = 'fourline.test';

/** The shell is the same engine with no window to build for each test, which halves the work. */
const CHROMIUM_NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

/** The options of every describe() that starts Chromium. */
export const NEEDS_CHROMIUM = { skip: lacking(...CHROMIUM_NAMES) };

/** Browsers log every refusal, and the page is refused each bad board and each stopped search. */
const REFUSAL = /status of (400|415|422)/;

/** For a test whose network fails on purpose. */
export const BAD_NETWORK = { expectedErrors: /Failed to load resource/ };

/** Hard boards, and their fewest steps by a plain breadth-first search. */
export const HARD_5X5 = { rows: 'BBBWO/BWWOW/BBWWW/WBWWB/BWBBB'.split('/'), steps: 11 };
export const HARD_8X8 = {
  rows: 'BWWBBBWW/BWBWWBOO/BWBWWBBB/WWBWWBBB/WWBWWBBW/WWWBBBBW/BWBBBWWW/BBBWWWWB'.split('/'),
  steps: 19,
};

/** The best is 2 moves, and 7 by way of b2b1. */
export const TRAP = 'BOBWWBWBBWWBOBWW';

/** Drawing animations with no GPU is a third of a test's work, so only some ask for MOTION. */
const USUAL_OPTIONS = { locale: 'en-US', reducedMotion: 'reduce' };
export const MOTION = { reducedMotion: 'no-preference' };

/** Only a test that fails waits this long. */
const PATIENCE_MS = 120_000;

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

export function launchChromium() {
  // Chromium writes outside its profile too, and the user's home may be read-only.
  const home = scratchDir();
  return requireTool('playwright-core').chromium.launch({
    executablePath: findProgram(...CHROMIUM_NAMES),
    env: { ...process.env, HOME: home, XDG_CONFIG_HOME: home, XDG_CACHE_HOME: home },
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-proxy-server',
      // No other name resolves, so nothing leaves this machine.
      `--host-resolver-rules=MAP ${PLAIN_HTTP_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
    ],
  });
}

/** Waits until the page has drawn the place that it was last sent to. */
export const settled = (page) =>
  page.waitForSelector('#board[aria-busy="false"]', { state: 'attached' });

/** The page's timers then wait for the test, so a notice stays however slow the machine is. */
export async function stopClock(page) {
  await page.clock.install({ time: '2026-06-01T12:00:00Z' });
  await page.clock.pauseAt('2026-06-01T13:00:00Z');
}

/** The one-file page may ask for nothing, so every other request is an error. */
function hostOneFilePage(context, errors) {
  return context.route(/^http/, (route) => {
    if (route.request().isNavigationRequest()) {
      return route.fulfill({ path: ONE_FILE_PAGE });
    }
    errors.push(`the one-file page asked for ${route.request().url()}`);
    return route.abort();
  });
}

/** Inside describe(): a browser that its tests share. */
export function sharedBrowser() {
  let browser;
  before(async () => {
    browser = await launchChromium();
  });
  after(() => browser.close());

  /**
   * Runs `use(page)` in a new profile, and fails on any console error but those that match
   * `expectedErrors`. The other options are Playwright's, for a browser context.
   */
  async function withPage({ expectedErrors, ...options }, use) {
    const context = await browser.newContext({ ...USUAL_OPTIONS, ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    try {
      const page = await context.newPage();
      const errors = [];
      if (!IS_SERVED) {
        await hostOneFilePage(context, errors);
      }
      page.on('pageerror', (error) => errors.push(error.stack));
      page.on('console', (message) => {
        const isExpected = [REFUSAL, expectedErrors].some((text) => text?.test(message.text()));
        if (message.type() === 'error' && !isExpected) {
          errors.push(message.text());
        }
      });
      await use(page);
      assert.deepEqual(errors, []);
    } finally {
      await context.close();
    }
  }

  /** The same, with the page already showing `url`. */
  function visit(url, use, options = {}) {
    return withPage(options, async (page) => {
      await page.goto(url);
      await settled(page);
      await use(page);
    });
  }

  return { withPage, visit };
}

export const cellName = ({ row, col }) => `${'abcdefgh'[col]}${row + 1}`;
export const moveName = ({ from, to }) => cellName(from) + cellName(to);
export const cellOf = (page, cell) => page.locator(`.cell[aria-label^="${cellName(cell)},"]`);

/** The names of the cells that have a class, such as "winning". */
export const cellsMarked = (page, mark) =>
  page.$$eval(`.cell.${mark}`, (cells) => cells.map((cell) => cell.ariaLabel.slice(0, 2)));

/** The stones as drawn, a letter a cell, with ? for one that was not read. */
export function boardOn(page) {
  return page.$$eval('.cell', (cells) => {
    const marks = { B: '.stone.B', W: '.stone.W', '?': '.unknown' };
    const letterOf = (cell) => Object.keys(marks).find((key) => cell.querySelector(marks[key]));
    return cells.map((cell) => letterOf(cell) ?? 'O').join('');
  });
}

/** Those of the selectors whose part is not wholly in the window, or lies under a notice. */
export function partsOutOfSight(page, selectors) {
  return page.evaluate((all) => {
    const notices = [...document.querySelectorAll('.notice')];
    return all.filter((selector) => {
      const part = document.querySelector(selector);
      const { left, top, right, bottom, width } = part.getBoundingClientRect();
      const isCovered = notices
        .filter((notice) => !notice.contains(part))
        .map((notice) => notice.getBoundingClientRect())
        .some(
          (notice) =>
            Math.min(right, notice.right) > Math.max(left, notice.left) &&
            Math.min(bottom, notice.bottom) > Math.max(top, notice.top),
        );
      const isOutside = Math.min(left, top, innerWidth - right, innerHeight - bottom) <= -1;
      return width === 0 || isOutside || isCovered;
    });
  }, selectors);
}

/** The visible part of the line above the board. */
export const statusOn = (page) => page.textContent('#status > :last-child');

/** The button or link of that name. */
export function control(page, name) {
  const options = { name, exact: true };
  return page.getByRole('button', options).or(page.getByRole('link', options));
}

/** Clicks the button or link of that name, and waits for what it leads to. */
export async function press(page, name) {
  await control(page, name).click();
  await settled(page);
}

/** Replaces the text in the solve view's box, and waits for the answer. */
export async function enterBoard(page, text) {
  await page.fill('#board-text', text);
  await settled(page);
}

/** Clicks a text box and pastes into it, through the real clipboard. */
export async function paste(page, selector, text) {
  await page.context().grantPermissions(['clipboard-write']);
  await page.click(selector);
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press('ControlOrMeta+V');
}

/** The browser's own Back button. */
export async function goBack(page) {
  await page.goBack();
  await settled(page);
}

export async function reload(page) {
  await page.reload();
  await settled(page);
}

/** Plays moves by `gesture`, "click" or "tap". A stone with a choice of gaps needs two. */
export async function playMoves(page, moves, gesture = 'click') {
  for (const { from, to } of moves) {
    await cellOf(page, from)[gesture]();
    if ((await cellsMarked(page, 'selected')).length > 0) {
      await cellOf(page, to)[gesture]();
    }
    await settled(page);
  }
}
