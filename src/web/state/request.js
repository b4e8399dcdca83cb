// Sends requests, remembers the answers that never change, and abandons those no longer wanted.
import { exchange } from './transport.js';

/**
 * An error as the server sends it. Each reason has further members, which openapi.yaml lists.
 * @typedef {{code: string, reason: string} & Record<string, any>} Problem
 */

const UNPROCESSABLE = 422;

export class ApiError extends Error {
  /** @param {Problem | null} problem Null when no answer came from the server. */
  constructor(problem) {
    super(problem?.detail ?? 'no answer');
    this.problem = problem;
  }
}

/** @type {Set<AbortController>} */
const unanswered = new Set();
/** @type {Map<string, Promise<any>>} */
const replies = new Map();
/** Aborts the last request whose answer is not remembered, such as one for a random puzzle. */
let oneOff = new AbortController();

/** @type {(path: string, body: object | string | undefined, controller: AbortController) => Promise<any>} */
async function send(path, body, controller) {
  const text = typeof body === 'string' ? body : JSON.stringify(body);
  const options = body === undefined ? {} : { method: 'POST', body: text };
  unanswered.add(controller);
  let answer;
  try {
    answer = await exchange(path, options, controller);
  } catch {
    throw new ApiError(null);
  } finally {
    unanswered.delete(controller);
  }
  if (!answer.ok) {
    throw new ApiError(answer.reply?.code ? answer.reply : null);
  }
  return answer.reply;
}

/** @type {(path: string) => Promise<any>} */
export function request(path) {
  oneOff = new AbortController();
  return send(path, undefined, oneOff);
}

/**
 * For answers that never change. A refusal of the request's content is such an answer too.
 * An object is sent as JSON, and a string as it is.
 * @type {(path: string, body?: object | string) => Promise<any>}
 */
export function requestOnce(path, body) {
  const key = JSON.stringify([path, body]);
  const known = replies.get(key);
  if (known) {
    return known;
  }
  const controller = new AbortController();
  const reply = send(path, body, controller);
  const forget = () => replies.get(key) === reply && replies.delete(key);
  replies.set(key, reply);
  controller.signal.addEventListener('abort', forget);
  reply.catch((error) => error.problem?.status === UNPROCESSABLE || forget());
  return reply;
}

/** No other request can be waiting for that answer, so it is always safe to abandon. */
export const abandonOneOff = () => oneOff.abort();

/** This frees the browser's few connections, and stops the searches for them. */
export function abandonRequests() {
  for (const controller of unanswered) {
    controller.abort();
  }
}
