// Which language the command speaks, and that its Chinese is whole and fits a terminal.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { outputOf, runCli, startOnTerminal } from '../support/cli.js';
import { lacking } from '../support/paths.js';

const HAN = /\p{Script=Han}/u;
const BOARD = 'BWBO/WBWB/BWBW/WBWO';
const widthOf = (line) => line.replace(/[\p{Script=Han}\u3000-\u303f\uff01-\uff60]/gu, '..').length;

describe('the language', () => {
  const locale = (name) => ({ FOURLINE_LANG: '', LC_ALL: '', LC_MESSAGES: '', LANG: name });
  const isChineseOnTerminal = async (line, env) =>
    HAN.test((await startOnTerminal(line, env).ended).stdout);

  it('is that of the last --lang, wherever it stands', async () => {
    for (const [args, chinese] of [
      [['--lang', 'zh', 'table', 'x'], true],
      [['table', 'x', '--lang=ZH'], true],
      [['generate', '--nonsense', '--lang', 'zh'], true],
      [['--lang', 'zh', 'table', '--lang', 'en', 'x'], false],
      [['--lang=zh', 'table', 'x'], true],
      [['table', 'x', '--la', 'zh'], true],
      [['table', '--', '--lang', 'zh'], false],
    ]) {
      const { status, stderr } = await runCli(args);
      assert.deepEqual([status, HAN.test(stderr)], [2, chinese], args.join(' '));
    }
  });

  it('must be one that the command speaks', async () => {
    for (const [args, complaint] of [
      [['--lang', 'fr', BOARD], /--lang is 'fr'; expected en or zh/],
      [['--lang'], /--lang needs a value/],
      [[BOARD, '--lang'], /--lang needs a value/],
    ]) {
      const { status, stdout, stderr } = await runCli(args);
      assert.deepEqual([status, stdout], [2, '']);
      assert.match(stderr, complaint);
    }
  });

  it("is not read from another flag's value", async () => {
    const expected = await outputOf(['generate', '--seed=--lang']);
    assert.equal(await outputOf(['generate', '--seed', '--lang']), expected);
  });

  it('holds for the help, however that is asked for', async () => {
    for (const args of ['help --lang zh', '--lang zh help', 'check -h --lang zh']) {
      assert.match(await outputOf(args.split(' ')), HAN);
    }
  });

  it('is English in a pipe, whatever the locale', async () => {
    const env = locale('zh_CN.UTF-8');
    assert.doesNotMatch((await runCli(['--help'], { env })).stdout, HAN);
    assert.match((await runCli(['BWB'], { env })).stderr, /expected/);
  });

  it('can be set by FOURLINE_LANG, which the flag overrides', async () => {
    const env = { FOURLINE_LANG: 'zh' };
    assert.match((await runCli(['--help'], { env })).stdout, HAN);
    assert.doesNotMatch((await runCli(['--help', '--lang', 'en'], { env })).stdout, HAN);
  });

  it('follows the locale on a terminal', { skip: lacking('script') }, async () => {
    const chinese = locale('zh_CN.UTF-8');
    for (const [line, env, expected] of [
      ['"$FOURLINE" --help', chinese, true],
      ['"$FOURLINE" --help', locale('zh_TW.utf8'), true],
      ['"$FOURLINE" --help', locale('zh'), true],
      ['"$FOURLINE" --help', locale('zh_CN.GBK'), false],
      ['"$FOURLINE" --help', locale('de_DE.UTF-8'), false],
      ['"$FOURLINE" --help', { ...chinese, LC_ALL: 'C' }, false],
      ['"$FOURLINE" --help --lang en', chinese, false],
      ['"$FOURLINE" --help | cat', chinese, false],
      ['"$FOURLINE" table x | cat', chinese, true],
      ['"$FOURLINE" table x 2>&1 | cat', chinese, false],
    ]) {
      assert.equal(await isChineseOnTerminal(line, env), expected, `${line} in ${env.LANG}`);
    }
  });
});

describe('in Chinese, the command', () => {
  it('lists the same flags in its help, in the same columns', async () => {
    const columnsIn = async (language) => {
      const lines = (await outputOf(['--help', '--lang', language])).split('\n');
      assert.deepEqual(
        lines.filter((line) => widthOf(line) > 80),
        [],
      );
      return lines.filter((line) => line.startsWith('  --'));
    };
    const [english, chinese] = await Promise.all(['en', 'zh'].map(columnsIn));
    const flagOf = (line) => line.match(/--[\w-]+/)[0];
    assert.deepEqual(chinese.map(flagOf), english.map(flagOf));
    for (const [index, line] of chinese.entries()) {
      const [start] = english[index].match(/^ {2}\S+(?: \S+(?= {2})| [A-Z]+\b)? */);
      const cells = [...line].flatMap((letter) => Array(widthOf(letter)).fill(letter)).join('');
      assert.match(cells.slice(start.length - 1), /^( \S|$)/, line);
    }
  });

  it('gives its errors with the facts of the English ones, and none of the words', async () => {
    for (const [args, input] of [
      [[], 'BWBO\nWXWB\nBWBW\nWBWO\n'],
      [[], '{"board":["BWBO","WBWB","BWBW","WBWO"'],
      [[], '[["BWBB","WBWB","BWBW","WBWO"]]'],
      [[], '1,board\n2,\n'],
      [['--size', '9']],
      [['--max-nodes', '1', BOARD]],
      [['--moves=1']],
      [['/0/1']],
      [['generate', '--steps', '8']],
      [['check', '--', '/0/1']],
      [['mark']],
      [['testdata']],
    ]) {
      const [english, chinese] = await Promise.all(
        ['en', 'zh'].map((language) => runCli(['--lang', language, ...args], { input })),
      );
      assert.notEqual(english.status, 0, args.join(' '));
      assert.equal(chinese.status, english.status);
      assert.match(chinese.stderr, HAN);
      assert.doesNotMatch(chinese.stderr, /\b(expected|found|the|is|has|cannot|line)\b/);
      for (const number of english.stderr.match(/[1-9]\d*/g) ?? []) {
        assert.ok(chinese.stderr.includes(number), `${number} is not in ${chinese.stderr}`);
      }
    }
  });

  it('puts each caption of a solution above its board', async () => {
    const [, captions, row] = (await outputOf(['--lang=zh', '--moves', BOARD])).split('\n');
    const columnsOf = (line, pattern) =>
      [...line.matchAll(pattern)].map(({ index }) => widthOf(line.slice(0, index)));
    const boards = columnsOf(row, /(?<=^.| {2}.)[BWO]/g);
    assert.equal(boards.length, 6);
    assert.deepEqual(columnsOf(captions, /(?<=^ | {2})\S/g), boards);
  });

  it('folds a report to fit, and starts no line with punctuation', async () => {
    const { stdout } = await runCli(['check', '--lang=zh', '--', 'sh', '-c', 'echo 9$$']);
    assert.ok(stdout.split('\n').some((line) => widthOf(line) > 70));
    for (const line of stdout.split('\n')) {
      assert.ok(widthOf(line) <= 80, line);
      assert.doesNotMatch(line, /^[，。、；：）]|： |[a-z]+ [a-z]+ [a-z]+/);
    }
  });

  it('leaves JSON and answers as they are', async () => {
    for (const args of [
      [BOARD],
      ['--json', '--moves', '--stats', BOARD],
      ['generate', '--seed=a'],
    ]) {
      assert.equal(await outputOf([...args, '--lang', 'zh']), await outputOf(args));
    }
    const reportIn = async (language) =>
      JSON.parse((await runCli(['check', '--json', '--lang', language, '--', 'echo', '3'])).stdout);
    assert.deepEqual(await reportIn('zh'), await reportIn('en'));
  });
});
