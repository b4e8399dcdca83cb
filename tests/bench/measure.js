// The instruments: wrk, and rounds that take turns.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findProgram, scratchDir, sourceDir } from '../e2e/support/paths.js';
import { post } from '../e2e/support/raw.js';
import { childrenOf, cpuSeconds, residentBytes, userSeconds } from '../e2e/support/usage.js';

export const run = promisify(execFile);
export const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 9);
const SECONDS = Number(process.env.BENCH_SECONDS ?? 3);

/** `exchanges` are { path, body, reply }, the last being the exact text that is right. */
export function workload(exchanges) {
  const dir = scratchDir();
  function save(name, strings) {
    writeFileSync(join(dir, name), strings.map((text) => `${text}\0`).join(''));
    return join(dir, name);
  }
  return {
    exchanges,
    requestFile: save(
      'requests',
      exchanges.map(({ path, body }) => post(path, body)),
    ),
    replyFile: save(
      'replies',
      exchanges.map(({ reply }) => reply),
    ),
  };
}

export const megabytes = (server, field) => residentBytes(server.child.pid, field) / 1e6;

/** Keeps every thread and child of a server on one core, and wrk, when it loads it, on another. */
export async function pin(server) {
  const { pid } = server.child;
  for (const member of [pid, ...childrenOf(pid)]) {
    await run(findProgram('taskset'), ['--all-tasks', '--cpu-list', '--pid', '0', String(member)]);
  }
  return { ...server, wrkLauncher: [findProgram('taskset'), '--cpu-list', '1'] };
}

/** One run of wrk. Any error or wrong answer throws, and so voids the whole benchmark. */
export async function load(server, work, options = {}) {
  const { connections = 64, readReplies = true, allowRefusals = false } = options;
  const { pid } = server.child;
  const [cpuBefore, userBefore] = [cpuSeconds(pid), userSeconds(pid)];
  const [program, ...words] = [...(server.wrkLauncher ?? []), findProgram('wrk')];
  const { stdout } = await run(program, [
    ...words,
    ...['-t1', `-c${connections}`, `-d${SECONDS}s`, '--timeout', '10s'],
    ...['-s', join(sourceDir, 'tests/bench/rotate.lua'), server.url, '--', work.requestFile],
    ...(readReplies ? [work.replyFile] : []),
  ]);
  const result = JSON.parse(stdout.trimEnd().split('\n').at(-1));
  const valid =
    result.requests > 0 && result.failed === 0 && (allowRefusals || result.refused === 0);
  assert.ok(valid, `the run is void: ${JSON.stringify(result)}`);
  return {
    ...result,
    rate: result.requests / result.seconds,
    cpu: ((cpuSeconds(pid) - cpuBefore) * 1e6) / result.requests,
    userCpu: ((userSeconds(pid) - userBefore) * 1e6) / result.requests,
  };
}

/** Runs each of `contenders` once a round, the order turning round, after a round of warm-up. */
export async function interleave(contenders) {
  const rounds = [];
  const entries = Object.entries(contenders);
  while (rounds.length <= ROUNDS) {
    const round = {};
    for (const [name, measure] of entries.reverse()) {
      round[name] = await measure();
    }
    rounds.push(round);
  }
  return rounds.slice(1);
}

/** Prints the median and range of `figure` over the rounds beside its target. Returns the median. */
export function report(label, rounds, figure, { atLeast, atMost } = {}) {
  const values = rounds.map(figure).sort((a, b) => a - b);
  const median = values[values.length >> 1];
  const show = (value) => value.toLocaleString('en', { maximumSignificantDigits: 3 });
  const range = values.length > 1 ? `${show(values[0])} to ${show(values.at(-1))}` : '';
  let target = '';
  if (atLeast !== undefined) {
    target = `at least ${atLeast}: ${median >= atLeast ? 'met' : 'MISSED'}`;
  } else if (atMost !== undefined) {
    target = `at most ${atMost}: ${median <= atMost ? 'met' : 'MISSED'}`;
  }
  console.log(`| ${label} | ${show(median)} | ${range} | ${target} |`);
  return median;
}
