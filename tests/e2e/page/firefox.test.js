// A short run through every view in Firefox. Playwright drives only its own build of that, so this
// file uses Puppeteer.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import {
  boardOn,
  cellName,
  HARD_5X5,
  IS_SERVED,
  moveName,
  ONE_FILE_PAGE,
} from '../support/browser.js';
import { SAMPLE, solutionOf } from '../support/oracle.js';
import { findProgram, lacking, requireTool, scratchDir } from '../support/paths.js';
import { sharedServer } from '../support/server.js';

const FIREFOX_NAMES = ['firefox-esr', 'firefox'];

function launchFirefox() {
  const home = scratchDir();
  return requireTool('puppeteer-core').launch({
    browser: 'firefox',
    executablePath: findProgram(...FIREFOX_NAMES),
    env: { ...process.env, HOME: home, XDG_CONFIG_HOME: home, XDG_CACHE_HOME: home },
    timeout: 120_000,
    // No name resolves, so nothing leaves this machine.
    extraPrefsFirefox: { 'network.dns.disabled': true, 'network.proxy.type': 0 },
  });
}

describe('the page in Firefox', { skip: lacking(...FIREFOX_NAMES) }, () => {
  const server = sharedServer();
  const errors = [];
  let browser;
  let page;
  before(async () => {
    browser = await launchFirefox();
    page = await browser.newPage();
    page.on('pageerror', (error) => errors.push(error.message));
  });
  after(async () => {
    await browser?.close();
    assert.deepEqual(errors, []);
  });

  const settled = () => page.waitForSelector('#board[aria-busy="false"]');
  const textOf = (selector) => page.$eval(selector, (part) => part.textContent);

  async function open(query) {
    await page.goto(`${IS_SERVED ? `${server.url}/` : pathToFileURL(ONE_FILE_PAGE)}?${query}`);
    await settled();
  }

  async function click(selector) {
    await page.click(selector);
    await settled();
  }

  async function pressWithControl(key) {
    await page.keyboard.down('Control');
    await page.keyboard.press(key);
    await page.keyboard.up('Control');
    await settled();
  }

  async function drag({ from, to }) {
    await page.hover(`.cell[aria-label^="${cellName(from)},"]`);
    await page.mouse.down();
    await page.hover(`.cell[aria-label^="${cellName(to)},"]`);
    await page.mouse.up();
    await settled();
  }

  it('wins a game by a link, a click and drags, and goes Back', async () => {
    const [first, second, ...rest] = solutionOf(SAMPLE).moves;
    await open(`board=${SAMPLE}&moves=${moveName(first)}`);
    await click(`.cell[aria-label^="${cellName(second.from)},"]`);
    for (const move of rest) {
      await drag(move);
    }
    assert.match(await textOf('#status'), /Perfect! Four in a row in 5 moves/);
    await page.evaluate('history.back()');
    await page.waitForFunction("document.getElementById('moves-made').textContent === '4'");
    assert.equal(await boardOn(page), rest.at(-2).board.join(''));
  });

  it('solves and charts a typed board, and pastes one in place of another', async () => {
    await open('view=solve');
    await click('#board-text');
    await pressWithControl('a');
    await page.keyboard.type(HARD_5X5.rows.join('/'));
    await settled();
    assert.equal(await textOf('#answer-title'), `Solvable in ${HARD_5X5.steps} moves`);
    assert.equal((await page.$$('#depths-chart polyline')).length, 4);

    await pressWithControl('a');
    await pressWithControl('c');
    await page.keyboard.type('BWBX');
    await settled();
    assert.match(await textOf('#problem'), /'X' in cell 4 of the first row/);
    await pressWithControl('v');
    assert.equal(await boardOn(page), HARD_5X5.rows.join(''));
    await pressWithControl('z');
    assert.equal(await page.$eval('#board-text', (box) => box.value), 'BWBX');
  });

  it('reports on a program in Chinese', async () => {
    await open('view=check');
    await click('#language');
    await page.type('#results', '=== BWBO/WBWB/BWBW/WBWO\n6\n=== exit 0');
    await settled();
    assert.equal(await textOf('#failing-verdict'), '你的程序答错了。');
    assert.equal(await boardOn(page), SAMPLE);
  });
});
