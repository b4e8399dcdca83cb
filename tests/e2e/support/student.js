// A student's folder: a program, and the page's loop run there by a real shell.
import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram, scratchDir } from './paths.js';

/** Has what a shell could take for the end of a word, the end of a quotation or a variable. */
export const PROGRAM = "my programs/Li's $olver";

const PATIENCE_MS = 180_000;

/**
 * A folder with boards.txt and PROGRAM. `script` gives the shell commands that the program runs
 * for a board, which is a string of 16 letters.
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
  writeFileSync(join(folder, PROGRAM), `${program.join('\n')}\n`, { mode: 0o755 });
  writeFileSync(join(folder, 'boards.txt'), boardsText);
  return folder;
}

/** Runs a loop in the folder, and gives what the shell complained of and the path of the results. */
export function runLoop(shell, loop, folder) {
  const args = shell === 'pwsh' ? ['-NoProfile', '-Command', loop] : ['-c', loop];
  const env = {
    ...process.env,
    HOME: folder,
    POWERSHELL_TELEMETRY_OPTOUT: '1',
    POWERSHELL_UPDATECHECK: 'Off',
  };
  return new Promise((resolve) => {
    const options = { cwd: folder, env, timeout: PATIENCE_MS };
    execFile(findProgram(shell), args, options, (_error, _stdout, complaints) => {
      const path = join(folder, 'results.txt');
      resolve({ complaints, path, read: () => readFileSync(path, 'utf8') });
    });
  });
}
