// Reads the results.txt that a loop of views/loops.js wrote:
//
//     === run 2026-01-31T09:00:00Z sol.cpp
//     === BWBO/WBWB/BWBW/WBWO
//     whatever the program printed, then a line end of the loop's own
//     === exit 0
//     === done
//
// The middle three lines come once for each board. "timeout" or "flood" may stand in place of the
// status. A loop that stops early ends with "=== stopped" and the reason.
/** @import { Result } from './api.js' */
import { withValidCharacters } from './place.js';
import { ApiError } from './request.js';

const STOP_REASONS = /** @type {const} */ ([
  'no_boards',
  'no_program',
  'no_interpreter',
  'no_compiler',
  'not_compiled',
  'cannot_start',
  'too_slow',
]);

/**
 * @typedef {typeof STOP_REASONS[number]} StopReason
 *
 * @typedef {object} Run One pass of a loop over the boards.
 * @property {Result[]} results
 * @property {{program: string, time: Date}} [origin] Unknown if the first line is missing.
 * @property {StopReason} [stopReason]
 * @property {boolean} isDone The loop came to the end of its boards.txt.
 */

const RUN_LINE = /=== run (\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ) (.*)/;
const BOARD_LINE = /^=== ((?:[BWO]{4}\/){3}[BWO]{4}) *$/m;
const EXIT_LINE = /\n=== exit (-?\d{1,10}|timeout|flood) *$/m;

/** Only this much of a run's output is kept, so that a program stuck printing fills no disk. */
export const OUTPUT_MAX = 2000;
/** After this many a loop stops, as `fourline check` does. */
export const TIME_OUTS_MAX = 10;
/** Twice what the loops can write for the chosen boards, and well within the server's limit. */
const RESULTS_MAX = 1_000_000;

const LINE_FEED = 10;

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

/** A board that lacks its last line gives no result. @type {(board: string, text: string) => Result[]} */
function resultOf(board, text) {
  const exit = EXIT_LINE.exec(text);
  const output = withValidCharacters(text.slice(1, exit?.index).slice(0, OUTPUT_MAX));
  return exit ? [{ board, output, ...endingOf(exit[1]) }] : [];
}

/**
 * Files that were joined may be of different programs, so only the newest run counts.
 * @type {(text: string) => {lines: string, origin?: Run['origin']}}
 */
function newestRun(text) {
  const [lines, ...parts] = text.split(RUN_LINE);
  /** @type {ReturnType<typeof newestRun>} */
  let newest = { lines };
  for (let index = 0; index < parts.length; index += 3) {
    const time = new Date(parts[index]);
    if (time.getTime() >= (newest.origin?.time.getTime() ?? 0)) {
      newest = { lines: parts[index + 2], origin: { program: parts[index + 1].trim(), time } };
    }
  }
  return newest.origin ? newest : { lines: text };
}

/** @type {(text: string) => Run} */
export function readResults(text) {
  if (text.length > RESULTS_MAX) {
    throw refusal('long_text', { max: RESULTS_MAX });
  }
  // Trimming takes off a byte order mark too.
  const { lines, origin } = newestRun(text.trimStart().replace(/\r+\n/g, '\n'));
  const lastLine = lines.trimEnd().split('\n').at(-1);
  const stopReason = STOP_REASONS.find((reason) => lastLine === `=== stopped ${reason}`);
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
  return { results, origin, stopReason, isDone: lastLine === '=== done' };
}

/**
 * The loop's own lines are UTF-8, but a program from Chinese Windows prints GBK. A bad last
 * character proves nothing, since a flood is cut at any byte.
 * @param {Uint8Array} bytes
 */
function decodeLine(bytes) {
  const line = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  return /\uFFFD./.test(line) ? new TextDecoder('gbk').decode(bytes) : line;
}

/** @type {(file: Blob) => Promise<string>} */
export async function textOfFile(file) {
  // Enough to be refused as too long in any encoding, without reading a huge file whole.
  const bytes = new Uint8Array(await file.slice(0, 4 * RESULTS_MAX + 8).arrayBuffer());
  // Windows PowerShell and Notepad may save UTF-16.
  if (bytes[0] === 0xff && bytes[1] === 0xfe) {
    return new TextDecoder('utf-16le').decode(bytes).slice(0, RESULTS_MAX + 1);
  }
  let text = '';
  for (let start = 0; start < bytes.length && text.length <= RESULTS_MAX; ) {
    const end = bytes.indexOf(LINE_FEED, start) + 1 || bytes.length;
    text += decodeLine(bytes.subarray(start, end));
    start = end;
  }
  return text.slice(0, RESULTS_MAX + 1);
}
