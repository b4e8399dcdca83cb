// "Check your program": hands out the boards and a loop, and takes the results back.
/** @import { Shell } from './loops.js' */
/** @import { Place } from '../state/place.js' */
/** @import { Scene } from '../state/scene.js' */

import { showDetour, showGame } from '../board/stage.js';
import { showStepper } from '../board/stepper.js';
import { byId, element, onPress, setText } from '../dom.js';
import { describeFailure, describeProblem, words } from '../lang/language.js';
import { chosenBoards } from '../state/api.js';
import { currentPlace, fetchInBackground, go, lastScene } from '../state/navigation.js';
import { textOfFile } from '../state/results.js';
import { storeChoice, storedChoice } from '../state/storage.js';
import { copy } from './clipboard.js';
import { compileCommandFor, loopFor, USUAL_PROGRAM } from './loops.js';
import { toast } from './notices.js';
import { showReport, startReport } from './report.js';

const program = /** @type {HTMLInputElement} */ (byId('program'));
const shellChoice = /** @type {HTMLSelectElement} */ (byId('shell'));
const resultsBox = /** @type {HTMLTextAreaElement} */ (byId('results'));
const resultsFile = /** @type {HTMLInputElement} */ (byId('results-file'));

/** Set when results are handed in whole, so that the page then scrolls to their report. */
let isReportAwaited = false;

function showLoop() {
  const shell = /** @type {Shell} */ (shellChoice.value);
  const compileCommand = compileCommandFor(shell, program.value);
  program.placeholder = USUAL_PROGRAM[shell];
  setText('compile-first', compileCommand ? words.compileFirst(USUAL_PROGRAM[shell]) : '');
  setText('loop', compileCommand ?? loopFor(shell, program.value, words.loopStops));
  setText('copy-loop', compileCommand ? words.copyCommand : words.copyLoop);
}

/** @param {HTMLInputElement | HTMLSelectElement} field */
function rememberField(field) {
  field.value = storedChoice(field.id) ?? field.value;
  field.addEventListener('input', () => {
    storeChoice(field.id, field.value);
    showLoop();
  });
}

/** The file also gets any boards that a diagnosis has asked for. @param {string[][]} chosen */
function saveBoards(chosen) {
  const { check } = lastScene();
  const boards = new Set([
    ...chosen.map((rows) => rows.join('/')),
    ...(check?.boards ?? []),
    ...(check?.report.more_boards ?? []).map((rows) => rows.join('/')),
  ]);
  const file = new Blob([`${[...boards].join('\n')}\n`], { type: 'text/plain' });
  const link = /** @type {HTMLAnchorElement} */ (element('a', ''));
  link.href = URL.createObjectURL(file);
  link.download = 'boards.txt';
  link.click();
}

/** @type {(text: string, group?: string) => void} */
function submitResults(text, group) {
  isReportAwaited = group === undefined;
  go({ ...currentPlace(), moves: [], failure: 0, text: text.replace(/\r+\n?/g, '\n') }, { group });
}

/** @param {File | undefined} file */
async function submitFile(file) {
  if (!file) {
    return;
  }
  const [read] = await Promise.allSettled([textOfFile(file)]);
  if (read.status === 'rejected') {
    toast(words.unreadableFile);
  } else if (currentPlace().view === 'check') {
    // An empty box is no error, but an empty file is.
    submitResults(read.value || '\n');
  }
}

/** A file may be dropped anywhere: a near miss would make the browser leave the page. */
function acceptDrops() {
  /** @param {DragEvent} event */
  const isForUs = (event) =>
    currentPlace().view === 'check' && event.dataTransfer?.types.includes('Files');
  addEventListener('dragover', (event) => isForUs(event) && event.preventDefault());
  addEventListener('drop', (event) => {
    if (isForUs(event)) {
      event.preventDefault();
      submitFile(event.dataTransfer?.files[0]);
    }
  });
}

/** A paste of results replaces the old ones, which it would otherwise be mixed with. */
function acceptPastes() {
  resultsBox.addEventListener('paste', (event) => {
    event.preventDefault();
    const file = event.clipboardData?.files[0];
    if (file) {
      submitFile(file);
    } else {
      submitResults(event.clipboardData?.getData('text/plain') ?? '');
    }
  });
  resultsBox.addEventListener('input', () => submitResults(resultsBox.value, 'typing'));
}

/** @param {Place} place */
function showPlace(place) {
  showLoop();
  if (resultsBox.value !== (place.text ?? '')) {
    resultsBox.value = place.text ?? '';
  }
  byId('stage').hidden = !place.text || !lastScene().check?.report.failed;
}

/** @param {Scene} scene */
function showScene(scene) {
  const { game, check, problem } = scene;
  setText(
    'results-problem',
    problem ? (words.loopStops[problem.reason] ?? describeProblem(problem)) : '',
  );
  resultsBox.setAttribute('aria-invalid', String(Boolean(problem)));
  byId('report').hidden = !check;
  byId('stage').hidden = !game;
  if (game) {
    showGame(game);
  }
  showDetour(game);
  showStepper(scene, Boolean(game));
  if (check) {
    showReport(check, scene.place.failure ?? 0);
  }
  if (isReportAwaited) {
    isReportAwaited = false;
    // The report is at the top of the page, and an error is above the box.
    byId(check ? 'check-tab' : 'results-problem').scrollIntoView({ block: 'center' });
  }
}

function start() {
  shellChoice.value = navigator.userAgent.includes('Windows') ? 'powershell' : 'sh';
  rememberField(shellChoice);
  rememberField(program);
  startReport();
  onPress('download-boards', () =>
    fetchInBackground(chosenBoards, saveBoards, ({ problem }) => toast(describeFailure(problem))),
  );
  onPress('copy-loop', () => copy(byId('loop').textContent));
  onPress('choose-file', () => resultsFile.click());
  resultsFile.addEventListener('change', () => {
    submitFile(resultsFile.files?.[0]);
    // Or choosing the same file again, after another run, would go unnoticed.
    resultsFile.value = '';
  });
  acceptDrops();
  acceptPastes();
}

export const checkView = { start, showPlace, showScene };
