// `fourline mark` on the forms in which a class's work arrives.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { classFolder, EDITS, mark, solution, zipOf } from '../support/classroom.js';
import { scratchFile } from '../support/cli.js';
import { lacking, scratchDir } from '../support/paths.js';

const skip = lacking('gcc') || lacking('python3') || lacking('bsdtar');
const [RIGHT, WRONG] = [solution(), solution(EDITS.fromOne)];
const [FULL, LESS, LOOK] = ['100 passed', '80 wrong answer', 'needs a look'];

const studentsIn = async (path) => Object.keys((await mark(path)).outcomes);

describe('fourline mark finds the students', { skip }, () => {
  it("in Moodle's zip", async () => {
    const zip = zipOf({
      'Ada Lovelace_48210_assignsubmission_file/chess.c': RIGHT,
      'Ada Lovelace_48210_assignsubmission_onlinetext/onlinetext.html': '',
      'Li Wei_48211_assignsubmission_file_/work.zip': zipOf({ 'work/chess.c': WRONG }),
      'Li Wei_48212_assignsubmission_file_chess.c': `#include "mine.h"\n${RIGHT}`,
      'Li Wei_48212_assignsubmission_file_mine.h': '',
    });
    const env = { TMPDIR: scratchDir() };
    const marks = await mark(scratchFile(zip, 'CS101-Four.ZIP'), [], { env });
    const outcomes = { 'Ada Lovelace': FULL, 'Li Wei_48211': LESS, 'Li Wei_48212': FULL };
    assert.deepEqual([marks.status, marks.outcomes], [0, outcomes]);
    assert.match(marks.stdout, /^3 students, 2 with full marks\. The mean score is 93\./);
    assert.deepEqual(readdirSync(env.TMPDIR), []);
  });

  it("in Canvas's files", async () => {
    const folder = classFolder({
      'lovelaceada_1001_5001_chess.c': WRONG,
      'lovelaceada_1001_5003_report.pdf': '',
      'chenbo_LATE_1002_5002_chess-1.c': `#include "board.h"\n${RIGHT}`,
      'chenbo_LATE_1002_5004_board-1.h': '',
      'wucy_1003_text.html': '',
      'wucy_1003_link.html': '',
      'wucy_1003_5005_a-b-2x.doc': '',
      'wucy_1003_5006_-1.doc': '',
      'wucy_1003_5007_a-b.doc': '',
    });
    assert.deepEqual((await mark(folder)).outcomes, {
      lovelaceada: LESS,
      chenbo: FULL,
      wucy: LOOK,
    });
  });

  it("in names that only look like Canvas's or Moodle's", async () => {
    for (const names of [
      ['1_assignsubmission_x', '_assignsubmission_x', 'a1_assignsubmission_x'],
      ['hw_2024_001_Ada', 'hw_2024_002_Bo'],
      ['HW_2024_003_Cy', 'hw_2024_001_Ada', 'hw_2024_002_Bo'],
      ['_100_200_a', 'a_100_200_b', 'b_101_200_c', 'c_100x'],
    ]) {
      const files = Object.fromEntries(names.map((name) => [`${name}.doc`, '']));
      assert.deepEqual(await studentsIn(classFolder(files)), names);
    }
  });

  it('in a zip of zips with GBK names, inside a wrapping folder', async () => {
    // The GBK of 谢伟 is also valid UTF-8, and that of 淺 ends with a backslash.
    const files = {
      '一班/02024001-张三.zip': zipOf({ '作业/四子.c': RIGHT }, 'GBK'),
      '一班/02024002-谢伟.zip': zipOf({ '四子.c': WRONG }),
      '一班/02024003-王淺.doc': '',
      '__MACOSX/._a': '',
    };
    const marks = await mark(classFolder({ 'class.zip': zipOf(files, 'GBK') }));
    assert.deepEqual(marks.outcomes, {
      '02024001-张三': FULL,
      '02024002-谢伟': LESS,
      '02024003-王淺': LOOK,
    });
    assert.equal(marks.row('02024001-张三').source, '02024001-张三.zip/作业/四子.c');
  });

  it('in a folder that "Extract All" has doubled, but not in one student\'s', async () => {
    const doubled = classFolder({ 'class/class/Ada.doc': '', 'class/class/Bo.doc': '' });
    assert.deepEqual(await studentsIn(join(doubled, 'class')), ['Ada', 'Bo']);
    assert.deepEqual(await studentsIn(classFolder({ 'Ada/a.doc': '', 'Ada/b.doc': '' })), ['Ada']);
  });

  it("in a lone folder of Moodle's, and in NOI's lone source folder", async () => {
    const moodle = zipOf({ 'Ada_1_assignsubmission_file/a.doc': '' });
    assert.deepEqual(await studentsIn(scratchFile(moodle, 'a.zip')), ['Ada']);
    assert.deepEqual(await studentsIn(classFolder({ 'source/Ada/a.doc': '' })), ['Ada']);
    assert.deepEqual(await studentsIn(classFolder({ 'source/a': '', 'Bo/a': '' })), [
      'Bo',
      'source',
    ]);
  });

  it("in LemonLime's contest, for one problem", async () => {
    const folder = classFolder({
      'day1.cdf': '',
      'data/chess/1.in': '',
      'source/GD-0001/chess/main.c': WRONG,
      'source/GD-0001/other/other.c': RIGHT,
      'source/GD-0002/Chess.c': RIGHT,
      'source/GD-0003/other/other.c': RIGHT,
      'source/GD-0003/other/other.exe': '',
    });
    assert.deepEqual((await mark(folder, ['--problem', 'chess'])).outcomes, {
      'GD-0001': LESS,
      'GD-0002': FULL,
      'GD-0003': '0 no source',
    });
  });
});

describe('fourline mark, with an archive that is bad,', { skip }, () => {
  it("says what is wrong with a student's, and lets none reach outside", async () => {
    const cwd = classFolder({ 'a.c': RIGHT, 'b.txt': '', zeros: '' });
    const outside = classFolder({ 'right.c': RIGHT });
    truncateSync(join(cwd, 'zeros'), 2 ** 27 + 1);
    symlinkSync(join(outside, 'right.c'), join(cwd, 'link.c'));
    const pack = (...words) => {
      execFileSync('bsdtar', ['-czPf', 'made', ...words], { cwd });
      return readFileSync(join(cwd, 'made'));
    };
    const nested = [1, 2, 3, 4].reduce((zip) => zipOf({ 'a.zip': zip }), zipOf({ 'a.c': RIGHT }));
    const marks = await mark(
      classFolder({
        'cut.zip': zipOf({ 'a.c': RIGHT }).subarray(0, 90),
        'bomb.tar': pack('zeros'),
        'climbs.tar': pack('-s', `|b.txt|${'../'.repeat(20)}${outside}/b.txt|`, 'b.txt'),
        'links.tar': pack('link.c'),
        'nested.zip': nested,
        'fine.tar.gz': pack('a.c', 'link.c'),
      }),
    );
    assert.equal(marks.outcomes.fine, FULL);
    assert.match(marks.row('cut').notes, /cannot unpack 'cut\.zip'; it may be damaged/);
    assert.match(marks.row('bomb').notes, /too large to unpack/);
    assert.match(marks.row('nested').notes, /4 archives/);
    assert.deepEqual([marks.outcomes.climbs, marks.row('links').source], [LOOK, '']);
    assert.deepEqual(readdirSync(outside), ['right.c']);
    assert.deepEqual(await studentsIn(scratchFile(pack('b.txt', 'link.c'), 'class.tgz')), ['b']);
  });

  it("marks nobody if it is the class's, or if bsdtar is missing", async () => {
    const cut = await mark(scratchFile('PK', 'class.zip'));
    assert.deepEqual([cut.status, cut.rows], [1, []]);
    assert.match(cut.stderr, /cannot unpack 'class\.zip'/);
    const zip = scratchFile(zipOf({ 'a.c': '' }), 'class.zip');
    assert.match((await mark(zip, [], { env: { PATH: '/none' } })).stderr, /needs bsdtar/);
  });
});
