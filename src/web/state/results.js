// Reads the results.txt that a loop of loops.js wrote. Each run is:
//
//     === BWBO/WBWB/BWBW/WBWO
//     whatever the program printed, then a line end of the loop's own
//     === exit 0
/** @import { Result } from './api.js' */
import { OUTPUT_MAX } from '../views/loops.js';
import { withValidCharacters } from './place.js';
import { ApiError } from './request.js';

const BOARD_LINE = /^=== ((?:[BWO]{4}\/){3}[BWO]{4}) *$/m;
const EXIT_LINE = /\n=== exit (-?\d{1,10}|timeout) *$/m;

/** Twice what the loops can write for the chosen boards, and well within the server's limit. */
export const RESULTS_MAX = 1_000_000;

// A POSIX shell reports a signal as 128 plus its number.
const SIGNALS = { after: 128, count: 64 };
const OUT_OF_CPU_TIME = '152';
const COULD_NOT_START = [126, 127];

/** @type {(reason: string, facts?: object) => ApiError} */
const refusal = (reason, facts) => new ApiError({ code: 'invalid_field', reason, ...facts });

/** @type {(end: string) => Partial<Result>} */
function endingOf(end) {
  if (end === 'timeout' || end === OUT_OF_CPU_TIME) {
    return { stopped: 'time_out' };
  }
  const signal = Number(end) - SIGNALS.after;
  return signal > 0 && signal <= SIGNALS.count ? { signal } : { exit_status: Number(end) };
}

/** A run that was interrupted gives no result. @type {(board: string, text: string, isLast: boolean) => Result[]} */
function resultOf(board, text, isLast) {
  const exit = EXIT_LINE.exec(text);
  const output = text.slice(1, exit?.index).slice(0, OUTPUT_MAX);
  if (!exit && isLast && output.length < OUTPUT_MAX) {
    return [];
  }
  const isFlood = !exit || output.length === OUTPUT_MAX;
  return [
    {
      board,
      output: withValidCharacters(output),
      ...(isFlood ? { stopped: 'flood' } : endingOf(exit[1])),
    },
  ];
}

/** @type {(text: string) => Result[]} */
export function readResults(text) {
  if (text.length > RESULTS_MAX) {
    throw refusal('long_text', { max: RESULTS_MAX });
  }
  // Trimming takes off a byte order mark too.
  const [, ...parts] = text.trimStart().replace(/\r+\n/g, '\n').split(BOARD_LINE);
  const results = [];
  for (let index = 0; index < parts.length; index += 2) {
    results.push(...resultOf(parts[index], parts[index + 1], index + 2 === parts.length));
  }
  if (results.length === 0) {
    throw refusal('not_results');
  }
  if (results.every(({ exit_status: status = 0 }) => COULD_NOT_START.includes(status))) {
    throw refusal('never_started');
  }
  return results;
}

/** Windows PowerShell and Notepad may save UTF-16. @type {(file: Blob) => Promise<string>} */
export async function textOfFile(file) {
  // Enough to be refused as too long in any encoding, without reading a huge file whole.
  const bytes = new Uint8Array(await file.slice(0, 4 * RESULTS_MAX + 8).arrayBuffer());
  const isUtf16 = bytes[0] === 0xff && bytes[1] === 0xfe;
  return new TextDecoder(isUtf16 ? 'utf-16le' : 'utf-8').decode(bytes).slice(0, RESULTS_MAX + 1);
}
