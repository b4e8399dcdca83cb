// A student's folder: a program, and the page's loop run there by a real shell.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { findProgram, scratchDir } from './paths.js';

/** Has what a shell could take for the end of a word, the end of a quotation or a variable. */
export const PROGRAM = "my programs/Li's $olver";

const PATIENCE_MS = 180_000;

/**
 * A folder with boards.txt, PROGRAM, and bin/, which comes first on the PATH. `script` gives the shell
 * commands that the program runs for a board, which is a string of 16 letters.
 */
export function studentFolder(boardsText, script) {
  const folder = scratchDir();
  const boards = boardsText.replaceAll('/', '').trim().split('\n');
  const cases = boards.map((board) => `${board}) ${script(board)};;`);
  const program = [
    '#!/bin/sh',
    'read a; read b; read c; read d',
    'case $a$b$c$d in',
    ...cases,
    'esac',
  ];
  mkdirSync(join(folder, 'my programs'));
  mkdirSync(join(folder, 'bin'));
  writeFileSync(join(folder, PROGRAM), `${program.join('\n')}\n`, { mode: 0o755 });
  writeFileSync(join(folder, 'boards.txt'), boardsText);
  return folder;
}

/** Habits of a student's own shell, which a loop must survive. */
const PROFILE = "set -C; alias cat=false rm='rm -i'\n";

/**
 * Runs a loop in the folder, and gives what it showed on the screen and the path of the results. A
 * POSIX shell is interactive, has the loop pasted in, and is the system's `sh` as well.
 */
export function runLoop(shell, loop, folder) {
  const isPosix = shell !== 'pwsh';
  const env = {
    ...process.env,
    HOME: folder,
    PATH: [join(folder, 'bin'), process.env.PATH].join(delimiter),
    POWERSHELL_TELEMETRY_OPTOUT: '1',
    POWERSHELL_UPDATECHECK: 'Off',
  };
  if (isPosix) {
    symlinkSync(findProgram(shell), join(folder, 'bin/sh'));
    // Or zsh would offer to write one.
    writeFileSync(join(folder, '.zshrc'), '');
  }
  const args = isPosix ? ['-i'] : ['-NoProfile', '-Command', loop];
  // In a session of its own, the shell cannot take over the terminal that the tests run in.
  const options = { cwd: folder, env, timeout: PATIENCE_MS, killSignal: 'SIGKILL', detached: true };
  const child = spawn(findProgram(shell), args, options);
  let screen = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      screen += text;
    });
  }
  child.stdin.end(isPosix ? PROFILE + loop : '');
  const path = join(folder, 'results.txt');
  return once(child, 'close').then(() => ({
    // An interactive shell may echo what is pasted.
    screen: screen.slice(isPosix ? screen.lastIndexOf('END\n') + 1 : 0),
    path,
    read: () => readFileSync(path, 'utf8'),
  }));
}
