// Passes a puzzle on, and takes one in. The moves stay behind, since they would give the answer away.
import { byId, onPress } from '../dom.js';
import { describeFailure, describeProblem, words } from '../lang/language.js';
import { currentPlace, fetchInBackground, whenReady } from '../state/navigation.js';
import { rowsOf } from '../state/notation.js';
import { placeFrom, queryOf, withText } from '../state/place.js';
import { loadScene } from '../state/scene.js';
import { copy } from './clipboard.js';
import { openPlace } from './links.js';
import { toast } from './notices.js';

const received = /** @type {HTMLInputElement} */ (byId('received-board'));

function copyLink() {
  copy(new URL(queryOf({ ...currentPlace(), moves: [] }), location.href).href, words.linkCopied);
}

function copyBoard() {
  whenReady(({ place: { board, turn } }) => {
    const rows = rowsOf(board);
    const text = turn === 'any' ? rows.join('\n') : JSON.stringify({ board: rows, turn });
    copy(text, words.boardCopied);
  });
}

/**
 * The solve view would show the solution at once, so the text is read here. If it is no valid board,
 * the game in progress stays.
 * @param {string} text
 */
function playReceived(text) {
  fetchInBackground(
    () => loadScene(withText(placeFrom(''), text)),
    ({ place, problem }) => {
      received.value = problem ? text.replaceAll('\n', ' ') : '';
      if (problem) {
        toast(describeProblem(problem));
      } else {
        openPlace({ ...place, text: null });
      }
    },
    ({ problem }) => toast(describeFailure(problem)),
  );
}

export function startSharing() {
  // A page that was opened from disk has no address that would work for anyone else.
  const isHosted = location.protocol.startsWith('http');
  const key = isHosted ? 'share' : 'shareBoard';
  byId('share').dataset.text = key;
  byId('share').textContent = words[key];
  onPress('share', isHosted ? copyLink : copyBoard);

  byId('received').addEventListener('submit', (event) => {
    event.preventDefault();
    playReceived(received.value);
  });
  // A field of one line would lose the line ends of a pasted text.
  received.addEventListener('paste', (event) => {
    event.preventDefault();
    playReceived(event.clipboardData?.getData('text/plain') ?? '');
  });
}
