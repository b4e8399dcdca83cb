// Small helpers over the document. Text only ever enters it as text.

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) {
    throw new Error(`the page has no #${id}`);
  }
  return found;
}

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * Leaves equal text alone, or a screen reader would announce it again.
 * @type {(id: string, text: string) => void}
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) {
    byId(id).textContent = text;
  }
}

/**
 * A button that is truly disabled drops the keyboard's focus, so this only marks it.
 * @type {(id: string, enabled: boolean) => void}
 */
export function setEnabled(id, enabled) {
  byId(id).setAttribute('aria-disabled', String(!enabled));
}

/** @type {(id: string, action: (event: MouseEvent) => void) => void} */
export function onEveryPress(id, action) {
  byId(id).addEventListener('click', (event) => {
    if (byId(id).getAttribute('aria-disabled') !== 'true') {
      action(event);
    }
  });
}

/**
 * The second click of a double click would land on whatever the first one has put there.
 * @type {(event: MouseEvent) => boolean}
 */
export const isRepeat = (event) => event.detail > 1;

/** @type {(id: string, action: () => void) => void} */
export function onPress(id, action) {
  onEveryPress(id, (event) => isRepeat(event) || action());
}

/** @type {(action: () => void, ...children: (Node | string)[]) => HTMLElement} */
export function button(action, ...children) {
  const made = element('button', '', ...children);
  made.addEventListener('click', (event) => isRepeat(event) || action());
  return made;
}

/**
 * Refills a list of buttons, and keeps the focus in it if it was there.
 * @type {(id: string, buttons: HTMLElement[]) => void}
 */
export function fillList(id, buttons) {
  const list = byId(id);
  const focused = [...list.children].findIndex((item) => item.contains(document.activeElement));
  list.replaceChildren(...buttons.map((each) => element('li', '', each)));
  if (focused >= 0) {
    (buttons[focused] ?? buttons.at(-1) ?? list).focus({ preventScroll: true });
  }
}
