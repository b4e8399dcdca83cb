// Boards of 5 to 8 on each route and in the command. The steps are from a breadth-first search.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { outputOf, runCli } from '../support/cli.js';
import { ownServer, sharedServer } from '../support/server.js';

const FIVE = 'BBBWO/BWWOW/BBWWW/WBWWB/BWBBB';
const HARD = 'BWWBBBBB/WWBBBBBB/WBBBBWWW/BBBWWWWW/BBWWWWWW/BBWWWWBO/BBBBWWWW/BWBWWBWO';
const KNOWN = [
  [FIVE, 'any', 11],
  [FIVE, 'W', 11],
  [FIVE, 'B', null],
  ['WWWBW/BWWWB/WBBBB/BWBBO/WWBBO', 'any', null],
  ['WBBWWW/BBWWWB/WWWBBB/WBBBBB/WWWWBO/BWWBBO', 'any', 16],
  ['WBBWWWW/BBWWWWB/BWWBBWB/WWBBBBB/WWBWBBW/WWWBBBB/BWWBBOO', 'any', 21],
  ['WBBBWBB/WBWWWBB/BBWBBWW/WWBBBBB/WWWWBBB/OWWWBBW/WOWWWBB', 'any', null],
  [HARD, 'any', 24],
].map(([text, turn, steps]) => {
  const board = text.split('/');
  return { position: { board, size: board.length, turn }, steps };
});

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** Plays the moves by the rules, and returns the rows that they lead to. */
function replay({ board, turn }, moves) {
  const cells = board.map((row) => [...row]);
  let mover = turn === 'any' ? moves[0]?.color : turn;
  for (const { color, from, to, board: after } of moves) {
    assert.equal(Math.abs(from.row - to.row) + Math.abs(from.col - to.col), 1);
    assert.deepEqual(
      [color, cells[from.row][from.col], cells[to.row][to.col]],
      [mover, mover, 'O'],
    );
    [cells[from.row][from.col], cells[to.row][to.col]] = ['O', mover];
    assert.equal(after.join(), cells.map((row) => row.join('')).join());
    mover = mover === 'B' ? 'W' : 'B';
  }
  return cells;
}

function assertWins(position, { moves, lines }) {
  const end = replay(position, moves);
  assert.ok(lines.length > 0);
  for (const { color, cells } of lines) {
    const letters = cells.map(({ row, col }) => end[row][col]);
    assert.deepEqual(letters, Array(position.size).fill(color));
    const strides = cells
      .slice(1)
      .map(({ row, col }, i) => [row - cells[i].row, col - cells[i].col]);
    assert.equal(new Set(strides.map(String)).size, 1, 'the cells lie in a straight line');
  }
}

describe('larger boards', () => {
  const server = sharedServer();

  for (const { position, steps } of KNOWN) {
    const name = `${position.board.join('/')} with turn ${position.turn}`;

    it(`solves, analyses and verifies ${name}`, async () => {
      const solved = await server.post('/solve', { ...position, include_moves: true });
      const { moves } = solved.json;
      assert.deepEqual([solved.json.steps, moves.length], [steps, steps ?? 0]);
      if (steps !== null) {
        assertWins(position, solved.json);
      }

      const analysis = (await server.post('/analyze', position)).json;
      assert.deepEqual([analysis.steps, analysis.board], [steps, position.board]);
      assert.equal(analysis.solutions > 0, steps !== null);
      assert.deepEqual(analysis.legal_moves.find((move) => move.optimal)?.board, moves[0]?.board);

      const marked = (await server.post('/verify', { ...position, moves })).json;
      assert.deepEqual([marked.optimal, marked.best_steps], [steps !== null, steps]);

      const { board, size, turn } = position;
      const batch = await server.post('/solve/batch', { boards: [board], size, turn });
      assert.equal(batch.json.results[0].steps, steps);

      const flags = ['--size', String(size), '--turn', turn];
      assert.equal(await outputOf(flags, board.join('\n')), `${steps ?? -1}\n`);
      assert.equal(await outputOf([...flags, '--json', '--moves'], board.join('/')), solved.text);
    });
  }

  for (const algorithm of ['iddfs', 'iddfs-plain', 'bfs', 'astar']) {
    it(`counts the nodes of ${algorithm} by depth and by round`, async () => {
      const { position, steps } = KNOWN[0];
      const fields = { ...position, algorithm, include_moves: true, include_stats: true };
      const { json } = await server.post('/solve', fields);
      assertWins(position, json);
      const { nodes, by_depth, rounds } = json.stats;
      assert.deepEqual([json.steps, by_depth.length, sum(by_depth)], [steps, steps + 1, nodes]);
      assert.equal(rounds !== undefined, algorithm.startsWith('iddfs'));
      if (rounds) {
        assert.equal(sum(rounds.map((round) => round.nodes)), nodes);
        assert.equal(rounds.at(-1).limit, steps);
      }
    });
  }

  it('never guesses a size', async () => {
    for (const path of ['/solve', '/analyze']) {
      const { json } = await server.post(path, { board: FIVE.split('/') });
      assert.deepEqual([json.code, json.reason, json.found], ['invalid_board', 'other_size', 5]);
    }
  });

  it("holds a move's cells to the size", async () => {
    const moves = [{ from: { row: 4, col: 4 }, to: { row: 5, col: 4 } }];
    const { json } = await server.post('/verify', { board: FIVE, size: 5, moves });
    assert.deepEqual([json.pointer, json.max], ['/moves/0/to/row', 4]);
  });

  it('draws two-digit steps within 80 columns', async () => {
    const drawing = await outputOf(['--size', '8', '--moves'], HARD);
    assert.match(drawing, /^24\n start .* 24\. [BW] /s);
    assert.equal(drawing.match(/\[[BW]\]/g).length, 24);
    assert.ok(drawing.split('\n').every((line) => line.length <= 80));
  });

  it('generates the puzzles of /puzzles', async () => {
    const { puzzles } = (await server.get('/puzzles?size=6&steps=7&count=3&seed=s')).json;
    const file = await outputOf(['generate', '--size=6', '--steps=7', '--count=3', '--seed=s']);
    assert.equal(file, puzzles.map(({ board }) => `${board.join('\n')}\n`).join('\n'));
    assert.equal(await outputOf(['--size=6', '--algorithm=bfs'], file), '7\n7\n7\n');
  });
});

describe('a limit on work', () => {
  const server = sharedServer();
  const hard = { board: HARD, size: 8 };

  it('is exact, whichever thread searches', async () => {
    for (const position of [{ board: 'WWOOBWWBWBWBWBBB' }, KNOWN[0].position, hard]) {
      const whole = await server.post('/solve', { ...position, include_stats: true });
      const { nodes } = whole.json.stats;
      const ask = (max_nodes) =>
        server.post('/solve', { ...position, include_stats: true, max_nodes });
      assert.equal((await ask(nodes)).text, whole.text);
      const { json: short } = await ask(nodes - 1);
      assert.deepEqual([short.status, short.code, short.nodes], [422, 'search_limit', nodes - 1]);
      assert.equal(short.stats.nodes, nodes - 1);
      assert.ok(short.steps_at_least <= whole.json.steps);
    }
  });

  it('stops every route with a true bound, and never says unsolvable', async () => {
    const limited = { ...hard, max_nodes: 5000 };
    for (const [path, fields] of [
      ['/solve', { algorithm: 'iddfs-plain' }],
      ['/solve', { algorithm: 'bfs' }],
      ['/solve', { algorithm: 'astar' }],
      ['/analyze', {}],
      ['/verify', { moves: [] }],
    ]) {
      const { json } = await server.post(path, { ...limited, ...fields });
      assert.deepEqual([json.code, json.solvable], ['search_limit', undefined]);
      assert.ok(json.steps_at_least > 0 && json.steps_at_least <= 24, path);
    }
  });

  it('is shared by the boards of a batch', async () => {
    const { nodes } = (await server.post('/solve', { ...hard, include_stats: true })).json.stats;
    const fields = { boards: [HARD, HARD], size: 8, include_moves: true, max_nodes: nodes + 10 };
    const [first, second] = (await server.post('/solve/batch', fields)).json.results;
    assert.equal(first.steps, 24);
    assert.deepEqual([second.error.code, second.error.pointer], ['search_limit', '/boards/1']);
  });

  it('has the setting as its default and its ceiling', async (t) => {
    const strict = await ownServer(t, ['--max-nodes', '100']);
    assert.equal((await strict.post('/solve', hard)).json.nodes, 100);
    const { json } = await strict.post('/solve', { ...hard, max_nodes: 101 });
    assert.deepEqual([json.reason, json.pointer, json.max], ['bad_number', '/max_nodes', 100]);
  });

  it('makes the command say so and exit 1', async () => {
    const solve = await runCli(['--size=8', '--max-nodes=100'], { input: HARD });
    assert.deepEqual([solve.status, solve.stdout], [1, '']);
    assert.match(solve.stderr, /limit of 100 positions.* at least \d+ steps/);
    const generate = await runCli(['generate', '--size=8', '--seed=a', '--max-nodes=100']);
    assert.deepEqual([generate.status, generate.stdout], [1, '']);
    assert.match(generate.stderr, /limit of 100 positions.*--max-nodes/);
  });
});
