// A trace as each front end writes it. tests/unit/search/trace_test.c replays traces at every size.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { HARD_8X8 } from '../support/browser.js';
import { outputOf, runCli } from '../support/cli.js';
import { movesOf, SAMPLE, stepsOf } from '../support/oracle.js';
import { readSource } from '../support/paths.js';
import { sharedServer } from '../support/server.js';

const ALGORITHMS = ['iddfs', 'iddfs-plain', 'bfs', 'astar'];
const BLACK_IS_BLOCKED = 'OOWWWWWBWBBBWBBB';

/** Plain iterative deepening on the independent rules, with the visits that it must list. */
function plainTraceOf(start) {
  const trace = [];
  function search(board, turn, depth, parent, limit) {
    const moves = movesOf(board.join(''), turn);
    const ends = {
      won: stepsOf(board.join(''), turn) === 0,
      limit: depth === limit,
      blocked: moves.length === 0,
    };
    const result = Object.keys(ends).find((end) => ends[end]) ?? 'expanded';
    const index = trace.push({ parent, depth, board, turn, limit, result, held: depth + 1 }) - 1;
    return result === 'expanded'
      ? moves.some((move) => search(move.board, move.turn, depth + 1, index, limit))
      : result === 'won';
  }
  let limit = 0;
  while (!['B', 'W'].some((turn) => search(start.match(/..../g), turn, 0, null, limit))) {
    limit++;
  }
  return trace;
}

const lineOf = ({ depth, board, turn, limit, bound, result }) => {
  const numbers = Object.entries({ limit, bound }).filter(([, value]) => value !== undefined);
  const facts = numbers.map(([name, value]) => ` ${name}=${value}`).join('');
  return `${'  '.repeat(depth + 1)}${board.join('/')} turn=${turn}${facts} ${result}\n`;
};

describe('a trace', () => {
  const server = sharedServer();
  const solve = (board, options) =>
    server.post('/solve', { board, include_trace: true, include_stats: true, ...options });

  it('of plain iterative deepening is that of an independent one', async () => {
    for (const board of [SAMPLE, BLACK_IS_BLOCKED]) {
      const { json } = await solve(board, { algorithm: 'iddfs-plain' });
      assert.deepEqual(json.trace, plainTraceOf(board));
      assert.equal(json.stats.peak_positions, stepsOf(board) + 1);
    }
  });

  it("of iddfs has the table's true distances as its bounds", async () => {
    for (const start of [SAMPLE, BLACK_IS_BLOCKED]) {
      for (const { board, turn, bound } of (await solve(start)).json.trace) {
        assert.equal(bound ?? null, stepsOf(board.join(''), turn));
      }
    }
  });

  it('is what the picture in the docs shows', async () => {
    const picture = readSource('docs/search-tree.svg');
    const nodes = [...picture.matchAll(/cx="([\d.]+)" cy="(\d+)" r="15"><title>(.*?)</g)];
    const shown = nodes.map(([, x, y, board]) => {
      const edge = picture.match(`x1="([\\d.]+)" y1="(\\d+)" x2="${x}" y2="${y}"`);
      return [board, edge && nodes.findIndex((node) => node[1] === edge[1] && node[2] === edge[2])];
    });
    const { json } = await solve('BWWB/WBBW/WBBW/WBOO', { turn: 'B', algorithm: 'iddfs-plain' });
    assert.deepEqual(
      shown,
      json.trace.map(({ board, parent }) => [board.join('/'), parent]),
    );
  });

  it('is absent unless it is asked for', async () => {
    const { json } = await solve(SAMPLE, { include_trace: false });
    assert.deepEqual(Object.keys(json), ['solvable', 'steps', 'stats']);
  });

  for (const algorithm of ALGORITHMS) {
    it(`of ${algorithm} is the same from the command, for each board, and as text`, async () => {
      const flags = ['--trace', '--algorithm', algorithm];
      const target = `/solve?board=${SAMPLE}&include_trace&algorithm=${algorithm}`;
      const { json, text } = await server.get(target);
      assert.equal(await outputOf([...flags, '--json', SAMPLE, SAMPLE]), text + text);
      const lines = `5\n${json.trace.map(lineOf).join('')}`;
      assert.equal(await outputOf([...flags, SAMPLE]), lines);
      assert.equal((await server.get(`${target}&format=text`)).text, lines);
    });
  }

  it('comes with the refusal of a search that gave up', async () => {
    const board = HARD_8X8.rows.join('/');
    const { json } = await solve(board, { size: 8, algorithm: 'bfs', max_nodes: 3000 });
    assert.deepEqual([json.code, json.trace.length], ['search_limit', 2000]);
    assert.ok(json.stats.peak_positions > 3000);

    const flags = ['--trace', '--size', '8', '--algorithm', 'bfs', '--max-nodes', '3000', board];
    const asText = await runCli(flags);
    assert.deepEqual([asText.status, asText.stdout], [1, json.trace.map(lineOf).join('')]);
    assert.match(asText.stderr, /gave up/);
    assert.deepEqual(JSON.parse((await runCli(['--json', ...flags])).stdout).trace, json.trace);
  });
});
