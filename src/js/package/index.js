// The entry point fourline: the API, answered by the C library as WebAssembly.
import packaged from './fourline.wasm';
import { startInstance } from './instance.js';
import { kindOf, methodsOver, readFetchCall } from './methods.js';

export { FourlineError } from './methods.js';

/** @typedef {import('./types.js').Engine} Engine */
/** @typedef {import('./types.js').Schemas} Schemas */
/** @typedef {import('./types.js').PuzzlesQuery} PuzzlesQuery */
/** @typedef {import('./openapi.js').paths} paths The routes, as openapi-fetch takes them. */

/** A module's memory never shrinks, so an instance that has grown beyond this is replaced. */
const KEPT_BYTES_MAX = 128 * 1024 * 1024;
const NO_CONTENT = 204;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** The build for Cloudflare Workers imports a compiled module. The others hold it as base64. */
async function packagedModule() {
  if (typeof packaged !== 'string') {
    return packaged;
  }
  const text = atob(packaged);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) {
    bytes[index] = text.charCodeAt(index);
  }
  return WebAssembly.compile(bytes);
}

/**
 * Takes some tens of milliseconds, so keep the engine. It needs no closing. Each of its calls does
 * its work on the thread that makes it.
 * @param {{module?: object}} [options] Where WebAssembly may not be compiled from bytes, `module` is
 *   the `WebAssembly.Module` that importing `fourline/fourline.wasm` gives.
 * @returns {Promise<Engine>}
 */
export async function createEngine(options = {}) {
  const module = options.module ?? (await packagedModule());
  // A runtime may compile it outside its sandbox, where `instanceof` would not know it.
  if (kindOf(module) !== 'WebAssembly.Module') {
    throw new TypeError('module must be the WebAssembly.Module of fourline/fourline.wasm');
  }
  /** @type {import('./instance.js').Instance | undefined} */
  let instance = await startInstance(module);
  /** Calls that find no instance share one new start. @type {Promise<void> | undefined} */
  let restarting;

  async function restart() {
    try {
      instance = await startInstance(module);
    } finally {
      restarting = undefined;
    }
  }

  /** @type {(method: string, target: string, body: Uint8Array) => Promise<import('./instance.js').Reply>} */
  async function answer(method, target, body) {
    while (!instance) {
      restarting ??= restart();
      await restarting;
    }
    // An exception leaves the C code halfway, so the instance is kept only if the call returns.
    const used = instance;
    instance = undefined;
    const reply = used.answer(method, target, body);
    instance = used.bytesHeld() <= KEPT_BYTES_MAX ? used : undefined;
    return reply;
  }

  return {
    ...methodsOver(async (method, target, text) => {
      const { status, headers, body } = await answer(method, target, encoder.encode(text));
      return { status, type: new Map(headers).get('Content-Type'), text: decoder.decode(body) };
    }),
    async fetch(input, init) {
      const { request, target, body: sent } = await readFetchCall(input, init);
      request.signal.throwIfAborted();
      const { status, headers, body } = await answer(request.method, target, sent);
      if (status === NO_CONTENT) {
        return new Response(null, { status, headers });
      }
      headers.push(['Content-Length', String(body.length)]);
      return new Response(request.method === 'HEAD' ? null : body, { status, headers });
    },
  };
}
