// /puzzles. A seed must give the same boards in every release.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as oracle from '../support/oracle.js';
import { sharedServer } from '../support/server.js';

// The method of docs/puzzles.md for size 4, written from that page. The unit tests have the other.

function* numbersFrom(seed) {
  const wrap = (number) => BigInt.asUintN(64, number);
  let state = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(seed)) {
    state = wrap((state ^ BigInt(byte)) * 0x100000001b3n);
  }
  for (;;) {
    state = wrap(state + 0x9e3779b97f4a7c15n);
    let mixed = wrap((state ^ (state >> 30n)) * 0xbf58476d1ce4e5b9n);
    mixed = wrap((mixed ^ (mixed >> 27n)) * 0x94d049bb133111ebn);
    yield mixed ^ (mixed >> 31n);
  }
}

function listOf(depths, unique) {
  return depths
    .flatMap((depth) => oracle.boardsByDepth('any').get(depth))
    .map((board) => ({
      board,
      steps: oracle.stepsOf(board),
      several: Number(oracle.countSolutions(board) > 1),
    }))
    .filter(({ several }) => !(unique && several))
    .sort((a, b) => a.steps - b.steps || a.several - b.several || a.board.localeCompare(b.board));
}

function draw(list, seed, count) {
  assert.ok(count <= list.length);
  const drawn = new Set();
  const numbers = numbersFrom(seed);
  while (drawn.size < count) {
    drawn.add(list[Number(numbers.next().value % BigInt(list.length))]);
  }
  return [...drawn].map(({ board, steps }) => ({ board: oracle.rowsOf(board), steps }));
}

// Users keep seeds. If one of these fails, fix the code: never the boards.
const PINNED = {
  'seed=2026-01-01&count=2': 'WWBBWWWBWBBWOBBO WOWBWBBBBWWBWBWO',
  'seed=2026-01-01&steps=5': 'BWBBWBBWWBWBOOWW',
  'seed=四子连棋&steps=6&unique=true&count=2': 'BWWWWBWBOBBWOBBW BWWBOBWBWBBWOWBW',
  'seed=0&min_steps=0&max_steps=1&count=3': 'WWBOWWBBBWBBBWOW BWWBWBOWWBBOBWBW WBWBWBOBWWWBBWOB',
  'size=5&seed=2026-01-01': 'WBBOWBWWOWBWBWBBWWBBBBBWW',
  'size=5&seed=四子连棋&steps=5&unique=true': 'BBBWWWWWBWWBBBBBWWWBOWBOW',
  'size=6&seed=2026-01-01': 'BWBWBBOBWWBWBBBBWWWOWBWBWWWBWBWBWWBB',
  'size=6&seed=四子连棋&steps=6&unique=true': 'BWWOBBWWBBWBWBBBOWBWWBWBBWWWWBBWWBBW',
  'size=7&seed=2026-01-01': 'BBBWBBOBWWWWBBBWBWWBBWWBBBBWWWBOBWWBBWBWWWWWBBBWW',
  'size=7&seed=四子连棋&steps=7&unique=true': 'WWBBBBWWWWBWWBBBWWBWBWWBOWBWWBWWBWWOBWBBBBBBWWBBW',
  'size=8&seed=2026-01-01': 'BBWBWBWBBWWWBOBWBWWWWWWBBOBWBBWBWBWBBWWWWWWBWBWBBWBBWWBBWBWBBWBB',
  'size=8&seed=四子连棋&steps=8&unique=true':
    'BWWBBBBWWBBBOWWWWBWWBWWWBBBBBBBWWWBBWWWBWBWBWWWWOWBBBBBBWWBWBWBW',
};

describe('/puzzles', () => {
  const server = sharedServer();
  const get = async (fields) => (await server.get(`/puzzles?${new URLSearchParams(fields)}`)).json;

  it('keeps what pinned seeds gave', async () => {
    for (const [query, boards] of Object.entries(PINNED)) {
      const { puzzles, size } = await get(query);
      assert.equal(puzzles.map(({ board }) => board.join('')).join(' '), boards, query);
      assert.equal(size, Number(new URLSearchParams(query).get('size') ?? 4));
    }
  });

  it('draws as the documented method does', async () => {
    for (const unique of [false, true]) {
      const list = listOf([6, 7], unique);
      for (const seed of ['2026-01-01', '', '四子连棋 "&+%']) {
        assert.deepEqual(await get({ min_steps: 6, count: 100, seed, unique }), {
          seed,
          size: 4,
          puzzles: draw(list, seed, 100),
        });
      }
    }
  });

  it('gives distinct boards of each depth', async () => {
    for (let steps = 0; steps <= 7; steps++) {
      const { puzzles } = await get({ steps, count: 128 });
      const boards = new Set(puzzles.map(({ board }) => board.join('')));
      assert.equal(boards.size, 128);
      assert.ok(puzzles.every((puzzle) => puzzle.steps === steps));
      assert.ok([...boards].every((board) => oracle.stepsOf(board) === steps));
    }
  });

  it('makes up a seed that gives the same puzzles again', async () => {
    const first = await get({ count: 100 });
    assert.notEqual((await get({})).seed, first.seed);
    assert.deepEqual(await get({ count: 100, seed: first.seed }), first);
    assert.ok(first.puzzles.every(({ steps }) => steps >= 3));
  });

  it('says how many exist when asked for more', async () => {
    const problem = await get({ steps: 6, unique: true, count: 1000 });
    assert.equal(problem.code, 'no_such_puzzle');
    assert.ok(problem.detail.includes(`at most ${listOf([6], true).length},`), problem.detail);
  });
});
