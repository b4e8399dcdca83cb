// Entering a board in the solve view: the text box, the cells, and what is said of a bad board.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import {
  boardOn,
  cellOf,
  cellsMarked,
  enterBoard,
  goBack,
  HARD_5X5,
  HARD_8X8,
  NEEDS_CHROMIUM,
  PHONE,
  paste,
  press,
  reload,
  settled,
  sharedBrowser,
  stopClock,
} from '../support/browser.js';
import { commandCases, requestCases } from '../support/cases.js';
import { rowsOf, SAMPLE, stepsOf } from '../support/oracle.js';
import { sharedServer } from '../support/server.js';

const OTHER = 'WWOOBWWBWBWBWBBB';
const linesOf = (board) => rowsOf(board).join('\n');
const textIn = (page) => page.inputValue('#board-text');

async function editCell(page, row, col) {
  await cellOf(page, { row, col }).click();
  await settled(page);
}

/** Runs in the page, since hundreds of round trips would be slow. */
async function wordEach(texts) {
  const part = (id) => document.getElementById(id);
  const seen = [];
  for (const text of texts) {
    part('board-text').value = text;
    part('board-text').dispatchEvent(new InputEvent('input', { inputType: 'insertFromPaste' }));
    while (part('board').ariaBusy === 'true' && part('failure').hidden) {
      await new Promise((resolve) => setTimeout(resolve));
    }
    seen.push({ text, message: part('problem').textContent, isOutage: !part('failure').hidden });
  }
  return seen;
}

describe('entering a board', NEEDS_CHROMIUM, () => {
  const server = sharedServer();
  const browser = sharedBrowser();
  const visit = (query, use, options) =>
    browser.visit(`${server.url}/?view=solve&${query}`, use, options);

  it("words each error in the page's language, and marks its cells", () =>
    visit(
      '',
      async (page) => {
        const errors = [
          [
            'BWBO\nWXWB\nBWBW\nWBWO',
            "文本第 2 行：棋局第二行第 2 格是 'X'，应为 B、W 或 O。",
            'b2',
          ],
          ['BWBO/WBW/BWBW/WBWO', '棋局第二行有 3 格，应为 4 格。', 'a2 b2 c2 d2'],
          ['BWBO/WBWB/BWBW', '棋局有 3 行，应为 4 行。', 'a4 b4 c4 d4'],
          [
            'BWBO\nWBWB\nBWBW\nWBBO',
            '棋局有 8 枚黑棋、6 枚白棋、2 个空位，应为 7 枚黑棋、7 枚白棋、2 个空位。',
            '',
          ],
          [
            `${linesOf(SAMPLE)}\n\n${linesOf(OTHER)}`,
            '发现了第二个棋局（文本第 6 行），请只保留一个。',
            '',
          ],
        ];
        for (const [text, sentence, cells] of errors) {
          await enterBoard(page, text);
          assert.equal(await page.textContent('.editor #problem'), sentence);
          assert.equal((await cellsMarked(page, 'fault')).join(' '), cells);
          assert.ok(await page.isHidden('#answer'));
        }
        await press(page, 'English');
        assert.match(await page.textContent('#problem'), /^There is a second board \(line 6/);
        await enterBoard(page, SAMPLE);
        assert.equal(await page.textContent('#problem'), '');
        assert.ok(await page.isVisible('#answer'));
      },
      { locale: 'zh-CN' },
    ));

  it('opens any bad board of a link as text to fix', () =>
    browser.withPage({}, async (page) => {
      await stopClock(page);
      for (const text of ['', '<img src=x>', 'BW\0O', 'B'.repeat(2000)]) {
        await page.goto(`${server.url}/?${new URLSearchParams({ board: text })}`);
        await settled(page);
        assert.match(await page.innerText('#problem'), text ? /expected/ : /no board/);
        assert.equal(await textIn(page), text.slice(0, 500).replace('\0', '\uFFFD'));
      }
      assert.match(await page.innerText('#toast'), /only its first 500 characters/);
      await press(page, 'Play');
      assert.match(await page.innerText('#puzzle-title'), /^Puzzle for/);
    }));

  it('draws and edits a bad board as the server read it', () =>
    visit('', async (page) => {
      await press(page, 'Edit cells');
      const typos = [
        ['BWBO/WBW/BWBW/WBWO', 'BWBOWBW?BWBWWBWO', 3],
        ['ＢＷＢＯ\nＷＸＷＢ\nＢＷＢＷ\nＷＢＷＯ', 'BWBOW?WBBWBWWBWO', 1],
      ];
      for (const [text, drawn, col] of typos) {
        await enterBoard(page, text);
        assert.equal(await boardOn(page), drawn);
        await editCell(page, 1, col);
        assert.equal(await textIn(page), linesOf(SAMPLE));
      }
      await enterBoard(page, 'BWBO/WBWB');
      await editCell(page, 3, 1);
      assert.equal(await boardOn(page), 'BWBOWBWBOOOOOBOO');
    }));

  it('edits cells through boards that are not valid, and Back undoes each edit in turn', () =>
    visit('', async (page) => {
      await press(page, 'Edit cells');
      await editCell(page, 0, 0);
      assert.match(await page.textContent('#problem'), /6 black, 8 white/);
      await cellOf(page, { row: 0, col: 1 }).dblclick();
      await settled(page);
      const edited = `WB${SAMPLE.slice(2)}`;
      assert.equal(await textIn(page), linesOf(edited));
      assert.equal(await page.textContent('#answer-title'), `Solvable in ${stepsOf(edited)} moves`);
      await press(page, 'Play this board');
      assert.equal(await page.textContent('#best-possible'), String(stepsOf(edited)));
      for (const corner of ['WB', 'WO', 'WW', 'BW']) {
        await goBack(page);
        assert.equal(await boardOn(page), corner + SAMPLE.slice(2));
        assert.equal(await textIn(page), linesOf(corner + SAMPLE.slice(2)));
      }
    }));

  it('says why an edited board has no solution, and has a way out of editing', () =>
    visit('board=OOWW/WWWB/WBBB/WBBB&turn=B', async (page) => {
      await press(page, 'Edit cells');
      assert.equal(
        await page.innerText('#outcome'),
        'No solution. Black is blocked and cannot move.',
      );
      await press(page, 'Done');
      await editCell(page, 3, 3);
      assert.equal(await boardOn(page), 'OOWWWWWBWBBBWBBB');
    }));

  it('makes a run of keystrokes one step Back, and each paste another', () =>
    visit('', async (page) => {
      await page.locator('#board-text').selectText();
      await page.keyboard.type(linesOf(OTHER));
      await settled(page);
      await paste(page, '#board-text', 'BWBO/WBW/BWBW/WBWO/WWWW');
      await paste(page, '#board-text', SAMPLE);
      for (const text of ['BWBO/WBW/BWBW/WBWO/WWWW', linesOf(OTHER), linesOf(SAMPLE)]) {
        await goBack(page);
        assert.equal(await textIn(page), text);
      }
    }));

  it('takes a pasted board in place of the old one, and undoes that after a step', () =>
    visit('', async (page) => {
      const text = rowsOf(OTHER).join('/');
      await paste(page, '#board-text', text);
      await press(page, 'Forward');
      assert.equal(await textIn(page), text);
      await page.keyboard.press('ControlOrMeta+Z');
      await settled(page);
      assert.deepEqual([await textIn(page), await boardOn(page)], [linesOf(SAMPLE), SAMPLE]);
      await page.locator('#board-text').press('ControlOrMeta+Shift+Z');
      await settled(page);
      assert.deepEqual([await textIn(page), await boardOn(page)], [text, OTHER]);
    }));

  it('never glues a paste to the board that is there, but lets a row be added or replaced', () =>
    visit('', async (page) => {
      const pastes = [
        ['WWOO\nBWWB\nWBWB', /has 3 rows/],
        ['WWOO\nBXWB', /cell 2 of the second row/],
        [`\`\`\`\n${linesOf(OTHER)}\n\`\`\``, /^$/],
        ['WWOO\nBWWB', /has 2 rows/],
        ['WWOO\nBWWB\nWBWB\n', /has 3 rows/],
      ];
      for (const [text, problem] of pastes) {
        await paste(page, '#board-text', text);
        await settled(page);
        assert.equal(await textIn(page), text);
        assert.match(await page.textContent('#problem'), problem);
      }
      await page.keyboard.insertText('WBBB');
      await settled(page);
      assert.equal(await boardOn(page), OTHER);
      await page.$eval('#board-text', (box) => box.setSelectionRange(0, 4));
      await page.keyboard.insertText('OWOW');
      await settled(page);
      assert.equal(await boardOn(page), `OWOW${OTHER.slice(4)}`);
      // A long press on a phone selects a word, and its keyboard pastes as if it were typing.
      await page.$eval('#board-text', (box) => box.setSelectionRange(0, 4));
      await page.keyboard.insertText(SAMPLE);
      assert.equal(await textIn(page), SAMPLE);
    }));

  it('joins a board that is pasted in parts', () =>
    visit('', async (page) => {
      const [small, large] = [rowsOf(OTHER), HARD_8X8.rows];
      const halves = (rows, separator) =>
        [rows.slice(0, rows.length / 2), rows.slice(rows.length / 2)].map((half) =>
          half.join(separator),
        );
      for (const parts of [
        halves(small, '\n'),
        halves(large, '\n').map((half) => `${half}\n`),
        halves(small, '/'),
        halves(small, ''),
        halves(
          small.map((row) => [...row].join(' ')),
          '\n',
        ),
        HARD_5X5.rows,
      ]) {
        for (const part of parts) {
          await page.locator('#board-text').press('ControlOrMeta+End');
          await page.keyboard.insertText(part);
          await settled(page);
        }
        assert.equal(await boardOn(page), parts.join('').replace(/\W/g, ''), parts.join('|'));
        assert.ok(await page.isVisible('#answer'));
        await enterBoard(page, SAMPLE);
      }
    }));

  it('keeps a turn with the board that named it, and a chosen turn for the others', () =>
    visit('', async (page) => {
      const board = 'BBBWWWBBBWWBOOWW';
      const named = (turn) => JSON.stringify({ board: rowsOf(board), turn });
      const pasting = (text) => () => paste(page, '#board-text', text);
      const choosing = (turn) => () => page.selectOption('#first-turn', turn);
      const typeSpace = () => page.locator('#board-text').press('Space');
      const steps = [
        [pasting(named('B')), 'B'],
        [pasting(rowsOf(board).join('/')), 'any'],
        [pasting(named('B')), 'B'],
        [pasting(board), 'any'],
        [pasting(named('B')), 'B'],
        [pasting(named('any')), 'any'],
        [choosing('B'), 'B'],
        [typeSpace, 'B'],
        [pasting(named('any')), 'any'],
        [pasting(named('B')), 'B'],
        [choosing('W'), 'W'],
        [typeSpace, 'W'],
        [pasting(named('B')), 'B'],
        [pasting(linesOf(board)), 'W'],
      ];
      for (const [index, [act, turn]] of steps.entries()) {
        await act();
        await settled(page);
        assert.equal(await page.inputValue('#first-turn'), turn, `step ${index}`);
        const title = `Solvable in ${stepsOf(board, turn)} moves`;
        assert.equal(await page.textContent('#answer-title'), title, `step ${index}`);
      }
    }));

  it('asks for the menu when a caption says who starts', () =>
    visit('', async (page) => {
      await enterBoard(page, `Black to move\n${linesOf(OTHER)}`);
      assert.match(await page.innerText('#problem'), /“Black to move”.*“First move”/);
      await page.selectOption('#first-turn', 'B');
      await settled(page);
      const title = `Solvable in ${stepsOf(OTHER, 'B')} moves`;
      assert.equal(await page.innerText('#answer-title'), title);
    }));

  it('keeps a chosen size through an empty box and edits of its cells', () =>
    visit('', async (page) => {
      await page.selectOption('#board-size', '8');
      await settled(page);
      await enterBoard(page, '');
      await press(page, 'Edit cells');
      await editCell(page, 1, 0);
      await editCell(page, 0, 7);
      assert.equal(await page.inputValue('#board-size'), '8');
      assert.equal(await boardOn(page), 'OOOOOOOBB'.padEnd(64, 'O'));
    }));

  it('says that a change of size has replaced the board, and brings it back', () =>
    visit('', async (page) => {
      const text = `My board\n${linesOf(OTHER)}`;
      await enterBoard(page, text);
      for (const size of ['6', '5']) {
        await page.selectOption('#board-size', size);
        await settled(page);
        assert.match(await page.innerText('#replaced'), /replaced the 4×4 board/);
      }
      await press(page, 'Bring it back');
      assert.deepEqual([await textIn(page), await boardOn(page)], [text, OTHER]);
      assert.ok(await page.isHidden('#bring-back'));
    }));

  it('undoes a change of size to the earlier board', () =>
    visit('', async (page) => {
      await page.selectOption('#board-size', '6');
      await settled(page);
      const larger = await textIn(page);
      await page.locator('#board-text').press('ControlOrMeta+Z');
      await settled(page);
      assert.deepEqual([await textIn(page), await boardOn(page)], [linesOf(SAMPLE), SAMPLE]);
      await page.keyboard.press('ControlOrMeta+Shift+Z');
      await settled(page);
      assert.equal(await textIn(page), larger);
    }));

  it('holds a chosen size while a bad board is fixed, until another is pasted', () =>
    visit('', async (page) => {
      await enterBoard(page, 'BWBO/WBW/BWBW/WBWO');
      const actions = [
        () => page.selectOption('#board-size', '5'),
        () => page.locator('#board-text').press('Backspace'),
        async () => page.goto(`${page.url()}&as=link`),
      ];
      for (const action of actions) {
        await action();
        await settled(page);
        assert.equal(await page.inputValue('#board-size'), '5');
        assert.match(await page.innerText('#problem'), /expected 5/);
      }
      await enterBoard(page, 'BWBO/WXWB/BWBW/WBWO');
      assert.equal(await page.inputValue('#board-size'), '4');
    }));

  it('takes the board and the turn from a JSON object', () =>
    visit('', async (page) => {
      const requests = [
        [{ board: rowsOf(OTHER), include_moves: true }, OTHER, 'any'],
        [{ board: linesOf(SAMPLE), turn: 'W' }, SAMPLE, 'W'],
      ];
      for (const [request, board, turn] of requests) {
        const text = JSON.stringify(request, null, 2);
        await enterBoard(page, text);
        assert.deepEqual([await textIn(page), await boardOn(page)], [text, board]);
        assert.equal(await page.inputValue('#first-turn'), turn);
        assert.ok(await page.isVisible('#answer'));
      }
    }));

  it('reads what the API reads: a fence, a form, a table, and the options in them', () =>
    visit('', async (page) => {
      const fenced = (request) => `Try this:\n\`\`\`json\n${JSON.stringify(request)}\n\`\`\``;
      const large = HARD_5X5.rows;
      const texts = [
        [fenced({ board: rowsOf(OTHER) }), OTHER, 'any'],
        [`id,board\n7,${SAMPLE}`, SAMPLE, 'any'],
        [fenced({ board: large, size: 5, turn: 'B', include_moves: true }), large.join(''), 'B'],
        [`turn=W&board=${SAMPLE}`, SAMPLE, 'W'],
        [fenced({ board: large, turn: 'B', max_nodes: 1 }), large.join(''), 'B'],
        [JSON.stringify({ board: rowsOf(OTHER), steps: 7 }), OTHER, 'any'],
        [fenced({ board: rowsOf(SAMPLE), steps: 5, turn: 'W' }), SAMPLE, 'W'],
      ];
      for (const [text, board, turn] of texts) {
        await paste(page, '#board-text', text);
        await settled(page);
        assert.equal(await page.textContent('#problem'), '', text);
        assert.deepEqual(
          [await boardOn(page), await page.inputValue('#first-turn')],
          [board, turn],
        );
      }
      for (const [text, board, turn] of texts.slice(-2)) {
        await page.goto(`${server.url}/?${new URLSearchParams({ board: text })}`);
        await settled(page);
        assert.equal(await boardOn(page), board);
        assert.equal(new URL(page.url()).searchParams.get('turn') ?? 'any', turn);
      }
    }));

  it('starts no search merely to read a text, whatever algorithm that names', () =>
    visit('', async (page) => {
      const readings = [];
      page.on('response', (reply) => reply.url().includes('include_board') && readings.push(reply));
      await enterBoard(page, `algorithm=bfs&size=8&board=${HARD_8X8.rows.join('/')}`);
      assert.equal(await boardOn(page), HARD_8X8.rows.join(''));
      const replies = await Promise.all(readings.map((reply) => reply.json()));
      assert.deepEqual(replies.map(({ nodes }) => nodes).filter(Boolean), [1]);
    }));

  it('words every refusal of the recorded cases in Chinese, and with no advice for programmers', () =>
    visit(
      '',
      async (page) => {
        const refused = requestCases.filter(({ status, body }) => status >= 400 && body.length > 0);
        const texts = new Set([
          `{"board":"${SAMPLE}","Turn":"B"}`,
          'format=text&board=BOWB/BWBB/BBOW/WWWW',
          ...refused.map(({ body }) => body.toString()),
          ...commandCases.filter(({ status }) => status !== 0).map(({ input }) => input.toString()),
        ]);
        const seen = await page.evaluate(wordEach, [...texts]);
        assert.ok(seen.filter(({ message }) => message).length >= texts.size / 3);
        assert.match(seen[0].message, /'Turn'/);
        for (const { text, message, isOutage } of seen) {
          const label = `${JSON.stringify(text)} gave "${message}"`;
          assert.ok(!isOutage, label);
          assert.match(message, /^$|\p{Script=Han}/u, label);
          assert.doesNotMatch(message, /undefined|\[object|curl|\/solve/, label);
        }
      },
      { locale: 'zh-CN' },
    ));

  it('fits spaced rows on a phone, each on one line', () =>
    visit(
      '',
      async (page) => {
        await enterBoard(page, HARD_8X8.rows.map((row) => [...row].join(', ')).join('\n'));
        const [rows, isScrolled] = await page.$eval('#board-text', (box) => [
          box.rows,
          box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth,
        ]);
        assert.deepEqual([rows, isScrolled], [8, false]);
      },
      PHONE,
    ));

  it('reads a long text whole, and says so when one is too long', () =>
    visit('', async (page) => {
      const text = `${' '.repeat(2000)}${linesOf(OTHER)}`;
      await paste(page, '#board-text', text);
      await settled(page);
      await reload(page);
      assert.deepEqual([await textIn(page), await boardOn(page)], [text, OTHER]);
      await enterBoard(page, ' '.repeat(10_001));
      assert.match(await page.innerText('#problem'), /too much text.* 10,000 characters/);
    }));
});
