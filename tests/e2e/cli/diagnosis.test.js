// What the diagnosis makes of whole programs. They are written apart from its models.
import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { boards, stepsOf } from '../support/oracle.js';
import { sharedServer } from '../support/server.js';
import {
  answering,
  diagnose,
  joinRows,
  labelsOf,
  RULE_SLIPS,
  reportOn,
  resultsOf,
  SEARCH_SLIPS,
} from '../support/solutions.js';
import { chooser } from '../support/written-boards.js';

/** Arguments for one of the ways in which programs loop over their moves. */
function randomOrder({ below, pick }) {
  const left = [...'UDLR'];
  const order = [4, 3, 2, 1].map((count) => left.splice(below(count), 1)).join('');
  return `order=${order} ${pick(['by-holes', 'by-directions', 'carry', 'by-stones'])}`;
}

describe('the diagnosis', () => {
  const server = sharedServer();
  let chosen;
  before(async () => {
    chosen = joinRows((await server.get('/check')).json.boards);
  });

  async function assertNamed(line, labels, known) {
    const report = await diagnose(server, line, chosen, known);
    assert.deepEqual(labelsOf(report.mistakes).sort(), [...labels].sort(), line);
    assert.deepEqual([report.diagnosis, report.patterns], ['found', []]);
  }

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
      [
        'diagonal_move',
        'queue order=QUELRZDC',
        'grid order=UDLRQEZC by-stones',
        'queue order=QEZC',
      ],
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
      const both = await resultsOf(line, chosen);
      let labels = pair.map(([label]) => label);
      for (const [label, slip] of pair) {
        // Most programs differ on the easy boards, which cost little to run.
        const agreesOn = async (count) =>
          isDeepStrictEqual(
            await resultsOf(lineOf(slip), chosen.slice(0, count)),
            both.slice(0, count),
          );
        labels = (await agreesOn(70)) && (await agreesOn(chosen.length)) ? [label] : labels;
      }
      await assertNamed(line, labels, both);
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
});
