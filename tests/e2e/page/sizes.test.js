// Boards of 5×5 to 8×8, and searches that are stopped.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import {
  boardOn,
  cellsMarked,
  enterBoard,
  HARD_5X5,
  HARD_8X8,
  IS_SERVED,
  NEEDS_CHROMIUM,
  PHONE,
  playMoves,
  press,
  reload,
  settled,
  sharedBrowser,
  statusOn,
} from '../support/browser.js';
import { SAMPLE } from '../support/oracle.js';
import { ownServer, sharedServer } from '../support/server.js';

describe('larger boards on the page', NEEDS_CHROMIUM, () => {
  const server = sharedServer();
  const browser = sharedBrowser();
  const visit = (query, use, options) => browser.visit(`${server.url}/?${query}`, use, options);

  it('deals a puzzle of each size, with a link that opens it again', () =>
    visit('', async (page) => {
      for (const size of [5, 6, 7, 8]) {
        await press(page, `${size}×${size}`);
        const board = await boardOn(page);
        assert.equal(board.length, size * size);
        assert.equal(new URL(page.url()).search, `?size=${size}&board=${board}`);
        assert.equal(await page.locator('#lengths button:visible').count(), 2 * size);
      }
      await press(page, 'New puzzle of 12 moves');
      const board = await boardOn(page);
      await reload(page);
      assert.equal(await boardOn(page), board);
      assert.equal(await page.textContent('#best-possible'), '12');
    }));

  it("gives the rules for the board's size, in both languages", () =>
    visit('size=6&daily=2026-01-01', async (page) => {
      assert.match(await page.innerText('#rules'), /six in a row/);
      await press(page, '中文');
      assert.match(await page.innerText('#rules'), /同色六子/);
    }));

  it('is won by taps on a daily 8×8 board', () =>
    visit(
      'size=8&daily=2026-01-01',
      async (page) => {
        const { puzzles } = (await server.get('/puzzles?size=8&steps=9&seed=2026-01-01')).json;
        const request = { board: puzzles[0].board, size: 8, include_moves: true };
        await playMoves(page, (await server.post('/solve', request)).json.moves, 'tap');
        assert.equal(await statusOn(page), 'Perfect! Eight in a row in 9 moves.');
        assert.equal((await cellsMarked(page, 'winning')).length, 8);
      },
      PHONE,
    ));

  it('centres the name of each column and row on a phone', () =>
    visit(
      'size=8&daily=2026-01-01',
      async (page) => {
        const centresOf = (selector) =>
          page.$$eval(selector, (parts) =>
            parts
              .map((part) => part.getBoundingClientRect())
              .map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 })),
          );
        const diagonal = await centresOf('.cell:nth-child(9n + 1)');
        const [columns, rows] = [await centresOf('#columns span'), await centresOf('#rows span')];
        assert.equal(diagonal.length, 8);
        for (const [index, { x, y }] of diagonal.entries()) {
          assert.ok(Math.abs(columns[index].x - x) < 1, `column ${index}`);
          assert.ok(Math.abs(rows[index].y - y) < 1, `row ${index}`);
        }
      },
      PHONE,
    ));

  it("takes up a pasted board's size, up and down", () =>
    visit('view=solve', async (page) => {
      for (const { rows, steps } of [
        HARD_8X8,
        HARD_5X5,
        { rows: SAMPLE.match(/..../g), steps: 5 },
      ]) {
        await enterBoard(page, rows.join('\n'));
        assert.equal(await boardOn(page), rows.join(''));
        assert.equal(await page.inputValue('#board-size'), String(rows.length));
        assert.equal(await page.textContent('#answer-title'), `Solvable in ${steps} moves`);
        const [, path] = (await page.textContent('#curl')).match(/(\/solve.*)"$/);
        assert.equal((await server.get(path)).json.steps, steps);
      }
      await page.selectOption('#board-size', '6');
      await settled(page);
      assert.equal(
        (await page.inputValue('#board-text')).replaceAll('\n', ''),
        await boardOn(page),
      );
      assert.equal((await boardOn(page)).length, 36);
    }));

  it('points at the typo in a pasted board of another size', () =>
    visit('view=solve', async (page) => {
      await enterBoard(page, HARD_8X8.rows.join('\n').replace(/B$/, 'X'));
      assert.match(await page.innerText('#problem'), /'X' in cell 8 of the eighth row/);
      assert.deepEqual(await cellsMarked(page, 'fault'), ['h8']);
      const shortBoards = [
        [HARD_5X5.rows.slice(0, 3).join('\n'), /has 3 rows; expected 5/],
        [HARD_8X8.rows.slice(0, 7).join('\n'), /has 7 rows; expected 8/],
        [`${SAMPLE}\n${SAMPLE}\n${SAMPLE}`, /second board/],
      ];
      for (const [text, problem] of shortBoards) {
        await enterBoard(page, text);
        assert.match(await page.innerText('#problem'), problem);
      }
    }));

  it('blames the wrong row of a pasted board, whatever size was there before', () =>
    visit('view=solve', async (page) => {
      const fiveWithShortRows = HARD_5X5.rows.map((row, index) => row.slice(Number(index > 1)));
      for (const [before, text, size, row] of [
        [HARD_8X8.rows, 'BWBO\nWBW\nBWB\nWBWO', 4, 2],
        [HARD_8X8.rows, 'BWBO/WBW/BWB/WBW', 4, 2],
        [HARD_8X8.rows, 'BWBO\nWBW', 4, 2],
        [HARD_8X8.rows, '["BWBO","WBW","BWB","WBWO"]', 4, 2],
        [HARD_8X8.rows, 'BWBOWBWBBWBWWBW', 4, 4],
        [SAMPLE.match(/..../g), HARD_8X8.rows.join('').slice(0, -1), 8, 8],
        [HARD_8X8.rows, fiveWithShortRows.join('\n'), 5, 3],
        [HARD_5X5.rows, HARD_8X8.rows.slice(0, 3).join('\n').slice(0, -1), 8, 3],
      ]) {
        await enterBoard(page, before.join('\n'));
        await enterBoard(page, text);
        assert.equal(await page.inputValue('#board-size'), String(size), text);
        assert.equal((await cellsMarked(page, 'fault'))[0], `a${row}`, text);
      }
    }));

  it('asks the textbook searches for modest work, and says when they gave up', () =>
    visit(`view=solve&size=8&board=${HARD_8X8.rows.join('')}`, async (page) => {
      const [plain, , , own] = await page.locator('#searches dd').allTextContents();
      assert.equal(plain, 'gave up after 200,000 positions');
      assert.match(await page.innerText('#searches-cap'), /stops each .* at 200,000 positions/);
      assert.match(await page.innerText('#rounds-help'), /skips limits/);
      assert.match(own, /^[\d,]+$/);
      assert.match(await page.textContent('#depths-help'), /gave up/);
    }));

  it('writes a count of solutions with its thousands separator', () => {
    const board = 'BWBWBBWW/BBWWWWBB/WWBBBWBW/WWWWBBBW/BBWBWBBW/BWWWWBBW/WBWBWBBW/OWBBBBOW';
    return visit(`view=solve&board=${board}`, async (page) => {
      assert.match(await page.textContent('#answer-note'), /are \d,\d{3} shortest solutions/);
      await press(page, '中文');
      assert.match(await page.textContent('#answer-note'), /共有 \d,\d{3} 种/);
    });
  });

  it('says why a board with legal moves has no solution', () =>
    visit('view=solve&board=WWWBW/BWWWB/WBBBB/BWBBO/WWBBO', async (page) => {
      assert.equal(await page.textContent('#answer-title'), 'No solution');
      assert.match(await page.textContent('#answer-note'), /^There are legal moves, but/);
    }));

  // Only a server can be given a lower limit.
  if (IS_SERVED) {
    it('never calls a stopped search no solution', async (test) => {
      const stingy = await ownServer(test, ['--max-nodes', '1000']);
      await browser.visit(`${stingy.url}/?view=solve&size=8&board=`, async (page) => {
        await enterBoard(page, HARD_8X8.rows.join('\n'));
        assert.equal(await boardOn(page), HARD_8X8.rows.join(''));
        const [, bound] = (await page.textContent('#answer-title')).match(/^At least (\d+) moves$/);
        assert.ok(Number(bound) <= HARD_8X8.steps);
        assert.match(await page.textContent('#answer-note'), /gave up after 1,000 positions/);
        assert.doesNotMatch(await page.innerText('main'), /No solution|blocked|dead end|none/);
        await press(page, 'Play this board');
        assert.equal(await page.textContent('#best-possible'), `at least ${bound}`);
        assert.match(await statusOn(page), /gave up/);
      });
    });
  }
});
