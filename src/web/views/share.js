// Passes a puzzle on, without its moves, which would give the answer away.
import { byId, onPress } from '../dom.js';
import { words } from '../lang/language.js';
import { currentPlace, whenReady } from '../state/navigation.js';
import { rowsOf } from '../state/notation.js';
import { queryOf } from '../state/place.js';
import { copy } from './clipboard.js';

function copyLink() {
  copy(new URL(queryOf({ ...currentPlace(), moves: [] }), location.href).href);
}

/** In a form that the solve view's box reads. */
function copyBoard() {
  whenReady(({ place: { board, turn } }) => {
    const rows = rowsOf(board);
    const text = turn === 'any' ? rows.join('\n') : JSON.stringify({ board: rows, turn });
    copy(text, words.boardCopied);
  });
}

/** A page that was opened from disk has no address that would work for anyone else. */
export function startSharing() {
  const isHosted = location.protocol.startsWith('http');
  const key = isHosted ? 'share' : 'shareBoard';
  byId('share').dataset.text = key;
  byId('share').textContent = words[key];
  onPress('share', isHosted ? copyLink : copyBoard);
}
