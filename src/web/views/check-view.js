// "Check your program". A page cannot run a program, so it hands out the boards and a loop that runs
// it on the student's computer. The results come back as a file, and report.js shows what they mean.
/** @import { Shell } from './programs.js' */
/** @import { Place } from '../state/place.js' */
/** @import { Scene } from '../state/scene.js' */

import { showDetour, showGame } from '../board/stage.js';
import { showStepper } from '../board/stepper.js';
import { byId, element, onPress, setText } from '../dom.js';
import { describeFailure, describeProblem, words } from '../lang/language.js';
import { chosenBoards } from '../state/api.js';
import { currentPlace, fetchInBackground, go, lastScene } from '../state/navigation.js';
import { textOfFile } from '../state/results.js';
import { store, stored } from '../state/storage.js';
import { copy } from './clipboard.js';
import { loopFor, windowsScript } from './loops.js';
import { toast } from './notices.js';
import { fileInCommand, programNamed, USUAL_PROGRAM } from './programs.js';
import { showReport, startReport } from './report.js';

const program = /** @type {HTMLInputElement} */ (byId('program'));
const shellChoice = /** @type {HTMLSelectElement} */ (byId('shell'));
const resultsBox = /** @type {HTMLTextAreaElement} */ (byId('results'));
const resultsFile = /** @type {HTMLInputElement} */ (byId('results-file'));

/** Set when results are handed in whole, so that the page then scrolls to their report. */
let isReportAwaited = false;

const chosenShell = () => /** @type {Shell} */ (shellChoice.value);
const namedProgram = () => programNamed(chosenShell(), program.value);

function showLoop() {
  const file = fileInCommand(program.value);
  program.placeholder = USUAL_PROGRAM[chosenShell()];
  program.setAttribute('aria-invalid', String(file !== undefined));
  setText('program-problem', file ? words.fileOnly(file) : '');
  byId('running').hidden = file !== undefined;
  byId('script').hidden = chosenShell() !== 'powershell';
  setText('loop', loopFor(chosenShell(), namedProgram(), words.loopSays));
}

/** @param {HTMLInputElement | HTMLSelectElement} field */
function rememberField(field) {
  field.value = stored(field.id) ?? field.value;
  field.addEventListener('input', () => {
    store(field.id, field.value);
    showLoop();
  });
}

/**
 * Saves a file that holds the chosen boards, and any more that a diagnosis has asked for.
 * @type {(name: string, textFor: (boards: string[]) => string) => void}
 */
function download(name, textFor) {
  /** @param {string[][]} chosen */
  function save(chosen) {
    const { check } = lastScene();
    const boards = new Set([
      ...chosen.map((rows) => rows.join('/')),
      ...(check?.run.results ?? []).map((result) => result.board),
      ...(check?.report.more_boards ?? []).map((rows) => rows.join('/')),
    ]);
    // A browser may add ".txt" to the name of a file whose type is text.
    const file = new Blob([textFor([...boards])], { type: 'application/octet-stream' });
    const link = /** @type {HTMLAnchorElement} */ (element('a', ''));
    link.href = URL.createObjectURL(file);
    link.download = name;
    link.click();
  }
  fetchInBackground(chosenBoards, save, ({ problem }) => toast(describeFailure(problem)));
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
    problem ? (words.loopSays[problem.reason] ?? describeProblem(problem)) : '',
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
  onPress('download-boards', () => download('boards.txt', (boards) => `${boards.join('\n')}\n`));
  onPress('download-script', () =>
    download('check.cmd', (boards) => windowsScript(namedProgram(), boards, words.loopSays)),
  );
  onPress('copy-loop', () => copy(byId('loop').textContent));
  onPress('choose-file', () => resultsFile.click());
  resultsFile.addEventListener('change', () => {
    submitFile(resultsFile.files?.[0]);
    // Without this, choosing the same file after another run would send no event.
    resultsFile.value = '';
  });
  acceptDrops();
  acceptPastes();
}

export const checkView = { start, showPlace, showScene };
