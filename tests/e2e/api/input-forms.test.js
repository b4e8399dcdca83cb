// Boards in random mixtures of forms read back as they were, and a typo is found where it is.

import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { replaced } from '../support/arrays.js';
import { runCli } from '../support/cli.js';
import { sharedServer } from '../support/server.js';
import {
  asBody,
  asJson,
  asText,
  chooser,
  randomBoard,
  saved,
  TYPOS,
} from '../support/written-boards.js';

const ROUNDS = Number(process.env.FORM_ROUNDS ?? 300);
const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth'];

const plain = (rows) => rows.map((row) => row.join(''));

function spoil(rows, { below, pick }) {
  const typo = { row: below(rows.length), col: below(rows.length), found: pick(TYPOS) };
  const changed = (letter) =>
    rows.map((cells, row) => (row === typo.row ? replaced(cells, typo.col, letter) : cells));
  return { typo, spoiled: changed(typo.found), shown: plain(changed('?')) };
}

function assertTypo(problem, { typo, shown }, text) {
  const { reason, row, col, found, rows } = problem;
  assert.deepEqual(
    { reason, row, col, found, rows },
    { reason: 'bad_cell', ...typo, rows: shown },
    `${text}\n${problem.detail}`,
  );
}

for (const size of [4, 5, 6, 7, 8]) {
  describe(`written boards of size ${size}`, () => {
    const server = sharedServer();
    const choose = chooser(size);
    const post = async (path, text) => (await server.post(path, saved(text, choose))).json;
    const someBoards = () => Array.from({ length: 20 }, () => randomBoard(choose, size));
    const asFile = (list) => list.map((rows) => asText(rows, choose, false)).join('\n\n');
    const asJsonLines = (list) => list.map((rows) => asJson(rows, choose)).join('\n');
    const batch = `/solve/batch?size=${size}&include_moves`;

    it('read back one at a time', async () => {
      for (let round = 0; round < ROUNDS; round++) {
        const rows = randomBoard(choose, size);
        const text = asBody(rows, choose);
        // Whether or not the search ends within one node, the reply shows the board.
        const reply = await post(`/analyze?size=${size}&max_nodes=1`, text);
        assert.notEqual(reply.status, 400, text);
        assert.notEqual(reply.code, 'invalid_board', `${text}\n${reply.detail}`);
        assert.deepEqual(reply.board ?? reply.rows, plain(rows), text);
      }
    });

    it('give their size when another is asked for', async () => {
      for (let round = 0; round < ROUNDS / 3; round++) {
        const rows = randomBoard(choose, size);
        const text = asBody(rows, choose);
        const expected = choose.pick([4, 5, 6, 7, 8].filter((other) => other !== size));
        const reply = await post(`/solve?size=${expected}`, text);
        assert.deepEqual(
          [reply.reason, reply.found, reply.expected, reply.rows],
          ['other_size', size, expected, plain(rows)],
          text,
        );
      }
    });

    it('with a cell spoiled, are refused at that cell', async () => {
      for (let round = 0; round < ROUNDS; round++) {
        const spoiling = spoil(randomBoard(choose, size), choose);
        const text = asBody(spoiling.spoiled, choose);
        assertTypo(await post(`/solve?size=${size}`, text), spoiling, text);
      }
    });

    it('with a cell lost or added, are refused', async () => {
      for (let round = 0; round < ROUNDS; round++) {
        const list = Array.from({ length: 3 }, () => randomBoard(choose, size));
        const row = choose.pick(choose.pick(list));
        const added = choose.pick([[], [], ['B'], ['O'], ['X']]);
        row.splice(choose.below(size), 1 - added.length, ...added);
        const text = asFile(list);
        assert.equal((await post(batch, text)).code, 'invalid_board', text);
      }
    });

    it('get their own answers in a batch and from the command', async () => {
      for (let round = 0; round < ROUNDS / 50; round++) {
        const list = someBoards();
        const { results } = await post(batch, JSON.stringify({ boards: list.map(plain) }));
        const steps = results.map((result) => `${result.steps ?? -1}\n`).join('');
        for (const text of [asFile(list), asJsonLines(list)]) {
          assert.deepEqual(await post(batch, text), { results }, text);
          const { stdout, stderr } = await runCli([`--size=${size}`], {
            input: saved(text, choose),
          });
          assert.equal(stdout, steps, `${text}\n${stderr}`);
        }
      }
    });

    it('with a cell spoiled among many, are refused at that board', async () => {
      for (let round = 0; round < ROUNDS / 30; round++) {
        const list = someBoards();
        const index = choose.below(list.length);
        const spoiling = spoil(list[index], choose);
        const file = asFile(replaced(list, index, spoiling.spoiled));
        const problem = await post(batch, file);
        assertTypo(problem, spoiling, file);
        assert.equal(problem.pointer, `/boards/${index}`);

        const lines = asJsonLines(replaced(list, index, spoiling.spoiled));
        const { results } = await post(batch, lines);
        assertTypo(results[index].error, spoiling, lines);
        assert.equal(results.filter(({ error }) => error).length, 1);

        const input = saved(choose.pick([file, lines]), choose);
        const { status, stdout, stderr } = await runCli([`--size=${size}`], { input });
        const { row, col } = spoiling.typo;
        assert.deepEqual([status, stdout.split('\n').length - 1], [1, index]);
        assert.ok(stderr.includes(`cell ${col + 1} of the ${ORDINALS[row]} row`), stderr);
      }
    });
  });
}
