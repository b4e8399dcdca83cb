// The command when memory or a system call fails it: each place in turn, by tests/faults.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { classFolder, zipOf } from '../support/classroom.js';
import { scratchFile } from '../support/cli.js';
import { SAMPLE } from '../support/oracle.js';
import { buildDir, scratchDir } from '../support/paths.js';
import { commandOf } from '../support/solutions.js';

const FAULT_NOTE = /^\[(\w+) fails\]\n/m;
const [rightProgram] = commandOf('grid');
const withFiles = ['--input-file', 'in', '--output-file', 'out'];

function runWithFault(fault, args, input, env) {
  return spawnSync(join(buildDir, 'tests/faults/fourline'), args, {
    cwd: scratchDir(),
    env: { ...process.env, ...env, FAULT: String(fault) },
    input,
    encoding: 'utf8',
    maxBuffer: 16_000_000,
  });
}

const USES = {
  'solving one board': [['--json', '--moves', '--algorithm', 'bfs', SAMPLE]],
  'solving many boards': [[], `${SAMPLE}\n`.repeat(3000)],
  'solving boards in JSON': [['--json'], JSON.stringify({ boards: [SAMPLE, SAMPLE] })],
  'drawing puzzles': [['generate', '--seed', 'a']],
  'drawing larger puzzles': [['generate', '--size', '5', '--steps', '3', '--seed', 'a']],
  'printing the table': [['table']],
  'writing test data': [['testdata', '--force', '--count', '1', 'data']],
  'checking a program': [
    [
      ...['check', '--json', '--timeout', '60', ...withFiles],
      ...['--', 'sh', '-c', 'exec "$0" <in >out', rightProgram],
    ],
  ],
  'checking a source': [
    [
      ...['check', '--json', '--timeout', '60', '--compile'],
      `sh {source} {program} ${rightProgram}`,
      scratchFile(Buffer.from(`\uFEFFcp "$2" "$1"`, 'utf16le'), 'a.cpp'),
    ],
  ],
};

describe('fourline, when a call fails,', () => {
  for (const [use, [args, input]] of Object.entries(USES)) {
    it(`says so or does without it, while ${use}`, () => {
      const outputs = [];
      const unfinished = [];
      for (let fault = 1; ; fault++) {
        const { status, stdout, stderr } = runWithFault(fault, args, input);
        assert.doesNotMatch(stderr, /Sanitizer|runtime error/);
        if (status === 0) {
          outputs.push(stdout);
        } else {
          assert.ok([1, 2].includes(status), `status ${status}: ${stderr}`);
          assert.match(stderr, FAULT_NOTE);
          assert.match(stderr, /^fourline: \S/m);
          unfinished.push(stdout);
        }
        if (!FAULT_NOTE.test(stderr)) {
          break;
        }
      }
      assert.ok(unfinished.length > 0);
      // The last run had no fault. Any other printed the same, or failed after a beginning of it.
      const right = outputs.at(-1);
      assert.ok(outputs.every((output) => output === right));
      assert.ok(unfinished.every((output) => right.startsWith(output)));
    });
  }

  it('writes all the marks or says why not, and then blames nobody', () => {
    // This compiler makes the reference program of cat, and knows nothing else.
    const tools = scratchDir();
    const gcc = '#!/bin/sh\ngrep -q puts main.c && cp /bin/cat program';
    writeFileSync(join(tools, 'gcc'), gcc, { mode: 0o755 });
    const folder = classFolder({ 'a/x.txt': '', 'b.zip': zipOf({ 'b.txt': '' }), 'c.c': '' });
    for (let fault = 1, stderr = '[none fails]\n'; FAULT_NOTE.test(stderr); fault++) {
      const [out, TMPDIR] = [scratchDir(), scratchDir()];
      const env = { TMPDIR, PATH: `${tools}:/usr/bin:/bin` };
      const run = runWithFault(fault, ['mark', folder, '--out', out], '', env);
      stderr = run.stderr;
      assert.doesNotMatch(stderr, /Sanitizer|runtime error/);
      assert.equal(run.status, 1, stderr);
      assert.match(stderr, /^fourline: \S/m);
      if (stderr.includes('Wrote marks.csv')) {
        const sheet = readFileSync(join(out, 'marks.csv'), 'utf8');
        assert.match(sheet, /\na,,needs a look,.*\r\nb,,needs a look,.*\r\nc,(0,compile|,needs)/);
        assert.deepEqual(readdirSync(join(out, 'feedback')), ['a.txt', 'b.txt', 'c.txt']);
      }
      assert.deepEqual(readdirSync(TMPDIR), [], stderr);
    }
  });

  it('ends its programs and removes their folders, if memory runs out', () => {
    const log = scratchFile('');
    // The first run waits, while the output of the others needs memory.
    const script = `mkdir ${log}.first && { echo $$ >${log}; exec sleep 30; }
      until [ -s ${log} ]; do :; done; echo 1`;
    const TMPDIR = scratchDir();
    const args = ['check', '--jobs=2', '--timeout=60', '--input-file=in', '--', 'sh', '-c', script];
    const { status, stderr } = runWithFault(0, args, '', { TMPDIR, NO_MEMORY_AFTER: log });
    assert.deepEqual([status, stderr, readdirSync(TMPDIR)], [1, 'fourline: out of memory\n', []]);
    assert.throws(() => process.kill(Number(readFileSync(log, 'utf8')), 0), /ESRCH/);
  });

  it('says so while it shows a compile error', () => {
    const args = ['check', '--compile', 'sh {source}', scratchFile('echo bad; exit 1', 'a.c')];
    for (let fault = 1, stderr = '[none fails]\n'; FAULT_NOTE.test(stderr); fault++) {
      const run = runWithFault(fault, args);
      stderr = run.stderr;
      assert.deepEqual([run.status, run.stdout], [1, ''], stderr);
      assert.match(stderr, FAULT_NOTE.test(stderr) ? /^fourline: \S/m : /not compile.*\nbad\n$/);
    }
  });

  it('makes up a seed or says why it cannot', () => {
    for (let fault = 1, stderr = '[none fails]\n'; FAULT_NOTE.test(stderr); fault++) {
      const run = runWithFault(fault, ['generate']);
      stderr = run.stderr;
      assert.match(run.status === 0 ? run.stdout : stderr, /^([BWO]{4}\n){4}$|^fourline: \S/m);
    }
  });

  it('says which limit a command has met', () => {
    for (const [args, message] of [
      [['testdata', `${'./'.repeat(2046)}a`], /name too long/],
      [['testdata', '--force', `${'./'.repeat(2046)}a`], /name too long/],
      [['generate', '--size', '8', '--steps', '16', '--max-nodes', '10'], /\b10\b/],
      [['check', '--', '/'], /'\/'/],
    ]) {
      const { status, stderr } = runWithFault(0, args, '');
      assert.ok([1, 2].includes(status), stderr);
      assert.match(stderr, message);
    }
  });

  it('names a TMPDIR that it cannot use, and takes an empty one for /tmp', () => {
    const args = ['check', ...withFiles, '--', 'no-such-program'];
    assert.match(runWithFault(0, args, '', { TMPDIR: '/no/such' }).stderr, /in '\/no\/such'/);
    assert.match(runWithFault(0, args, '', { TMPDIR: '' }).stderr, /no-such-program/);
  });

  it('refuses a bad value of any number or flag with status 2', () => {
    for (const args of [
      ['--size', '3'],
      ['--max-nodes', '0'],
      ['generate', '--size', '9'],
      ['generate', '--steps', 'x'],
      ['generate', '--max-nodes', '0'],
      ['generate', '--min-steps', '5', '--max-steps', '4'],
      ['generate', '--colour'],
      ['check', '--colour', '--', 'true'],
      ['check', '--input-file', '', '--', 'true'],
      ['testdata', '--colour', 'data'],
      ['testdata', '--count', 'x', 'data'],
    ]) {
      const { status, stdout, stderr } = runWithFault(0, args, '');
      assert.deepEqual([status, stdout], [2, ''], args.join(' '));
      assert.match(stderr, /^fourline: \S/);
    }
  });
});
