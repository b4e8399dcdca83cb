// Loads into Node those modules of the page that need no document.
import { copyFileSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildDir, readSource, scratchDir, sourceDir } from './paths.js';

// Node takes a .js file for a module only beside a package.json that says so.
const copy = scratchDir();
const web = join(sourceDir, 'src/web');
for (const name of readdirSync(web, { recursive: true }).filter((file) => file.endsWith('.js'))) {
  mkdirSync(dirname(join(copy, name)), { recursive: true });
  writeFileSync(join(copy, name), readSource(`src/web/${name}`));
}
const generated = 'views/compilers.js';
copyFileSync(join(buildDir, 'src/web', generated), join(copy, generated));
writeFileSync(join(copy, 'package.json'), '{"type":"module"}');

export const importFromPage = (name) => import(pathToFileURL(join(copy, name)));
