// A class marked by fourline.exe, with a real MinGW and tar.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, it } from 'node:test';
import { EDITS, solution } from '../e2e/support/classroom.js';
import { cwd, hold, isWine, mark, read, startProgram, write } from './support.js';

const including = (header) => ['#include <stdio.h>', `#include <stdio.h>\n#include <${header}>`];

/** On one board it leaves all that is hard to remove. Wine takes minutes over 600 levels. */
const LITTER = String.raw`
static void litter(void) {
  static wchar_t path[32000] = L"\\\\?\\";
  static const wchar_t *names[] = {L"\\nul", L"\\dot.", L"\\space ", L"\\read-only"};
  GetCurrentDirectoryW(1000, path + 4);
  size_t length = wcslen(path);
  for (int i = 0; i < 4; i++) {
    wcscpy(path + length, names[i]);
    CloseHandle(CreateFileW(path, GENERIC_WRITE, 0, 0, CREATE_NEW, FILE_ATTRIBUTE_READONLY, 0));
  }
  path[length] = 0;
  for (int i = 0; i < ${isWine ? 150 : 600}; i++) if (!CreateDirectoryW(wcscat(path, L"\\d"), 0)) abort();
}
int main(`;

describe('fourline.exe mark', () => {
  const students = {
    '张 三/四子.cpp': solution(
      EDITS.fromOne,
      EDITS.first('freopen("four.in", "r", stdin); freopen("four.out", "w", stdout);'),
    ),
    '李四/a.c': '#error unfinished',
    '王五/a.c': solution(
      including('windows.h'),
      ['int main(', LITTER],
      EDITS.first('system("pause");'),
      EDITS.last('if (!strcmp(g[0], "BWBO") && !strcmp(g[3], "WBWO") && d == 5) litter();'),
    ),
  };
  let sheet;

  before(async () => {
    write(
      Object.fromEntries(Object.entries(students).map(([path, text]) => [`作业/${path}`, text])),
    );
    write({ 'pack.py': 'import shutil\nshutil.make_archive("作 业", "zip", ".", "作业")' });
    assert.equal((await startProgram('python', ['pack.py']).ended).status, 0);
    const { status, stdout, stderr } = await mark('作 业.zip', '--out', '成 绩\\', '--timeout=20');
    assert.equal(status, 0, stdout + stderr);
    sheet = read('成 绩/marks.csv');
  });

  for (const [what, row] of [
    ['names the mistake of a wrong program that opens files', /^张 三,80,.*won board/m],
    ['gives 0 for a source that does not compile', /^李四,0,.*compil/m],
    ['gives its mark to a program that calls system("pause"), and litters', /^王五,100,/m],
  ]) {
    it(what, () => assert.match(sheet, row));
  }

  it('keeps both sheets when Excel has the old one open', async () => {
    write({ 'late/吴九.c': '#error unfinished' });
    const excel = await hold('成 绩/marks.csv');
    const { status, stderr } = await mark('late', '--out', '成 绩', '--force');
    await excel.release();
    assert.equal(status, 1);
    assert.match(stderr, /marks\.csv.*Another program is using it/s);
    assert.equal(read('成 绩/marks.csv'), sheet);
    const sheets = readdirSync(join(cwd, '成 绩')).filter((name) => name.includes('csv'));
    const other = sheets.find((name) => name !== 'marks.csv');
    assert.ok(stderr.includes(other), stderr);
    assert.match(read(`成 绩/${other}`), /^吴九,0,/m);
  });
});
