import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { describe, it } from 'node:test';
import { ENCODERS } from '../support/cases.js';
import { runCli } from '../support/cli.js';
import { SAMPLE } from '../support/oracle.js';
import { readSource } from '../support/paths.js';
import { sharedServer } from '../support/server.js';

const { cases } = JSON.parse(readSource('tests/cases/input.json'));

describe('input as people send it', () => {
  const server = sharedServer();

  function send(path, example, encoding) {
    const headers = { 'Content-Type': example.content_type ?? 'application/json' };
    return server.post(path, ENCODERS[encoding](example.body), headers);
  }

  for (const example of cases) {
    it(example.name, async () => {
      const { status, json } = await send('/solve', example, example.encoding ?? 'utf-8');
      assert.deepEqual(
        [status, json.steps, json.code],
        [example.status, example.steps, example.code],
      );
      for (const name of example.names ?? []) {
        assert.ok(json.detail.includes(name), `"${name}" is not in: ${json.detail}`);
      }
    });
  }

  it('means the same in every encoding, and on /analyze', async () => {
    for (const example of cases) {
      for (const encoding of Object.keys(ENCODERS)) {
        const { json } = await send('/analyze', example, encoding);
        assert.deepEqual([json.steps, json.code], [example.steps, example.code], example.name);
      }
    }
  });
});

describe('files of boards', () => {
  const server = sharedServer();
  const files = JSON.parse(readSource('tests/cases/batch.json')).cases;

  for (const { name, body, steps, line, names } of files) {
    it(`${name}, in a batch and from the command`, async () => {
      const bad = steps.indexOf(null);
      const savings = [
        ENCODERS['utf-8'](body),
        ENCODERS['utf-8-sig'](body.replace(/\r?\n/g, '\r')),
        ENCODERS['utf-16'](body.replace(/\r?\n/g, '\r\n')),
      ];
      for (const bytes of savings) {
        const { json } = await server.post('/solve/batch', bytes);
        const { status, stdout, stderr } = await runCli([], { input: bytes });
        const answered = bad < 0 ? steps : steps.slice(0, bad);
        assert.deepEqual([status, stdout], [bad < 0 ? 0 : 1, [...answered, ''].join('\n')], stderr);
        if (json.results || bad < 0) {
          assert.deepEqual(
            json.results?.map((result) => result.steps ?? null),
            steps,
            json.detail,
          );
        }
        if (bad >= 0) {
          const problem = json.results?.[bad].error ?? json;
          assert.equal(problem.line, line, problem.detail);
          assert.match(problem.pointer, new RegExp(`^/boards/${bad}\\b`));
          assert.ok(stderr.includes(`standard input:${line}: `), stderr);
          for (const message of names ? [problem.detail, stderr] : []) {
            assert.ok(message.includes(names), `${message} lacks ${names}`);
          }
        }
      }
    });
  }
});

describe('input that was misread', () => {
  const server = sharedServer();
  const BLOCKED = '["OOWW","WWWB","WBBB","WBBB"]';

  it('keeps the turn of a form on several lines', async () => {
    for (const form of [
      `turn=B\nboard=${BLOCKED}`,
      `turn=B\r\n\r\nboard=OOWW/WWWB/WBBB/WBBB\r\n`,
      `Try this\nboard=${BLOCKED}\nturn=B`,
    ]) {
      assert.deepEqual((await server.post('/solve', form)).json, { solvable: false, steps: null });
    }
  });

  it('never skips an option beside JSON as a title', async () => {
    for (const body of [
      `${BLOCKED}&turn=B`,
      `{"board":${BLOCKED}}\nturn=B`,
      `{turn: B}\n${BLOCKED}`,
      `Title\n{"board":${BLOCKED}}\n{turn: B}`,
      `{"boards":[${BLOCKED}]}\n{"boards":[${BLOCKED}],"turn":"B"}`,
    ]) {
      for (const path of ['/solve', '/solve/batch']) {
        assert.ok([400, 422].includes((await server.post(path, body)).status), body);
      }
    }
  });

  it('points to --data-binary when curl -d has run lines together', async () => {
    for (const [path, file] of [
      ['/solve', 'Case 1\nBWBO\nWBWB\nBWBW\nWBWO\n'],
      ['/solve', 'BWBO\nWBWB\nBWBW\nWBWO\n5\n'],
      ['/solve', `turn=B\nboard=${SAMPLE}\n`],
      ['/solve', `board=${SAMPLE}\nturn=B\n`],
      ['/solve', `{"board":"${SAMPLE}"}\nThanks\n`],
      ['/solve/batch', `id,board\n1,${SAMPLE}\n2,${SAMPLE}\n`],
      ['/solve', `id,board\n1,${SAMPLE}\n`],
      ['/solve/batch', `2\n${SAMPLE}\n${SAMPLE}\n`],
      ['/verify', `\`\`\`json\n{"board":"${SAMPLE}","moves":[]}\n\`\`\`\n`],
    ]) {
      assert.equal((await server.post(path, file)).status, 200, file);
      const { json } = await server.post(path, file.replaceAll('\n', ''));
      assert.equal(json.hint, 'line_ends', file);
      assert.match(json.detail, /--data-binary/);
    }
    for (const slip of ['BWBO/WXWB/BWBW/WBWO', 'BWBOX/WBWB/BWBW/WBWO', 'board=BWBX']) {
      assert.equal((await server.post('/solve', slip)).json.hint, undefined, slip);
    }
  });

  it('asks for UTF-8 when a file is a workbook, or GBK that hides its boards', async () => {
    const noise = createHash('shake256', { outputLength: 5000 }).digest('latin1');
    for (const file of [
      `PK\x03\x04\x14\0\x06\0\x08\0[Content_Types].xml${noise}`,
      `\xB1\xE0\xBA\xC5,\xC6\xE5\xC5\xCC\n1,${SAMPLE}\n`,
      '\xA1\xF1\xA1\xF0\xA1\xF1.\n\xA1\xF0\xA1\xF1\xA1\xF0\xA1\xF1\n',
    ]) {
      const input = Buffer.from(file, 'latin1');
      for (const path of ['/solve', '/solve/batch', '/verify', '/check']) {
        const { json } = await server.post(path, input);
        if (path === '/solve' || path === '/solve/batch' || !file.includes(SAMPLE)) {
          assert.deepEqual([json.status, json.reason], [415, 'not_utf8'], path);
        }
      }
      assert.match((await runCli([], { input })).stderr, /not UTF-8 text; save it as UTF-8 CSV/);
    }
    const titled = Buffer.from('\xCA\xE4\xC8\xEB\nBWBO\nWXWB\nBWBW\nWBWO', 'latin1');
    assert.equal((await server.post('/solve', titled)).json.found, 'X');
  });

  it('does not call a table without rows JSON', async () => {
    const { json } = await server.post('/solve/batch', 'id,board\n');
    assert.deepEqual([json.reason, json.found], ['row_count', 0]);
  });

  it('takes a table of one board wherever it takes text', async () => {
    const board = `id,board\n1,${SAMPLE}\n`;
    for (const body of [board, { board }, `board=${encodeURIComponent(board)}`]) {
      assert.equal((await server.post('/solve', body)).json.steps, 5);
    }
  });
});
