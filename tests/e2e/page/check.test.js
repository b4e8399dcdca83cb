// "Check your program", as a student goes through it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import {
  boardOn,
  control,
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

async function downloadBoards(page) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    control(page, 'Download boards.txt').click(),
  ]);
  assert.equal(download.suggestedFilename(), 'boards.txt');
  return readFileSync(await download.path(), 'utf8');
}

/** Steps 1 and 2, with a program that runs `script(board)`. */
async function runProgram(page, shell, script) {
  const folder = studentFolder(await downloadBoards(page), script);
  await page.getByLabel('Your program').fill(PROGRAM);
  await page.getByLabel('Shell').selectOption(shell === 'pwsh' ? 'powershell' : 'sh');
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
  const visit = (use) => browser.visit(`${server.url}/?view=check`, use);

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
      await page.getByLabel('Shell').selectOption('sh');
      const folder = studentFolder(await downloadBoards(page), () => 'true');
      const run = await runLoop('bash', await page.textContent('#loop'), folder);
      await pasteResults(page, run.read());
      assert.match(await page.innerText('#results-problem'), /never started: there is no file/);
      assert.ok(await page.isHidden('#report'));

      const runs = await resultsOf(() => '\n=== exit timeout');
      await pasteResults(page, `${runs.slice(0, 10).join('')}=== stopped too_slow\n`);
      assert.match(await page.innerText('#report-note'), /^The loop stopped after ten runs/);
    }));

  it('asks for a source file to be compiled, and keeps the path and the shell', () =>
    visit(async (page) => {
      await page.getByLabel('Your program').fill('sol.cpp');
      await page.getByLabel('Shell').selectOption('powershell');
      await reload(page);
      assert.equal(await page.inputValue('#program'), 'sol.cpp');
      assert.equal(await page.inputValue('#shell'), 'powershell');
      assert.match(await page.innerText('#compile-first'), /Compile it first.*fourline check/);
      assert.equal(await page.innerText('#loop'), "g++ -O2 -o .\\a.exe 'sol.cpp'");
    }));

  it('passes no run that was cut short, and says what is wrong with other text', () =>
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
      assert.match(await page.innerText('#report-note'), new RegExp(`for ${runs.length - 10} of`));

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
