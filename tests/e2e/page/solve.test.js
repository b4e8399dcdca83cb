// "Solve your own", in Chromium.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import {
  boardOn,
  cellName,
  enterBoard,
  moveName,
  NEEDS_CHROMIUM,
  PLAIN_HTTP_HOST,
  press,
  reload,
  settled,
  sharedBrowser,
  statusOn,
  stopClock,
} from '../support/browser.js';
import { countSolutions, movesOf, rowsOf, SAMPLE, solutionOf } from '../support/oracle.js';
import { sharedServer } from '../support/server.js';

const HARDEST = 'WWOOBWWBWBWBWBBB';
const SOLUTION = solutionOf(SAMPLE).moves;

const labelOf = ({ color, from, to }) =>
  `${color === 'B' ? 'Black' : 'White'} ${cellName(from)} → ${cellName(to)} `;

/** What the clipboard holds, found as a visitor would find it. */
async function pasted(page) {
  await enterBoard(page, '');
  await page.keyboard.press('ControlOrMeta+V');
  return page.inputValue('#board-text');
}

/** Reads a line's points off a chart, by its grid lines, which stand at 1, 10, 100 and so on. */
function countsCharted(page, chart, algorithm) {
  return page.$eval(
    chart,
    (holder, name) => {
      const [one, ten] = [...holder.querySelectorAll('line')].map((line) =>
        line.getAttribute('y1'),
      );
      return [...holder.querySelectorAll(`.${name} circle`)].map((spot) =>
        Math.round(10 ** ((one - spot.getAttribute('cy')) / (one - ten))),
      );
    },
    algorithm,
  );
}

describe('the solve view', NEEDS_CHROMIUM, () => {
  const server = sharedServer();
  const browser = sharedBrowser();
  const visit = (query, use) => browser.visit(`${server.url}/?view=solve&${query}`, use);

  it("solves the judge's text, and leaves it as it was pasted", () =>
    visit('', async (page) => {
      const text = `输入 #1\n\n${rowsOf(HARDEST).join('\n').toLowerCase()}\n`;
      await enterBoard(page, text);
      assert.equal(await boardOn(page), HARDEST);
      assert.equal(await page.inputValue('#board-text'), text);
      assert.equal(await page.textContent('#answer-title'), 'Solvable in 7 moves');
      assert.equal(
        await page.textContent('#answer-note'),
        `There are ${countSolutions(HARDEST)} shortest solutions.`,
      );
      assert.deepEqual(await page.locator('#solution button').allTextContents(), [
        'Start',
        ...solutionOf(HARDEST).moves.map(labelOf),
      ]);
      assert.equal(new URL(page.url()).search, `?view=solve&board=${HARDEST}`);
    }));

  it('answers for the colour that starts, blocked or not', () =>
    visit('board=OOWW/WWWB/WBBB/WBBB', async (page) => {
      assert.equal(await page.textContent('#answer-title'), 'Solvable in 3 moves');
      await page.getByLabel('First move').selectOption('Black');
      await settled(page);
      assert.equal(await page.textContent('#answer-title'), 'No solution');
      assert.equal(await statusOn(page), 'Black is blocked and cannot move.');
      assert.equal(await page.textContent('#answer-note'), 'Black is blocked and cannot move.');
    }));

  it('steps through the solution, and jumps to any step with the focus kept', () =>
    visit('', async (page) => {
      await press(page, 'Forward');
      await press(page, 'Forward');
      await press(page, 'Back');
      assert.equal(await boardOn(page), SOLUTION[0].board.join(''));
      await page.locator('#solution button').nth(4).press('Enter');
      await settled(page);
      assert.equal(await boardOn(page), SOLUTION[3].board.join(''));
      assert.equal(await page.textContent(':focus'), labelOf(SOLUTION[3]));
    }));

  it('plays the solution to its end, unless the visitor steps in', () =>
    visit('', async (page) => {
      await stopClock(page);
      await press(page, 'Autoplay');
      await press(page, 'Back');
      await page.clock.runFor(10_000);
      assert.equal(await boardOn(page), SAMPLE);

      await press(page, 'Autoplay');
      for (const move of SOLUTION) {
        await settled(page);
        assert.equal(await boardOn(page), move.board.join(''));
        await page.clock.runFor(900);
      }
      assert.match(await statusOn(page), /^Perfect/);
      assert.equal(await page.textContent('#autoplay'), 'Autoplay');
    }));

  it("lists every legal move's distance, and plays the one chosen, once for a double click", () =>
    visit('', async (page) => {
      const moves = movesOf(SAMPLE).sort((a, b) => a.steps - b.steps);
      const buttons = page.locator('#legal-moves button');
      assert.deepEqual(
        await buttons.allTextContents(),
        moves.map((move) => `${labelOf(move)}${move.steps} more`),
      );
      await buttons.last().dblclick({ delay: 100 });
      await settled(page);
      assert.equal(await boardOn(page), moves.at(-1).board.join(''));
    }));

  it('marks a detour, and does not count it among the shortest solutions', () =>
    visit(`board=${SAMPLE}&moves=${moveName(SOLUTION[0])}`, async (page) => {
      const detour = movesOf(SOLUTION[0].board.join(''), 'W').find((move) => !move.optimal);
      await page.locator('#legal-moves button', { hasText: labelOf(detour) }).click();
      await settled(page);
      for (const again of [() => {}, reload]) {
        await again(page);
        assert.match(await page.textContent('#answer-note'), /not a shortest solution: move 2 /);
        const marked = await page.locator('#solution .off-best').allTextContents();
        assert.equal(marked[0], `${labelOf(detour)}detour`);
        assert.equal(marked.length, 1 + detour.steps);
      }
      await press(page, 'Go back there');
      assert.equal(await boardOn(page), SOLUTION[0].board.join(''));
      assert.equal(await page.locator('#solution .off-best').count(), 0);
    }));

  it('charts the depths and the rounds that the server sent', () =>
    visit(`board=${HARDEST}`, async (page) => {
      const totals = [];
      for (const algorithm of ['iddfs-plain', 'bfs', 'astar', 'iddfs']) {
        const body = { board: HARDEST, algorithm, include_stats: true };
        const {
          nodes,
          by_depth: byDepth,
          rounds = [],
        } = (await server.post('/solve', body)).json.stats;
        totals.push(nodes);
        const byRound = rounds.map((round) => round.nodes);
        assert.deepEqual(
          await countsCharted(page, '#depths-chart', algorithm),
          byDepth.filter(Boolean),
        );
        assert.deepEqual(await countsCharted(page, '#rounds-chart', algorithm), byRound);
      }
      assert.deepEqual(
        await page.locator('#searches dd').allTextContents(),
        totals.map((total) => total.toLocaleString('en')),
      );
      assert.deepEqual(await page.locator('#rounds-chart .legend li').allTextContents(), [
        'Plain IDDFS',
        'IDDFS + bound',
      ]);
      const times = Math.floor(totals[0] / totals[3]).toLocaleString('en');
      assert.match(
        await page.textContent('#depths-help'),
        new RegExp(`IDDFS visited ${times} times`),
      );
    }));

  it('explains what is odd in the charts, and only where it shows', () =>
    visit('', async (page) => {
      const notes = async () =>
        (await page.locator('#depths-help, #rounds-help, #searches-cap').allTextContents()).join();
      assert.match(await notes(), /Depth 0 has two.*again in every round.*straight to 5/);
      assert.doesNotMatch(await notes(), /stops each/);
      await page.getByLabel('First move').selectOption('Black');
      await enterBoard(page, 'BOWB/BWBB/BBOW/WWWW');
      assert.doesNotMatch(await notes(), /Depth 0 has two|again in every round|straight to/);
    }));

  for (const host of ['127.0.0.1', PLAIN_HTTP_HOST]) {
    it(`copies the curl command and a link, on http://${host}`, () => {
      const origin = `http://${host}:${server.port}`;
      return browser.visit(`${origin}/?board=${SAMPLE}&turn=B&moves=d2d1`, async (page) => {
        assert.equal(await page.evaluate('isSecureContext'), host !== PLAIN_HTTP_HOST);
        await press(page, 'Copy link');
        await page.getByText('Copied.').waitFor();
        await press(page, 'Show the solution');
        assert.equal(await pasted(page), `${origin}/?board=${SAMPLE}&turn=B`);

        await enterBoard(page, HARDEST);
        await page.$eval('#toast', (toast) => toast.replaceChildren());
        await press(page, 'Copy the command');
        await page.getByText('Copied.').waitFor();
        const [, url] = (await pasted(page)).match(/^curl "(.*)"$/);
        const reply = await server.get(url.replace(origin, ''));
        assert.deepEqual(reply.json, solutionOf(HARDEST, 'B'));
      });
    });
  }
});
