// The one launcher of the real command.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { rowsOf } from './oracle.js';
import { buildDir, findProgram, scratchDir } from './paths.js';

export const cliPath = join(buildDir, 'fourline');

/** A board in the judge's format. */
export const judgeText = (board) => `${rowsOf(board).join('\n')}\n`;

export function scratchFile(content, name = 'boards.txt') {
  const path = join(scratchDir(), name);
  writeFileSync(path, content);
  return path;
}

/** `seen` grows as output arrives; `ended` gives it with the exit status, or the fatal signal. */
export function launch(program, args, { env, cwd } = {}) {
  const child = spawn(program, args, {
    cwd,
    env: {
      ...process.env,
      FOURLINE_LANG: 'en',
      NO_COLOR: '',
      TERM: 'xterm',
      SHELL: '/bin/sh',
      ...env,
    },
  });
  // Only a guard against hanging. spawn()'s own timeout would outlive a failure to start.
  setTimeout(() => child.kill(), 120_000).unref();
  const seen = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      seen[stream] += text;
    });
  }
  // It may stop reading at a bad board.
  child.stdin.on('error', (error) => assert.match(error.code, /EPIPE|ECONNRESET/));
  const ended = once(child, 'close').then(([status, signal]) => {
    // A sanitizer exits with 1, as a refusal does.
    assert.doesNotMatch(seen.stdout + seen.stderr, /Sanitizer|runtime error/);
    return { ...seen, status: status ?? signal };
  });
  return { child, seen, ended };
}

export const startCli = (args, options) => launch(cliPath, args, options);

export function runCli(args, { input, ...options } = {}) {
  const { child, ended } = startCli(args, options);
  child.stdin.end(input);
  return ended;
}

/** The standard output of a run that must succeed in silence. */
export async function outputOf(args, input) {
  const { status, stdout, stderr } = await runCli(args, { input });
  assert.deepEqual({ status, stderr }, { status: 0, stderr: '' });
  return stdout;
}

/** Runs a line of shell in which $FOURLINE is the command. */
export const runInShell = (line) =>
  launch('/bin/sh', ['-c', line], { env: { FOURLINE: cliPath } }).ended;

/** Starts such a line on a terminal. Both of its streams arrive as `stdout`. */
export const startOnTerminal = (line, env) =>
  launch(findProgram('script'), ['-qec', line, '/dev/null'], {
    env: { FOURLINE: cliPath, ...env },
  });
