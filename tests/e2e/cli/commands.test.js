import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import {
  cliPath,
  judgeText,
  outputOf,
  runCli,
  runInShell,
  scratchFile,
  startCli,
  startOnTerminal,
} from '../support/cli.js';
import {
  answersText,
  boards,
  boardsOfEveryDepth,
  SAMPLE,
  solutionOf,
  stepsOf,
} from '../support/oracle.js';
import { readSource, scratchDir } from '../support/paths.js';
import { sharedServer } from '../support/server.js';
import { waitFor } from '../support/wait.js';

const ESCAPE = '\x1b';
const ALGORITHMS = ['iddfs', 'iddfs-plain', 'bfs', 'astar'];
const BLACK_BLOCKED = 'OOWWWWWBWBBBWBBB';

const textOf = (list) => list.map(judgeText).join('');
const answersOf = (list, turn) => list.map((board) => `${stepsOf(board, turn) ?? -1}\n`).join('');

describe('fourline solve', () => {
  it('is a drop-in for the judge', async () => {
    assert.equal(await outputOf([], judgeText(SAMPLE)), '5\n');
    assert.equal(await outputOf(['solve', '--turn=b'], judgeText(BLACK_BLOCKED)), '-1\n');
  });

  it('answers every board from one file', async () => {
    const file = scratchFile(boards.join('\n'));
    assert.ok((await outputOf([file])) === answersText.replace(/^\w+ (\d).*/gm, '$1'));
  });

  it('heeds the turn both before and after it builds the table', async () => {
    const list = boardsOfEveryDepth('B', 300);
    assert.equal(await outputOf(['--turn=B'], textOf(list)), answersOf(list, 'B'));
  });

  it('gives the same steps by each algorithm', async () => {
    const list = boardsOfEveryDepth('W', 3);
    for (const algorithm of ALGORITHMS) {
      const output = await outputOf(['--algorithm', algorithm, '--turn', 'W'], textOf(list));
      assert.equal(output, answersOf(list, 'W'));
    }
  });

  it('reads files in order, with - for standard input', async () => {
    const file = scratchFile(judgeText(SAMPLE));
    assert.equal(await outputOf([file, '-', file], judgeText(BLACK_BLOCKED)), '5\n3\n5\n');
  });

  it('answers each board of a pipe as it arrives', async () => {
    const { child, seen, ended } = startCli([]);
    child.stdin.write(`${judgeText(SAMPLE)}OOWW\nWW`);
    await waitFor('the first answer', () => seen.stdout === '5\n');
    child.stdin.write('WB\nWBBB\nWBBB\n');
    await waitFor('the second answer', () => seen.stdout === '5\n3\n');
    child.stdin.end();
    assert.equal((await ended).status, 0);
  });

  it('stops at a bad board, naming its file and line', async () => {
    const good = judgeText(SAMPLE);
    const file = scratchFile(`${good}BWBO\nWXWB\nBWBW\nWBWO\n${good}`, `${'long '.repeat(20)}.txt`);
    const { status, stdout, stderr } = await runCli([file, scratchFile(good)]);
    assert.deepEqual([status, stdout], [1, '5\n']);
    assert.ok(stderr.startsWith(`fourline: ${file}:6: found 'X'`), stderr);
  });

  it('refuses what holds no board, and keeps escapes in a name off the terminal', async () => {
    for (const [args, reason] of [
      [[], /standard input: found no board/],
      [[scratchFile('\r\n')], /boards.txt: found no board/],
      [[scratchDir()], /cannot read .*directory/],
      [[`gone${ESCAPE}[2J`], /cannot open 'gone\uFFFD\[2J'/],
    ]) {
      const { status, stdout, stderr } = await runCli(args);
      assert.deepEqual([status, stdout], [1, '']);
      assert.match(stderr, reason);
    }
  });

  it('draws each step with the moved stone marked', async () => {
    for (const board of boardsOfEveryDepth('B', 1)) {
      const { steps, moves } = solutionOf(board, 'B');
      const [answer, ...lines] = (await outputOf(['--moves', '--turn', 'B'], board)).split('\n');
      const drawn = lines
        .join('\n')
        .trimEnd()
        .split('\n\n')
        .flatMap((block) => {
          const rows = block.split('\n').slice(1);
          const cells = rows.map((row) => row.match(/\[.\]|[BWO]/g));
          return Array.from({ length: cells[0].length / 4 }, (_, frame) =>
            cells.flatMap((row) => row.slice(4 * frame, 4 * frame + 4)).join(''),
          );
        });
      const marked = moves.map(({ board: rows, to }) =>
        rows
          .join('')
          .replace(/./g, (cell, at) => (at === 4 * to.row + to.col ? `[${cell}]` : cell)),
      );
      assert.deepEqual([answer, drawn], [String(steps ?? -1), [board, ...marked]]);
      assert.ok(lines.every((line) => line.length <= 80));
    }
  });
});

describe('fourline beside the server', () => {
  const server = sharedServer();

  it('prints the bytes of /solve', async () => {
    const list = [SAMPLE, BLACK_BLOCKED, ...boardsOfEveryDepth('any', 1)];
    const choices = [
      ['', []],
      ['include_moves=true&turn=B', ['--moves', '--turn', 'B']],
      ...ALGORITHMS.map((algorithm) => [
        `include_moves=true&include_stats=true&algorithm=${algorithm}`,
        ['--moves', '--stats', '--algorithm', algorithm],
      ]),
    ];
    for (const [query, flags] of choices) {
      let replies = '';
      for (const board of list) {
        replies += (await server.post(`/solve?${query}`, board)).text;
      }
      assert.equal(await outputOf(['--json', ...flags], textOf(list)), replies);
    }
  });

  it('counts the nodes of /solve', async () => {
    const { stats } = (await server.post('/solve?include_stats=true', SAMPLE)).json;
    assert.equal(await outputOf(['--stats'], SAMPLE), `5 (iddfs, ${stats.nodes} nodes)\n`);
  });

  it('generates the boards of /puzzles', async () => {
    for (const [query, flags] of [
      ['', []],
      ['steps=7&count=128', ['--steps=7', '--count=128']],
      ['min_steps=1&max_steps=2&count=9', ['--min-steps=1', '--max-steps=2', '--count=9']],
      ['unique=true&count=20', ['--unique', '--count=20']],
    ]) {
      const { puzzles } = (await server.get(`/puzzles?seed=%E6%A3%8B&${query}`)).json;
      const expected = puzzles.map(({ board }) => judgeText(board.join(''))).join('\n');
      assert.equal(await outputOf(['generate', '--seed', '棋', ...flags]), expected);
    }
  });
});

describe('fourline generate and table', () => {
  it('tells the seed that it made up', async () => {
    const { stdout, stderr } = await runCli(['generate', '--count', '5', '--steps', '6']);
    const [, seed] = stderr.match(/--seed (\w+)/);
    assert.equal(await outputOf(['generate', '--count=5', '--steps=6', '--seed', seed]), stdout);
    assert.equal(await outputOf([], stdout), '6\n'.repeat(5));
  });

  it('refuses to draw more boards than exist', async () => {
    const tooMany = await runCli(['generate', '--steps=7', '--count=129']);
    assert.deepEqual([tooMany.status, tooMany.stdout], [1, '']);
    assert.match(tooMany.stderr, /at most 128/);
    assert.match((await runCli(['generate', '--steps=8'])).stderr, /0 boards match/);
  });

  it('prints the table with the known digest', async () => {
    const table = await outputOf(['table']);
    assert.equal(
      createHash('sha256').update(table).digest('hex'),
      'b0fd6d5e87fd5a9fc9d10554d9f6994afb8b59705d9d7c433521afded6392fdc',
    );
  });
});

describe('fourline as a command', () => {
  it('explains bad usage and exits 2', async () => {
    for (const [line, reason] of [
      ['--mowes', /'--mowes' is not an option.*--moves/],
      ['--turn', /--turn needs a value/],
      ['--turn black', /'black'; expected any, B or W/],
      ['--algorithm dfs', /'dfs'; expected iddfs/],
      ['--json=no', /--json was given a value/],
      ['generate 3', /found '3'/],
      ['generate --count 0', /'0'; expected a whole number from 1/],
      ['generate --steps 3 --max-steps 4', /one or the other/],
      ['table --json', /'--json' is not an option/],
      ['check --', /found no program/],
      ['check --timeout nan -- true', /'nan'; expected seconds/],
      ['check --jobs 0 -- true', /from 1 to 256/],
      ['check --all --count 1 -- true', /one or the other/],
      ['check --seed x -- true', /expected --count/],
      ['testdata', /found no folder/],
      [
        'testdata --for data',
        /'--for' is short for several options; expected --for\w+ or --for\w+ /,
      ],
      ['check --co x a.c', /'--co' is short for several options/],
      ['testdata a b', /found 'b'/],
    ]) {
      const { status, stdout, stderr } = await runCli(line.split(' '), { cwd: scratchDir() });
      assert.deepEqual([status, stdout], [2, ''], line);
      assert.match(stderr, reason);
    }
  });

  it("has each option's flag in its help", async () => {
    const flags = (await outputOf(['check', '--help'])).match(/--[a-z-]+/g);
    for (const flag of readSource('src/lib/input/options.h').match(/(?<=")--[a-z-]+/g)) {
      assert.ok(flags.includes(flag), `the help lacks ${flag}`);
    }
  });

  it('tells its version', async () => {
    const [, version] = readSource('configure.ac').match(/AC_INIT\(.*\[([\d.]+)\]/);
    assert.equal(await outputOf(['--version']), `fourline ${version}\n`);
  });

  it('fails when its output cannot be written', async () => {
    for (const words of ['solve', 'table', 'generate', '--help']) {
      const { status, stderr } = await runInShell(
        `echo ${SAMPLE} | "$FOURLINE" ${words} >/dev/full`,
      );
      assert.equal(status, 1, words);
      assert.match(stderr, /cannot write to standard output: No space/);
    }
  });

  it('ends quietly when its reader does', async () => {
    const result = await runInShell(`yes ${SAMPLE} | "$FOURLINE" | head -n 2`);
    assert.deepEqual(result, { status: 0, stdout: '5\n5\n', stderr: '' });
  });

  it("needs none of the server's libraries", () => {
    assert.ok(!/libmicrohttpd|libgnutls/.test(readFileSync(cliPath, 'latin1')));
  });

  it('says what to type on a terminal, and colours unless told not to', async () => {
    for (const NO_COLOR of ['', '1']) {
      const { child, seen, ended } = startOnTerminal('"$FOURLINE" --moves', { NO_COLOR });
      await waitFor('the prompt', () => seen.stdout.includes('Type or paste a board'));
      child.stdin.write(judgeText(SAMPLE));
      await waitFor('the answer', () => seen.stdout.includes('\n5\r\n'));
      child.stdin.write('\x04');
      const { status, stdout } = await ended;
      assert.deepEqual([status, stdout.includes(ESCAPE)], [0, NO_COLOR === '']);
    }
  });
});
