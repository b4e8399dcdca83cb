// Reads tests/cases/recorded.txt, whose first lines give its format.
import { readSource } from './paths.js';

export const ENCODERS = {
  'utf-8': (text) => Buffer.from(text),
  'utf-8-sig': (text) => Buffer.from(`\uFEFF${text}`),
  'utf-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'utf-16-be': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
};

function readCase(block) {
  const [name, line, ...rest] = block.split('\n');
  const marked = (mark) => rest.filter((text) => text[0] === mark).map((text) => text.slice(2));
  const lines = (mark) => [...marked(mark), ''].join('\n');
  const [first, second, ...args] = line.split(' ');
  const bytes = ENCODERS[marked('@')[0] ?? 'utf-8'](lines('>'));
  const status = Number(marked('=')[0]);
  return first === '$'
    ? { name, args, input: bytes, status, stdout: lines('<'), complaint: marked('!')[0] }
    : { name, method: first, target: second, body: bytes, status, reply: lines('<') };
}

const cases = readSource('tests/cases/recorded.txt').trimEnd().split('\n\n').slice(1).map(readCase);

/** Each has a name, method, target and body (a Buffer), and the status and reply that it gets. */
export const requestCases = cases.filter(({ method }) => method);

/** Each has a name, args and input (a Buffer), and its status, stdout and perhaps a complaint. */
export const commandCases = cases.filter(({ args }) => args);
