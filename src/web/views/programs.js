// What the student has typed as their program, and how a file of that kind is compiled and run.
// The options are those of `fourline check`: the build takes compilers.js from the command's source.
import * as judge from './compilers.js';

/**
 * @typedef {'sh' | 'powershell'} Shell
 *
 * @typedef {object} Interpreter
 * @property {string[]} names The first that answers `test` is used. On Windows `python` is often a
 *   stub that only points to the Store, and macOS has such stubs too.
 * @property {string} test
 * @property {string} [options] They go before the path.
 *
 * @typedef {object} Compiler
 * @property {string[]} commands They are tried in turn. Each is followed by the output's path.
 * @property {boolean} [isGcc] It takes the link options, and on Windows it may be part of an IDE.
 *
 * @typedef {{path: string, interpreter?: Interpreter, compiler?: Compiler}} Program
 */

/** @type {(...compilers: string[]) => {compiler: Compiler}} */
const gcc = (...compilers) => ({
  compiler: { commands: compilers.map((each) => `${each} ${judge.GCC_FLAGS} -o`), isGcc: true },
});
const cpp = gcc(judge.CPP_COMPILER, judge.CPP_COMPILER_NEW, judge.CPP_COMPILER_OLD);
const java = { names: ['java'], test: '-version', options: judge.JAVA_FLAGS };

/** By the ending of the file's name. Any other file is run as it is. */
const KINDS = new Map(
  Object.entries({
    py: { interpreter: { names: ['python3', 'python', 'py'], test: '--version' } },
    js: { interpreter: { names: ['node'], test: '--version' } },
    java: { interpreter: java },
    jar: { interpreter: { ...java, options: `${java.options} -jar` } },
    c: gcc(judge.C_COMPILER, judge.C_COMPILER_OLD),
    cc: cpp,
    cpp,
    cxx: cpp,
    'c++': cpp,
    pas: { compiler: { commands: [`${judge.PASCAL_COMPILER} ${judge.PASCAL_FLAGS} -o`] } },
    go: { compiler: { commands: ['go build -o='] } },
    rs: { compiler: { commands: ['rustc -O -o'] } },
  }),
);

/** @type {Record<Shell, string>} */
export const USUAL_PROGRAM = { sh: './a.out', powershell: '.\\a.exe' };

/** "Copy as path" in Windows puts quotes around a path. @type {(text: string) => string} */
const withoutQuotes = (text) => text.trim().replace(/^(["'])(.*)\1$/, '$2');

/** @type {(path: string) => string} */
const endingOf = (path) => path.match(/\.([\w+]+)$/)?.[1].toLowerCase() ?? '';

/** @type {(shell: Shell, typed: string) => Program} */
export function programNamed(shell, typed) {
  const path = withoutQuotes(typed) || USUAL_PROGRAM[shell];
  return { path, ...KINDS.get(endingOf(path)) };
}

const COMMAND =
  /^\s*(python[\d.]*|py|pypy3?|node|javac?|g\+\+|gcc|clang\+*|fpc|rustc|go)(?:\.exe)?\s+(\S.*)/i;

/**
 * If a command was typed, such as "python3 sol.py", this gives the file in it.
 * @type {(typed: string) => string | undefined}
 */
export function fileInCommand(typed) {
  const [, command, rest] = COMMAND.exec(typed) ?? [];
  if (!command) {
    return undefined;
  }
  const words = (rest.match(/"[^"]*"|'[^']*'|\S+/g) ?? []).map(withoutQuotes);
  const file = words.find((word) => KINDS.has(endingOf(word)));
  return file ?? (command === 'java' ? `${words.at(-1)}.java` : undefined);
}
