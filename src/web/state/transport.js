// Carries requests to the server. The one-file page is built with src/js/site/transport.js instead.

const PATIENCE_MS = 15_000;

/** @type {boolean} */
export const IS_SERVED = true;

/**
 * Fails if no answer comes, or once the controller is aborted.
 * @param {string} path Relative, since a proxy may serve the page under any prefix.
 * @param {RequestInit} options
 * @param {AbortController} controller
 * @returns {Promise<{ok: boolean, reply: any}>}
 */
export async function exchange(path, options, controller) {
  const timer = setTimeout(() => controller.abort(), PATIENCE_MS);
  try {
    const response = await fetch(path, { ...options, signal: controller.signal });
    return { ok: response.ok, reply: await response.json() };
  } finally {
    clearTimeout(timer);
  }
}

/** Where another program can ask the same. @type {(path: string) => URL} */
export const serverUrl = (path) => new URL(path, location.href);
