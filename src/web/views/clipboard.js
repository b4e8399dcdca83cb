// Copies text, on plain http too.
import { words } from '../lang/language.js';
import { toast } from './notices.js';

/** @param {string} text */
function copyByCommand(text) {
  /** @param {ClipboardEvent} event */
  function supplyText(event) {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  }
  document.addEventListener('copy', supplyText);
  const copied = document.execCommand('copy');
  document.removeEventListener('copy', supplyText);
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
