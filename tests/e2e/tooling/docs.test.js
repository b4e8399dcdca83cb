// Commands in the docs get pasted into shells, and links get followed.
import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, it } from 'node:test';
import { readSource, sourceDir } from '../support/paths.js';

const filesIn = (folder) => readdirSync(join(sourceDir, folder)).map((name) => `${folder}/${name}`);
const files = ['README.md', 'src/js/package/README.md', ...filesIn('docs')];
const pages = files.filter((file) => file.endsWith('.md'));

/** The commands of a page's shell blocks. */
function commandsOf(page) {
  const text = readSource(page).replaceAll('\\\n', '');
  const linesOf = (block) => [...text.matchAll(block)].flatMap(([, lines]) => lines.split('\n'));
  return [
    ...linesOf(/^ *```(?:sh|bash|shell)\n(.*?)^ *```/gms),
    ...linesOf(/^ *```console\n(.*?)^ *```/gms).filter((line) => /^ *\$ /.test(line)),
  ];
}

describe('the commands in the docs', () => {
  it('have no comments, which an interactive zsh would pass as arguments', () => {
    const commands = pages.flatMap(commandsOf);
    assert.ok(commands.length > 50);
    const unquoted = (command) => command.replace(/'[^']*'|"[^"]*"/g, '');
    assert.deepEqual(
      commands.filter((command) => /(^|\s)#/.test(unquoted(command))),
      [],
    );
  });
});

/** The anchors that GitHub makes of a page's headings. */
const anchorsOf = (page) =>
  [...readSource(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );

describe('the links in the docs', () => {
  it('lead to files and headings that exist', () => {
    const links = pages.flatMap((page) =>
      [...readSource(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(
        ([, path, anchor]) => ({ page, target: path ? join(dirname(page), path) : page, anchor }),
      ),
    );
    assert.ok(links.length > 50);
    const isValid = ({ target, anchor }) =>
      existsSync(join(sourceDir, target)) && (anchor === '' || anchorsOf(target).includes(anchor));
    assert.deepEqual(
      links.filter((link) => !isValid(link)),
      [],
    );
  });
});
