// Shows the report on a student's program. The API words the diagnosis. This file adds which run it
// is about, and leads through the failing boards.
/** @import { Failure, Mistake, Pattern, Report } from '../state/api.js' */
/** @import { Run } from '../state/results.js' */
/** @import { Check } from '../state/scene.js' */
import { button, byId, element, fillList, onEveryPress, setEnabled, setText } from '../dom.js';
import { capitalized, words } from '../lang/language.js';
import { currentPlace, go, lastScene } from '../state/navigation.js';

const DAY_MS = 24 * 60 * 60 * 1000;

/** @param {Mistake} mistake */
function mistakeItem({ name, advice }) {
  return element('li', '', element('strong', '', capitalized(name)), element('p', '', advice));
}

/** @type {(pattern: Pattern, failures: Failure[]) => HTMLElement[]} */
function patternItems({ detail, mistakes = [], board }, failures) {
  const exception = failures.findIndex((failure) => failure.board.join() === board?.join());
  const item = element('li', '', element('p', '', detail));
  if (exception >= 0) {
    item.append(button(() => goToFailure(exception), words.showException));
  }
  return [item, ...mistakes.map(mistakeItem)];
}

/** The kind of crash, by the signal of POSIX or the exit status of Windows. */
const CRASHES = new Map([
  [4, 'no_return'],
  [5, 'no_return'],
  [6, 'abort'],
  [7, 'memory'],
  [8, 'division'],
  [9, 'killed'],
  [10, 'memory'],
  [11, 'memory'],
  [0xc0000005, 'memory'],
  [0xc000001d, 'no_return'],
  [0xc0000094, 'division'],
  [0xc00000fd, 'stack'],
  [0xc0000135, 'missing_library'],
  [0xc0000409, 'abort'],
]);

/** @param {Failure} failure */
function explainFailure(failure) {
  // PowerShell gives a status as a signed number, and none of Windows' crashes has a small one.
  const code = failure.signal ?? (failure.exit_status < 0 ? failure.exit_status >>> 0 : 0);
  const verdict = words.verdicts[failure.verdict]?.(failure) ?? failure.verdict;
  const help = words.crashes[CRASHES.get(code) ?? ''] ?? words.verdictHelp[failure.verdict];
  return help ? words.sentences(verdict, help) : verdict;
}

/** A character that has no shape is given by its number. @param {string} output */
const madeVisible = (output) =>
  output.replace(/(?![\n\t ])[\p{Cc}\p{Cf}\p{Z}]/gu, (character) => {
    return `<U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}>`;
  });

/** @param {number} index */
function goToFailure(index) {
  if (lastScene().check?.report.failures[index]) {
    go({ ...currentPlace(), moves: [], failure: index });
  }
}

/** Each count leads to the simplest board with that verdict. @type {(report: Report, shown?: Failure) => void} */
function showVerdicts({ verdicts, failures }, shown) {
  const buttons = Object.entries(verdicts).map(([verdict, count]) => {
    const first = failures.findIndex((failure) => failure.verdict === verdict);
    const label = words.verdictCount(words.verdictNames[verdict] ?? verdict, count);
    const choice = button(() => goToFailure(first), label);
    choice.setAttribute('aria-current', String(verdict === shown?.verdict));
    return choice;
  });
  fillList('verdicts', buttons);
}

/** @type {(failures: Failure[], index: number) => void} */
function showFailure(failures, index) {
  const failure = failures[index];
  byId('failing').hidden = !failure;
  if (failure) {
    setText('failing-title', words.failingBoard(index + 1, failures.length));
    setEnabled('previous-failure', index > 0);
    setEnabled('next-failure', index + 1 < failures.length);
    setText('failing-verdict', explainFailure(failure));
    byId('failing-help').hidden = failure.expected === 0;
    setText('failing-input', failure.board.join('\n'));
    setText('failing-expected', String(failure.expected));
    setText('failing-output', `${failure.truncated ? '…' : ''}${madeVisible(failure.output)}`);
  }
}

/** A file may be an old one, so this says how old as well as when. @param {Run} run */
function describeOrigin({ origin }) {
  if (!origin) {
    return words.unknownRun;
  }
  const when = origin.time.toLocaleString(words.tag, { dateStyle: 'medium', timeStyle: 'short' });
  const days = Math.floor((Date.now() - origin.time.getTime()) / DAY_MS);
  const age = new Intl.RelativeTimeFormat(words.tag).format(-days, 'day');
  return words.runOf(origin.program, when, days > 0 ? age : '');
}

/** @type {(run: Run, missing: number) => string} */
function explainMissing({ stopReason, isDone }, missing) {
  if (stopReason) {
    return words.loopSays[stopReason];
  }
  return words.sentences(
    words.missingResults(missing),
    isDone ? words.boardsShort : words.cutShort,
  );
}

/** @type {(check: Check, failureIndex: number) => void} */
export function showReport({ report, run, missing }, failureIndex) {
  const { total, failed, mistakes, patterns, warnings } = report;
  const allRight = missing > 0 ? words.unfinished(total) : words.passed(total);
  const notes = [
    missing > 0 && explainMissing(run, missing),
    missing === 0 && report.passed && words.passProvesLittle,
    report.detail,
    report.more_boards.length > 0 && words.runMoreBoards(report.more_boards.length),
  ];
  setText('report-title', report.passed ? allRight : words.failedOn(failed, total));
  setText('report-origin', describeOrigin(run));
  setText('report-note', words.sentences(...notes.filter((note) => typeof note === 'string')));
  byId('report').classList.toggle('passed', report.passed && missing === 0);
  byId('findings').replaceChildren(
    ...mistakes.map(mistakeItem),
    ...patterns.flatMap((pattern) => patternItems(pattern, report.failures)),
    ...warnings.map(({ detail }) => element('li', '', detail)),
  );
  showVerdicts(report, report.failures[failureIndex]);
  showFailure(report.failures, failureIndex);
}

export function startReport() {
  onEveryPress('previous-failure', () => goToFailure((currentPlace().failure ?? 0) - 1));
  onEveryPress('next-failure', () => goToFailure((currentPlace().failure ?? 0) + 1));
}
