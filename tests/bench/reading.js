// Reading input: each form of a file beside wc, the worst bodies, and a pipe as its length grows.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { ENCODERS } from '../e2e/support/cases.js';
import { boards, rowsOf, SAMPLE } from '../e2e/support/oracle.js';
import { startServer } from '../e2e/support/server.js';
import { cpuSeconds, residentBytes } from '../e2e/support/usage.js';
import { fourline, milliseconds, solvedFile } from './command.js';
import { interleave, report } from './measure.js';

const each = (write) => () => boards.map((board, at) => `${write(rowsOf(board), at)}\n`).join('');
const plain = each((rows) => rows.join('\n'));
const slashed = (rows) => rows.join('/');
const crlf = () => plain().replaceAll('\n', '\r\n');

const TEXT_FORMS = {
  'rows with LF': plain,
  'rows with CR LF': crlf,
  'rows in UTF-16': () => ENCODERS['utf-16'](crlf()),
  'rows under titles': each((rows, at) => `Case ${at}:\n${rows.join('\n')}`),
  'numbered rows': each((rows) => rows.map((row, at) => `${at + 1} ${row}`).join('\n')),
  'spaced cells': each((rows) => rows.map((row) => [...row].join(' ')).join('\n')),
  'drawn stones': () => plain().replaceAll('B', '●').replaceAll('W', '○'),
  'a line with slashes': each(slashed),
  'a word': each((rows) => rows.join('')),
  'a Python list': each((rows) => `['${rows.join("', '")}']`),
};

const DATA_FORMS = {
  CSV: () => `id,board\n${each((rows, at) => `${at},${slashed(rows)}`)()}`,
  'one JSON array': () => JSON.stringify(boards.map((board) => slashed(rowsOf(board)))),
  'JSON lines of rows': each((rows) => JSON.stringify(rows)),
  'JSON lines of objects': each((rows, id) => JSON.stringify({ id, board: slashed(rows) })),
};

export async function readingForms() {
  for (const [form, write] of Object.entries({ ...TEXT_FORMS, ...DATA_FORMS })) {
    const file = await solvedFile(boards, write());
    const rounds = await interleave({
      ours: () => milliseconds(`'${fourline}' '${file}'`, 5),
      wc: () => milliseconds(`wc -w '${file}'`, 5),
    });
    const label = `all 411,840 boards as ${form}`;
    report(`${label}, ms`, rounds, ({ ours }) => ours);
    report('against `LC_ALL=C wc -w`', rounds, ({ ours, wc }) => ours / wc, {
      atMost: form in TEXT_FORMS ? 1 : 1.5,
    });
  }
}

// A start, a piece that is repeated to fill 2 MiB, and an end.
const BAD_BODIES = {
  'open brackets': ['', '[\n', ''],
  'empty lines': ['', '\n', SAMPLE],
  'short titles': ['', 'x\n', SAMPLE],
  'titles like rows': ['', 'xxxx\n', SAMPLE],
  'titles like captions': ['', 'b t w x\n', SAMPLE],
  'titles in brackets': ['', '[1]\n', SAMPLE],
  'titles like headers': ['', 'board,\n', SAMPLE],
  'titles like fields': ['', 'a=\n', SAMPLE],
  'one long title': ['', 'b x ', `\n${SAMPLE}`],
  'empty rows of a table': [`id,board\n1,${SAMPLE}\n`, ',\n', ''],
  'empty lines of a table': [`id,board\n1,${SAMPLE}\n`, '\n', ''],
  'too many boards': ['', `${SAMPLE}\n`, ''],
  'too many objects': [`{"board":0}`, '{}', ''],
  'too many items': ['["",', '0,', '0]'],
  'long items': ['', `["",${'0,'.repeat(1000)}0]\n`, ''],
  'bad items, with their 10,000 errors': [
    '[',
    `["BWBO","WBWB","BWBW","WBWX"${',"B"'.repeat(47)}],`,
    `"${SAMPLE}"]`,
  ],
  'titles like missing values': ['', 'nb\n', SAMPLE],
  'titles in Chinese': ['', '棋\n', SAMPLE],
  'titles in a form': ['boards=', 'x\n', SAMPLE],
  'one wide header': ['board', ',ab', '\n1'],
  'one long note': [`board,note\n${SAMPLE},"`, 'x\n', '"'],
  'titles that leave a quote open': ['', 'xy","\n', SAMPLE],
  'named lists': ['', 'x=[1]\n', SAMPLE],
  'named lists on one line': ['', `x=["${SAMPLE}"] `, ''],
  'one long string': ['{"boards":["', 'x\\n', '"]}'],
};

const POSTS = 10; // the system counts CPU time in steps of 10 ms

/** The server's CPU time, which includes that of receiving the body and of writing the reply. */
export async function worstBody() {
  const server = await startServer(['--workers', '1', '--access-log', 'off']);
  const timers = Object.entries(BAD_BODIES).map(([name, [start, piece, end]]) => {
    const count = Math.floor((2 ** 21 - start.length - end.length) / Buffer.byteLength(piece));
    const body = Buffer.from(start + piece.repeat(count) + end);
    const time = async () => {
      const before = cpuSeconds(server.child.pid);
      for (let sent = 0; sent < POSTS; sent++) {
        const { status } = await server.post('/solve/batch', body);
        assert.ok([200, 400, 422].includes(status), name);
      }
      return ((cpuSeconds(server.child.pid) - before) * 1000) / POSTS;
    };
    return [name, time];
  });
  const rounds = await interleave(Object.fromEntries(timers));
  await server.stop();
  for (const name of Object.keys(BAD_BODIES)) {
    report(`2 MiB of ${name}, ms`, rounds, (round) => round[name], { atMost: 25 });
  }
}

/** Writes one array of boards in small pieces, each once the last has left, and takes the cost. */
async function pipeArray(count) {
  const child = spawn(fourline, ['--algorithm', 'iddfs-plain']);
  let answers = 0;
  child.stdout.on('data', (text) => {
    answers += text.length / '0\n'.length;
  });
  const piece = `${JSON.stringify(rowsOf('BBBBBBBOOWWWWWWW'))},`.repeat(10);
  for (let sent = 0; sent < count; sent += 10) {
    await new Promise((done) => child.stdin.write(sent > 0 ? piece : `[${piece}`, done));
  }
  const cost = { cpu: cpuSeconds(child.pid), memory: residentBytes(child.pid, 'VmHWM') / 1e6 };
  child.stdin.end(`"${SAMPLE}"]`);
  assert.deepEqual([...(await once(child, 'close')), answers], [0, null, count + 1]);
  return cost;
}

export async function readingPipe() {
  const piped = [{ short: await pipeArray(250_000), long: await pipeArray(1_000_000) }];
  const growth = (name) => (round) => round.long[name] / round.short[name];
  report('a piped JSON array 4 times as long: CPU time', piped, growth('cpu'), { atMost: 6 });
  report('its memory', piped, growth('memory'), { atMost: 1.2 });
}
