// Stands in for src/web/state/transport.js in the one-file page.
/** @import * as Served from '../../web/state/transport.js' */
import { workerFetch } from './worker-fetch.js';

/** @type {typeof Served.IS_SERVED} */
export const IS_SERVED = false;

/**
 * It has no time limit. Every search ends at its limit of nodes, and on a slow phone a second try
 * would be no faster than the first.
 * @type {typeof Served.exchange}
 */
export async function exchange(path, options, { signal }) {
  const response = await workerFetch(path, { ...options, signal });
  return { ok: response.ok, reply: await response.json() };
}

/** Where `./bootstrap serve` listens. @type {typeof Served.serverUrl} */
export const serverUrl = (path) => new URL(path, 'http://localhost:8080/');
