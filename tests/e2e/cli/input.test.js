import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { ENCODERS } from '../support/cases.js';
import { judgeText, outputOf, runCli, scratchFile, startCli } from '../support/cli.js';
import { boardsOfEveryDepth, rowsOf, SAMPLE, stepsOf } from '../support/oracle.js';
import { readSource, scratchDir } from '../support/paths.js';
import { sharedServer } from '../support/server.js';
import { waitFor } from '../support/wait.js';

const ROWS = JSON.stringify(rowsOf(SAMPLE));
const FIVE_BY_FIVE = 'BBBWO\nBWWOW\nBBWWW\nWBWWB\nBWBBB\n';

const encode = (text, encoding = 'utf-8') => ENCODERS[encoding](text);

async function assertRefused(args, input, reason, answers = '') {
  const { status, stdout, stderr } = await runCli(args, { input });
  assert.deepEqual([status, stdout], [1, answers], stderr);
  assert.match(stderr, reason);
}

describe('fourline on the bodies that the server takes', () => {
  const { cases } = JSON.parse(readSource('tests/cases/input.json'));
  // The command takes options only as flags.
  const onlyBoards = cases.filter(({ body }) => !/turn/.test(body));

  // What it says where /solve speaks of one board, or of a request's fields.
  const OWN_WORDS = {
    nothing: 'boards.txt: found no board',
    'only white space': 'boards.txt: found no board',
    'raw NUL': 'boards.txt: it is not UTF-8',
    'empty object': 'boards.txt:1: board 1: the item at index 0 is an object',
    'camel-case field': "boards.txt:1: found the field 'includeMoves'",
    'field in capitals': "boards.txt:1: found the field 'Board'",
    'string for a boolean': "boards.txt:1: found the field 'include_moves'",
    'repeated field': "boards.txt:1: board 1: found the repeated field 'board'",
    'a fifth row is not trailing text': 'boards.txt:5: the board has 1 row',
  };
  const server = sharedServer();

  for (const { name, body, encoding, steps } of onlyBoards) {
    it(name, async () => {
      const bytes = encode(body, encoding);
      const { status, stdout, stderr } = await runCli([scratchFile(bytes)]);
      if (steps !== undefined) {
        assert.deepEqual([status, stdout, stderr], [0, `${steps}\n`, '']);
        return;
      }
      // api/input.test.js checks the server's sentence. The command's must be that very one.
      const { detail, line = 1 } = (await server.post('/solve', bytes)).json;
      const prefix = detail.startsWith('line') ? `line ${line}: ` : '';
      const parts =
        name in OWN_WORDS
          ? [OWN_WORDS[name]]
          : [`boards.txt:${line}: `, `: ${detail.slice(prefix.length)}\n`];
      assert.equal(status, 1);
      for (const part of parts) {
        assert.ok(stderr.includes(part), `${stderr} lacks ${part}`);
      }
    });
  }

  it('reads several boards in each form, across many reads', async () => {
    // With more rows below, an uneven gap could be the end of a board that has lost some.
    const repeatable = ({ name, status }) => status === 200 && !name.includes('in the middle');
    for (const { body, encoding, steps } of onlyBoards.filter(repeatable)) {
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

  it('reads a long table, and counts its lines', async () => {
    const input = `id,board\n${`"a\nb",${SAMPLE}\n`.repeat(20000)}1,#N/A\n`;
    await assertRefused([], input, /input:40002: found '#N\/A'/, '5\n'.repeat(20000));
  });

  it('takes a long line as a title, and knows a long file that is no text', async () => {
    assert.equal(await outputOf([], `${'a title '.repeat(20000)}\n${SAMPLE}`), '5\n');
    await assertRefused([], `${'Title\n'.repeat(50_000)}\0`, /not UTF-8/);
  });

  it('refuses a line, a value or a footer that its window cannot hold', async () => {
    const long = 'x'.repeat(3_000_000);
    await assertRefused([], `${long}\n${SAMPLE}`, /input:1: found 'xxx/);
    await assertRefused([], `{"id":"${long}"}`, /input:1: found '{"id":"xxx.* over 2 MiB/);
    await assertRefused([], `id,board\n${long},${SAMPLE}`, /input:2: found 'xxx/);
    await assertRefused([], `${SAMPLE}\n${'end\n'.repeat(800_000)}`, /input:2: found 'end'/, '5\n');
  });

  it('reads a line of boards that is longer than its window', async () => {
    assert.ok(
      (await outputOf([], `[${`'${SAMPLE}', `.repeat(200_000)}]`)) === '5\n'.repeat(200_000),
    );
  });

  it('reads doubled quotes wherever its window moves', async () => {
    const cell = `"${ROWS.replaceAll('"', '""')}"\n`;
    for (const title of ['', '#\n', '# a\n']) {
      const file = scratchFile(`${title}board\n${cell.repeat(20_000)}`);
      assert.ok((await outputOf([file])) === '5\n'.repeat(20_000));
    }
  });

  it('takes an item of nearly 2 MiB wherever it stands in a list', async () => {
    const list = [...Array(42_000).fill(SAMPLE), { id: 'x'.repeat(2_000_000), board: SAMPLE }];
    assert.ok((await outputOf([scratchFile(JSON.stringify(list))])) === '5\n'.repeat(42_001));
  });

  const COUNT = 100_000;
  const items = `${ROWS},\n`.repeat(COUNT);

  it('answers a long array before its end has arrived', async () => {
    for (const [start, end] of [
      ['[', ']'],
      ['{"boards":[', ']}'],
    ]) {
      const { child, seen, ended } = startCli([]);
      child.stdin.write(start + items);
      await waitFor('the answers so far', () => seen.stdout.length === 2 * COUNT);
      child.stdin.end(`${ROWS}${end}\n${ROWS}`);
      assert.equal((await ended).status, 0);
      assert.ok(seen.stdout === '5\n'.repeat(COUNT + 2));
    }
  });

  it('finds a fault at the end of a long array, but takes the last comma of Python', async () => {
    for (const [input, reason] of [
      [`{"boards":[${items}${ROWS}],\n"turn":"B"}`, /input:100002: found the field 'turn'/],
      [`{"boards":[${items}${ROWS}]`, /input:100001: found the end/],
      [`{"boards":[${items}${ROWS} x]}`, /input:100001: found 'x'/],
      [`[${items}${ROWS}`, /input:100001: found the end/],
      [`[${items}${ROWS},{"board" 1}]`, /input:100001: found '1'/],
      [`[${items}${ROWS},\nNone]`, /input:100002: found 'N'/],
      [`[${items}${ROWS},[${items}]]`, /input:100001: found '\[\["BWBO".* over 2 MiB/],
    ]) {
      const { status, stdout, stderr } = await runCli([], { input });
      assert.ok(status === 1 && stdout === '5\n'.repeat(COUNT + 1), stderr);
      assert.match(stderr, reason);
    }
    assert.ok((await outputOf([], `[${items}]`)) === '5\n'.repeat(COUNT));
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
      await outputOf([], `"${SAMPLE}"\n${object}\n"${SAMPLE}"\n# 5\n${object}`),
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
      [`{"board":${ROWS},\n"turn":"B"}`, /input:1: found the field 'turn'.*as a flag/],
      [`[{"board":${ROWS}},{"size":4,"board":${ROWS}}]`, /the field 'size'/, '5\n'],
      [`{"board":${ROWS}}\n"turn":"B"`, /input:2: .*who starts/, '5\n'],
      [`{"turn":"B"}\n${judgeText(SAMPLE)}`, /the field 'turn'/],
      [`{"boards":[${ROWS}],"turn":"B"}`, /the field 'turn'/],
      [`turn=B\nboard=${ROWS}`, /input:1: found the field 'turn'/],
      [`Try this:\n\`\`\`json\n{\n"turn":"B",\n"board":\n${ROWS}\n}\n\`\`\``, /:3: .*'turn'/],
      [`${SAMPLE}\n{\n"turn":"B",\n"board":\n${ROWS}\n}`, /:2: .*'turn'/, '5\n'],
    ]) {
      await assertRefused([], input, reason, answers);
    }
  });

  it('names the line and the board that is wrong', async () => {
    for (const [input, reason, answers] of [
      [`[${ROWS},\n["BWBO"]]`, /input:2: board 2: the board has 1 row/, '5\n'],
      [`${ROWS}\n{"boards":[null]}`, /input:2: board 2: .* is null/, '5\n'],
      [`${ROWS}\nnull\n${ROWS}`, /input:2: found 'null'/, '5\n'],
      [`${ROWS}\n[]\n${ROWS}`, /input:2: board 2: /, '5\n'],
      [`"${SAMPLE}"\n"oops"\n"${SAMPLE}"`, /input:2: found '"oops"'/, '5\n'],
      [`${ROWS}\n\n{}`, /input:3: /, '5\n'],
      [`[${ROWS},\n${ROWS}`, /input:2: found the end/],
      [`{'board': '${SAMPLE}'}`, /input:1: .*double quotes/],
      [`{"board":${ROWS}} 5`, /input:1: found '5'/, '5\n'],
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

  it('takes a mistyped argument for a board, and any other for a missing file', async () => {
    for (const [argument, reason] of [
      ['["BWBO"]', /the argument.*1 row/],
      ['my boards: BWBO WBWB BWBW WBWO, please', /the argument/],
      ['[draft].txt', /cannot open.*No such file/],
      [`${scratchFile('')}/boards.txt`, /cannot open.*Not a directory/],
    ]) {
      await assertRefused([argument], '', reason);
    }
  });

  it('finds no board in an empty list', () => assertRefused([], '[]', /expected a board/));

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

describe('fourline on flags', () => {
  it('takes --help and --version as it takes any flag', async () => {
    const [help, version] = [await outputOf(['help']), await outputOf(['--version'])];
    assert.match(help, /^Usage: /);
    assert.match(version, /^fourline \d/);
    for (const line of ['--he', 'table -h', 'check --colour --help', 'generate -V -h']) {
      assert.equal(await outputOf(line.split(' ')), help, line);
    }
    for (const line of ['--vers', 'testdata --v', '--size 9 -V']) {
      assert.equal(await outputOf(line.split(' ')), version, line);
    }
    for (const word of ['--help=1', '-hV']) {
      assert.equal((await runCli([word])).status, 2);
    }
  });

  it('takes -h as the value of a flag', async () => {
    const boards = await outputOf(['generate', '--seed', '-h']);
    assert.equal(boards, 'BBOB\nBWWW\nWBBW\nWWBO\n'); // as the first releases draw for --seed=-h
  });

  it('does not claim that larger boards are never harder than its puzzles', async () => {
    const args = ['generate', '--size', '6', '--steps', '13'];
    await assertRefused(args, '', /since 12 is the most that is offered at size 6/);
  });
});
