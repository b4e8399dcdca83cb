// What the page keeps in the browser. Where storage is blocked or full, nothing is kept.

/**
 * @typedef {'localStorage' | 'sessionStorage'} Area The first lasts, and the second is this tab's.
 * @type {(name: string, area?: Area) => string | null}
 */
export function stored(name, area = 'localStorage') {
  try {
    return globalThis[area].getItem(`fourline-${name}`);
  } catch {
    return null;
  }
}

/** @type {(name: string, value: string, area?: Area) => void} */
export function store(name, value, area = 'localStorage') {
  try {
    // If the new value does not fit, the old one must not be taken for it.
    globalThis[area].removeItem(`fourline-${name}`);
    globalThis[area].setItem(`fourline-${name}`, value);
  } catch {
    // There is nowhere else to keep it.
  }
}
