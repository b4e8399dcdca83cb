// Words the server's report on a student's program.
/** @import { Failure, Finding, Report } from '../state/api.js' */
/** @import { Check } from '../state/scene.js' */
import { button, byId, element, fillList, onEveryPress, setEnabled, setText } from '../dom.js';
import { capitalized, say, words } from '../lang/language.js';
import { currentPlace, go, lastScene } from '../state/navigation.js';

/** An id from a newer server is given in its own words. @param {Finding} mistake */
const nameOf = (mistake) => say(`mistake.${mistake.id}`, mistake) || mistake.name;

/** @param {Finding} mistake */
function mistakeItem(mistake) {
  const advice = say(`advice.${mistake.id}`, mistake) || mistake.advice;
  const name = element('strong', '', capitalized(nameOf(mistake)));
  return element('li', '', name, element('p', '', advice));
}

/** @type {(pattern: Finding, failed: number) => HTMLElement[]} */
function patternItems(pattern, failed) {
  const mistakes = pattern.mistakes ?? [];
  const [what, more] = mistakes.map(nameOf);
  const sentence = say(`pattern.${pattern.id}`, { ...pattern, failed, what, more });
  const item = element('li', '', element('p', '', sentence || pattern.detail));
  return [item, ...mistakes.map(mistakeItem)];
}

/** @param {Finding} warning */
function warningItem(warning) {
  return element('li', '', say(`warning.${warning.id}`, warning) || warning.detail);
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
    const label = words.verdictCount(capitalized(say(`verdict.${verdict}`) || verdict), count);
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

/** @type {(check: Check, failureIndex: number) => void} */
export function showReport({ report, missing, stopReason }, failureIndex) {
  const { total, failed, diagnosis, mistakes, patterns, warnings } = report;
  const allRight = missing > 0 ? words.unfinished(total) : words.passed(total);
  const notes = [
    missing > 0 && (stopReason ? words.loopStops[stopReason] : words.missingResults(missing)),
    missing === 0 && report.passed && words.passProvesLittle,
    diagnosis !== 'not_needed' && say(`finding.${diagnosis}`),
    report.more_boards.length > 0 && words.runMoreBoards(report.more_boards.length),
  ];
  setText('report-title', report.passed ? allRight : words.failedOn(failed, total));
  setText('report-note', words.sentences(...notes.filter((note) => typeof note === 'string')));
  byId('report').classList.toggle('passed', report.passed && missing === 0);
  byId('findings').replaceChildren(
    ...mistakes.map(mistakeItem),
    ...patterns.flatMap((pattern) => patternItems(pattern, failed)),
    ...warnings.map(warningItem),
  );
  showVerdicts(report, report.failures[failureIndex]);
  showFailure(report.failures, failureIndex);
}

export function startReport() {
  onEveryPress('previous-failure', () => goToFailure((currentPlace().failure ?? 0) - 1));
  onEveryPress('next-failure', () => goToFailure((currentPlace().failure ?? 0) + 1));
}
