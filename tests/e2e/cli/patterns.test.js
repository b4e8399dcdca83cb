// What a report says when the results are few, or no mistake explains them all.
import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { boards, movesOf, stepsOf } from '../support/oracle.js';
import { sharedServer } from '../support/server.js';
import {
  answering,
  diagnose,
  joinRows,
  labelsOf,
  reportOn,
  resultsOf,
} from '../support/solutions.js';
import { chooser } from '../support/written-boards.js';

const isBlocked = (board, colors = 'BW') =>
  [...colors].some((color) =>
    [...board].every((letter, cell) => {
      const beside = [cell - 4, cell + 4, cell % 4 ? cell - 1 : -1, cell % 4 < 3 ? cell + 1 : -1];
      return letter !== 'O' || beside.every((other) => board[other] !== color);
    }),
  );

describe('a report with no plain diagnosis', () => {
  const server = sharedServer();
  let chosen;
  before(async () => {
    chosen = joinRows((await server.get('/check')).json.boards);
  });

  const patternsOf = async (results) => {
    const report = await reportOn(server, results);
    assert.deepEqual(report.mistakes, []);
    return labelsOf(report.patterns);
  };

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
    const { diagnosis, total, failed } = await reportOn(server, repeated);
    assert.deepEqual([diagnosis, total, failed], ['undecided', 1, 1]);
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

  it('does not call a starter blocked for a mistake that it cannot name', async () => {
    const results = [
      { board: 'BWBOWBWBBWBWWBWO', output: '6' },
      { board: 'OOWWWWWBWBBBWBBB', output: '', signal: 11 },
      { board: 'WWOOBWWBWBWBWBBB', output: '', stopped: 'time_out' },
    ];
    assert.equal(results.filter(({ board }) => isBlocked(board)).length, 1);
    assert.deepEqual(await patternsOf(results), ['too_slow 1']);
  });

  it('judges blocked starters under the rules that the program plays by', async () => {
    const blanksTouch = (board) => /OO|O.{4}O/.test(board.match(/..../g).join('/'));
    const stuckDespiteSwap = (board) => isBlocked(board) && !blanksTouch(board);
    const stuckWithFirstBlank = (board) => isBlocked(board.replace(/(O.*)O/, '$1#'));
    for (const [line, isStuck, mistakes] of [
      ['queue blank-moves', stuckDespiteSwap, 'blank_swap'],
      ['holes', stuckDespiteSwap, 'blank_swap'],
      ['holes remember', stuckDespiteSwap, 'blank_swap'],
      ['grid from-one blank-moves', stuckDespiteSwap, 'won_at_start blank_swap'],
      ['queue first-hole', stuckWithFirstBlank, 'one_blank'],
    ]) {
      // A search with no return for "no move" seems to succeed in the round of depth 1.
      const results = (await resultsOf(line, chosen)).map((result) =>
        isStuck(result.board) && stepsOf(result.board) > 0 ? { ...result, output: '1' } : result,
      );
      const wrong = results.filter(({ board, output }) => Number(output) !== stepsOf(board));
      const stuck = wrong.filter(({ board }) => isStuck(board)).length;
      assert.deepEqual(
        await patternsOf(results),
        [
          `blocked_starter ${stuck}`,
          `mistakes_elsewhere ${wrong.length - stuck} blocked_starter ${mistakes}`,
        ],
        line,
      );
    }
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

  it('shows the exception to a pattern, be it a failure or a surprising pass', async () => {
    const flat = await resultsOf('queue flat', chosen);
    const isRight = ({ board, output }) => Number(output) === stepsOf(board);
    const right = flat.findLast(isRight).board;
    const wrong = flat.findLast((result) => !isRight(result)).board;
    const wonAsWord = answering(chosen, (_, steps) => steps || 'won');
    const stuck = answering(chosen, (board, steps) => (isBlocked(board) ? 'stuck' : steps));
    for (const [results, board, change, id, sentence] of [
      [flat, right, { output: '9' }, 'nearly_explained', /There the answer is 9.*hash/],
      [flat, wrong, { output: `${stepsOf(wrong)}` }, 'nearly_explained', /There the answer is/],
      [wonAsWord, right, { output: '3' }, 'won_board', /There the answer is 3/],
      [
        answering(chosen, () => '答案：5'),
        right,
        { signal: 11 },
        'same_output',
        /verdict is "crash"/,
      ],
      [stuck, right, { signal: 11 }, 'blocked_starter', /There the verdict is "crash"/],
    ]) {
      const changed = results.map((one) => (one.board === board ? { ...one, ...change } : one));
      const [pattern] = (await reportOn(server, changed)).patterns;
      assert.deepEqual([pattern.id, pattern.board.join('')], [id, board]);
      assert.ok(
        pattern.detail.includes(`${pattern.board.join('/')}, which takes ${stepsOf(board)} step`),
      );
      assert.match(pattern.detail, sentence);
    }
  });

  it('keeps the verdict on extra text, and diagnoses the number in it', async () => {
    const results = await resultsOf('queue starts=B', chosen);
    const wrong = results.filter(({ board, output }) => Number(output) !== stepsOf(board));
    for (const dress of [
      (number) => `Enter 4 rows: ${number}`,
      (number) => `${number}Press any key to continue . . . `,
      (number) => `请输入棋盘：\n最少需要${number.trim()}步\n请按任意键继续. . .`,
      (number, index) => `depth 1\ndepth 2\n${number}visited ${37 * index} nodes in 0.25 s\n`,
      (number) => `${number}${'move 10 to 11\n'.repeat(40)}`,
    ]) {
      const dressed = results.map(({ board, output }, i) => ({ board, output: dress(output, i) }));
      const { verdicts, mistakes, patterns } = await reportOn(server, dressed);
      assert.deepEqual(verdicts, { not_a_number: chosen.length });
      assert.deepEqual(labelsOf(mistakes), ['one_starter B'], dressed[0].output);
      assert.deepEqual(labelsOf(patterns), [`extra_output ${chosen.length} ${wrong.length}`]);
      assert.equal(patterns[0].board.join(''), wrong[0].board);
    }
  });

  it('says when only the exit status is wrong', async () => {
    const results = answering(chosen, (_, steps) => steps).map((result, index) => ({
      ...result,
      ...(index === 0 && { output: '9' }),
      exit_status: 1,
    }));
    assert.deepEqual(await patternsOf(results), [`nonzero_exit ${chosen.length - 1}`]);
  });

  it('reads the number before an error exit, with or without other text', async () => {
    const all = chosen.length;
    const exiting = (results, text) =>
      results.map(({ board, output }) => ({ board, output: output + text, exit_status: 1 }));
    const right = answering(chosen, (_, steps) => steps);
    const paused = await reportOn(server, exiting(right, 'Press Enter to exit'));
    assert.deepEqual(
      [paused.verdicts, paused.detail, labelsOf(paused.patterns)],
      [{ error_exit: all }, undefined, [`extra_output ${all}`, `nonzero_exit ${all}`]],
    );

    const results = await resultsOf('queue starts=B', chosen);
    const correct = results.filter(({ board, output }) => Number(output) === stepsOf(board));
    const { mistakes, patterns } = await reportOn(server, exiting(results, ''));
    assert.deepEqual(labelsOf(mistakes), ['one_starter B']);
    assert.deepEqual(labelsOf(patterns), [`nonzero_exit ${correct.length}`]);
  });

  it('takes no answer from the prompt of a run that died', async () => {
    const results = chosen.map((board) =>
      isBlocked(board)
        ? { board, output: 'Enter 4 rows: ', exit_status: 1 }
        : { board, output: `Enter 4 rows: ${stepsOf(board)}` },
    );
    const blocked = chosen.filter((board) => isBlocked(board)).length;
    assert.deepEqual(await patternsOf(results), [
      `extra_output ${chosen.length - blocked}`,
      `blocked_starter ${blocked}`,
    ]);
  });

  it('names a character that cannot be seen', async () => {
    const all = chosen.length;
    for (const [character, kind] of [
      ['\uFEFF', 'byte_order_mark'],
      ['\x1B[2J', 'escape'],
      ['\x05', 'control'],
      ['\u3000', 'space'],
      ['\xA0', 'space'],
      ['\u2003', 'space'],
      ['\u200B', 'zero_width'],
    ]) {
      assert.deepEqual(await patternsOf(answering(chosen, (_, steps) => character + steps)), [
        `extra_output ${all}`,
        `invisible_character ${all} ${kind}`,
      ]);
    }
    const visible = answering(chosen, (_, steps) => `答案\r\n\t${steps}`);
    assert.deepEqual(await patternsOf(visible), [`extra_output ${all}`]);
  });

  it('states what other failures have in common', async () => {
    const count = (test) => chosen.filter(test).length;
    const isWon = (board) => stepsOf(board) === 0;
    const isDeep = (board) => stepsOf(board) >= 5 && board.startsWith('B');
    const needsWhite = (board) =>
      !isWon(board) && movesOf(board).every((move) => !move.optimal || move.color === 'W');
    for (const [answer, ...patterns] of [
      [() => 5, `same_output ${count((board) => stepsOf(board) !== 5)}`],
      [() => 'The answer is 5', `same_output ${chosen.length}`],
      [() => 'No solution', `same_output ${chosen.length}`],
      [(board) => `Enter 4 rows: ${board}`],
      [(board) => `${board}\n${'The end.\n'.repeat(40)}`],
      [() => 'The end.\n'.repeat(40), `same_output ${chosen.length}`],
      [(board) => `Visited ${100 + board.indexOf('O')} positions`],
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
