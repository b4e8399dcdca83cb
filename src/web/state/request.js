// Sends requests, remembers the answers that never change, and abandons those no longer wanted.

/**
 * An error as the server sends it. Each reason has further members, which openapi.yaml lists.
 * @typedef {{code: string, reason: string} & Record<string, any>} Problem
 */

const PATIENCE_MS = 15_000;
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

/**
 * @param {string} path Relative, since a proxy may serve the page under any prefix.
 * @param {object | undefined} body
 * @param {AbortController} controller
 */
async function send(path, body, controller) {
  const options = body ? { method: 'POST', body: JSON.stringify(body) } : {};
  const timer = setTimeout(() => controller.abort(), PATIENCE_MS);
  unanswered.add(controller);
  let response;
  let reply;
  try {
    response = await fetch(path, { ...options, signal: controller.signal });
    reply = await response.json();
  } catch {
    throw new ApiError(null);
  } finally {
    clearTimeout(timer);
    unanswered.delete(controller);
  }
  if (!response.ok) {
    throw new ApiError(reply?.code ? reply : null);
  }
  return reply;
}

/** @type {(path: string) => Promise<any>} */
export const request = (path) => send(path, undefined, new AbortController());

/**
 * For answers that never change. A refusal of the request's content is such an answer too.
 * @type {(path: string, body?: object) => Promise<any>}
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

/** This frees the browser's few connections, and the server stops searching for them. */
export function abandonRequests() {
  for (const controller of unanswered) {
    controller.abort();
  }
}
