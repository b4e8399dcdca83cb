// The visitor's choices. Where storage is blocked, a choice lasts until the page is closed.

/** @param {string} name */
export function storedChoice(name) {
  try {
    return localStorage.getItem(`fourline-${name}`);
  } catch {
    return null;
  }
}

/** @type {(name: string, value: string) => void} */
export function storeChoice(name, value) {
  try {
    localStorage.setItem(`fourline-${name}`, value);
  } catch {
    // There is nowhere else to keep it.
  }
}
