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

  it('refuses text that says who starts, and names the option', async () => {
    const board = JSON.parse(BLOCKED).join('\n');
    for (const line of ['turn=B', 'Black to move', '黑先']) {
      for (const input of [`${line}\n${board}`, `${board}\n${line}`]) {
        for (const path of ['/solve', '/solve/batch']) {
          const { json } = await server.post(path, input);
          assert.deepEqual([json.reason, json.found], ['turn_in_text', line]);
          assert.match(json.detail, /parameter turn/);
        }
        const { status, stderr } = await runCli([], { input });
        assert.equal(status, 1);
        assert.match(stderr, /--turn/);
      }
    }
    const input = `Black to move\n${board}`;
    assert.equal((await server.post('/solve?turn=B', input)).json.solvable, false);
    assert.equal((await runCli(['--turn=B'], { input })).stdout, '-1\n');
  });

  it('gives each item of a list its own result, though the first is a word', async () => {
    const line = JSON.stringify(['TBD', SAMPLE, 'OOWW/WWWB/WBBB/WBBB']);
    const { results } = (await server.post('/solve/batch', `${line}\n${line}`)).json;
    assert.deepEqual(
      results.map((result) => result.steps ?? result.error.pointer),
      ['/boards/0', 5, 3, '/boards/3', 5, 3],
    );
  });

  it("repeats an item's id in its result, good or bad", async () => {
    const items = [
      { id: 7, board: SAMPLE },
      { board: SAMPLE, id: '第"2"题' },
      { id: 'c', board: 'BWBO' },
    ];
    const input = items.map((item) => JSON.stringify(item)).join('\n');
    for (const body of [input, { boards: items }]) {
      const { results } = (await server.post('/solve/batch', body)).json;
      assert.deepEqual(
        results.map(({ id, steps }) => [id, steps]),
        [
          [7, 5],
          ['第"2"题', 5],
          ['c', undefined],
        ],
      );
    }
    const { stdout } = await runCli(['--json'], { input });
    assert.deepEqual(
      stdout.trim().split('\n').map(JSON.parse),
      items.slice(0, 2).map(({ id }) => ({ solvable: true, steps: 5, id })),
    );
  });

  it('reads JSON in a fence as it does without one, and names no line for a wrong count', async () => {
    const bodies = cases
      .map(({ body }) => body)
      .filter((body) => /^[[{]"/.test(body) && /[}\]]$/.test(body));
    assert.ok(bodies.length > 20);
    const reply = async (body) => {
      const { offset, detail, ...rest } = (await server.post('/solve', body)).json;
      return { ...rest, detail: detail?.replace(offset, '') };
    };
    for (const body of bodies) {
      assert.deepEqual(await reply(`\`\`\`json\n${body}\n\`\`\`\n`), await reply(body), body);
    }
    const { json } = await server.post('/solve', 'Title\nBWBO\nWBWB\nBWBW\nWBBO');
    assert.deepEqual([json.reason, json.line], ['stone_count', undefined]);
  });

  it('asks for UTF-8 when a file is a workbook, or UTF-16 with no mark', async () => {
    const noise = createHash('shake256', { outputLength: 5000 }).digest('latin1');
    for (const input of [
      Buffer.from(`PK\x03\x04\x14\0\x06\0\x08\0[Content_Types].xml${noise}`, 'latin1'),
      Buffer.from(SAMPLE, 'utf16le'),
    ]) {
      for (const path of ['/solve', '/solve/batch', '/verify', '/check']) {
        const { json } = await server.post(path, input);
        assert.deepEqual([json.status, json.reason], [415, 'not_utf8'], path);
      }
      assert.match((await runCli([], { input })).stderr, /not UTF-8 text; save it as UTF-8 CSV/);
    }
  });

  it('takes no harm from a title or a name in GBK', async () => {
    const gbk = '\xCA\xE4\xC8\xEB';
    const reply = async (file) => (await server.post('/solve', Buffer.from(file, 'latin1'))).json;
    assert.equal((await reply(`${gbk},board\n${gbk},${SAMPLE}`)).steps, 5);
    assert.equal((await reply(`${gbk}\nBWBO\nWXWB\nBWBW\nWBWO`)).found, 'X');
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
