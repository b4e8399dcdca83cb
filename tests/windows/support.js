// Runs fourline.exe, on Windows itself or under Wine. Either way a MinGW must lie where Dev-C++
// installs its own, and python and tar must be on the PATH.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { launch } from '../e2e/support/cli.js';
import { buildDir, scratchDir } from '../e2e/support/paths.js';
import { waitFor } from '../e2e/support/wait.js';

export const isWine = process.platform !== 'win32';
export const EXE = join(buildDir, 'windows/fourline.exe');
export const ACTOR = join(buildDir, 'windows/actor.exe');

/** A path as a Windows program writes it. */
export const onWindows = (path) => (isWine ? `Z:${path.replaceAll('/', '\\')}` : path);

// Every path has a space and Chinese in it, and the code page is one that has no Chinese.
export const cwd = join(scratchDir(), '三年级 二班');
const temporary = join(cwd, '临时 文件');
mkdirSync(temporary, { recursive: true });

/** Writes files at these paths in the current folder. */
export function write(files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content);
  }
}

export const read = (path) => readFileSync(join(cwd, path), 'utf8');

/** Wine takes these from its registry, and has a PATH of its own. */
async function prepareWine() {
  const env = { LC_ALL: 'C.UTF-8' };
  const setting = ['/f', '/v', 'TMP', '/d', onWindows(temporary)];
  await launch('wine', ['reg', 'add', 'HKCU\\Environment', ...setting], { env }).ended;
  return env;
}

function prepareWindows() {
  const folders = process.env.PATH.split(delimiter);
  process.env.PATH = folders.filter((dir) => !existsSync(join(dir, 'g++.exe'))).join(delimiter);
  process.env.TMP = temporary;
  return {};
}

const env = isWine ? await prepareWine() : prepareWindows();

export const startProgram = (program, args) =>
  isWine ? launch('wine', [program, ...args], { cwd, env }) : launch(program, args, { cwd, env });

const programData = isWine
  ? join(process.env.WINEPREFIX, 'drive_c/ProgramData')
  : process.env.ProgramData;

/** What is in the two places where fourline.exe may keep temporary files. */
export const leftovers = () => [
  ...readdirSync(temporary),
  ...readdirSync(programData).filter((name) => name.startsWith('fourline')),
];

/** Runs fourline.exe, which must leave no new temporary file. */
export async function run(args, input) {
  const before = leftovers();
  const { child, ended } = startProgram(EXE, args);
  child.stdin.end(input);
  const result = await ended;
  assert.deepEqual(leftovers(), before);
  return result;
}

/** Wine has no sandbox. */
export const mark = (...args) => run(['mark', ...args, ...(isWine ? ['--no-sandbox'] : [])]);

/** Has another process hold a file open, as Excel does. Gives its id, and a way to end it. */
export async function hold(path) {
  const { child, seen, ended } = startProgram(ACTOR, ['hold', path]);
  const [id] = await waitFor('the lock', () => seen.stdout.match(/\d+(?=\s)/));
  const release = () => {
    child.stdin.end();
    return ended;
  };
  return { id, release };
}
