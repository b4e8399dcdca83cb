// The game, played in Chromium.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import {
  boardOn,
  cellName,
  cellOf,
  cellsMarked,
  control,
  goBack,
  HARD_8X8,
  MOTION,
  moveName,
  NEEDS_CHROMIUM,
  PHONE,
  paste,
  playMoves,
  press,
  settled,
  sharedBrowser,
  statusOn,
  TRAP,
} from '../support/browser.js';
import { boards, linesOf, movesOf, SAMPLE, solutionOf, stepsOf } from '../support/oracle.js';
import { sharedServer } from '../support/server.js';

const SOLUTION = solutionOf(SAMPLE).moves;
const boardAfter = (move) => move.board.join('');

/** Takes the last optimal move each time, where the server's own solution takes the first. */
function lastSolutionOf(board, turn) {
  const move = movesOf(board, turn).findLast((legal) => legal.optimal);
  return move ? [move, ...lastSolutionOf(boardAfter(move), move.turn)] : [];
}

async function assertPerfectWin(page, moves) {
  const won = boardAfter(moves.at(-1));
  assert.equal(await boardOn(page), won);
  assert.equal(await statusOn(page), `Perfect! Four in a row in ${moves.length} moves.`);
  assert.deepEqual(await cellsMarked(page, 'winning'), linesOf(won)[0].cells.map(cellName));
}

async function pressArrows(page, from, to) {
  const repeat = (key, count) => Array(Math.max(count, 0)).fill(key);
  const [down, right] = [to.row - from.row, to.col - from.col];
  const keys = [
    repeat('Down', down),
    repeat('Up', -down),
    repeat('Right', right),
    repeat('Left', -right),
  ];
  for (const key of keys.flat()) {
    await page.keyboard.press(`Arrow${key}`);
  }
}

/** Puts a finger on a cell, moves it by so many pixels, and lifts it. */
async function swipe(page, cell, right, down) {
  const session = await page.context().newCDPSession(page);
  const { x, y, width } = await cellOf(page, cell).boundingBox();
  const touch = (type, ...touchPoints) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', { x: x + width / 2, y: y + width / 2 });
  await touch('touchMove', { x: x + width / 2 + right, y: y + width / 2 + down });
  await touch('touchEnd');
}

/** The stone at c2 lies between both gaps. */
const TWO_GAPS = { board: 'BWBWWOBOBWBWWBWB', stone: { row: 1, col: 2 } };

describe('the play view', NEEDS_CHROMIUM, () => {
  const server = sharedServer();
  const browser = sharedBrowser();
  const visit = (query, use, options) => browser.visit(`${server.url}/?${query}`, use, options);
  const visitSample = (use, options) => visit(`board=${SAMPLE}`, use, options);

  it('counts any shortest solution by mouse as perfect', () =>
    visitSample(async (page) => {
      const moves = lastSolutionOf(SAMPLE);
      assert.notDeepEqual(moves.map(moveName), SOLUTION.map(moveName));
      await playMoves(page, moves);
      await assertPerfectWin(page, moves);
    }, MOTION));

  it('is won by keyboard alone', () =>
    visitSample(async (page) => {
      // Past the three tabs and the language switch.
      for (let stop = 0; stop < 5; stop++) {
        await page.keyboard.press('Tab');
      }
      let focus = { row: 0, col: 0 };
      for (const { from, to } of SOLUTION) {
        await pressArrows(page, focus, from);
        await page.keyboard.press('Enter');
        if ((await cellsMarked(page, 'selected')).length > 0) {
          await pressArrows(page, from, to);
        }
        await settled(page);
        focus = to;
      }
      await assertPerfectWin(page, SOLUTION);
    }));

  it('is won by taps on a phone', () =>
    visitSample(async (page) => {
      await playMoves(page, SOLUTION, 'tap');
      await assertPerfectWin(page, SOLUTION);
    }, PHONE));

  it('is won by dragging a finger', () =>
    visitSample(async (page) => {
      for (const move of SOLUTION) {
        const { width } = await cellOf(page, move.from).boundingBox();
        const [right, down] = [move.to.col - move.from.col, move.to.row - move.from.row];
        await swipe(page, move.from, right * width, down * width);
        await page.waitForURL((url) => url.search.endsWith(moveName(move)));
        await settled(page);
      }
      await assertPerfectWin(page, SOLUTION);
    }, PHONE));

  it('takes a finger that slips for one tap, on large cells and on small ones', () =>
    browser.withPage(PHONE, async (page) => {
      for (const board of [SAMPLE, HARD_8X8.rows.join('')]) {
        await page.goto(`${server.url}/?board=${board}`);
        await settled(page);
        const [name] = await cellsMarked(page, 'movable');
        const stone = { row: name[1] - 1, col: 'abcdefgh'.indexOf(name[0]) };
        for (const [right, down] of [
          [6, 0],
          [0, 10],
          [-14, 0],
          [-12, -12],
          [0, 21],
          [-21, 0],
        ]) {
          await swipe(page, stone, right, down);
          await page.waitForURL(new RegExp(`moves=${name}..$`));
          await goBack(page);
        }
      }
    }));

  it('sends a stone where it is dragged, however small the cells are', () => {
    // The stone at f2 has one move, to the right.
    const stone = { row: 1, col: 5 };
    const board = HARD_8X8.rows.join('');
    const twoWays = board.replace('BWBWWBOO', 'BWBWWOBO');
    const options = { ...PHONE, viewport: { width: 320, height: 400 } };
    return visit(
      `board=${board}&size=8`,
      async (page) => {
        const { width } = await cellOf(page, stone).boundingBox();
        assert.ok(width < 28);
        await swipe(page, stone, -0.8 * width, 0);
        await swipe(page, stone, 0, 0.8 * width);
        assert.equal(await boardOn(page), board);
        await swipe(page, stone, 0.8 * width, 0);
        await page.waitForURL(/moves=f2g2$/);

        await page.goto(`${server.url}/?board=${twoWays}&size=8`);
        await settled(page);
        await swipe(page, { row: 1, col: 6 }, -0.8 * width, 0);
        await page.waitForURL(/moves=g2f2$/);
      },
      options,
    );
  });

  it('plays a board that is pasted in without showing its solution, and keeps the game for a bad one', () =>
    visit(`board=${SAMPLE}&moves=d2d1`, async (page) => {
      await paste(page, '#received-board', 'BWBO\nWXWB\nBWBW\nWBWO');
      await page.locator('#toast', { hasText: "found 'X'" }).waitFor();
      assert.equal(await boardOn(page), boardAfter(SOLUTION[0]));

      await paste(page, '#received-board', JSON.stringify({ board: HARD_8X8.rows, turn: 'W' }));
      await page.waitForURL(`${server.url}/?size=8&board=${HARD_8X8.rows.join('')}&turn=W`);
      await page.fill('#received-board', TRAP);
      await press(page, 'Play it');
      assert.equal(page.url(), `${server.url}/?board=${TRAP}`);
      assert.equal(await boardOn(page), TRAP);
      assert.ok(await page.isHidden('#solution'));
    }));

  it('answers the drag of a stone that must wait as it answers a tap', () =>
    visit(
      `board=${SAMPLE}&turn=W`,
      async (page) => {
        for (const [stone, right, down] of [
          [{ row: 1, col: 3 }, 0, -80],
          [{ row: 1, col: 3 }, 0, 80],
          [{ row: 2, col: 0 }, 80, 0],
        ]) {
          await swipe(page, stone, right, down);
          await page.getByText('That stone must wait: it is White’s turn.').waitFor();
          await cellOf(page, { row: 0, col: 3 }).click();
          await page.getByText('White to move.').waitFor();
        }
      },
      PHONE,
    ));

  it('clears a refusal when a stone is picked up, and on Escape', () =>
    visit(`board=${TWO_GAPS.board}&turn=B`, async (page) => {
      for (const [playOn, status] of [
        [() => cellOf(page, TWO_GAPS.stone).click(), 'That stone can go two ways. Choose a gap.'],
        [() => page.keyboard.press('Escape'), 'Black to move.'],
      ]) {
        await cellOf(page, { row: 0, col: 1 }).click();
        assert.match(await statusOn(page), /must wait/);
        await playOn();
        assert.equal(await statusOn(page), status);
      }
    }));

  it('asks which way when a stone has two gaps, until Escape', () => {
    const { board, stone } = TWO_GAPS;
    return visit(`board=${board}`, async (page) => {
      await cellOf(page, stone).click();
      assert.deepEqual(await cellsMarked(page, 'target'), ['b2', 'd2']);
      assert.match(await statusOn(page), /Choose a gap/);
      await page.keyboard.press('Escape');
      assert.match(await statusOn(page), /Either colour may start/);
      assert.deepEqual(await cellsMarked(page, 'target'), []);
      assert.equal(await boardOn(page), board);
    });
  });

  it('says whose turn it is, and moves no stone of the other colour', () =>
    visitSample(async (page) => {
      const [first] = SOLUTION;
      await playMoves(page, [first]);
      assert.equal(await page.textContent('#status'), 'Black from d2 to d1. White to move.');
      await cellOf(page, first.to).click();
      assert.equal(await statusOn(page), 'That stone must wait: it is White’s turn.');
      await cellOf(page, { row: 1, col: 0 }).click();
      assert.equal(await statusOn(page), 'That stone has no gap beside it.');
      assert.equal(await boardOn(page), boardAfter(first));
      const movable = movesOf(boardAfter(first), 'W').map((move) => cellName(move.from));
      assert.deepEqual(await cellsMarked(page, 'movable'), [...new Set(movable)]);
    }));

  it('sets a longer win against the best possible', () =>
    visitSample(async (page) => {
      const detour = movesOf(SAMPLE).find((move) => move.solvable && !move.optimal);
      const moves = [detour, ...solutionOf(boardAfter(detour), detour.turn).moves];
      await playMoves(page, moves);
      assert.equal(
        await statusOn(page),
        `Four in a row in ${moves.length} moves. It can be done in 5.`,
      );
      assert.deepEqual(await page.locator('.score dd').allTextContents(), [`${moves.length}`, '5']);
    }));

  it('hints at one optimal move, and does not make it', () =>
    visitSample(async (page) => {
      await press(page, 'Hint');
      const [{ from, to }] = SOLUTION;
      assert.deepEqual(await cellsMarked(page, 'hint-from'), [cellName(from)]);
      assert.deepEqual(await cellsMarked(page, 'hint-to'), [cellName(to)]);
      assert.equal(await statusOn(page), 'Try Black from d2 to d1. 5 moves to go.');
      assert.equal(await boardOn(page), SAMPLE);
      await playMoves(page, [{ from, to }]);
      assert.deepEqual(await cellsMarked(page, 'hint-from'), []);
    }));

  it('says with a hint that the best is lost, and offers to go back to where it was', () =>
    visit(`board=${TRAP}`, async (page) => {
      const detour = movesOf(TRAP).find((move) => moveName(move) === 'b2b1');
      await playMoves(page, [detour]);
      await press(page, 'Hint');
      assert.match(await statusOn(page), new RegExp(`${detour.steps} moves to go`));
      assert.equal(
        await page.innerText('#detour-text'),
        `The best, ${stepsOf(TRAP)}, was lost at move 1. From here it takes ${detour.steps} more.`,
      );
      await playMoves(page, solutionOf(boardAfter(detour), detour.turn).moves.slice(0, 2));
      await press(page, 'Go back there');
      assert.equal(await boardOn(page), TRAP);
      assert.ok(await page.isHidden('#detour'));
    }));

  it('plays the hinted move from either end, though its stone has two gaps', () => {
    const hasChoice = (moves, hint) =>
      moves.filter((move) => hint && cellName(move.from) === cellName(hint.from)).length === 2;
    const board = boards.find((each) => hasChoice(movesOf(each), solutionOf(each).moves[0]));
    const [hint] = solutionOf(board).moves;
    return visit(`board=${board}`, async (page) => {
      for (const end of [hint.from, hint.to]) {
        await press(page, 'Hint');
        assert.match(await cellOf(page, hint.to).getAttribute('aria-label'), /the hinted gap/);
        await cellOf(page, end).click();
        assert.equal(await boardOn(page), boardAfter(hint));
        await press(page, 'Undo');
      }
      await press(page, 'Hint');
      await cellOf(page, hint.from).press('Escape');
      await page.keyboard.press('Enter');
      assert.equal((await cellsMarked(page, 'target')).length, 2, 'the other gap can be had');
    });
  });

  it('shows a stone under way while it is dragged, and lets it be put back', () =>
    visitSample(async (page) => {
      const stone = cellOf(page, SOLUTION[0].from).locator('.stone');
      await stone.evaluate((drawn) => Promise.all(drawn.getAnimations().map((a) => a.finished)));
      const { x, y, height } = await stone.boundingBox();
      const moveUpBy = (cells) => page.mouse.move(x + height / 2, y + height * (0.5 - cells));
      await moveUpBy(0);
      await page.mouse.down();
      await moveUpBy(0.4);
      assert.ok(Math.abs((await stone.boundingBox()).y - (y - 0.4 * height)) < 2);
      await moveUpBy(0);
      await page.mouse.up();
      assert.equal(await boardOn(page), SAMPLE);
      await page.mouse.down();
      await moveUpBy(0.9);
      await page.mouse.up();
      assert.equal(await boardOn(page), boardAfter(SOLUTION[0]));
    }, MOTION));

  it('takes a double click on "Play next" for one, and gives no hint away', () =>
    visit(`board=${SAMPLE}&moves=${SOLUTION.map(moveName).join('-')}`, async (page) => {
      await press(page, 'Play next');
      await control(page, 'Hint').hover();
      await page.mouse.down({ clickCount: 2 });
      await page.mouse.up({ clickCount: 2 });
      assert.deepEqual(await cellsMarked(page, 'hint-from'), []);
    }));

  it("scrolls to the board for today's puzzle", () =>
    visitSample(async (page) => {
      await control(page, 'Today’s puzzle').scrollIntoViewIfNeeded();
      assert.ok((await page.evaluate('scrollY')) > 0);
      await press(page, 'Today’s puzzle');
      assert.equal(await page.evaluate('scrollY'), 0);
    }, PHONE));

  it('undoes and restarts, and follows Back and Forward', () =>
    visitSample(async (page) => {
      await playMoves(page, SOLUTION.slice(0, 3));
      await page.goBack();
      await settled(page);
      assert.equal(await boardOn(page), boardAfter(SOLUTION[1]));
      await page.goForward();
      await settled(page);
      assert.equal(await boardOn(page), boardAfter(SOLUTION[2]));
      await press(page, 'Undo');
      assert.equal(await boardOn(page), boardAfter(SOLUTION[1]));
      await press(page, 'Restart');
      assert.equal(await boardOn(page), SAMPLE);
      assert.equal(await page.textContent(':focus'), 'Restart');
    }));

  it('says when a move leaves a side blocked', () => {
    const blocksWhite = (move) => move.color === 'B' && !move.solvable;
    const board = boards.find((candidate) => movesOf(candidate).some(blocksWhite));
    return visit(`board=${board}`, async (page) => {
      await playMoves(page, [movesOf(board).find(blocksWhite)]);
      assert.equal(await statusOn(page), 'White is blocked and cannot move.');
      assert.ok(await page.getByRole('button', { name: 'Hint' }).isDisabled());
    });
  });

  it('deals a new puzzle of each length', () =>
    visitSample(async (page) => {
      for (let steps = 1; steps <= 7; steps++) {
        await press(page, `New puzzle of ${steps} move${steps > 1 ? 's' : ''}`);
        const board = await boardOn(page);
        assert.equal(stepsOf(board), steps);
        assert.equal(new URL(page.url()).search, `?board=${board}`);
      }
    }));
});
