// Loads into Node those modules of the page that need no document.
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { readSource, scratchDir, sourceDir } from './paths.js';

// Node takes a .js file for a module only beside a package.json that says so.
const copy = scratchDir();
for (const name of readdirSync(join(sourceDir, 'src/web'))) {
  writeFileSync(join(copy, name), readSource(`src/web/${name}`));
}
writeFileSync(join(copy, 'package.json'), '{"type":"module"}');

export const importFromPage = (name) => import(pathToFileURL(join(copy, name)));
