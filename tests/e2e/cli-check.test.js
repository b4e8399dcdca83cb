import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { before, describe, it } from 'node:test';
import { judgeText, runCli, scratchFile, startCli, startOnTerminal } from './support/cli.js';
import { linesOf, movesOf, stepsOf } from './support/oracle.js';
import { buildDir, scratchDir } from './support/paths.js';
import { waitFor } from './support/wait.js';

const solution = (name) => join(buildDir, 'tests/solutions', name);
const lettersOf = (text) => text.replaceAll('\n', '');

/** The time limit is long, so that a busy machine fails nothing. */
const check = (command, flags = [], options = {}) =>
  runCli(['check', '--timeout=60', ...flags, '--', ...command], options);

/** Checks "grid starts=B" and the like. */
function checkSolution(line, flags) {
  const [name, ...words] = line.split(' ');
  return check([solution(name), ...words], flags);
}

/** The boards that testdata writes, each checked against the oracle. */
async function writtenBoards(flags = []) {
  const folder = join(scratchDir(), 'data');
  assert.equal((await runCli(['testdata', folder, ...flags])).status, 0);
  return Array.from({ length: readdirSync(folder).length / 2 }, (_, index) => {
    const read = (ending) => readFileSync(join(folder, `${index + 1}.${ending}`), 'utf8');
    const board = lettersOf(read('in'));
    assert.deepEqual([read('in'), read('out')], [judgeText(board), `${stepsOf(board)}\n`]);
    return board;
  });
}

/** The lines, with their colours, that the shortest solutions complete. */
function finishes(board, turn = 'any') {
  if (stepsOf(board, turn) === 0) {
    return linesOf(board).map((line) => JSON.stringify(line));
  }
  return movesOf(board, turn)
    .filter((move) => move.optimal)
    .flatMap((move) => finishes(move.board.join(''), move.turn));
}

describe('the chosen boards', () => {
  let chosen;
  before(async () => {
    chosen = await writtenBoards();
  });

  it('are under 200, distinct, and of every depth from the easiest', () => {
    assert.ok(chosen.length >= 90 && chosen.length < 200);
    assert.equal(new Set(chosen).size, chosen.length);
    const depths = chosen.map((board) => stepsOf(board));
    assert.deepEqual(depths, [...depths].sort());
    assert.deepEqual([...new Set(depths)], [0, 1, 2, 3, 4, 5, 6, 7]);
  });

  it('have each line in each colour as the only way to finish', () => {
    const ways = chosen.filter((board) => stepsOf(board) > 0).map((b) => new Set(finishes(b)));
    assert.equal(new Set(ways.filter((way) => way.size === 1).flatMap((way) => [...way])).size, 20);
  });

  it('have each colour blocked, and as the wrong one to start', () => {
    for (const color of ['B', 'W']) {
      assert.ok(chosen.some((board) => stepsOf(board, color) === null));
      assert.ok(chosen.some((board) => stepsOf(board, color) > stepsOf(board)));
    }
  });

  it('gain new boards by count and seed', async () => {
    const more = await writtenBoards(['--count=30', '--seed=a']);
    assert.deepEqual(more.slice(0, chosen.length), chosen);
    assert.equal(new Set(more).size, chosen.length + 30);
    assert.deepEqual(await writtenBoards(['--count=30', '--seed=a']), more);
    assert.notDeepEqual(await writtenBoards(['--count=30', '--seed=b']), more);
  });

  it('are the ones that check runs', async () => {
    const log = scratchFile('');
    await check(['sh', '-c', 'cat >>"$0"', log], ['--jobs=1']);
    assert.equal(readFileSync(log, 'utf8'), chosen.map(judgeText).join(''));
  });

  it('replace no file unless forced, and never write through a link', async () => {
    const folder = scratchDir();
    const elsewhere = scratchFile('mine');
    symlinkSync(elsewhere, join(folder, '7.out'));
    const refused = await runCli(['testdata', folder]);
    assert.deepEqual([refused.status, readdirSync(folder)], [1, ['7.out']]);
    assert.match(refused.stderr, /7\.out' exists.*--force/);

    assert.equal((await runCli(['testdata', '--force', folder])).status, 0);
    assert.equal(readFileSync(join(folder, '7.out'), 'utf8'), `${stepsOf(chosen[6])}\n`);
    assert.equal(readFileSync(elsewhere, 'utf8'), 'mine');
    assert.match((await runCli(['testdata', elsewhere])).stderr, /cannot write.*Not a directory/);
  });
});

describe('fourline check on solutions', () => {
  it('passes a right one', async () => {
    const { status, stdout, stderr } = await checkSolution('grid', ['--count=50', '--seed=s']);
    assert.deepEqual([status, stderr], [0, '']);
    assert.match(stdout, /^PASSED on all \d{3} boards\n/);
  });

  const mistakes = {
    'a blank swaps with a blank': ['grid blank-moves', 'holes', 'holes remember', 'holes assign'],
    'a blocked side passes': ['grid paid-pass', 'grid free-pass'],
    'a won board is not seen at the start': [
      'grid from-one',
      'grid move-first',
      'grid move-first mover-only',
    ],
    'only Black ever starts': ['grid starts=B', 'grid starts=B else=abort'],
    'only White ever starts': ['grid starts=W limit=7 else=1061109567'],
    'colours need not alternate': ['grid no-turns'],
    'the diagonal from the top left is missed': ['grid no-main-diagonal'],
    'the diagonal from the top right is missed': ['grid no-anti-diagonal'],
    'both diagonals are missed': ['grid no-main-diagonal no-anti-diagonal'],
    'a move wraps round the edge': ['grid flat', 'grid modulo'],
    'the depth limit is too low': [
      'grid limit=6',
      'grid limit=5 else=',
      'grid limit=4 else=5',
      'grid limit=3 else=none',
    ],
  };
  for (const [mistake, lines] of Object.entries(mistakes)) {
    it(`finds that ${mistake}`, async () => {
      for (const line of lines) {
        const { status, stdout } = await checkSolution(line);
        assert.equal(status, 1, line);
        assert.ok(stdout.includes(`\nLikely mistake: ${mistake}.\n`), `${line}: ${stdout}`);
      }
    });
  }

  it('does not guess at an unknown mistake, or at three', async () => {
    for (const line of [
      'grid to-row=2',
      'grid from-one blank-moves flat',
      'grid limit=3 else=2',
      'grid limit=3 else=abort',
    ]) {
      assert.match((await checkSolution(line)).stdout, /\nNo single known mistake/, line);
    }
  });

  it('shows the simplest failing board, both answers and a solution', async () => {
    const { stdout } = await checkSolution('grid limit=2 else=99');
    const [, board] = stdout.match(/\n\n((?:[BWO]{4}\n){4})\nExpected: 3\nActual: +99\n/);
    assert.equal(stepsOf(lettersOf(board)), 3);
    assert.match(stdout, /A shortest solution:\n\n start +1\. .* 3\. [BW] \w+\n/);
  });
});

describe('fourline check on programs that misbehave', () => {
  const inShell = (script, flags) => check(['sh', '-c', script], flags);

  for (const [name, script, report] of [
    ['a constant, never reading', 'printf " 0\\r\\n"', /wrong answer.*Expected: 1\nActual: +0\n/s],
    ['silence', 'true', /no output: \d+\n.*Actual: +nothing/s],
    ['a prompt', 'echo "Steps: 0"', /not a number: \d+\n.*\| Steps: 0\n/s],
    ['two numbers', 'echo 0; echo 0', /Expected: 0\nActual: +not a number/],
    ['a padded number', 'echo 00', /Expected: 0\nActual: +not a number/],
    ['escapes', 'printf "0\\0\\033[2J\\377"', /\| 0\uFFFD\uFFFD\[2J\uFFFD\n/],
    ['an error exit', 'echo 0; seq 999 >&2; exit 3', /status 3.*end of its standard error.*999/s],
    ['a crash', 'kill -SEGV $$', /crash: \d+\n.*crashed with signal 11/s],
    ['a flood', 'exec yes', /flood of output: \d+\n.*Actual: +a flood/s],
  ]) {
    it(`reports ${name}`, async () => {
      const { status, stdout, stderr } = await inShell(script);
      assert.deepEqual([status, stderr], [1, '']);
      assert.match(stdout, report);
      assert.match(stdout, /\nNo single known mistake/);
    });
  }

  it('gives up on one that hangs, even under --all', async () => {
    const { status, stdout } = await inShell('exec yes >&2', [
      '--timeout=0.05',
      '--all',
      '--jobs=1',
    ]);
    assert.equal(status, 1);
    assert.match(stdout, /time-out: 10\n.*not run.*: 411830\n.*still running after 0.05 s/s);
    assert.match(stdout, /\nToo few boards were run/);
  });

  it('says why one cannot start, and uses no shell', async () => {
    const cwd = dirname(scratchFile('echo 0', 'source.py'));
    writeFileSync(join(cwd, 'windows'), '#!/bin/sh\r\necho 0\r\n', { mode: 0o755 });
    for (const [program, reason] of [
      ['./gone', /No such file/],
      ['echo 0', /no shell is used/],
      ['./source.py', /put its interpreter in front/],
      ['source.py', /put \.\/ in front/],
      ['./windows', /Windows line end/],
    ]) {
      const { status, stdout, stderr } = await check([program], [], { cwd });
      assert.deepEqual([status, stdout], [1, '']);
      assert.ok(stderr.startsWith(`fourline: cannot start '${program}'`), stderr);
      assert.match(stderr, reason);
    }
  });

  it('shows progress on a terminal, unless told not to', async () => {
    for (const NO_COLOR of ['', '1']) {
      const { stdout } = await startOnTerminal('"$FOURLINE" check -- true', { NO_COLOR }).ended;
      assert.match(stdout, /FAILED/);
      assert.equal(/\rChecked \d+ of \d+ boards/.test(stdout), NO_COLOR === '');
    }
  });
});

describe('fourline check leaves no process behind', () => {
  /** Each run logs itself, a child, and a child in a session of its own. Then it does `last`. */
  function family(last) {
    const log = scratchFile('');
    const script = `sleep 200 & child=$!; setsid sleep 200 & echo $$ $child $! >>"$0"; ${last}`;
    const ids = () => readFileSync(log, 'utf8').match(/\d+/g) ?? [];
    function assertGone() {
      assert.ok(ids().length > 0);
      assert.deepEqual(
        ids().filter((id) => existsSync(`/proc/${id}`)),
        [],
      );
    }
    return { command: ['sh', '-c', script, log], ids, assertGone };
  }

  it('after runs that end while their children hold the output open', async () => {
    const { command, assertGone } = family('echo 0');
    assert.doesNotMatch((await check(command)).stdout, /time-out/);
    assertGone();
  });

  it('after time-outs', async () => {
    const { command, assertGone } = family('trap "" TERM; wait');
    assert.match((await check(command, ['--timeout=0.5', '--jobs=10'])).stdout, /time-out/);
    assertGone();
  });

  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    it(`after ${signal}`, async () => {
      const { command, ids, assertGone } = family('wait');
      const { child, ended } = startCli(['check', '--jobs=3', '--timeout=100', '--', ...command]);
      await waitFor('three runs at once', () => ids().length === 9);
      child.kill(signal);
      assert.deepEqual(await ended, { status: signal, stdout: '', stderr: '' });
      assertGone();
    });
  }
});
