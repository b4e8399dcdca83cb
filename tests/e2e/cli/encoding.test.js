// How the encoding of a source is decided, and that a source named alone is checked.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { runCli, scratchFile } from '../support/cli.js';
import { lacking } from '../support/paths.js';

const inGbk = (text) => Buffer.from(text.replace('四子', '\xCB\xC4\xD7\xD3'), 'latin1');
const inUtf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');

/** The compiler's complaint quotes the line, as the compiler read it. */
const complaintOf = async (name, bytes) => (await runCli([scratchFile(bytes, name)])).stderr;

describe('a Python source is read rightly', { skip: lacking('python3') }, () => {
  for (const [name, start, encode] of [
    ['in GBK, with "coding" in a comment', '# my first coding task\n', inGbk],
    ['in GBK, with "coding=" in its code', 'dict(encoding=None)\n', inGbk],
    ['in GBK, with a declaration too late to count', '\n\n# coding: ascii\n', inGbk],
    ['in GBK that it declares', '#!/bin/python\r\n# -*- coding: gbk -*-\r\n', inGbk],
    ['in GBK, though it declares UTF-8', '# coding=UTF-8\n', inGbk],
    ['in UTF-8, though it declares GBK', '# coding: gbk\n', Buffer.from],
    ['with a byte order mark, though it declares GBK', '\uFEFF# coding: gbk\n', Buffer.from],
    ['in UTF-16, though it declares GBK', '# coding: gbk\n# coding: gbk\n', inUtf16],
  ]) {
    it(name, async () => {
      const line = start.split('\n').length;
      assert.match(
        await complaintOf('a.py', encode(`${start}四子 = 1 +\n`)),
        new RegExp(`line ${line}\n +四子 = 1 \\+\n.*invalid syntax`, 's'),
      );
    });
  }

  it('in another encoding that it declares', async () => {
    const source = Buffer.from('# coding: latin-1\n\xE9t\xE9s = 1 +\n', 'latin1');
    assert.match(await complaintOf('a.py', source), /étés = 1 \+/);
  });
});

describe('a C source', () => {
  it('declares nothing, whatever its first line holds', async () => {
    assert.match(await complaintOf('a.c', inGbk('#error coding=gbk 四子\n')), /coding=gbk 四子/);
  });
});

describe('without the name of a command', () => {
  it('a source is checked, with the flags that follow it', async () => {
    const path = scratchFile('#error here\n', 'a.cpp');
    const flags = ['--compile', 'g++ -O0'];
    const alone = await runCli(['--lang=zh', path, ...flags]);
    assert.match(alone.stderr, /g\+\+ -O0.*#error here/s);
    assert.deepEqual(alone, await runCli(['--lang=zh', 'check', path, ...flags]));
  });

  it('no other word is run as a program', async () => {
    const { stderr } = await runCli(['true', scratchFile('', 'a.cpp')]);
    assert.match(stderr, /'true': No such file/);
  });
});
