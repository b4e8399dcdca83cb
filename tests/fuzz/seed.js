// Usage: node seed.js DIR. Writes each target's starting inputs to DIR/TARGET-corpus.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readSource } from '../e2e/support/paths.js';
import { spoiltLists } from '../e2e/support/spoilt-lists.js';
import { asJson, asText, chooser, randomBoard } from '../e2e/support/written-boards.js';

const BOARD = 'BWBO/WBWB/BWBW/WBWO';
const MOVE = { from: { row: 1, col: 3 }, to: { row: 0, col: 3 }, color: 'B' };

const bodies = JSON.parse(readSource('tests/cases/input.json')).cases.flatMap(({ body }) => [
  Buffer.from(body),
  Buffer.from(`\uFEFF${body}`, 'utf16le'),
]);
const files = JSON.parse(readSource('tests/cases/batch.json')).cases.map(({ body }) =>
  Buffer.from(body),
);
const choose = chooser(1);
const written = Array.from({ length: 100 }, (_, index) => {
  const size = 4 + (index % 5);
  const write = () => choose.pick([asText, asJson])(randomBoard(choose, size), choose);
  return { size, text: `${write()}\n${write()}` };
});
const behind = (start) => (body) => Buffer.concat([Buffer.from(start), body]);

const seeds = {
  reader: [
    ...files.map(behind('\x00')),
    ...spoiltLists(1)
      .filter((_, at) => at % 7 === 0)
      .map(({ text }) => `\x05${text}`),
    ...bodies.map((body) => Buffer.concat([body, body])).map(behind('\x0a')),
    ...written.map(({ size, text }) => String.fromCharCode(size - 4) + text),
  ],
  request: [
    ...files.map(behind('POST /solve/batch\n')),
    ...bodies.map(behind('POST /solve\n')),
    ...written.map(({ size, text }) => `POST /solve/batch?size=${size}\n${text}`),
    `GET /solve?board=${BOARD}&turn=w&include_moves&include_stats=1&algorithm=astar\n`,
    `POST /solve?algorithm=bfs\n${BOARD}`,
    `POST /analyze?turn=B\n${BOARD}`,
    `POST /solve/batch\n${JSON.stringify({ boards: [BOARD, [], 1], include_moves: true })}`,
    `POST /verify\n${JSON.stringify({ board: BOARD, turn: 'B', moves: [MOVE, MOVE] })}`,
    'GET /puzzles?min_steps=2&max_steps=6&count=3&unique=true&seed=%E6%A3%8B\n',
    'GET /puzzles?steps=7&seed=a\n',
    'HEAD http://host//stats/?_=1\n',
    'OPTIONS /healthz\n',
    'GET /web/style/page.css\n',
  ],
};

for (const [target, inputs] of Object.entries(seeds)) {
  const dir = join(process.argv[2], `${target}-corpus`);
  mkdirSync(dir, { recursive: true });
  for (const [index, input] of inputs.entries()) {
    writeFileSync(join(dir, `seed-${index}`), input);
  }
}
