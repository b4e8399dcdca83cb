// Words the server's report on a student's program.
/** @import { Failure, Finding } from '../state/api.js' */
/** @import { Check } from '../state/scene.js' */
import { byId, element, setText } from '../dom.js';
import { capitalized, say, words } from '../lang/language.js';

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

/** @param {Failure | undefined} failure */
function showSimplest(failure) {
  byId('simplest').hidden = !failure;
  if (failure) {
    setText('simplest-verdict', words.verdicts[failure.verdict]?.(failure) ?? failure.verdict);
    byId('simplest-help').hidden = failure.expected === 0;
    setText('simplest-input', failure.board.join('\n'));
    setText('simplest-expected', String(failure.expected));
    setText('simplest-output', `${failure.truncated ? '…' : ''}${failure.output}`);
  }
}

/** @param {Check} check */
export function showReport({ report, missing }) {
  const { total, failed, diagnosis, mistakes, patterns, warnings } = report;
  const allRight = missing > 0 ? words.unfinished(total) : words.passed(total);
  const notes = [
    missing > 0 && words.missingResults(missing),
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
  showSimplest(report.failures[0]);
}
