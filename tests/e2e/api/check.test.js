// GET and POST /check: their fields, their limits, and their agreement with the command.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { runCli, scratchFile } from '../support/cli.js';
import { boards, linesOf, rowsOf, SAMPLE, stepsOf } from '../support/oracle.js';
import { ownServer, sharedServer } from '../support/server.js';
import { commandOf, joinRows, reportOn, resultsOf } from '../support/solutions.js';

const WON = 'OOWWWWWWWBBBBBBB';
const FIVE_STEPS = boards
  .slice(0, 20_000)
  .filter((board) => board !== SAMPLE && stepsOf(board) === 5);

/** Runs the command, and gives its report with every run that it made, as POST /check takes it. */
async function checkAndRecord(script, command) {
  const log = scratchFile('');
  const recorder = `input=$(cat; echo .); output=$(printf %s "\${input%.}" | { ${script}; }; echo ".$?")
    printf '%s\\0%s\\0' "\${input%.}" "$output" >>"$0"; printf %s "\${output%.*}"; exit "\${output##*.}"`;
  const args = ['check', '--json', '--jobs=1', '--timeout=60', '--', 'sh', '-c', recorder, log];
  const { stdout } = await runCli([...args, ...command]);
  const results = [...readFileSync(log, 'utf8').matchAll(/([^\0]*)\0([^\0]*)\.(\d+)\0/g)];
  const layouts = { crlf: /\r/, trailing_spaces: / /, no_final_newline: /\w$/, plain: /^/ };
  return {
    report: JSON.parse(stdout),
    results: results.map(([, board, output, status]) => ({
      board,
      output,
      exit_status: Number(status),
      input: Object.keys(layouts).find((name) => layouts[name].test(board)),
    })),
  };
}

describe('/check', () => {
  const server = sharedServer();

  it('gives the boards that the command runs, and the same report', async () => {
    const chosen = joinRows((await server.get('/check')).json.boards);
    for (const [script, line, expected] of [
      ['tr "\\r" O | "$@"', 'queue move-first no-turn-key', { diagnosis: 'found', warnings: 1 }],
      ['"$@" | grep -v 3', 'grid', { diagnosis: 'unknown', warnings: 0 }],
    ]) {
      const { report, results } = await checkAndRecord(script, commandOf(line));
      assert.deepEqual({ diagnosis: report.diagnosis, warnings: report.warnings.length }, expected);
      assert.deepEqual(await reportOn(server, results), report);
      const run = results.slice(0, chosen.length).map(({ board }) => board.replace(/\n/g, ''));
      assert.deepEqual(run, chosen);
    }
  });

  it('marks each way that a run can end, and lists failures from the simplest', async () => {
    const [spaced, unreached, ...others] = FIVE_STEPS;
    const runs = [
      [{ output: '4\r\n' }, { verdict: 'wrong_answer' }],
      [{ output: ' \n' }, { verdict: 'no_output' }],
      [{ output: '5\n5\n' }, { verdict: 'not_a_number' }],
      [{ output: '+5' }, { verdict: 'not_a_number' }],
      [{ output: '9'.repeat(30) }, { verdict: 'not_a_number' }],
      [
        { output: '5', exit_status: -1073741819 },
        { verdict: 'error_exit', exit_status: -1073741819 },
      ],
      [
        { output: '5', signal: 11 },
        { verdict: 'crash', signal: 11 },
      ],
      [{ output: '5', stopped: 'time_out' }, { verdict: 'time_out' }],
      [
        { output: `${'棋'.repeat(100)}"\t\u0001`, stopped: 'flood' },
        { verdict: 'flood', truncated: true, output: `\uFFFD\uFFFD${'棋'.repeat(65)}"\t\u0001` },
      ],
    ];
    const report = await reportOn(server, [
      ...runs.map(([result], index) => ({ board: others[index], ...result })),
      { board: spaced, output: `\n5${' '.repeat(5000)}` },
      { board: unreached, stopped: 'not_run' },
      { board: WON },
    ]);
    assert.deepEqual(report.failures, [
      { board: rowsOf(WON), expected: 0, output: '', verdict: 'no_output', lines: linesOf(WON) },
      ...runs.map(([{ output }, failure], index) => ({
        board: rowsOf(others[index]),
        expected: 5,
        output,
        ...failure,
      })),
    ]);
    assert.deepEqual(
      [report.passed, report.total, report.failed, report.not_run],
      [false, 12, 10, 1],
    );
    assert.deepEqual(report.verdicts, {
      wrong_answer: 1,
      no_output: 2,
      not_a_number: 3,
      error_exit: 1,
      crash: 1,
      time_out: 1,
      flood: 1,
    });
  });

  it('counts a repeated board once, and as a failure if any run of it fails', async () => {
    const [right, wrong, unreached] = [{ output: '5' }, { output: '6' }, { stopped: 'not_run' }];
    for (const [runs, failed] of [
      [[right, right], 0],
      [[unreached, right, unreached], 0],
      [[right, wrong], 1],
      [[wrong, right, wrong], 1],
    ]) {
      const report = await reportOn(
        server,
        runs.map((run) => ({ board: SAMPLE, ...run })),
      );
      assert.deepEqual([report.total, report.failed, report.not_run], [1, failed, 0]);
    }
  });

  it('does not pass a program that was cut short', async () => {
    const results = [
      { board: SAMPLE, output: '5' },
      { board: WON, stopped: 'not_run' },
    ];
    const { passed, failed, diagnosis } = await reportOn(server, results);
    assert.deepEqual([passed, failed, diagnosis], [false, 0, 'not_needed']);
  });

  it('warns of a layout only where the plain run is right, and chance is ruled out', async () => {
    const { passed, total, warnings } = await reportOn(server, [
      ...Array(20).fill({ board: WON, output: '3', input: 'trailing_spaces' }),
      { board: SAMPLE, output: '6', input: 'crlf' },
      ...Array(20).fill({ board: SAMPLE, output: '2', input: 'no_final_newline' }),
      { board: SAMPLE, output: '5' },
    ]);
    assert.deepEqual([passed, total], [true, 1]);
    assert.deepEqual(
      warnings.map(({ id, board }) => [id, board]),
      [['no_final_newline', rowsOf(SAMPLE)]],
    );
  });

  it('holds failures in a layout against how often the plain runs fail', async () => {
    const right = [SAMPLE, ...FIVE_STEPS.slice(0, 99)].map((board) => ({ board, output: '5' }));
    const wrong = FIVE_STEPS.slice(99, 124).map((board) => ({ board, output: '1' }));
    const untidy = ['5', '6', '6', '5', '6', '6'].map((output) => ({
      board: SAMPLE,
      output,
      input: 'crlf',
    }));
    assert.equal((await reportOn(server, [...right, ...untidy])).warnings.length, 1);
    assert.deepEqual((await reportOn(server, [...right, ...wrong, ...untidy])).warnings, []);
  });

  it('points at what is wrong with a request', async () => {
    const valid = { board: SAMPLE, output: '5' };
    for (const [results, pointer, reason] of [
      [undefined, '/results', 'missing_field'],
      [[], '/results', 'missing_field'],
      [[{ ...valid, input: 'crlf' }], '/results', 'missing_field'],
      [Array(2001).fill(valid), '/results', 'too_many_items'],
      [[valid, 5], '/results/1', 'wrong_type'],
      [[{ board: 'BWBO' }], '/results/0/board', 'row_count'],
      [[{ ...valid, output: 5 }], '/results/0/output', 'wrong_type'],
      [[{ ...valid, exit_status: 0.5 }], '/results/0/exit_status', 'bad_number'],
      [[{ ...valid, signal: 0 }], '/results/0/signal', 'bad_number'],
      [[{ ...valid, stopped: 'tired' }], '/results/0/stopped', 'bad_choice'],
      [[{ ...valid, input: 'tabs' }], '/results/0/input', 'bad_choice'],
      [[{ ...valid, command: 'ls' }], '/results/0/command', 'unknown_field'],
    ]) {
      const { status, json } = await server.post('/check', { results });
      assert.deepEqual([status, json.pointer, json.reason], [422, pointer, reason]);
    }
    const { json } = await server.post('/check', { results: [] });
    assert.deepEqual([json.field, json.input], ['results', 'plain']);
    assert.equal((await server.get('/check?size=5')).json.reason, 'unknown_field');
  });

  it('still reports when the limit of nodes stops the diagnosis', async (test) => {
    const limited = await ownServer(test, ['--max-nodes=500']);
    const chosen = joinRows((await limited.get('/check')).json.boards);
    const report = await reportOn(limited, await resultsOf('grid from-one', chosen));
    assert.deepEqual([report.diagnosis, report.mistakes], ['stopped', []]);
    assert.equal(report.patterns[0].id, 'won_board');
  });
});
