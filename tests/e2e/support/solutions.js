// Runs the students' programs of tests/solutions, and has the server judge them.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { stepsOf } from './oracle.js';
import { buildDir } from './paths.js';

/** They are not under test and run thousands of times, so a sanitized build borrows plain ones. */
const solutionsDir = join(process.env.SHARED_BUILD || buildDir, 'tests/solutions');

/** The command for a line such as "grid starts=B". */
export function commandOf(line) {
  const [name, ...words] = line.split(' ');
  return [join(solutionsDir, name), ...words];
}

/** What the program prints for each board, as POST /check takes it. */
export async function resultsOf(line, boards) {
  const [program, ...words] = commandOf(line);
  const running = promisify(execFile)(program, words, { timeout: 300_000, maxBuffer: 1 << 24 });
  running.child.stdin.end(boards.join('\n'));
  const outputs = (await running).stdout.match(/.*\n/g);
  assert.equal(outputs.length, boards.length);
  return boards.map((board, index) => ({ board, output: outputs[index] }));
}

export const joinRows = (boards) => boards.map((rows) => rows.join(''));

export async function reportOn(server, results) {
  const { status, json } = await server.post('/check', { results });
  assert.equal(status, 200);
  return json;
}

/** Runs further boards for as long as the report asks for them, as a client may. `known` is what
 * the program prints for the first boards, if the caller has that already. */
export async function diagnose(server, line, boards, known) {
  const results = [...(known ?? (await resultsOf(line, boards)))];
  for (let round = 0; ; round++) {
    const report = await reportOn(server, results);
    if (report.more_boards.length === 0 || round === 4) {
      return report;
    }
    results.push(...(await resultsOf(line, joinRows(report.more_boards))));
  }
}

/** Mistakes or patterns as "one_starter B" and the like: each id with its facts. */
export const labelsOf = (remarks) =>
  remarks.map(({ name, advice, detail, board, mistakes = [], ...facts }) =>
    [...Object.values(facts), ...labelsOf(mistakes)].join(' '),
  );

/** Each mistake, with the arguments that make both `grid` and `queue` commit it. */
export const RULE_SLIPS = [
  ['won_at_start', 'from-one'],
  ['won_at_start', 'move-first'],
  ['won_at_start', 'move-first mover-only'],
  ['blank_swap', 'blank-moves'],
  ['pass', 'paid-pass'],
  ['pass', 'free-pass'],
  ['one_starter B', 'starts=B'],
  ['one_starter W', 'starts=W'],
  ['starter_fallback B', 'fallback'],
  ['starter_fallback W', 'fallback starts=WB'],
  ['no_alternation', 'no-turns'],
  ['one_color_moves', 'same-turn'],
  ['missed_line falling_diagonal', 'no-main-diagonal'],
  ['missed_line rising_diagonal', 'no-anti-diagonal'],
  ['missed_line diagonals', 'no-main-diagonal no-anti-diagonal'],
  ['missed_line rows', 'no-rows'],
  ['missed_line columns', 'no-columns'],
  ['missed_line last_row', 'to-row=3'],
  ['missed_line last_column', 'to-column=3'],
  ['missed_line last_row_and_column', 'to-row=3 to-column=3'],
  ['missed_line first_row', 'from-row=1'],
  ['missed_line first_column', 'from-column=1'],
  ['missed_line first_row_and_column', 'from-row=1 from-column=1'],
  ['one_color_wins B', 'winner=B'],
  ['one_color_wins W', 'winner=W'],
  ['edge_wrap row_ends', 'flat'],
  ['edge_wrap opposite', 'modulo'],
  ['edge_wrap top_left', 'negative'],
  ['tight_bounds top_left', 'above-zero'],
  ['tight_bounds bottom_right', 'below-three'],
  ['missed_direction up', 'order=RLU by-holes'],
  ['missed_direction left', 'order=DLU by-holes'],
  ['one_blank', 'first-hole'],
  ['one_blank', 'last-hole'],
  ['off_by_one 1', 'add=1'],
  ['off_by_one -1', 'add=-1'],
  ['depth_limit 6', 'limit=6'],
  ['depth_limit 4', 'limit=4 else=99'],
];

/** Mistakes in the search, each with a whole line. */
export const SEARCH_SLIPS = [
  ['visited_ignores_turn', 'queue no-turn-key'],
  ['visited_ignores_turn', 'queue no-turn-key starts=?'],
  ['visited_ignores_turn', 'queue no-turn-key two-searches no-clear'],
  ['visited_ignores_turn', 'grid mark-depth no-turn-key'],
  ['visited_ignores_turn', 'grid mark-depth no-turn-key best early starts=WB'],
  ['visited_ignores_depth', 'grid mark'],
  ['visited_ignores_depth', 'grid mark early forget-start'],
  ['visited_ignores_depth', 'grid mark best'],
  ['visited_ignores_depth', 'grid mark best early limit=10 starts=?'],
  ['first_win', 'grid first-win'],
  ['first_win', 'grid first-win limit=9 starts=?'],
  ['first_win', 'grid first-win mark limit=300'],
  ['first_win', 'grid first-win mark-path limit=20 starts=WB'],
  ['first_win', 'queue pop-back'],
  ['first_win', 'queue pop-back two-searches'],
];

/** The results of an imagined program, which prints `answer(board, rightSteps)`. */
export const answering = (list, answer) =>
  list.map((board) => ({ board, output: `${answer(board, stepsOf(board))}\n` }));
