// Copies text, on plain http too.
import { element } from '../dom.js';
import { words } from '../lang/language.js';
import { toast } from './notices.js';

/** Safari carries out the command only while something is selected. @param {string} text */
function copyByCommand(text) {
  const holder = element('pre', 'screen-reader-only', text);
  document.body.append(holder);
  getSelection()?.selectAllChildren(holder);
  /** @param {ClipboardEvent} event */
  holder.oncopy = (event) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  const copied = document.execCommand('copy');
  holder.remove();
  return copied;
}

/** @type {(text: string, notice?: string) => Promise<void>} */
export async function copy(text, notice = words.copied) {
  try {
    // Only https and localhost have navigator.clipboard.
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyByCommand(text)) {
      prompt(words.copyByHand, text);
      return;
    }
  }
  toast(notice);
}
