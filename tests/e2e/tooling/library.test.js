// The library as its users get it: installed, found by pkg-config, and with a boundary.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, it } from 'node:test';
import { requestCases } from '../support/cases.js';
import { buildDir, lacking, readSource, scratchDir } from '../support/paths.js';
import { ownServer } from '../support/server.js';
import { spoiltLists } from '../support/spoilt-lists.js';

const prefix = scratchDir();
const lib = join(prefix, 'lib');
const env = { PATH: process.env.PATH, PKG_CONFIG_PATH: `${lib}/pkgconfig`, LD_LIBRARY_PATH: lib };
const sh = (script) =>
  execFileSync('sh', ['-ec', script], { cwd: prefix, env, encoding: 'utf8', stdio: 'pipe' });

const manual = readSource('docs/library.md');
const [, example] = manual.match(/```c\n(.*?)```/s);
const [, command, output] = manual.match(/```console\n\$ (.*?)\n(.*?)```/s);
const flags = '-Wall -Wextra -Wpedantic -Werror $(pkg-config --cflags fourline)';

const namesIn = (options) =>
  sh(`nm --portability ${options}`)
    .split('\n')
    .filter((line) => / [A-Z] /.test(line))
    .map((line) => line.split(/[@ ]/)[0]);

/** All that the library may ask of the system. Hardening adds the checked forms of some. */
const ALLOWED = new RegExp(
  `^(__)?(${[
    'malloc|calloc|realloc|free',
    'mem(chr|cmp|cpy|move|set)|str(chr|cmp|cspn|len|ncmp|pbrk|rchr|spn|str)',
    'snprintf|strtoll|qsort',
    'getentropy',
    'cJSON_\\w+',
    'assert_fail|stack_chk_fail',
  ].join('|')})(_chk)?$`,
);

describe('the installed library', () => {
  before(() => {
    const install = ['-s', '-C', buildDir, 'install', `DESTDIR=${prefix}`, 'prefix='];
    execFileSync('make', install, { stdio: 'pipe' });
    // The .pc file names the prefix of the build, so this one is told where it really lies.
    sh(`sed -i 's|^prefix=.*|prefix=${prefix}|' lib/pkgconfig/fourline.pc`);
    writeFileSync(join(prefix, 'example.c'), example);
  });

  it("runs the manual's example, by the manual's command", () => {
    assert.equal(sh(command), output);
  });

  it('gives the recorded status and bytes for each recorded request, and reads spoilt lists as the server does', async (t) => {
    writeFileSync(join(prefix, 'request.c'), readSource('tests/e2e/clients/request.c'));
    sh(`cc request.c ${flags} -Llib -lfourline -o request`);
    const server = await ownServer(t, []);
    const spoilt = [];
    for (const { name, text: body } of spoiltLists(1)) {
      const { status, text: reply } = await server.post('/solve/batch', body);
      spoilt.push({ name, method: 'POST', target: '/solve/batch', body, status, reply });
    }
    for (const { name, method, target, body, status, reply } of [...requestCases, ...spoilt]) {
      const options = { env, input: body, encoding: 'utf8' };
      const printed = execFileSync(join(prefix, 'request'), [method, target], options);
      assert.equal(printed, `${status}\n${reply}`, name);
    }
  });

  it('compiles as C++', { skip: lacking('c++') }, () => {
    assert.equal(sh(`c++ -x c++ example.c ${flags} -Llib -lfourline && ./a.out`), output);
  });

  it('links statically, beside a name that it also uses inside', () => {
    writeFileSync(join(prefix, 'clash.c'), 'int buffer_free = 1;\n');
    const libs = '$(pkg-config --static --libs fourline | sed s/-lfourline/-l:libfourline.a/)';
    sh(`cc -std=c99 example.c clash.c ${flags} ${libs}`);
    assert.equal(sh('LD_LIBRARY_PATH= ./a.out'), output);
  });

  it('comes with a manual page that shows each function', () => {
    const page = sh('cat share/man/man3/fourline.3');
    for (const name of namesIn('--defined-only --dynamic lib/libfourline.so')) {
      assert.ok(page.includes(`${name}(`), name);
    }
  });

  it('comes with manual pages that have every flag', { skip: lacking('help2man') }, () => {
    for (const program of ['fourline', 'fourlined']) {
      const page = sh(`cat share/man/man1/${program}.1`).replaceAll('\\-', '-');
      const flags = sh(`bin/${program} --help`).match(/--[a-z-]+/g);
      assert.ok(flags.length > 10);
      assert.deepEqual(
        flags.filter((flag) => !page.includes(flag)),
        [],
      );
    }
  });

  it('exports the functions of its header, and nothing else', () => {
    const declared = readSource('src/fourline.h')
      .match(/fourline_\w+(?=\([^)])/g)
      .sort();
    assert.deepEqual(namesIn('--defined-only --dynamic lib/libfourline.so'), declared);
    assert.deepEqual(namesIn('--defined-only lib/libfourline.a'), declared);
  });

  it('needs only memory, strings, numbers, randomness and cJSON', () => {
    const needed = namesIn('--undefined-only --dynamic lib/libfourline.so');
    assert.ok(needed.includes('malloc'));
    assert.deepEqual(
      needed.filter((name) => !ALLOWED.test(name)),
      [],
    );
  });
});
