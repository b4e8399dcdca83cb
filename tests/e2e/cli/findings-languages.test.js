// The lines that `fourline check` points at, in sources that are slow to compile or to start.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { classFolder, mark } from '../support/classroom.js';
import { lacking } from '../support/paths.js';
import { describeFindingsIn, PROGRAMS } from '../support/planted.js';

// Python starts 2,000 times here, and the system's own starts sooner than one with many packages.
process.env.PATH = `/usr/bin:${process.env.PATH}`;

describeFindingsIn('queue.cpp', lacking('g++'));
describeFindingsIn('layers.py', lacking('python3'));
describeFindingsIn('Ada.java', lacking('javac'));

it('tells a student who waits for Enter that the answers are right, and shows the line', {
  skip: lacking('python3'),
}, async () => {
  const source = `${PROGRAMS['layers.py']}input("Press Enter to exit")\n`;
  const page = (await mark(classFolder({ 'oz.py': source }))).page('oz');
  assert.match(page, /\| input\("Press Enter to exit"\)\nThe program stopped here/);
  assert.match(page, /oz\.py, line 19:\n.*\n.*\n\(EOFError/);
  assert.match(page, /In 166 of the 166 failures, it printed the right answer/);
  assert.doesNotMatch(page, /No single known mistake/);
});
