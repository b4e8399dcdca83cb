// The CommonJS builds use these in place of the globals of the same names. Jest's jsdom environment
// has none of them, but the Node that runs it does. A test's own mock or polyfill comes first.
import { runInThisContext } from 'node:vm';

/** @type {typeof globalThis} */
const node = runInThisContext('globalThis');

export const { TextDecoder, TextEncoder } = node;
export const Headers = globalThis.Headers ?? node.Headers;
export const Request = globalThis.Request ?? node.Request;
export const Response = globalThis.Response ?? node.Response;

/** @type {typeof globalThis.fetch} */
export const fetch = (input, init) => (globalThis.fetch ?? node.fetch)(input, init);
