// What needs Linux beside fourline.exe: its own build to compare with, and a terminal to type on.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { launch, outputOf, runCli, startOnTerminal } from '../e2e/support/cli.js';
import { SAMPLE, stepsOf } from '../e2e/support/oracle.js';
import { scratchDir } from '../e2e/support/paths.js';
import { waitFor } from '../e2e/support/wait.js';
import { cwd, EXE, mark, onWindows, read, run, write } from './support.js';

/** Wine draws its console with escapes of its own, some of them in place of spaces. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it removes
const plain = (text) => text.replace(/\x1B\[[\d;?]*\w/g, '');

const shows = ({ seen }, pattern) => waitFor(pattern, () => pattern.test(plain(seen.stdout)));

/** Types a line at a prompt. Enter is lost unless Wine has taken the keyboard, as its echo shows. */
async function answer(session, prompt, text) {
  await shows(session, prompt);
  const from = session.seen.stdout.length;
  session.child.stdin.write(text);
  await waitFor('the echo', () => session.seen.stdout.includes(`\x1B[?25l${text[0]}`, from));
  session.child.stdin.write('\r');
}

describe('fourline.exe', () => {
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

describe('fourline.exe mark', () => {
  it('finds that Wine has no sandbox, and refuses', async () => {
    write({ 'class/a.c': '' });
    const { status, stderr } = await run(['mark', 'class', '--out', 'marks']);
    assert.equal(status, 1);
    assert.match(stderr, /--no-sandbox/);
    assert.ok(!existsSync(join(cwd, 'marks/marks.csv')));
  });

  it('gives no score to C++17 under GCC 5', async () => {
    write({ 'new/a.cpp': 'int main() { int two[2] = {}; auto [a, b] = two; return a + b; }' });
    assert.equal((await mark('new', '--out', 'new marks')).status, 1);
    assert.match(read('new marks/marks.csv'), /^a,,needs a look,.*too old/m);
  });
});

describe('fourline.exe on a console', () => {
  const onConsole = (words, LC_ALL) =>
    startOnTerminal(`wine cmd /c "$EXE" ${words}`, {
      EXE: onWindows(EXE),
      LC_ALL,
      FOURLINE_LANG: '',
    });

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
    const session = onConsole('', 'C.UTF-8');
    await answer(session, /Ctrl-Z/, SAMPLE);
    await shows(session, new RegExp(`^${stepsOf(SAMPLE)}\r`, 'm'));
    session.child.stdin.write('\x04\r');
    const { status, stdout } = await session.ended;
    assert.equal(status, 0);
    assert.doesNotMatch(plain(stdout), /window|icon/);
  });
});

describe('fourline.exe in a window of its own', () => {
  const drop = (...names) =>
    startOnTerminal(
      `wine "$EXE" ${names.map((name) => `'${onWindows(join(cwd, name))}'`).join(' ')}`,
      {
        EXE,
        LC_ALL: 'C.UTF-8',
      },
    );

  async function close(session) {
    await answer(session, /close\s*this\s*window/, 'x');
    return (await session.ended).status;
  }

  it('says what it can do after a double click', async () => {
    const session = drop();
    await answer(session, /onto\s*the\s*icon.*Ctrl-Z/s, 'no board');
    session.child.stdin.write('\x04\r');
    assert.equal(await close(session), 1);
  });

  it('checks a dropped source, and solves a dropped file of boards', async () => {
    write({ '王 五.c': 'int main(void) { return missing; }', '棋局.txt': SAMPLE });
    const session = drop('王 五.c', '棋局.txt');
    await shows(session, new RegExp(`does\\s*not\\s*compile.*txt:\\s*${stepsOf(SAMPLE)}\r`, 's'));
    assert.equal(await close(session), 1);
  });

  it('offers to mark a folder or a zip, beside any earlier marks', async () => {
    write({ 'one.zip': '', 'two/a.c': '', 'two-marks/marks.csv': '' });
    const session = drop('one.zip', 'two');
    await answer(session, /one-marks\..*skip/s, 'n');
    await answer(session, /two-marks-2\..*skip/s, 'y');
    assert.equal(await close(session), 1);
    assert.equal(plain(session.seen.stdout).match(/--no-sandbox/g).length, 1);
  });
});
