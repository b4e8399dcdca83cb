// Where things are. make sets BUILD_DIR; the default suits ./bootstrap's build folder.
import { accessSync, constants, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const sourceDir = fileURLToPath(new URL('../../..', import.meta.url));
export const buildDir = resolve(process.env.BUILD_DIR ?? join(sourceDir, 'build'));
export const toolsDir = join(buildDir, 'tools');

/** Loads a package of tests/package.json. */
export const requireTool = createRequire(join(toolsDir, 'package.json'));

export const readSource = (path) => readFileSync(join(sourceDir, path), 'utf8');

function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * Ubuntu's browser packages hold only a short script that starts a snap. A snap is of no use even
 * when it is installed, because it cannot see the tests' files in /tmp.
 */
function isSnap(path) {
  const isShort = statSync(path).size < 64 * 1024;
  return path.startsWith('/snap/') || (isShort && readFileSync(path).includes('/snap/bin/'));
}

function search(names) {
  const folders = [...process.env.PATH.split(delimiter), '/usr/sbin'];
  const paths = names.flatMap((name) => folders.map((dir) => join(dir, name))).filter(isProgram);
  const path = paths.find((candidate) => !isSnap(candidate));
  if (path) {
    return { path };
  }
  const isOnlySnap = paths.length > 0;
  return {
    whyNot: isOnlySnap
      ? `${paths[0]} only starts a snap, which the tests cannot drive`
      : `${names.join(' or ')} is not installed`,
  };
}

/** The first of these programs that is installed. If there is none, the test fails. */
export function findProgram(...names) {
  const { path, whyNot } = search(names);
  if (!path) {
    throw new Error(`${whyNot}; see docs/building.md`);
  }
  return path;
}

/**
 * For the `skip` option of a test whose program not every system offers: why none of these can be
 * used, or false. The run ends with a list of what was skipped, and CI allows none.
 */
export const lacking = (...names) => search(names).whyNot ?? false;

const scratchDirs = [];
process.on('exit', () => {
  for (const dir of scratchDirs) {
    rmSync(dir, { recursive: true, force: true });
  }
});

/** An empty folder that is removed when the process ends. */
export function scratchDir() {
  scratchDirs.push(mkdtempSync(join(tmpdir(), 'fourline-')));
  return scratchDirs.at(-1);
}
