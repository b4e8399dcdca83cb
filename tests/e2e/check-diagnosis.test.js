// What the diagnosis makes of whole programs. They are written apart from its models.
import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { boards, movesOf, stepsOf } from './support/oracle.js';
import { sharedServer } from './support/server.js';
import {
  diagnose,
  joinRows,
  labelsOf,
  RULE_SLIPS,
  reportOn,
  resultsOf,
  SEARCH_SLIPS,
} from './support/solutions.js';
import { chooser } from './support/written-boards.js';

/** Arguments for one of the ways in which programs loop over their moves. */
function randomOrder({ below, pick }) {
  const left = [...'UDLR'];
  const order = [4, 3, 2, 1].map((count) => left.splice(below(count), 1)).join('');
  return `order=${order} ${pick(['by-holes', 'by-directions', 'carry', 'by-stones'])}`;
}

const isBlocked = (board, colors = 'BW') =>
  [...colors].some((color) =>
    [...board].every((letter, cell) => {
      const beside = [cell - 4, cell + 4, cell % 4 ? cell - 1 : -1, cell % 4 < 3 ? cell + 1 : -1];
      return letter !== 'O' || beside.every((other) => board[other] !== color);
    }),
  );

const answering = (list, answer) =>
  list.map((board) => ({ board, output: `${answer(board, stepsOf(board))}\n` }));

describe('the diagnosis', () => {
  const server = sharedServer();
  let chosen;
  before(async () => {
    chosen = joinRows((await server.get('/check')).json.boards);
  });

  async function assertNamed(line, labels) {
    const report = await diagnose(server, line, chosen);
    assert.deepEqual(labelsOf(report.mistakes).sort(), [...labels].sort(), line);
    assert.deepEqual([report.diagnosis, report.patterns], ['found', []]);
  }

  const patternsOf = async (results) => {
    const report = await reportOn(server, results);
    assert.deepEqual(report.mistakes, []);
    return labelsOf(report.patterns);
  };

  it('passes right programs of several styles', async () => {
    for (const line of [
      'grid',
      'grid best mark-depth early by-stones',
      'grid mark-path starts=?',
      'queue carry order=ULDR',
      'queue two-searches no-turn-key',
    ]) {
      const { passed, diagnosis } = await diagnose(server, line, chosen);
      assert.deepEqual([passed, diagnosis], [true, 'not_needed'], line);
    }
  });

  it('names each mistake in the rules, depth first and breadth first', async () => {
    const random = chooser(1);
    for (const [label, slip] of RULE_SLIPS) {
      await assertNamed(`grid ${slip} limit=7 ${randomOrder(random)}`, [label]);
      await assertNamed(`queue ${slip} ${randomOrder(random)}`, [label]);
    }
  });

  it('names each mistake in the search, whatever the order of moves', async () => {
    const random = chooser(2);
    for (const [label, line] of SEARCH_SLIPS) {
      await assertNamed(`${line} ${randomOrder(random)}`, [label]);
    }
  });

  it('names other forms of those mistakes', async () => {
    for (const [label, ...lines] of [
      ['blank_swap', 'holes', 'holes remember', 'holes assign', 'queue blank-moves carry'],
      ['won_at_start', 'grid move-first new-lines-only'],
      ['edge_wrap top_left', 'queue negative by-stones'],
      ['tight_bounds top_left', 'queue above-zero by-stones'],
      ['missed_line second_row', 'queue skip-row=1'],
      ['missed_line third_row', 'grid skip-row=2'],
      ['missed_line second_column', 'grid skip-column=1'],
      ['missed_line third_column', 'queue skip-column=2'],
      ['one_blank', 'grid first-hole carry'],
      ['one_starter W', 'grid starts=W limit=7 else=1061109567'],
      ['depth_limit 5', 'grid limit=5 else='],
      ['depth_limit 4', 'grid limit=4 else=5'],
      ['depth_limit 3', 'queue limit=3 else=none'],
    ]) {
      for (const line of lines) {
        await assertNamed(line, [label]);
      }
    }
  });

  it('names the pairs that published programs have, and pairs with a faulty search', async () => {
    for (const [line, ...labels] of [
      ['undo from-one', 'won_at_start', 'blank_swap'],
      ['grid from-one blank-moves', 'won_at_start', 'blank_swap'],
      ['queue move-first blank-moves', 'won_at_start', 'blank_swap'],
      ['queue move-first no-turn-key', 'won_at_start', 'visited_ignores_turn'],
      ['queue move-first no-turn-key starts=? order=DRUL', 'won_at_start', 'visited_ignores_turn'],
      ['grid mark no-turn-key', 'visited_ignores_turn', 'visited_ignores_depth'],
      ['grid mark blank-moves', 'blank_swap', 'visited_ignores_depth'],
      ['grid first-win add=1', 'off_by_one 1', 'first_win'],
      ['grid first-win limit=5', 'depth_limit 5', 'first_win'],
      ['queue to-row=3 no-main-diagonal', 'missed_line last_row', 'missed_line falling_diagonal'],
    ]) {
      await assertNamed(line, labels);
    }
  });

  it('names a seeded sample of pairs, or the one mistake that hides the other', async () => {
    const random = chooser(3);
    const kindOf = ([label]) => label.split(/[ _]/).find((word) => word !== 'one');
    for (let count = 0; count < 30; ) {
      const pair = [random.pick(RULE_SLIPS), random.pick(RULE_SLIPS)];
      if (kindOf(pair[0]) === kindOf(pair[1])) {
        continue;
      }
      const order = randomOrder(random);
      // A limit changes when the second starter is fallen back on, which no model allows for.
      const isDepthFirst = count % 3 === 0 && !pair.some(([, slip]) => slip.includes('fallback'));
      const lineOf = (slips) =>
        isDepthFirst ? `grid ${slips} ${order} limit=7` : `queue ${slips} ${order}`;
      const line = lineOf(pair.map(([, slip]) => slip).join(' '));
      const both = JSON.stringify(await resultsOf(line, chosen));
      let labels = pair.map(([label]) => label);
      for (const [label, slip] of pair) {
        labels = JSON.stringify(await resultsOf(lineOf(slip), chosen)) === both ? [label] : labels;
      }
      await assertNamed(line, labels);
      count++;
    }
  });

  it('knows the blank swap that is wrong on exactly 584 boards', async () => {
    const wrong = (await resultsOf('undo', boards)).filter(
      ({ board, output }) => output !== `${stepsOf(board)}\n`,
    );
    assert.equal(wrong.length, 584);
    const report = await reportOn(server, [...wrong, ...(await resultsOf('undo', chosen))]);
    assert.deepEqual(labelsOf(report.mistakes), ['blank_swap']);
  });

  it('gives no mistake to programs that are wrong at random', async () => {
    const { below, pick } = chooser(4);
    for (const oneIn of [1, 5, 60]) {
      for (const errors of [[1], [-1], [1, 2, 4], [-2, -1, 1, 2]]) {
        const results = answering(chosen, (_, steps) => steps + (below(oneIn) ? 0 : pick(errors)));
        const labels = labelsOf((await reportOn(server, results)).mistakes);
        const isConstant = oneIn === 1 && errors.length === 1;
        assert.deepEqual(labels, isConstant ? [`off_by_one ${errors[0]}`] : []);
      }
    }
  });

  it('names no mistake that it has no model of, nor three', async () => {
    for (const line of [
      'grid to-row=1',
      'queue from-one blank-moves no-rows',
      'grid limit=1',
      'grid limit=3 else=2',
    ]) {
      const { diagnosis, mistakes } = await diagnose(server, line, chosen);
      assert.deepEqual([diagnosis, mistakes], ['unknown', []], line);
    }
  });

  it('comes to an end on programs that only look like a faulty search', async () => {
    for (const answer of [
      (_, steps) => steps + (steps % 2),
      (board, steps) => steps + Number(steps >= 2 && board.startsWith('BWB')),
    ]) {
      assert.equal((await reportOn(server, answering(chosen, answer))).diagnosis, 'unknown');
    }
  });

  it('does not guess from too few boards, and asks for those that decide', async () => {
    const unblocked = chosen.filter((board) => !isBlocked(board) && stepsOf(board) < 4);
    for (const [line, label, few] of [
      ['grid starts=B', 'one_starter B', unblocked],
      ['grid from-one', 'won_at_start', chosen.slice(0, 3)],
      ['queue no-rows', 'missed_line rows', unblocked.filter((board) => /^BBBB/.test(board))],
    ]) {
      const first = await reportOn(server, await resultsOf(line, few));
      assert.deepEqual([first.diagnosis, first.mistakes], ['undecided', []], line);
      assert.ok(joinRows(first.more_boards).every((board) => !few.includes(board)));
      assert.deepEqual(labelsOf((await diagnose(server, line, few)).mistakes), [label]);
    }
  });

  it('does not count a board twice, and copes with 2,000 random ones', async () => {
    const repeated = await resultsOf('grid from-one', Array(50).fill(chosen[0]));
    assert.equal((await reportOn(server, repeated)).diagnosis, 'undecided');
    const { pick } = chooser(5);
    const many = Array.from({ length: 2000 }, () => pick(boards));
    const report = await reportOn(server, await resultsOf('grid from-one flat', many));
    assert.deepEqual(labelsOf(report.mistakes), ['won_at_start', 'edge_wrap row_ends']);
  });

  it('points at blocked starters, and explains the other boards', async () => {
    const blocked = chosen.filter((board) => isBlocked(board)).length;
    const crashing = (results) =>
      results.map((result) => (isBlocked(result.board) ? { ...result, signal: 11 } : result));
    assert.deepEqual(await patternsOf(crashing(await resultsOf('queue', chosen))), [
      `blocked_starter ${blocked}`,
    ]);

    const swapping = await resultsOf('queue blank-moves', chosen);
    const others = swapping.filter(
      ({ board, output }) => !isBlocked(board) && Number(output) !== stepsOf(board),
    ).length;
    assert.deepEqual(await patternsOf(crashing(swapping)), [
      `blocked_starter ${blocked}`,
      `mistakes_elsewhere ${others} blocked_starter blank_swap`,
    ]);

    const forWhite = (board) => isBlocked(board, 'W') && stepsOf(board) > 0;
    const { below } = chooser(6);
    const garbage = answering(chosen, (board, steps) => (forWhite(board) ? -below(1e9) : steps));
    assert.deepEqual(await patternsOf(garbage), [
      `blocked_starter ${chosen.filter(forWhite).length} W`,
    ]);
  });

  it('explains the boards that a slow program finishes', async () => {
    const slow = (await resultsOf('grid from-one', chosen)).map((result) =>
      stepsOf(result.board) === 7 ? { board: result.board, stopped: 'time_out' } : result,
    );
    const count = (steps) => chosen.filter((board) => stepsOf(board) === steps).length;
    assert.deepEqual(await patternsOf(slow), [
      `too_slow ${count(7)}`,
      `mistakes_elsewhere ${count(0)} too_slow won_at_start`,
    ]);
  });

  it('says when one mistake gives all but a few results', async () => {
    const results = await resultsOf('queue flat', chosen);
    const wrong = results.filter(({ board, output }) => Number(output) !== stepsOf(board));
    wrong[0].output = '?';
    wrong[1].output = '77';
    assert.deepEqual(await patternsOf(results), [
      `nearly_explained ${wrong.length - 2} 2 edge_wrap row_ends`,
    ]);
  });

  it('says when only the exit status is wrong', async () => {
    const results = answering(chosen, (_, steps) => steps).map((result, index) => ({
      ...result,
      ...(index === 0 && { output: '9' }),
      exit_status: 1,
    }));
    assert.deepEqual(await patternsOf(results), [`nonzero_exit ${chosen.length - 1}`]);
  });

  it('states what other failures have in common', async () => {
    const count = (test) => chosen.filter(test).length;
    const isWon = (board) => stepsOf(board) === 0;
    const isDeep = (board) => stepsOf(board) >= 5 && board.startsWith('B');
    const needsWhite = (board) =>
      !isWon(board) && movesOf(board).every((move) => !move.optimal || move.color === 'W');
    for (const [answer, ...patterns] of [
      [() => 5, `same_output ${count((board) => stepsOf(board) !== 5)}`],
      [(_, steps) => `Depth 9\nSteps: ${steps}.`, `extra_output ${chosen.length}`],
      [(_, steps) => `${steps + 1}.${steps}`],
      [(board, steps) => (isWon(board) ? 'won' : steps), `won_board ${count(isWon)}`],
      [(board, steps) => (needsWhite(board) ? 'x' : steps), `needs_starter ${count(needsWhite)} W`],
      [
        (board, steps) => (isDeep(board) ? steps - 1 : steps),
        `deep_boards ${count(isDeep)} 5`,
        `never_too_high ${count(isDeep)}`,
      ],
      [(board, steps) => (board === chosen.at(-1) ? 9 : steps)],
      [(board, steps) => (board === chosen.at(-1) ? 1 : steps)],
      [(_, steps) => (steps === 2 ? 'x' : steps)],
      [(_, steps) => steps + 2, `never_too_low ${chosen.length}`],
    ]) {
      assert.deepEqual(await patternsOf(answering(chosen, answer)), patterns);
    }
  });
});
