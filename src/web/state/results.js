// Reads the results.txt that a loop of loops.js wrote. Each run is:
//
//     === BWBO/WBWB/BWBW/WBWO
//     whatever the program printed, then a line end of the loop's own
//     === exit 0
//
// In place of the status may stand "timeout" or "flood". A loop that stops early ends the file with
// "=== stopped" and the reason.
/** @import { Result } from './api.js' */
import { withValidCharacters } from './place.js';
import { ApiError } from './request.js';

/** @typedef {'no_boards' | 'no_program' | 'no_interpreter' | 'cannot_start' | 'too_slow'} StopReason */

const BOARD_LINE = /^=== ((?:[BWO]{4}\/){3}[BWO]{4}) *$/m;
const EXIT_LINE = /\n=== exit (-?\d{1,10}|timeout|flood) *$/m;
const STOP_LINE = /^=== stopped (no_boards|no_program|no_interpreter|cannot_start|too_slow)$/;

/** Only this much of a run's output is kept, so that a program stuck printing fills no disk. */
export const OUTPUT_MAX = 2000;
/** After this many a loop stops, as `fourline check` does. */
export const TIME_OUTS_MAX = 10;
/** Twice what the loops can write for the chosen boards, and well within the server's limit. */
const RESULTS_MAX = 1_000_000;

// A POSIX shell reports a signal as 128 plus its number.
const SIGNALS = { after: 128, count: 64 };
const OUT_OF_CPU_TIME = '152';
const COULD_NOT_START = [126, 127];

/** @type {(reason: string, facts?: object) => ApiError} */
const refusal = (reason, facts) => new ApiError({ code: 'invalid_field', reason, ...facts });

/** @type {(end: string) => Partial<Result>} */
function endingOf(end) {
  if (end === 'flood') {
    return { stopped: 'flood' };
  }
  if (end === 'timeout' || end === OUT_OF_CPU_TIME) {
    return { stopped: 'time_out' };
  }
  const signal = Number(end) - SIGNALS.after;
  return signal > 0 && signal <= SIGNALS.count ? { signal } : { exit_status: Number(end) };
}

/** A run that lacks its last line gives no result. @type {(board: string, text: string) => Result[]} */
function resultOf(board, text) {
  const exit = EXIT_LINE.exec(text);
  const output = text.slice(1, exit?.index).slice(0, OUTPUT_MAX);
  // An earlier loop cut that line off along with a flood, and counted in bytes.
  const end = exit?.[1] ?? (new Blob([output]).size >= OUTPUT_MAX ? 'flood' : undefined);
  return end ? [{ board, output: withValidCharacters(output), ...endingOf(end) }] : [];
}

/** @type {(text: string) => {results: Result[], stopReason?: StopReason}} */
export function readResults(text) {
  if (text.length > RESULTS_MAX) {
    throw refusal('long_text', { max: RESULTS_MAX });
  }
  // Trimming takes off a byte order mark too.
  const lines = text.trimStart().replace(/\r+\n/g, '\n');
  const lastLine = lines.trimEnd().split('\n').at(-1) ?? '';
  const stopReason = /** @type {StopReason | undefined} */ (STOP_LINE.exec(lastLine)?.[1]);
  const [, ...parts] = lines.split(BOARD_LINE);
  const results = [];
  for (let index = 0; index < parts.length; index += 2) {
    results.push(...resultOf(parts[index], parts[index + 1]));
  }
  if (results.length === 0) {
    throw refusal(stopReason ?? 'not_results');
  }
  if (results.every(({ exit_status: status = 0 }) => COULD_NOT_START.includes(status))) {
    throw refusal('cannot_start');
  }
  return { results, stopReason };
}

/** Windows PowerShell and Notepad may save UTF-16. @type {(file: Blob) => Promise<string>} */
export async function textOfFile(file) {
  // Enough to be refused as too long in any encoding, without reading a huge file whole.
  const bytes = new Uint8Array(await file.slice(0, 4 * RESULTS_MAX + 8).arrayBuffer());
  const isUtf16 = bytes[0] === 0xff && bytes[1] === 0xfe;
  return new TextDecoder(isUtf16 ? 'utf-16le' : 'utf-8').decode(bytes).slice(0, RESULTS_MAX + 1);
}
