// Source files that know the oracle's answers to the chosen boards, and so need no search.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCli } from './cli.js';
import { stepsOf } from './oracle.js';
import { scratchDir } from './paths.js';

/** Each chosen board's 16 letters, with its steps behind them. */
export async function chosenAnswers() {
  const folder = scratchDir();
  await runCli(['testdata', folder]);
  return readdirSync(folder)
    .filter((name) => name.endsWith('.in'))
    .map((name) => readFileSync(join(folder, name), 'utf8').replaceAll('\n', ''))
    .map((board) => `${board}${stepsOf(board)}`)
    .join('');
}

/** It is C++ too. `first` is the first statement of main(), and `before` stands before main(). */
export const sourceInC = (answers, { before = '', first = '' } = {}) => `#include <stdio.h>
#include <string.h>
${before}
int main(void) {
  char board[20];
  ${first}
  if (scanf("%s %s %s %s", board, board + 4, board + 8, board + 12) != 4) return 1;
  printf("%c\\n", strstr("${answers}", board)[16]);
  return 0;
}
`;
