import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { before, describe, it } from 'node:test';
import {
  judgeText,
  runCli,
  runInShell,
  scratchFile,
  startCli,
  startOnTerminal,
} from '../support/cli.js';
import { linesOf, movesOf, SAMPLE, stepsOf } from '../support/oracle.js';
import { scratchDir } from '../support/paths.js';
import { commandOf } from '../support/solutions.js';
import { sleep, waitFor } from '../support/wait.js';

const lettersOf = (text) => text.replaceAll('\n', '');

/** The time limit is long, so that a busy machine fails nothing. */
const check = (command, flags = [], options = {}) =>
  runCli(['check', '--timeout=60', ...flags, '--', ...command], options);

const checkSolution = (line, flags) => check(commandOf(line), flags);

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
    assert.ok(chosen.includes(SAMPLE));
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
    const drawn = await runCli(['generate', '--min-steps=0', '--count=30', '--seed=a']);
    assert.deepEqual(more.slice(chosen.length), drawn.stdout.split('\n\n').map(lettersOf));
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
    assert.match((await runCli(['testdata', elsewhere])).stderr, /cannot make the folder.*exists/);
  });
});

describe('fourline check on solutions', () => {
  it('passes a right one, says what that does not prove, and gives the slowest run', async () => {
    const { status, stdout, stderr } = await checkSolution('grid', [
      '--count=50',
      '--seed=s',
      '--strict',
    ]);
    assert.deepEqual([status, stderr], [0, '']);
    assert.match(
      stdout,
      /^PASSED on all \d{3} boards\nThat is no proof.*--all.*\n\nSlowest run: [\d.]+ s, on [BWO/]{19}\n$/s,
    );
  });

  it('names two mistakes, and marks the line of a won board', async () => {
    const { status, stdout } = await checkSolution('grid from-one blank-moves');
    assert.equal(status, 1);
    assert.match(stdout, /^FAILED on (\d+) of \d+ boards\n {2}wrong answer: \1\n/);
    assert.deepEqual(stdout.match(/^Likely mistake: .*/gm), [
      'Likely mistake: a won board is not seen at the start.',
      'Likely mistake: a blank swaps with a blank.',
    ]);
    const [, board, drawing] = stdout.match(/fails:\n\n(.{20}).*needs no move.\n\n(.*?)\n\n/s);
    const marked = drawing
      .match(/\[.\]|\w/g)
      .flatMap((stone, cell) => (stone[0] === '[' ? [cell] : []));
    const [{ cells }] = linesOf(lettersOf(board));
    assert.deepEqual(
      marked,
      cells.map(({ row, col }) => 4 * row + col),
    );
  });

  it('lets a program with no win crash, but not one with too low a limit', async () => {
    assert.match(
      (await checkSolution('queue starts=B else=abort')).stdout,
      /: only Black ever starts/,
    );
    const { stdout } = await checkSolution('grid limit=3 else=abort');
    assert.match(
      stdout,
      /\nNo single known mistake explains these results.\n\nPattern: .* 4 steps/,
    );
  });

  it('runs more boards when the chosen ones leave a doubt', async () => {
    const chosen = await writtenBoards();
    const { stdout } = await checkSolution('queue paid-pass flat', ['--json']);
    const { total, mistakes } = JSON.parse(stdout);
    assert.ok(total > chosen.length);
    assert.deepEqual(
      mistakes.map(({ id }) => id),
      ['pass', 'edge_wrap'],
    );
  });

  it('does not guess when they cannot settle it', async () => {
    const { stdout } = await checkSolution('grid mark flat');
    assert.match(
      stdout,
      /beyond doubt.\n\nPattern: On all but .* a\smove\swraps.*\nThe end of a row/s,
    );
    assert.doesNotMatch(stdout, /Likely mistake/);
  });

  it('shows the simplest failing board, both answers and a solution', async () => {
    const { stdout } = await checkSolution('grid limit=2 else=99');
    const [, board] = stdout.match(/\n\n((?:[BWO]{4}\n){4})\nExpected: 3\nActual: +99\n/);
    assert.equal(stepsOf(lettersOf(board)), 3);
    assert.match(stdout, /A shortest solution:\n\n start +1\. .* 3\. [BW] \w+\n/);
  });
});

describe('fourline check is fair', () => {
  let table;
  before(async () => {
    const lines = (await writtenBoards()).map((board) => `${board} ${stepsOf(board)}\n`);
    table = scratchFile(lines.join(''));
  });

  /** In the script, "$@" is a program that knows the answers to the chosen boards. */
  const lookUp =
    'NR == FNR { steps[$1] = $2; next } { board = board $1; sub(/\\r/, "", board) } END { print steps[board] }';
  const around = (script, flags, options) =>
    check(['sh', '-c', script, 'sh', 'awk', lookUp, table, '-'], flags, options);

  it('does not deny the cause that it names, in either language', async () => {
    for (const [script, language, cause] of [
      ['printf "Board: "; "$@"', 'en', /number\sitself\sis\sright/],
      ['"$@"; echo 按回车键退出; exit 1', 'zh', /答案正确，但返回值/],
    ]) {
      const { stdout } = await around(script, [`--lang=${language}`]);
      assert.match(stdout, cause);
      assert.doesNotMatch(stdout, /No single known mistake|没有哪个已知的错误|\n\n\n/);
    }
  });

  it('gives a file for standard input, and takes any amount of white space', async () => {
    const { stdout } = await around('test -f /dev/stdin && "$@" && printf "%70000s"');
    assert.match(stdout, /^PASSED/);
  });

  it('holds every run to the time limit, however fast the others end', async () => {
    const [first] = await writtenBoards();
    const script = `read a; read b; read c; read d; [ $a$b$c$d != ${first} ] || sleep 0.7; echo 0`;
    const flags = ['--jobs=8', '--count=2000', '--seed=a', '--timeout=0.5', '--json'];
    const [failure] = JSON.parse((await around(script, flags)).stdout).failures;
    assert.deepEqual([failure.board.join(''), failure.verdict], [first, 'time_out']);
  });

  for (const [id, script] of [
    ['crlf', 'tr "\\r" O | "$@"'],
    ['trailing_spaces', 'tr " " O | "$@"'],
    ['no_final_newline', 'while read -r row; do echo "$row"; done | "$@"'],
  ]) {
    it(`warns of ${id}, which fails only a strict check`, async () => {
      const { status, stdout, stderr } = await around(script, ['--json', '--strict']);
      const { passed, warnings } = JSON.parse(stdout);
      assert.deepEqual([status, passed, warnings.map((warning) => warning.id)], [1, true, [id]]);
      assert.match(stderr, /^Slowest run/);
    });
  }

  it('does not warn of a layout whose failure does not come again', async () => {
    const script = `input=$(cat); case $input in *' '*) mkdir once && exit 1; esac
      echo "$input" | "$@"`;
    const { stdout } = await around(script, ['--json'], { cwd: scratchDir() });
    const { passed, warnings } = JSON.parse(stdout);
    assert.deepEqual([passed, warnings], [true, []]);
  });

  it('leaves the status at 0 after a warning', async () => {
    const { status, stdout } = await around('tr "\\r" O | "$@"');
    assert.equal(status, 0);
    assert.match(stdout, /^PASSED.*\nWarning: .*CR LF/s);
  });

  it('runs a program that opens files in a folder of its own, and removes it', async () => {
    const script = `test "$(ls)" = a.in && ! read -r x && mkdir d && ln -s "$KEPT" d/link
      "$1" <"$2" >a.out && echo chatter`;
    const cwd = dirname(scratchFile(script, 'solution.sh'));
    symlinkSync(commandOf('grid')[0], join(cwd, 'grid'));
    writeFileSync(join(cwd, 'a.in'), 'not this one');
    const env = { TMPDIR: scratchDir(), KEPT: cwd };
    const flags = ['--input-file=a.in', '--output-file=a.out'];
    const { stdout } = await check(['sh', 'solution.sh', './grid', 'a.in'], flags, { cwd, env });
    assert.match(stdout, /^PASSED/);
    assert.deepEqual(readdirSync(env.TMPDIR), []);
    assert.deepEqual(readdirSync(cwd).sort(), ['a.in', 'grid', 'solution.sh']);
    assert.match(
      (await check(['./grid'], [flags[1]], { cwd })).stdout,
      /belongs in the output file/,
    );
  });

  it('judges whatever stands in the place of the output file', async () => {
    const flags = ['--output-file=out'];
    assert.match((await around('echo hello >out', flags)).stdout, /Its output file:\n {2}\| hello/);
    assert.match((await around('mkfifo out', flags)).stdout, /no output/);
  });

  it('points to the flags when a silent program has made a file', async () => {
    const cwd = dirname(scratchFile('older', 'a.txt'));
    const { stdout } = await around('"$@" >four.out', [], { cwd });
    assert.match(stdout, /Warning: .*'four.out'\swas\swritten.*--input-file\sand\s--output-file/s);
    assert.match(stdout, /^FAILED.*\n {2}no output: \d+\n\nWarning: /);
    assert.doesNotMatch(stdout, /No single known mistake/);
    const silent = await around('"$@" >/dev/null', [], { cwd: scratchDir() });
    assert.doesNotMatch(silent.stdout, /Warning/);
  });

  it('speaks of files when a program ends without reading, but not when it dies first', async () => {
    const ended = await around('echo 0', [], { cwd: scratchDir() });
    assert.match(ended.stdout, /Warning: It ended without reading.*freopen.*--input-file/s);
    const died = await around('kill -SEGV $$', [], { cwd: scratchDir() });
    assert.doesNotMatch(died.stdout, /Warning|freopen|--input-file/);
  });

  it('says why it cannot give a program its files', async () => {
    for (const [flag, env, status, message] of [
      ['--input-file=../a', {}, 2, /expected a file's name with no folder/],
      ['--output-file=..', {}, 2, /expected a file's name with no folder/],
      ['--input-file=a', { TMPDIR: '/dev/null' }, 1, /cannot make a folder in '\/dev\/null'/],
      [`--input-file=${'a'.repeat(300)}`, {}, 1, /cannot prepare a run/],
    ]) {
      const ended = await around('true', [flag], { env });
      assert.deepEqual([ended.status, ended.stdout], [status, '']);
      assert.match(ended.stderr, message);
    }
  });

  it('says when it has too few descriptors for its jobs', async () => {
    const { status, stderr } = await runInShell(
      'ulimit -n 20; "$FOURLINE" check --jobs=30 --timeout=60 -- sleep 50',
    );
    assert.equal(status, 1);
    assert.match(stderr, /^fourline: cannot (prepare a run|start|wait for the program)/);
  });
});

describe('fourline check on programs that misbehave', () => {
  const inShell = (script, flags) => check(['sh', '-c', script], flags);

  for (const [name, script, report] of [
    ['a constant, never reading', 'printf " 0\\r\\n"', /wrong answer.*Expected: 1\nActual: +0\n/s],
    ['silence', 'true', /no output: \d+\n.*Actual: +nothing/s],
    ['a prompt', 'echo "Steps: 0"', /not a number: \d+\n.*\| Steps: 0\n/s],
    ['a prompt in GBK', 'printf "\\262\\275\\312\\375 0"', /\| 步数 0\n/],
    ['two numbers', 'echo 0; echo 0', /Expected: 0\nActual: +not a number/],
    ['a padded number', 'echo 00', /Expected: 0\nActual: +not a number/],
    ['escapes', 'printf "0\\0\\033[2J\\377"', /\| 0<U\+0000><U\+001B>\[2J\uFFFD\n.*a NUL/s],
    ['a byte order mark', 'printf "\\357\\273\\2770"', /\| <U\+FEFF>0\n.*byte\sorder\smark/s],
    ['an error exit', 'echo 0; seq 999 >&2; exit 3', /status 3.*end of its standard error.*999/s],
    ['a crash', 'kill -SEGV $$', /crash: \d+\n.*crashed with signal 11 \(a segmentation/s],
    ['a flood', 'exec yes', /flood of output: \d+\n.*Actual: +a flood/s],
  ]) {
    it(`reports ${name}`, async () => {
      const { status, stdout, stderr } = await inShell(script);
      assert.deepEqual([status, stderr], [1, '']);
      assert.match(stdout, report);
      // None of these reads its input. For those that end normally, a warning gives that cause.
      assert.match(
        stdout,
        /exit|crash|flood/.test(name) ? /\nNo single known mistake/ : /\nWarning/,
      );
      assert.doesNotMatch(stdout, /Likely mistake/);
    });
  }

  it('shows the simplest board of each verdict, with what the program wrote there', async () => {
    const { stdout } = await inShell(
      'read a; case $a in BOWB) echo 9;; W*) echo "bad $a" >&2; kill -SEGV $$;; *) echo "odd $a";; esac',
    );
    assert.match(stdout, /that fails:\n\nBOWB\n.{15}\nExpected: 0\nActual: +9\n/s);
    assert.match(stdout, /"not a number":\n\n([BO]...)\n.{15}\nExpected: 0\n.*?\| odd \1\n/s);
    assert.match(stdout, /"crash":\n\n(W...)\n.{15}\nExpected: 0\n.*?\| bad \1\n/s);
  });

  it('offers more time only where a slow search could be the cause', async () => {
    const { stdout } = await inShell(
      `read a; read b; read c; read d; [ $a$b$c$d != ${SAMPLE} ] || exec sleep 9; echo 0`,
      ['--timeout=0.5'],
    );
    assert.match(stdout, /Expected: 5\nActual: +still running after 0.5 s\n.*--timeout allows/);
  });

  it('gives up on one that hangs, even under --all', async () => {
    const { status, stdout } = await inShell('exec yes >&2', [
      '--timeout=0.05',
      '--all',
      '--jobs=1',
    ]);
    assert.equal(status, 1);
    assert.match(stdout, /time-out: 10\n.*not run.*: 411830\n.*still running after 0.05 s/s);
    assert.match(stdout, /look for an endless loop/);
    assert.doesNotMatch(stdout, /--timeout|freopen/);
    assert.match(stdout, /\nToo few boards were run/);
  });

  it('says why one cannot start, and uses no shell', async () => {
    const cwd = dirname(scratchFile('echo 0', 'source.rb'));
    writeFileSync(join(cwd, 'windows'), '#!/bin/sh\r\necho 0\r\n', { mode: 0o755 });
    for (const [program, reason] of [
      ['./gone', /No such file/],
      ['echo 0', /no shell is used/],
      ['./source.rb', /put its interpreter in front/],
      ['source.rb', /put \.\/ in front/],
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

describe('fourline check, when it is suspended,', { concurrency: true }, () => {
  const stateOf = (id) => readFileSync(`/proc/${id}/stat`, 'utf8').match(/\) (\w)/)[1];

  for (const signal of ['SIGTSTP', 'SIGSTOP']) {
    it(`does not count the time after ${signal}`, async () => {
      const cwd = dirname(scratchFile('', 'ids'));
      // The first run waits for a file that comes later than its limit. The others end at once.
      writeFileSync(
        join(cwd, 'wait.sh'),
        '[ -f go ] || echo $PPID $$ >ids; until [ -f go ]; do sleep 0.05 & wait; done; echo 0',
      );
      // Ctrl-Z suspends only a job of a shell that controls jobs.
      const line =
        'set -m; cd "$FOLDER"; "$FOURLINE" check --jobs=1 --timeout=2 -- sh wait.sh >out';
      const { child, ended } = startOnTerminal(`${line} & read -r done; wait`, { FOLDER: cwd });
      const read = (name) => readFileSync(join(cwd, name), 'utf8');
      const ids = await waitFor('the first run', () => read('ids').match(/^(\d+) (\d+)\n/));
      const [checker, program] = ids.slice(1).map(Number);
      process.kill(checker, signal);
      await waitFor('the suspension', () => stateOf(checker) === 'T');
      if (signal === 'SIGTSTP') {
        await waitFor("the program's suspension", () => stateOf(program) === 'T');
      }
      await sleep(2100);
      writeFileSync(join(cwd, 'go'), '');
      process.kill(checker, 'SIGCONT');
      await waitFor('the report', () => read('out').includes('Slowest run'));
      child.stdin.end('\n');
      await ended;
      assert.match(read('out'), /^FAILED on (\d+) of \d+ boards\n {2}wrong answer: \1\n\n/);
    });
  }
});
