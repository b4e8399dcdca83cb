// Replies for people: in Chinese with lang=zh, and as the command's text with format=text.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { outputOf } from '../support/cli.js';
import { SAMPLE, stepsOf } from '../support/oracle.js';
import { sharedServer } from '../support/server.js';

const FIVE = 'BBBWO/BWWOW/BBWWW/WBWWB/BWBBB';
const SENTENCES = ['title', 'detail', 'name', 'advice'];

/** Splits a reply into its sentences and the rest, which programs rely on. */
function split({ status, text }) {
  const sentences = [];
  const rest = JSON.parse(text, (name, value) =>
    SENTENCES.includes(name) ? void sentences.push(value) : value,
  );
  return { sentences, rest: { status, ...rest } };
}

function assertTranslates(english, chinese) {
  const [from, to] = [english, chinese].map(split);
  assert.deepEqual(to.rest, from.rest);
  assert.ok(from.sentences.length > 0, english.text);
  assert.equal(to.sentences.length, from.sentences.length);
  assert.doesNotMatch(from.sentences.join(), /\p{Script=Han}/u);
  for (const sentence of to.sentences) {
    assert.match(sentence, /\p{Script=Han}/u);
  }
}

describe('lang=zh', () => {
  const server = sharedServer();
  const jump = { from: { row: 0, col: 0 }, to: { row: 3, col: 3 } };

  const inQuery = {
    'a bad board': ['GET', '/solve?board=BWBO&'],
    'an unknown parameter before it': ['GET', '/analyze?bord=x&'],
    'a bad escape before it': ['GET', '/solve?board=%ff&'],
    'no such puzzle': ['GET', '/puzzles?steps=8&'],
    'a parameter of /stats': ['GET', '/stats?x&'],
    'a parameter of /check': ['GET', '/check?x&'],
    'a refusal of format=text': ['GET', '/solve?board=BWBO&format=text&'],
    'broken JSON': ['POST', '/solve?', '{"board":'],
    'an empty body': ['POST', '/verify?', ''],
    'a body that is too long to read': ['POST', '/solve?', ' '.repeat(70_000)],
    'a compressed body': ['POST', '/solve?', 'x', { 'Content-Encoding': 'gzip' }],
    'too many boards': ['POST', '/solve/batch?', { boards: Array(10_001).fill(SAMPLE) }],
    'a wrong method': ['DELETE', '/solve?'],
    'an unknown route': ['GET', '/nothing?x&'],
  };
  for (const [name, [method, target, ...rest]] of Object.entries(inQuery)) {
    it(`in the query translates only the sentences of ${name}`, async () => {
      const ask = async (lang) => {
        const reply = await server.request(method, `${target}lang=${lang}`, ...rest);
        return { ...reply, text: reply.text.replaceAll(`lang=${lang}`, '') };
      };
      assertTranslates(await ask('en'), await ask('zh'));
    });
  }

  const inBody = {
    'a bad board': ['/solve', { board: 'BWBO' }],
    'an unknown field before it': ['/solve', { bord: SAMPLE }],
    'a bad option': ['/analyze', { board: SAMPLE, turn: 'x' }],
    'a search that was stopped': [
      '/solve',
      { board: FIVE, size: 5, algorithm: 'bfs', max_nodes: 500 },
    ],
    'the error of one board': ['/solve/batch', { boards: [SAMPLE, ['BWBO']] }],
    'an illegal move': ['/verify', { board: SAMPLE, moves: [jump] }],
    'a bad result': ['/check', { results: [{ board: SAMPLE, signal: 0 }] }],
  };
  for (const [name, [path, fields]] of Object.entries(inBody)) {
    it(`in the body translates only the sentences of ${name}`, async () => {
      const chinese = await server.post(path, { ...fields, lang: 'zh' });
      assertTranslates(await server.post(path, fields), chinese);
    });
  }

  it('translates the mistakes, patterns and warnings of a diagnosis', async () => {
    const { boards } = (await server.get('/check?lang=zh')).json;
    const printing = (outputOf) =>
      boards.map((board) => ({ board, output: outputOf(stepsOf(board.join(''))) }));
    const right = { board: SAMPLE, output: '5' };
    const resultsWith = {
      mistakes: printing((steps) => `${steps + 1}`),
      patterns: printing((steps) => `Steps: ${steps}`),
      warnings: [right, ...Array(20).fill({ ...right, output: '0', input: 'crlf' })],
    };
    for (const [member, results] of Object.entries(resultsWith)) {
      const english = await server.post('/check', { results });
      assert.ok(english.json[member].length > 0, member);
      assertTranslates(english, await server.post('/check', { results, lang: 'zh' }));
    }
  });

  it('is not taken from another field, and no other language is taken for it', async () => {
    for (const query of ['slang=zh', 'lung=zh', 'board=lang=zh', 'lang=zh-CN', 'lang=fr']) {
      assert.match((await server.get(`/solve?${query}`)).json.title, /^Invalid/, query);
    }
    const { json } = await server.get(`/solve?board=${SAMPLE}&lang=fr`);
    assert.deepEqual([json.pointer, json.expected], ['/lang', ['en', 'zh']]);
  });
});

describe('format=text', () => {
  const server = sharedServer();

  for (const [board, query, flags] of [
    [SAMPLE, '', ''],
    [SAMPLE, 'include_moves', '--moves'],
    [SAMPLE, 'include_moves&include_stats&lang=zh', '--moves --stats --lang=zh'],
    [SAMPLE, 'include_stats&algorithm=bfs', '--stats --algorithm=bfs'],
    [SAMPLE, 'include_trace', '--trace'],
    ['OOWWWWWBWBBBWBBB', 'turn=B&include_moves', '--turn=B --moves'],
    ['OOWWWWWWWBBBBBBB', 'include_moves', '--moves'],
    [FIVE, 'size=5&include_moves', '--size=5 --moves'],
  ]) {
    it(`gives what the command prints for ${board} ${flags}`, async () => {
      const { text, headers } = await server.get(`/solve?board=${board}&${query}&format=text`);
      assert.equal(text, await outputOf(flags.split(' ').filter(Boolean), board));
      assert.equal(headers['content-type'], 'text/plain; charset=utf-8');
    });
  }

  it("is a drop-in for the judge's program", async () => {
    assert.equal((await server.post('/solve?format=text', 'BWBO\nWBWB\nBWBW\nWBWO\n')).text, '5\n');
    assert.equal((await server.post('/solve?format=text&turn=B', 'OOWWWWWBWBBBWBBB')).text, '-1\n');
  });
});
