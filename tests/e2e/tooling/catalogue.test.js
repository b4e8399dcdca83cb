// The catalogue of sentences in src/lang, held against itself and against the code that says them.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { readSource, scratchDir, sourceDir } from '../support/paths.js';

const filesIn = (folder, ending) =>
  readdirSync(join(sourceDir, folder), { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => `${folder}/${name}`);

const compile = (cwd, files) =>
  spawnSync('sh', [join(sourceDir, 'build-aux/compile-sentences'), 'js', ...files], {
    cwd,
    encoding: 'utf8',
  });

async function load({ status, stdout, stderr }) {
  assert.equal(status, 0, stderr);
  return (await import(`data:text/javascript,${encodeURIComponent(stdout)}`)).catalogue;
}

function compileTexts(en, zh) {
  const folder = scratchDir();
  for (const [language, text] of Object.entries({ en, zh })) {
    mkdirSync(join(folder, language));
    writeFileSync(join(folder, language, 'a.txt'), text);
  }
  return compile(folder, ['en/a.txt', 'zh/a.txt']);
}

describe('compile-sentences', () => {
  it('joins continued lines as each language does, and keeps barred ones', async () => {
    const en = '# note\na.b = "one"\r\n    two\\n\n\na.c =\n    |x\n    |\n    |  y\n';
    const zh = 'a.b = 一，\n    二\n    3\na.c = 四\n';
    assert.deepEqual(await load(compileTexts(en, zh)), {
      'a.b': ['"one" two\\n', '一，二 3'],
      'a.c': ['x\n\n  y', '四'],
    });
  });

  for (const [en, zh, complaint] of [
    ['a.b = x\na.c = y\n', 'a.b = 一\n', /a\.c has no Chinese/],
    ['a.b = x\n', 'a.b = 一\na.c = 二\n', /a\.c has no English/],
    ['a.b = x\na.b = y\n', 'a.b = 一\n', /en\/a\.txt:2: a\.b is there twice/],
    ['a.b = x\ny\n', 'a.b = 一\n', /en\/a\.txt:2: expected/],
  ]) {
    it(`fails with ${complaint.source}`, () => {
      const { status, stderr } = compileTexts(en, zh);
      assert.equal(status, 1);
      assert.match(stderr, complaint);
    });
  }
});

const catalogue = await load(compile(sourceDir, filesIn('src/lang', '.txt')));
const entries = Object.entries(catalogue);
const tableOf = (key) => key.slice(0, key.lastIndexOf('.'));
const matchesIn = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found);

describe('the catalogue', () => {
  it('has the same holes in both languages', () => {
    const holesOf = (pattern) => new Set(matchesIn(pattern, /\$\{(\w+(?:@\w+|:from_one)?)/g));
    for (const [key, [english, chinese]] of entries) {
      assert.deepEqual(holesOf(chinese), holesOf(english), key);
    }
  });

  it('closes every hole and choice', () => {
    const run = String.raw`(?:\\.|\$\{\w+(?:[:@]\w+)?\}|\$(?!\{)|[^\\$<>])`;
    const whole = new RegExp(`^(?:${run}|>|<${run}*>)+$`, 's');
    for (const [key, patterns] of entries) {
      for (const pattern of patterns) {
        assert.match(pattern, whole, key);
      }
    }
  });

  it('leaves no English in the Chinese', () => {
    const wordsOf = (pattern) => pattern.replace(/\$\{.*?\}|\bU\+/g, '');
    for (const [key, [english, chinese]] of entries) {
      assert.doesNotMatch(chinese, /\$\{\w+:(?!from_one)/, `${key} counts with an English noun`);
      if (/[a-z]{3}/.test(wordsOf(english))) {
        assert.match(chinese, /\p{Script=Han}/u, key);
      }
    }
  });

  const code = filesIn('src', '.c')
    .map(readSource)
    .join('\n')
    .replace(/^#include.*/gm, '');
  const page = filesIn('src/web', '.js').map(readSource).join('\n');
  const tables = new Set(Object.keys(catalogue).map(tableOf));
  const literals = matchesIn(code, /"([a-z_]+\.[\w.-]+)"/g);

  it('has every key that the code names', () => {
    const said = matchesIn(code, /\b(?:say\w*|failure_say|fact_phrase)\([^;(]*?"(\w+\.[\w.]+)"/g);
    const isFileName = (text) => /\.(txt|csv|in|out|zip|yaml|md|html|cpp|exe|json)$/.test(text);
    const named = literals.filter((text) => tables.has(tableOf(text)) && !isFileName(text));
    assert.ok(said.length > 0);
    assert.deepEqual(
      [...said, ...named].filter((key) => !(key in catalogue)),
      [],
    );
  });

  it('has no key that nothing says', () => {
    const everything = [code, page, ...entries.flatMap(([, patterns]) => patterns)].join('\n');
    const isLookedUp = (table) =>
      new RegExp(`@${table}\\}|["\`]${table}(\\.?"|\\.\\$)`).test(everything);
    const isSaid = (key) => literals.includes(key) || isLookedUp(tableOf(key));
    assert.deepEqual(
      Object.keys(catalogue).filter((key) => !isSaid(key)),
      [],
    );
  });
});
