// Commands in the docs get pasted into shells.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { readSource, sourceDir } from '../support/paths.js';

const filesIn = (folder) => readdirSync(join(sourceDir, folder)).map((name) => `${folder}/${name}`);
const pages = ['README.md', 'src/js/package/README.md', ...filesIn('docs')];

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
    const commands = pages.filter((page) => page.endsWith('.md')).flatMap(commandsOf);
    assert.ok(commands.length > 50);
    const unquoted = (command) => command.replace(/'[^']*'|"[^"]*"/g, '');
    assert.deepEqual(
      commands.filter((command) => /(^|\s)#/.test(unquoted(command))),
      [],
    );
  });
});
