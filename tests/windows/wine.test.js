// The Windows command under Wine. .ci/stages/windows builds it and the actor, and starts Wine.
import assert from 'node:assert/strict';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { commandCases } from '../e2e/support/cases.js';
import { launch, outputOf, runCli, startOnTerminal } from '../e2e/support/cli.js';
import { SAMPLE, stepsOf } from '../e2e/support/oracle.js';
import { buildDir, scratchDir } from '../e2e/support/paths.js';
import { waitFor } from '../e2e/support/wait.js';

const EXE = join(buildDir, 'windows/fourline.exe');
const onDriveZ = (path) => `Z:${path.replaceAll('/', '\\')}`;

function folderIn(parent, name) {
  mkdirSync(join(parent, name));
  return join(parent, name);
}

// Every path has a space and Chinese in it, and the code page is one that has no Chinese.
const cwd = folderIn(scratchDir(), '三年级 二班');
const tools = folderIn(cwd, '编译 器');
const temporary = folderIn(cwd, '临时 文件');
const ACTOR = '.\\我的 程序.exe';
copyFileSync(join(buildDir, 'windows/actor.exe'), join(cwd, ACTOR.slice(2)));
copyFileSync(join(buildDir, 'windows/actor.exe'), join(tools, 'g++.exe'));
const env = { LC_ALL: 'C.UTF-8', WINEPATH: onDriveZ(tools) };
await launch(
  'wine',
  ['reg', 'add', 'HKCU\\Environment', '/f', '/v', 'TMP', '/d', onDriveZ(temporary)],
  { env },
).ended;

const start = (args) => launch('wine', [EXE, ...args], { cwd, env });

async function run(args, input) {
  const { child, ended } = start(args);
  child.stdin.end(input);
  const result = await ended;
  assert.deepEqual(readdirSync(temporary), []);
  return result;
}

const check = (...args) => run(['check', '--timeout=60', ...args]);

describe('fourline.exe gives the recorded answer to', () => {
  for (const { name, args, input, status, stdout, complaint } of commandCases) {
    it(name, async () => {
      const ended = await run(args, input);
      assert.deepEqual([ended.status, ended.stdout], [status, stdout]);
      assert.ok(complaint ? ended.stderr.includes(complaint) : ended.stderr === '', ended.stderr);
    });
  }
});

describe('fourline.exe', () => {
  it('solves a file, and names one that is missing', async () => {
    writeFileSync(join(cwd, '棋 局.txt'), SAMPLE);
    assert.equal((await run([onDriveZ(join(cwd, '棋 局.txt'))])).stdout, `${stepsOf(SAMPLE)}\n`);
    assert.match((await run(['没有.txt'])).stderr, /'没有.txt': No such file/);
  });

  it('answers a pipe before it ends', async () => {
    const { child, seen, ended } = start([]);
    child.stdin.write(`${SAMPLE}\n`);
    await waitFor('the answer', () => seen.stdout === `${stepsOf(SAMPLE)}\n`);
    child.stdin.end();
    assert.equal((await ended).status, 0);
  });

  it('makes up a new seed each time, and draws the same boards from it as Linux does', async () => {
    const [first, second] = [await run(['generate']), await run(['generate'])];
    const [seed, other] = [first, second].map(({ stderr }) => stderr.match(/--seed (\w{16})/)[1]);
    assert.notEqual(seed, other);
    assert.equal(first.stdout, await outputOf(['generate', '--seed', seed]));
  });

  it('prints the same table as Linux does', async () => {
    assert.ok((await run(['table'])).stdout === (await outputOf(['table'])));
  });

  it('writes the same test data and package as Linux does, and replaces none unasked', async () => {
    const linux = scratchDir();
    for (const [args, file] of [
      [['测试 数据'], '测试 数据/9.in'],
      [['--format', 'hydro', '题目 包.zip'], '题目 包.zip'],
    ]) {
      assert.equal((await run(['testdata', ...args])).status, 0);
      await runCli(['testdata', ...args], { cwd: linux });
      assert.deepEqual(readFileSync(join(cwd, file)), readFileSync(join(linux, file)));
    }
    assert.match((await run(['testdata', '测试 数据'])).stderr, /exists.*--force/);
    assert.equal((await run(['testdata', '--force', '测试 数据'])).status, 0);
  });
});

describe('fourline.exe on a console', () => {
  /** Wine draws its console with escapes of its own, some of them in place of spaces. */
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it removes
  const plain = (text) => text.replace(/\x1B\[[\d;?]*\w/g, '');
  const onConsole = (words, LC_ALL) =>
    startOnTerminal(`wine "$EXE" ${words}`, { EXE, LC_ALL, FOURLINE_LANG: '' });

  it('draws the boards, in colour', async () => {
    const { stdout } = await onConsole(`--moves ${SAMPLE}`, 'C.UTF-8').ended;
    assert.ok(stdout.includes('\x1B[96m'), stdout);
    const squeezed = (text) => text.replace(/\s/g, '');
    assert.equal(squeezed(plain(stdout)), squeezed(await outputOf(['--moves', SAMPLE])));
  });

  it("speaks the user's language there, and English in a pipe", async () => {
    const chinese = { LC_ALL: 'zh_CN.UTF-8', FOURLINE_LANG: '' };
    assert.match(plain((await onConsole('--help', chinese.LC_ALL).ended).stdout), /用法：/);
    assert.match(plain((await onConsole('--help', 'C.UTF-8').ended).stdout), /Usage:/);
    assert.match((await launch('wine', [EXE, '--help'], { env: chinese }).ended).stdout, /^Usage:/);
  });

  // Ctrl-Z ends them too, but Wine's console does not pass that key on.
  it('reads typed boards until Ctrl-D', async () => {
    const { child, seen, ended } = onConsole('', 'C.UTF-8');
    await waitFor('the prompt', () => plain(seen.stdout).includes('Ctrl-Z'));
    // Enter is lost unless Wine has taken the keyboard, which its own echo shows.
    child.stdin.write(SAMPLE);
    await waitFor('the echo', () => seen.stdout.includes(`\x1B[?25l${SAMPLE[0]}`));
    child.stdin.write('\r');
    await waitFor('the answer', () =>
      new RegExp(`^${stepsOf(SAMPLE)}\r`, 'm').test(plain(seen.stdout)),
    );
    child.stdin.write('\x04\r');
    assert.equal((await ended).status, 0);
  });
});

describe('fourline.exe check', () => {
  it('passes a right program that opens files', async () => {
    const files = ['--input-file=four.in', '--output-file=four.out'];
    const { status, stdout } = await check(...files, '--', ACTOR, 'files');
    assert.equal(status, 0);
    assert.match(stdout, /^PASSED/);
  });

  it("names a wrong source's mistake", async () => {
    writeFileSync(join(cwd, '张 三.cpp'), 'blank-moves');
    const { status, stdout, stderr } = await check('张 三.cpp');
    assert.deepEqual([status, stderr], [1, '']);
    assert.match(stdout, /Likely mistake: a blank swaps with a blank/);
  });

  it('shows a compile error in GBK, and names a missing compiler or program', async () => {
    writeFileSync(join(cwd, '李 四.cpp'), Buffer.from('error \xC9\xEE\xB6\xC8', 'latin1'));
    writeFileSync(join(cwd, 'a.java'), '');
    assert.match(
      (await check('李 四.cpp')).stderr,
      /does not compile.*\n李 四.cpp:1: error 深度\r?\n$/,
    );
    assert.match((await check('a.java')).stderr, /needs javac, which is not installed/);
    assert.match((await check('没有.exe')).stderr, /cannot start '没有.exe': No such file/);
  });

  it('tells a crash from a negative status, and passes arguments as they are', async () => {
    const words = ['', 'a b\\', '\\"x\\\\"', '棋\\局', '&%PATH%'];
    const { stdout } = await check('--json', '--', ACTOR, 'echo', ...words);
    const { total, failures } = JSON.parse(stdout);
    assert.equal(failures.length, total);
    for (const { board, output, signal, exit_status } of failures) {
      assert.equal(output, words.map((word) => `[${word}]`).join(''));
      const crashes = board[0][0] === 'B';
      assert.deepEqual([signal, exit_status], crashes ? [11, undefined] : [undefined, -1]);
    }
  });
});

describe('fourline.exe mark', () => {
  it('gives each student a row and a page, whatever the others do', async () => {
    const roles = { '张 三': 'from-one', 李四: 'error', 王五: 'swell' };
    const handedIn = folderIn(cwd, '作 业');
    for (const [student, role] of Object.entries(roles)) {
      writeFileSync(join(folderIn(handedIn, student), '四子.cpp'), role);
    }
    const args = ['mark', '作 业', '--out', '成 绩\\', '--timeout=60'];
    assert.equal((await run(args)).status, 0);
    const sheet = readFileSync(join(cwd, '成 绩/marks.csv'), 'utf8');
    for (const row of [/^张 三,80,.*won board/m, /^李四,0,.*compil/m, /^王五,0,.*memory/m]) {
      assert.match(sheet, row);
    }
    const written = readdirSync(join(cwd, '成 绩'), { recursive: true }).join();
    assert.deepEqual(
      Object.keys(roles).filter((student) => !written.includes(student)),
      [],
    );
    assert.match((await run(args)).stderr, /--force/);
  });
});

describe('fourline.exe leaves no process behind', () => {
  const token = `token-${process.pid}`;

  function commandLineOf(id) {
    try {
      return readFileSync(`/proc/${id}/cmdline`, 'utf8');
    } catch {
      return '';
    }
  }

  /** Each run is a parent and a detached child. */
  const actors = () =>
    readdirSync('/proc')
      .map(commandLineOf)
      .filter((line) => line.includes(token) && !line.includes('fourline.exe'));

  for (const [cause, timeout, signal] of [
    ['a time-out', 2],
    ['Ctrl-C', 100, 'SIGINT'],
    ['being killed', 100, 'SIGKILL'],
  ]) {
    it(`after ${cause}`, async () => {
      const flags = [`--timeout=${timeout}`, `--jobs=${signal ? 2 : 10}`];
      const { child, ended } = start(['check', ...flags, '--', ACTOR, 'hang', token]);
      if (signal) {
        await waitFor('two runs', () => actors().length === 4);
        child.kill(signal);
      }
      const { status, stdout } = await ended;
      assert.notEqual(status, 0);
      assert.match(stdout, signal ? /^$/ : /time-out: 1\d\n/);
      await waitFor('their end', () => actors().length === 0);
      assert.deepEqual(readdirSync(temporary), []);
    });
  }
});
