// A class's folder of submissions, for `fourline mark`.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { scratchDir } from './paths.js';

const SOLUTION = `#include <stdio.h>
#include <stdlib.h>
char g[4][5];
int dx[] = {0, 0, 1, -1}, dy[] = {1, -1, 0, 0};
int same(char a, char b, char c, char d) { return a == b && b == c && c == d; }
int won(void) {
  for (int i = 0; i < 4; i++)
    if (same(g[i][0], g[i][1], g[i][2], g[i][3]) || same(g[0][i], g[1][i], g[2][i], g[3][i])) return 1;
  return same(g[0][0], g[1][1], g[2][2], g[3][3]) || same(g[0][3], g[1][2], g[2][1], g[3][0]);
}
int dfs(int left, char who) {
  if (left == 0) return won();
  for (int x = 0; x < 4; x++) for (int y = 0; y < 4; y++) for (int k = 0; k < 4; k++) {
    int p = x + dx[k], q = y + dy[k];
    if (g[x][y] != 'O' || p < 0 || p > 3 || q < 0 || q > 3 || g[p][q] != who) continue;
    char moved = g[p][q];
    g[x][y] = moved, g[p][q] = 'O';
    int found = dfs(left - 1, who == 'B' ? 'W' : 'B');
    g[p][q] = moved, g[x][y] = 'O';
    if (found) return 1;
  }
  return 0;
}
int main(void) {
  /* first */
  for (int i = 0; i < 4; i++) if (scanf("%4s", g[i]) != 1) abort();
  int d = 0;
  while (d < 10 && !dfs(d, 'B') && !dfs(d, 'W')) d++;
  /* last */
  printf("%d\\n", d);
  return 0;
}
`;

/** Each is a text of the solution, and what a student has in its place. */
export const EDITS = {
  fromOne: ['d = 0;', 'd = 1;'],
  blankSwap: ['g[p][q] != who', "g[p][q] == (who == 'B' ? 'W' : 'B')"],
  onlyBlack: [" && !dfs(d, 'W')", ''],
  noRisingDiagonal: [' || same(g[0][3], g[1][2], g[2][1], g[3][0])', ''],
  first: (statements) => ['/* first */', statements],
  last: (statements) => ['/* last */', statements],
};

/** A solution that is both C and C++, and is right but for the edits. */
export const solution = (...edits) =>
  edits.reduce((source, [right, wrong]) => {
    assert.ok(source.includes(right), right);
    return source.replace(right, () => wrong);
  }, SOLUTION);

/** A folder with these texts at these paths. */
export function classFolder(files) {
  const folder = scratchDir();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}
