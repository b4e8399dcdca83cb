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
import { solutionOf, stepsOf } from '../support/oracle.js';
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
    const { boards } = (await server.get('/check')).json;
    return boards.map((rows) => `=== ${rows.join('/')}\n${ending(rows.join(''))}\n`);
  }

  it('names a mistake in either language, and steps through the simplest failure', () =>
    visit(async (page) => {
      const run = await runProgram(page, 'sh', (board) => `echo ${stepsOf(board, 'B') ?? -1}`);
      await pasteResults(page, run.read());
      assert.equal(await page.innerText('#findings strong'), 'Only Black ever starts');
      const board = (await page.innerText('#simplest-input')).replaceAll('\n', '');
      assert.equal(await boardOn(page), board);
      assert.equal(await page.innerText('#simplest-expected'), '1');
      assert.equal(
        (await page.innerText('#simplest-output')).trim(),
        `${stepsOf(board, 'B') ?? -1}`,
      );

      assert.ok(await page.isVisible('#simplest-help'));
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
      const { boards } = (await server.get('/check')).json;
      await page.getByText(`Passed all ${boards.length} boards`).waitFor();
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
      assert.match(await page.innerText('#findings'), /cannot move at the start/);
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
      assert.equal(await page.innerText('#simplest-expected'), '0');
      assert.doesNotMatch(await page.innerText('#simplest'), /Step through/);
    }));

  it("shows a program's output as text", () =>
    visit(async (page) => {
      await pasteResults(page, '=== BWBO/WBWB/BWBW/WBWO\n<img src=x>\n=== exit 0\n');
      assert.equal(await page.innerText('#simplest-output'), '<img src=x>');
    }));
});
