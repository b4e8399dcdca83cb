// "Check your program", as a student goes through it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import {
  BAD_NETWORK,
  boardOn,
  control,
  goBack,
  IS_SERVED,
  NEEDS_CHROMIUM,
  paste,
  press,
  reload,
  settled,
  sharedBrowser,
  statusOn,
} from '../support/browser.js';
import { boards, rowsOf, SAMPLE, solutionOf, stepsOf } from '../support/oracle.js';
import { lacking } from '../support/paths.js';
import { sharedServer } from '../support/server.js';
import { PROGRAM, runLoop, studentFolder } from '../support/student.js';

async function download(page, name) {
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    control(page, `Download ${name}`).click(),
  ]);
  assert.equal(file.suggestedFilename(), name);
  return readFileSync(await file.path(), 'utf8');
}

const downloadBoards = (page) => download(page, 'boards.txt');

/** Steps 1 and 2, with a program that runs `script(board)`. */
async function runProgram(page, shell, script) {
  const folder = studentFolder(await downloadBoards(page), script);
  await page.getByLabel('Your program').fill(PROGRAM);
  await page.getByLabel('Computer').selectOption(shell === 'pwsh' ? 'powershell' : 'sh');
  return runLoop(shell, await page.textContent('#loop'), folder);
}

async function dropFile(page, bytes) {
  const dataTransfer = await page.evaluateHandle(
    (content) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(content)], 'results.txt'));
      return transfer;
    },
    [...bytes],
  );
  await page.dispatchEvent('#results', 'drop', { dataTransfer });
}

async function pasteResults(page, text) {
  await paste(page, '#results', text);
  await settled(page);
}

describe('the check view', NEEDS_CHROMIUM, () => {
  const server = sharedServer();
  const browser = sharedBrowser();
  const visit = (use, options) => browser.visit(`${server.url}/?view=check`, use, options);

  /** What the loop writes for the chosen boards. `ending` gives a run's output and last line. */
  async function resultsOf(ending) {
    const { boards: chosen } = (await server.get('/check')).json;
    return chosen.map((rows) => `=== ${rows.join('/')}\n${ending(rows.join(''))}\n`);
  }

  it('names a mistake in either language, and steps through the simplest failure', () =>
    visit(async (page) => {
      const run = await runProgram(page, 'bash', (board) => `echo ${stepsOf(board, 'B') ?? -1}`);
      await pasteResults(page, run.read());
      assert.equal(await page.innerText('#findings strong'), 'Only Black ever starts');
      const board = (await page.innerText('#failing-input')).replaceAll('\n', '');
      assert.equal(await boardOn(page), board);
      assert.equal(await page.innerText('#failing-expected'), '1');
      assert.equal(
        (await page.innerText('#failing-output')).trim(),
        `${stepsOf(board, 'B') ?? -1}`,
      );

      assert.ok(await page.isVisible('#failing-help'));
      await press(page, 'Forward');
      await reload(page);
      assert.equal(await boardOn(page), solutionOf(board).moves[0].board.join(''));
      assert.match(await statusOn(page), /^Perfect/);
      await press(page, '中文');
      assert.equal(await page.innerText('#findings strong'), '只考虑了黑棋先走');
    }));

  it('passes a right program that PowerShell ran', { skip: lacking('pwsh') }, () =>
    visit(async (page) => {
      const run = await runProgram(page, 'pwsh', (board) => `echo ${stepsOf(board)}`);
      await page.setInputFiles('#results-file', run.path);
      const { boards: chosen } = (await server.get('/check')).json;
      await page.getByText(`Passed all ${chosen.length} boards`).waitFor();
      assert.match(await page.innerText('#report-note'), /prove nothing about the rest/);
      assert.ok((await page.innerText('#report-origin')).startsWith(`${PROGRAM}, run on `));
      assert.ok(await page.isHidden('#board'));
    }),
  );

  it('takes a dropped file in UTF-16, and words a pattern and a crash', () =>
    visit(async (page) => {
      const isBlocked = (board) => stepsOf(board, 'B') === null || stepsOf(board, 'W') === null;
      const runs = await resultsOf((board) =>
        isBlocked(board) ? '\n=== exit 139' : `${stepsOf(board)}\n=== exit 0`,
      );
      await dropFile(
        page,
        Buffer.from(`\uFEFF${runs.join('').replaceAll('\n', '\r\n')}`, 'utf16le'),
      );
      await page.getByText('Your program crashed, with signal 11.').waitFor();
      assert.match(await page.innerText('#failing-verdict'), /usually means an index outside/);
      assert.match(await page.innerText('#findings'), /cannot move at the start/);
    }));

  it('sees through extra text, and leads to the board that is an exception', () =>
    visit(async (page) => {
      const { boards: chosen } = (await server.get('/check')).json;
      const odd = chosen.map((rows) => rows.join('')).find((board) => stepsOf(board) === 6);
      const runs = await resultsOf(
        (board) => `Answer: ${board === odd ? 9 : stepsOf(board)}\n=== exit 0`,
      );
      await pasteResults(page, runs.join(''));
      assert.match(await page.innerText('#findings'), /other text.*wrong on 1 board/);
      assert.notEqual(await boardOn(page), odd);
      await press(page, 'Show that board');
      assert.equal(await boardOn(page), odd);
      assert.equal(await page.innerText('#failing-output'), 'Answer: 9');
    }));

  it('counts each verdict, and leads through every failing board', () =>
    visit(async (page) => {
      // From the simplest, as the report orders them.
      const [first, second, third] = [1, 2, 3].map((steps) =>
        boards.find((board) => stepsOf(board) === steps),
      );
      const runOf = (board, ending) => `=== ${rowsOf(board).join('/')}\n${ending}\n`;
      await pasteResults(
        page,
        runOf(third, '\n=== exit -1073741571') +
          runOf(first, '9\n=== exit 0') +
          runOf(second, '9\n=== exit 0') +
          runOf(SAMPLE, '\n=== exit 136'),
      );
      assert.deepEqual(await page.locator('#verdicts button').allTextContents(), [
        'Wrong answer: 2',
        'Error exit: 1',
        'Crash: 1',
      ]);
      for (const count of await page.locator('#verdicts button').all()) {
        const style = await count.evaluate((button) => {
          const { color, borderColor, backgroundColor } = getComputedStyle(button);
          return [color, borderColor, backgroundColor].map((each) =>
            each.match(/\d+/g).map(Number),
          );
        });
        assert.ok(
          style.every(([red, green]) => red > green),
          'a count of failures is green',
        );
      }
      const steps = [
        ['Next failing board', second, /wrong answer/],
        ['Crash: 1', SAMPLE, /division by zero/],
        ['Previous failing board', third, /recursion that never ends/],
        ['Wrong answer: 2', first, /wrong answer/],
      ];
      for (const [name, board, verdict] of steps) {
        await press(page, 'Forward');
        await press(page, name);
        assert.equal(await boardOn(page), board);
        assert.equal(await page.innerText('#failing-input'), rowsOf(board).join('\n'));
        assert.match(await page.innerText('#failing-verdict'), verdict);
      }
      await press(page, 'Crash: 1');
      await reload(page);
      assert.equal(await page.innerText('#failing-title'), 'Failing board 4 of 4');
      assert.ok(await control(page, 'Next failing board').isDisabled());
      await pasteResults(page, runOf(first, '9\n=== exit 0'));
      assert.equal(await boardOn(page), first);
    }));

  it('does not blame a program that never started, or a student whose loop gave up', () =>
    visit(async (page) => {
      await page.getByLabel('Your program').fill('mistyped.py');
      await page.getByLabel('Computer').selectOption('sh');
      const folder = studentFolder(await downloadBoards(page), () => 'true');
      const run = await runLoop('bash', await page.textContent('#loop'), folder);
      await pasteResults(page, run.read());
      assert.match(await page.innerText('#results-problem'), /never started: there is no file/);
      assert.ok(await page.isHidden('#report'));

      const runs = await resultsOf(() => '\n=== exit timeout');
      await pasteResults(page, `${runs.slice(0, 10).join('')}=== stopped too_slow\n`);
      assert.match(await page.innerText('#report-note'), /^The loop stopped after ten runs/);
    }));

  it('says what to type for a command, and offers Windows a script for the kept program', () =>
    visit(async (page) => {
      await page.getByLabel('Your program').fill('python3 sol.py');
      assert.equal(await page.innerText('#program-problem'), 'Type only the file’s name: sol.py');
      assert.ok(await page.isHidden('#loop'));
      await page.getByLabel('Your program').fill('未命名1.cpp');
      assert.ok(await page.isHidden('#download-script'));
      await page.getByLabel('Computer').selectOption('powershell');
      await reload(page);
      const script = (await download(page, 'check.cmd')).replaceAll('\r\n', '\n');
      assert.match(script, /\$program = '未命名1\.cpp'/);
      assert.ok(script.endsWith(await page.textContent('#loop')));
      assert.ok(script.includes((await downloadBoards(page)).trim()));
    }));

  it('says which run a file is of, and counts each board of the newest run once', () =>
    visit(
      async (page) => {
        await page.clock.setFixedTime('2026-03-05T12:00:00Z');
        const right = (await resultsOf((board) => `${stepsOf(board)}\n=== exit 0`)).join('');
        const wrong = (await resultsOf(() => '9\n=== exit 0')).join('');
        const total = right.match(/exit/g).length;
        const old = `\uFEFF=== run 2026-03-02T01:30:00Z old.cpp\n${right}=== done\n`;
        const recent = `\uFEFF=== run 2026-03-05T11:00:00Z <new>.py\n${wrong}=== done\n`;
        for (const [text, title, origin] of [
          [
            old + old,
            `Passed all ${total}`,
            /^old\.cpp, run on Mar 2, 2026, 9:30.AM \(3 days ago\)$/,
          ],
          [
            recent + old,
            `Failed on ${total} of ${total}`,
            /^<new>\.py, run on Mar 5, 2026, 7:00.PM$/,
          ],
          [right + right, `Passed all ${total}`, /does not say which program/],
        ]) {
          await pasteResults(page, text);
          assert.equal(await page.innerText('#report-title'), `${title} boards`);
          assert.match(await page.innerText('#report-origin'), origin);
        }
      },
      { timezoneId: 'Asia/Shanghai' },
    ));

  if (IS_SERVED) {
    it('shows the latest report after a reload that failed, and Back', () =>
      visit(async (page) => {
        await pasteResults(
          page,
          (await resultsOf((board) => `${stepsOf(board)}\n=== exit 0`)).join(''),
        );
        await pasteResults(page, '=== BWBO/WBWB/BWBW/WBWO\n6\n=== exit 0\n');
        await page.route('**/*', (route) => route.abort());
        await assert.rejects(page.reload());
        await page.unroute('**/*');
        await goBack(page);
        assert.equal(await page.innerText('#report-title'), 'Failed on 1 of 1 board');
      }, BAD_NETWORK));
  }

  it('shows Chinese that a program printed in GBK, beside a name in UTF-8', () =>
    visit(async (page) => {
      const start = '=== run 2026-03-02T01:30:00Z 未命名1.exe\n=== BWBO/WBWB/BWBW/WBWO\n';
      const answer = Buffer.from('b4f0b0b8a3ba', 'hex');
      await dropFile(
        page,
        Buffer.concat([Buffer.from(start), answer, Buffer.from('5\n=== exit 0')]),
      );
      await page.locator('#failing-output', { hasText: '答案：5' }).waitFor();
      assert.match(await page.innerText('#report-origin'), /^未命名1\.exe/);
    }));

  it('passes no run that was cut short or had too few boards, and says what is wrong with other text', () =>
    visit(async (page) => {
      const runs = await resultsOf((board) => `${stepsOf(board)}\n=== exit 0`);
      await pasteResults(
        page,
        runs
          .slice(0, 11)
          .join('')
          .replace(/=== exit 0\n$/, ''),
      );
      assert.equal(await page.innerText('#report-title'), 'Unfinished: 10 right so far');
      assert.match(
        await page.innerText('#report-note'),
        new RegExp(`for ${runs.length - 10} of.*Let the loop finish`),
      );

      const folder = studentFolder(
        (await downloadBoards(page)).slice(0, 3 * 20),
        (board) => `echo ${stepsOf(board)}`,
      );
      await page.getByLabel('Your program').fill(PROGRAM);
      await pasteResults(
        page,
        (await runLoop('dash', await page.textContent('#loop'), folder)).read(),
      );
      assert.equal(await page.innerText('#report-title'), 'Unfinished: 3 right so far');
      assert.match(await page.innerText('#report-note'), /Download the boards again/);
      assert.doesNotMatch(await page.innerText('#report-note'), /finish/);

      await pasteResults(page, await downloadBoards(page));
      assert.match(await page.innerText('#results-problem'), /no results in this/);
      assert.ok(await page.isHidden('#report'));
    }));

  it('adds to the download the boards that an undecided diagnosis asks for', () =>
    visit(async (page) => {
      const results = [{ board: 'BWBO/WBWB/BWBW/WBWO', output: '6' }];
      const { more_boards: wanted } = (await server.post('/check', { results })).json;
      assert.ok(wanted.length > 0);
      await pasteResults(page, '=== BWBO/WBWB/BWBW/WBWO\n6\n=== exit 0\n');
      assert.match(await page.innerText('#report-note'), /beyond doubt.*Download/);
      const file = await downloadBoards(page);
      assert.ok(wanted.every((rows) => file.includes(rows.join('/'))));
    }));

  it('offers no steps through a failing board that is already won', () =>
    visit(async (page) => {
      await pasteResults(page, '=== BOWB/BWBB/BBOW/WWWW\n1\n=== exit 0\n');
      assert.equal(await page.innerText('#failing-expected'), '0');
      assert.doesNotMatch(await page.innerText('#failing'), /Step through/);
    }));

  it("shows a program's output as text, with what is invisible in it", () =>
    visit(async (page) => {
      await pasteResults(page, '=== BWBO/WBWB/BWBW/WBWO\n\uFEFF<img src=x>\n=== exit 0\n');
      assert.equal(await page.innerText('#failing-output'), '<U+FEFF><img src=x>');
    }));
});
