// A class's folder of submissions, and the marks that `fourline mark` gives it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { runCli } from './cli.js';
import { findProgram, scratchDir } from './paths.js';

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

/** The bytes of a zip with these files, whose names are written in that character set. */
export function zipOf(files, charset = 'UTF-8') {
  const cwd = classFolder(files);
  const zip = join(scratchDir(), 'a.zip');
  const words = ['-acf', zip, '--options', `hdrcharset=${charset}`, '--', ...readdirSync(cwd)];
  execFileSync(findProgram('bsdtar'), words, { cwd, env: { LC_ALL: 'C.UTF-8' } });
  return readFileSync(zip);
}

/** The same search, in the other languages. `search` is what another file may hold. */
export const PYTHON = {
  search: `LINES = [range(0, 16, 5), range(3, 13, 3)]
LINES += [range(i, 16, 4) for i in range(4)] + [range(i, i + 4) for i in range(0, 16, 4)]
LINES = [sum(1 << i for i in line) for line in LINES]
NEAR = [[1 << j for j in range(16) if abs(i // 4 - j // 4) + abs(i % 4 - j % 4) == 1] for i in range(16)]
def steps(cells):
    black, white = (sum(1 << i for i in range(16) if cells[i] == c) for c in 'BW')
    level, count = {(black, white), (white, black)}, 0
    while not any(last & line == line for _, last in level for line in LINES):
        level = {(last, mover ^ near ^ 1 << i) for mover, last in level for i in range(16)
                 if not (mover | last) >> i & 1 for near in NEAR[i] if mover & near}
        count += 1
    return count
`,
  main: "import sys\nprint(steps(''.join(sys.stdin.read().split())))\n",
};

export const JAVA = {
  search: `class Search {
  static char[] g;
  static boolean line(int a, int s) { return g[a] == g[a+s] && g[a] == g[a+2*s] && g[a] == g[a+3*s]; }
  static boolean wins(int left, char who) {
    boolean won = left == 0 && (line(0, 5) || line(3, 3));
    for (int i = 0; left == 0 && i < 4; i++) won |= line(4 * i, 1) || line(i, 4);
    for (int to = 0; left > 0 && to < 16; to++) for (int from = 0; g[to] == 'O' && !won && from < 16; from++) {
      if (g[from] != who || Math.abs(from / 4 - to / 4) + Math.abs(from % 4 - to % 4) != 1) continue;
      g[to] = who; g[from] = 'O';
      won = wins(left - 1, who == 'B' ? 'W' : 'B');
      g[from] = who; g[to] = 'O';
    }
    return won;
  }
}
`,
  main: `public class Four {
  public static void main(String[] words) {
    java.util.Scanner in = new java.util.Scanner(System.in);
    Search.g = (in.next().concat(in.next()).concat(in.next()).concat(in.next())).toCharArray();
    int d = 0;
    while (!Search.wins(d, 'B') && !Search.wins(d, 'W')) d++;
    System.out.println(d);
  }
}
`,
};

/** Python's csv module reads it. */
export function readSheet(path, delimiter = ',') {
  const script = `import csv, json, sys
with open(sys.argv[1], encoding="utf-8-sig", newline="") as file:
    print(json.dumps(list(csv.reader(file, delimiter=sys.argv[2]))))`;
  return JSON.parse(execFileSync(findProgram('python3'), ['-Sc', script, path, delimiter]));
}

/** Every line must end as on Windows. */
export function readText(path) {
  const text = readFileSync(path, 'utf8');
  assert.doesNotMatch(text, /[^\r]\n/);
  return text.replaceAll('\r\n', '\n');
}

/** What a marking has written. `outcomes` has "SCORE VERDICT" for each student. */
export function readMarks(out) {
  const sheet = join(out, 'marks.csv');
  const [header, ...cells] = existsSync(sheet) ? readSheet(sheet) : [];
  const rows = cells.map((row) => Object.fromEntries(row.map((cell, i) => [header[i], cell])));
  const outcome = (row) => [row.student, `${row.score} ${row.verdict}`.trim()];
  return {
    out,
    sheet,
    rows,
    outcomes: Object.fromEntries(rows.map(outcome)),
    row: (student) => rows.find((row) => row.student === student),
    page: (student) => readText(join(out, 'feedback', `${student}.txt`)),
  };
}

export async function mark(folder, flags = [], { out = join(scratchDir(), '成绩 1'), env } = {}) {
  const ended = await runCli(['mark', folder, '--out', out, ...flags], { env });
  return { ...ended, ...readMarks(out) };
}
