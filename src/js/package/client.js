// The entry point fourline/client: the engine's methods, answered by a server.
import { fieldsOf, methodsOver, readFetchCall } from './methods.js';

export { FourlineError } from './methods.js';

/** @typedef {import('./types.js').Engine} Client */
/** @typedef {import('./types.js').Schemas} Schemas */
/** @typedef {import('./openapi.js').paths} paths */

/**
 * @param {string | URL} baseUrl The server's address. In a browser it may be a path, such as `/api`.
 * @param {import('./types.js').ClientOptions} [options] These are passed to each call of `fetch`.
 * @returns {Client}
 */
export function createClient(baseUrl, options = {}) {
  if (typeof baseUrl !== 'string' && !(baseUrl instanceof URL)) {
    throw new TypeError("createClient() needs the server's address, as a string or a URL");
  }
  const base = String(baseUrl).replace(/\/+$/, '');
  const { fetch: ownFetch, ...defaults } = fieldsOf(options);

  /**
   * The global fetch() is looked up for each call, since a test may replace it at any time.
   * @type {(target: string, init: RequestInit) => Promise<Response>}
   */
  const send = (target, init) => (ownFetch ?? fetch)(base + target, { ...defaults, ...init });

  return {
    // A body goes as text/plain. The server ignores its type, and a browser then needs no preflight.
    ...methodsOver(async (method, target, body) => {
      const response = await send(target, { method, body });
      const type = response.headers.get('Content-Type');
      return { status: response.status, type, text: await response.text() };
    }),
    async fetch(input, init) {
      const { request, target, body } = await readFetchCall(input, init);
      const headers = new Headers(defaults.headers);
      for (const [name, value] of request.headers) {
        headers.set(name, value);
      }
      return send(target, {
        ...init,
        method: request.method,
        headers,
        body: body.length > 0 ? body : undefined,
        signal: init?.signal ?? (input instanceof Request ? input : defaults).signal,
      });
    },
  };
}
