// Right solutions in several styles, and faults to plant in them. A fault replaces one piece of the
// source, and names its kind and a piece of the line at which it must be reported.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { runCli, scratchFile } from './cli.js';

export const PROGRAMS = {
  'deepen.c': `#include <stdio.h>

char a[4][5];
int dx[4] = {1, -1, 0, 0}, dy[4] = {0, 0, 1, -1};

int same(char p, char q, char r, char s) { return p == q && q == r && r == s; }

int won(void)
{
    for (int i = 0; i < 4; i++) {
        if (same(a[i][0], a[i][1], a[i][2], a[i][3])) return 1;
        if (same(a[0][i], a[1][i], a[2][i], a[3][i])) return 1;
    }
    return same(a[0][0], a[1][1], a[2][2], a[3][3]) || same(a[0][3], a[1][2], a[2][1], a[3][0]);
}

int dfs(int left, char turn)
{
    if (won()) return 1;
    if (left == 0) return 0;
    for (int x = 0; x < 4; x++)
        for (int y = 0; y < 4; y++)
            for (int d = 0; d < 4 && a[x][y] == 'O'; d++) {
                int u = x + dx[d], v = y + dy[d];
                if (u < 0 || u > 3 || v < 0 || v > 3) continue;
                if (a[u][v] != turn) continue;
                a[x][y] = turn, a[u][v] = 'O';
                int found = dfs(left - 1, turn == 'B' ? 'W' : 'B');
                a[x][y] = 'O', a[u][v] = turn;
                if (found) return 1;
            }
    return 0;
}

int main(void)
{
    int depth = 0;
    for (int i = 0; i < 4; i++) scanf("%s", a[i]);
    while (depth < 9 && !dfs(depth, 'B') && !dfs(depth, 'W')) depth++;
    printf("%d\\n", depth);
    return 0;
}
`,
  // It also has two habits that draw a warning and do no harm: it sets the blanks' places only
  // inside a loop, and other() has no return after its last else-if.
  'bound.cpp': `#include <cstdio>
#include <utility>
using namespace std;
char g[6][6];
const int off[5] = {0, 1, 0, -1, 0};
char other(char c) {
  if (c == 'B') return 'W';
  else if (c == 'W') return 'B';
}
bool line(int x, int y, int p, int q) {
  int n = 0;
  for (int i = 1; i < 4; i++) n += g[x + i * p][y + i * q] == g[x][y];
  return n == 3;
}
bool over() {
  for (int i = 1; i <= 4; i++)
    if (line(i, 1, 0, 1) || line(1, i, 1, 0)) return true;
  return line(1, 1, 1, 1) || line(1, 4, 1, -1);
}
void go(int ax, int ay, int bx, int by, char turn, int step, int &best) {
  if (step >= best) return;
  if (over()) { best = step; return; }
  for (int k = 0; k < 8; k++) {
    if (k == 4) swap(ax, bx), swap(ay, by);
    int x = ax + off[k % 4], y = ay + off[k % 4 + 1];
    if (g[x][y] != turn) continue;
    swap(g[x][y], g[ax][ay]);
    go(x, y, bx, by, other(turn), step + 1, best);
    swap(g[x][y], g[ax][ay]);
  }
}
void readBoard() {
  for (int i = 1; i <= 4; i++) scanf("%s", g[i] + 1);
}
int main() {
  readBoard();
  int ax, ay, bx, by, seen = 0, best = 8;
  for (int i = 1; i <= 4; i++)
    for (int j = 1; j <= 4; j++)
      if (g[i][j] == 'O') {
        if (seen++ == 0) ax = i, ay = j;
        else bx = i, by = j;
      }
  go(ax, ay, bx, by, 'B', 0, best);
  go(ax, ay, bx, by, 'W', 0, best);
  printf("%d\\n", best);
}
`,
  'queue.cpp': `#include <iostream>
#include <queue>
#include <set>
using namespace std;

struct State { string cells; char turn; int steps; };
const vector<vector<int>> lines = {{0, 1}, {4, 1}, {8, 1}, {12, 1}, {0, 4},
                                   {1, 4}, {2, 4}, {3, 4}, {0, 5},  {3, 3}};

bool isWon(const string &s) {
    for (size_t i = 0; i < lines.size(); i++) {
        int at = lines[i][0], by = lines[i][1];
        if (s[at] == s[at + by] && s[at] == s[at + 2 * by] && s[at] == s[at + 3 * by]) return true;
    }
    return false;
}

long long keyOf(const State &s) {
    long long key = s.turn == 'B';
    for (char c : s.cells) key = key * 10 + (c == 'B' ? 1 : c == 'W' ? 2 : 0);
    return key;
}

int search(const string &cells, char starter) {
    queue<State> waiting;
    set<long long> seen;
    waiting.push({cells, starter, 0});
    while (!waiting.empty()) {
        State now = waiting.front();
        waiting.pop();
        if (isWon(now.cells)) return now.steps;
        for (int from = 0; from < 16; from++)
            for (int to : {from - 4, from + 4, from % 4 ? from - 1 : -1, from % 4 < 3 ? from + 1 : -1}) {
                if (to < 0 || to > 15) continue;
                if (now.cells[from] != now.turn || now.cells[to] != 'O') continue;
                State next = {now.cells, now.turn == 'B' ? 'W' : 'B', now.steps + 1};
                swap(next.cells[from], next.cells[to]);
                if (seen.insert(keyOf(next)).second) waiting.push(next);
            }
    }
    return 99;
}

int main() {
    string cells, row;
    while (cin >> row) cells += row;
    cout << min(search(cells, 'B'), search(cells, 'W')) << endl;
}
`,
  'layers.py': `LINES = [range(i, i + 13, 4) for i in range(4)] + [range(i, i + 4) for i in (0, 4, 8, 12)]
LINES += [range(0, 16, 5), range(3, 13, 3)]

def moves(cells, turn):
    for to in (cells.index("O"), cells.rindex("O")):
        for row, col in ((to // 4 + 1, to % 4), (to // 4 - 1, to % 4), (to // 4, to % 4 + 1), (to // 4, to % 4 - 1)):
            if 0 <= row < 4 and 0 <= col < 4 and cells[4 * row + col] == turn:
                after = list(cells)
                after[to], after[4 * row + col] = turn, "O"
                yield "".join(after), {"B": "W", "W": "B"}[turn]

def solve(layer, steps):
    if any(c[a] == c[b] == c[d] == c[e] for c, _ in layer for a, b, d, e in LINES):
        return steps
    return solve({after for state in layer for after in moves(*state)}, steps + 1)

board = "".join(input().strip() for _ in range(4))
print(solve({(board, "B"), (board, "W")}, 0))
`,
  'Ada.java': `public class Main {
    static char[][] b = new char[4][];

    static boolean four(int x, int y, int p, int q) {
        return b[x][y] == b[x + p][y + q] && b[x][y] == b[x + 2 * p][y + 2 * q] && b[x][y] == b[x + 3 * p][y + 3 * q];
    }

    static boolean wins(int left, char turn) {
        for (int i = 0; i < 4; i++) if (four(i, 0, 0, 1) || four(0, i, 1, 0)) return true;
        if (four(0, 0, 1, 1) || four(0, 3, 1, -1)) return true;
        for (int k = 0; k < 64 && left > 0; k++) {
            int x = k / 16, y = k / 4 % 4, u = x + (k % 4 - 1) % 2, v = y + (k % 4 - 2) % 2;
            if (b[x][y] != 'O' || u < 0 || u > 3 || v < 0 || v > 3 || b[u][v] != turn) continue;
            b[x][y] = turn;
            b[u][v] = 'O';
            if (wins(left - 1, turn == 'B' ? 'W' : 'B')) return true;
            b[x][y] = 'O';
            b[u][v] = turn;
        }
        return false;
    }

    public static void main(String[] args) throws Exception {
        String[] rows = new String(System.in.readAllBytes()).trim().split("\\n");
        for (int i = 0; i < 4; i++) b[i] = rows[i].trim().toCharArray();
        int depth = 0;
        while (!wins(depth, 'B') && !wins(depth, 'W')) depth++;
        System.out.println(depth);
    }
}
`,
};

/** Each is [file, kind, piece of the line to report, old text, new text]. */
export const FAULTS = [
  ['deepen.c', 'missing_return', 'int dfs(', '            }\n    return 0;', '            }'],
  ['deepen.c', 'index_out_of_bounds', 'same(a[i][0]', 'i < 4; i++) {', 'i <= 4; i++) {'],
  ['deepen.c', 'index_out_of_bounds', 'u = x + dx[d]', 'd < 4 &&', 'd <= 4 &&'],
  ['deepen.c', 'uninitialized', 'while (depth < 9', 'int depth = 0', 'int depth'],
  ['deepen.c', 'bad_pointer', 'printf(', 'printf("%d', 'printf("%s'],
  ['deepen.c', 'chained_comparison', 'int same(', 'p == q && q == r && r == s', 'p == q == r == s'],
  [
    'bound.cpp',
    'missing_return',
    'bool over(',
    'return line(1, 1, 1, 1) || line(1, 4, 1, -1);',
    'if (line(1, 1, 1, 1) || line(1, 4, 1, -1)) return true;',
  ],
  [
    'bound.cpp',
    'index_out_of_bounds',
    'int x = ax',
    'off[5] = {0, 1, 0, -1, 0}',
    'off[4] = {1, 0, -1, 1}',
  ],
  [
    'bound.cpp',
    'uninitialized',
    'n += g[',
    'int n = 0;\n  for (int i = 1; i < 4; i++) n += g[x + i * p][y + i * q] == g[x][y];\n  return n == 3',
    'int n; /* starts at 1 */\n  n += g[x + p][y + q] == g[x][y];\n  for (int i = 2; i < 4; i++) n += g[x + i * p][y + i * q] == g[x][y];\n  return n == 4',
  ],
  ['bound.cpp', 'chained_comparison', 'return 2 <', 'return n == 3', 'return 2 < n < 4'],
  ['queue.cpp', 'missing_return', 'int search(', '    return 99;\n', ''],
  [
    'queue.cpp',
    'index_out_of_bounds',
    'int at = lines[i]',
    'i < lines.size()',
    'i <= lines.size()',
  ],
  [
    'queue.cpp',
    'uninitialized',
    'cout << best',
    "cout << min(search(cells, 'B'), search(cells, 'W'))",
    'int best;\n    for (char c : string("BW")) best = min(best, search(cells, c));\n    cout << best',
  ],
  ['queue.cpp', 'empty_container', 'waiting.front()', '!waiting.empty()', 'true'],
  [
    'queue.cpp',
    'bad_pointer',
    's[at] == s[at + by]',
    'State now = waiting.front();',
    'State &now = waiting.front();',
  ],
  ['queue.cpp', 'overflow', 'key = key * 256', 'key * 10', 'key * 256'],
  ['layers.py', 'index_out_of_bounds', 'if 0 <= row <= 4', '0 <= row < 4', '0 <= row <= 4'],
  ['layers.py', 'uninitialized', 'after = list(after)', 'list(cells)', 'list(after)'],
  [
    'layers.py',
    'stack_overflow',
    'in LINES',
    'solve({after for state in layer for after in moves(*state)}, ',
    'solve(layer, ',
  ],
  ['layers.py', 'exception', 'yield ', '{"B": "W", "W": "B"}', '{"B": "W"}'],
  ['Ada.java', 'index_out_of_bounds', 'u > 4', 'u > 3', 'u > 4'],
  ['Ada.java', 'exception', 'parseInt', 'rows[i].trim()', 'rows[Integer.parseInt(rows[i])]'],
];

/** The source with one change, which must fit in exactly one place. */
export function plant(file, before, after) {
  const parts = PROGRAMS[file].split(before);
  assert.equal(parts.length, 2, `${file} should hold ${before} once`);
  return parts.join(after);
}

/** A mistake in the rules for each program. No compiler or check has anything to say about it. */
export const WRONG_RULES = {
  'deepen.c': [" && !dfs(depth, 'W')", ''],
  'bound.cpp': ["  go(ax, ay, bx, by, 'W', 0, best);\n", ''],
  'queue.cpp': ["min(search(cells, 'B'), search(cells, 'W'))", "search(cells, 'B')"],
  'layers.py': ['LINES += [range(0, 16, 5), range(3, 13, 3)]', 'LINES += [range(0, 16, 5)]'],
  'Ada.java': ['four(0, 0, 1, 1) || ', ''],
};

/** The time limit is long, so that a busy machine fails nothing. */
export const checkSource = (file, source, flags = []) =>
  runCli(['check', '--timeout=60', ...flags, scratchFile(source, file)]);

export async function reportOnSource(file, source, flags = []) {
  const { stdout, stderr } = await checkSource(file, source, ['--json', ...flags]);
  assert.notEqual(stdout, '', stderr);
  return JSON.parse(stdout);
}

/** The first finding must be the planted one, and any others must be of its kind. */
export async function assertFound([file, kind, piece, before, after], flags) {
  const source = plant(file, before, after);
  const lines = source.split('\n');
  const index = lines.findIndex((line) => line.includes(piece));
  const { findings } = await reportOnSource(file, source, flags);
  const { detail, message, ...place } = findings[0] ?? {};
  assert.deepEqual(place, { file, line: index + 1, kind, text: lines[index].trim() });
  assert.doesNotMatch(detail, /fault\./);
  assert.doesNotMatch(message, /0x|\/|^$/);
  assert.deepEqual(
    findings.filter((finding) => finding.kind !== kind),
    [],
  );
}

/** Declares the tests of one program. `skip` says why they cannot run, if they cannot. */
export function describeFindingsIn(file, skip = false) {
  describe(`the findings in ${file}`, { skip }, () => {
    it('are none while it is right, or only has a wrong rule', async () => {
      const right = await reportOnSource(file, PROGRAMS[file]);
      assert.deepEqual([right.passed, right.findings], [true, []]);
      const wrong = await reportOnSource(file, plant(file, ...WRONG_RULES[file]));
      assert.deepEqual([wrong.diagnosis, wrong.findings], ['found', []]);
    });
    for (const fault of FAULTS.filter(([name]) => name === file)) {
      it(`have ${fault[1]} at ${fault[2]}`, () => assertFound(fault));
    }
  });
}
