import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { judgeText, outputOf, runCli, scratchFile, startCli } from '../support/cli.js';
import { boardsOfEveryDepth, rowsOf, SAMPLE, stepsOf } from '../support/oracle.js';
import { readSource, scratchDir } from '../support/paths.js';
import { waitFor } from '../support/wait.js';

const ROWS = JSON.stringify(rowsOf(SAMPLE));
const FIVE_BY_FIVE = 'BBBWO\nBWWOW\nBBWWW\nWBWWB\nBWBBB\n';

function encode(text, encoding) {
  const marked = encoding === undefined ? text : `\uFEFF${text}`;
  return Buffer.from(marked, encoding === 'utf-16' ? 'utf16le' : 'utf8');
}

async function assertRefused(args, input, reason, answers = '') {
  const { status, stdout, stderr } = await runCli(args, { input });
  assert.deepEqual([status, stdout], [1, answers], stderr);
  assert.match(stderr, reason);
}

describe('fourline on the bodies that the server takes', () => {
  const { cases } = JSON.parse(readSource('tests/cases/input.json'));
  const onlyBoards = cases.filter(({ body }) => !/turn|=/.test(body));

  for (const { name, body, encoding, steps, code, names } of onlyBoards) {
    it(name, async () => {
      const { status, stdout, stderr } = await runCli([scratchFile(encode(body, encoding))]);
      if (steps !== undefined) {
        assert.deepEqual([status, stdout], [0, `${steps}\n`]);
        return;
      }
      assert.equal(status, 1);
      // In a file, a row below a board is the start of a second one that is cut short.
      const message = stderr.replace(/:(\d+):/, ' line $1').replace('has 1 row', 'extra row');
      for (const part of code === 'invalid_board' ? names : []) {
        assert.ok(message.includes(part), `${message} lacks ${part}`);
      }
    });
  }

  it('reads several boards in each form, across many reads', async () => {
    for (const { body, encoding, steps } of onlyBoards.filter(({ status }) => status === 200)) {
      const file = scratchFile(encode(`${body}\r\n`.repeat(5000), encoding));
      assert.ok((await outputOf([file])) === `${steps}\n`.repeat(5000), body);
    }
  });
});

describe('fourline on long files', () => {
  it('counts lines past the titles and boards that it has dropped', async () => {
    const input = `${'Title\n'.repeat(20000)}${judgeText(SAMPLE).repeat(20000)}BWBX\n`;
    await assertRefused([], input, /input:100001: found 'X'/, '5\n'.repeat(20000));
  });
});

describe('fourline on JSON', () => {
  it('reads a batch, a bare list and a list of objects, however long', async () => {
    const list = boardsOfEveryDepth('any', 100).flatMap((board) => Array(8).fill(board));
    const answers = list.map((board) => `${stepsOf(board)}\n`).join('');
    for (const value of [{ boards: list.map(rowsOf) }, list, list.map((board) => ({ board }))]) {
      assert.ok((await outputOf([], JSON.stringify(value, null, 2))) === answers);
    }
  });

  it('reads JSON lines of mixed forms', async () => {
    const object = `{"board":${ROWS}}`;
    assert.equal(
      await outputOf([], `"${SAMPLE}"\n${object}\n"${SAMPLE}"\n5\n${object}`),
      '5\n5\n5\n5\n',
    );
  });

  it('answers JSON lines as they arrive, even in parts', async () => {
    const { child, seen, ended } = startCli([]);
    child.stdin.write(`{"board":${ROWS}}\n{"board":"\\u00`);
    await waitFor('the first answer', () => seen.stdout === '5\n');
    child.stdin.write(`42${SAMPLE.slice(1)}"}\n`);
    await waitFor('the second answer', () => seen.stdout === '5\n5\n');
    child.stdin.end(`Case 3\n${judgeText(SAMPLE)}`);
    assert.equal((await ended).status, 0);
    assert.equal(seen.stdout, '5\n5\n5\n');
  });

  it('never ignores another field', async () => {
    for (const [input, reason, answers] of [
      [`{"board":${ROWS},\n"turn":"B"}`, /input:2: found the field 'turn'.*as a flag/],
      [`[{"board":${ROWS}},{"size":4,"board":${ROWS}}]`, /the field 'size'/, '5\n'],
      [`{"board":${ROWS}}\n"turn":"B"`, /input:2: .*other text/, '5\n'],
      [`{"turn":"B"}\n${judgeText(SAMPLE)}`, /the field 'turn'/],
      [`Try this:\n\`\`\`json\n{\n"turn":"B",\n"board":\n${ROWS}\n}\n\`\`\``, /:4: .*'turn'/],
      [`${SAMPLE}\n{\n"turn":"B",\n"board":\n${ROWS}\n}`, /:2: .*other text/, '5\n'],
    ]) {
      await assertRefused([], input, reason, answers);
    }
  });

  it('names the line and the board that is wrong', async () => {
    for (const [input, reason, answers] of [
      [`[${ROWS},\n["BWBO"]]`, /input:2: board 2: the board has 1 row/, '5\n'],
      [`${ROWS}\n{"boards":[null]}`, /input:2: board 2 is neither/, '5\n'],
      [`${ROWS}\nnull\n${ROWS}`, /input:2: board 2 is neither/, '5\n'],
      [`${ROWS}\n[]\n${ROWS}`, /input:2: board 2: /, '5\n'],
      [`"${SAMPLE}"\n"oops"\n"${SAMPLE}"`, /input:2: board 2: /, '5\n'],
      [`${ROWS}\n\n{}`, /input:3: /, '5\n'],
      [`[${ROWS},\n${ROWS}`, /input:2: found the end/],
      [`{'board': '${SAMPLE}'}`, /input:1: .*double quotes/],
      [`{"board":${ROWS}} 5`, /input:1: found '5'/],
      ['{"boards":[]}', /found no board/],
    ]) {
      await assertRefused([], input, reason, answers);
    }
  });
});

describe('fourline on arguments and sizes', () => {
  it('takes a board as an argument', async () => {
    const forms = [rowsOf(SAMPLE).join('/'), judgeText(SAMPLE), `{"board":${ROWS}}`, ROWS];
    assert.equal(await outputOf(forms), '5\n5\n5\n5\n');
    await assertRefused(['BWBO/WXWB/BWBW/WBWO'], '', /'X' in cell 2 of the second row/);
    await assertRefused(['boards/b0.txt'], '', /cannot open 'boards\/b0.txt'/);
  });

  it('takes a board that is too long to be the name of a file', async () => {
    assert.equal(await outputOf([SAMPLE.repeat(20)]), '5\n'.repeat(20));
  });

  it('prefers a file of that name', async () => {
    const cwd = scratchDir();
    const other = 'WWOOBWWBWBWBWBBB';
    writeFileSync(join(cwd, SAMPLE), other);
    assert.equal((await runCli([SAMPLE], { cwd })).stdout, `${stepsOf(other)}\n`);
  });

  it('names the size that a board has, and never guesses it', async () => {
    await assertRefused([], FIVE_BY_FIVE, /has size 5; expected 4.* 5 with --size/);
    await assertRefused(['--size=8', ROWS], '', /has size 4; expected 8.* 4 with --size/);
  });
});
