// The npm package. tsc writes its declarations from the types here.
import moduleBytes from './fourline.wasm';
import { startInstance } from './instance.js';

/** @typedef {import('./openapi.js').paths} paths The routes, as openapi-fetch takes them. */
/** @typedef {import('./openapi.js').components['schemas']} Schemas The API's objects, by name. */
/** @typedef {NonNullable<paths['/puzzles']['get']['parameters']['query']>} PuzzlesQuery */

/**
 * Each call does its work on the thread that makes it.
 * @typedef {object} Engine
 * @property {(input: string | URL | Request, init?: RequestInit) => Promise<Response>} fetch
 *   Answers as the server would. Only the path and the query of a URL count.
 * @property {(request: Schemas['SolveRequest']) => Promise<Schemas['Solution']>} solve
 *   Finds the fewest steps, and the moves if asked.
 * @property {(request: Schemas['AnalyzeRequest']) => Promise<Schemas['Analysis']>} analyze
 *   Lists the legal moves, and what each is worth.
 * @property {(request: Schemas['VerifyRequest']) => Promise<Schemas['Verdict']>} verify
 *   Marks an attempt.
 * @property {(query?: PuzzlesQuery) => Promise<Schemas['Puzzles']>} puzzles
 *   Draws puzzles of a chosen difficulty.
 * @property {(request: Schemas['CheckRequest']) => Promise<Schemas['CheckReport']>} check
 *   Explains what a student's program printed.
 */

/** A module's memory never shrinks, so an instance that a large search has swollen is let go. */
const KEPT_BYTES_MAX = 128 * 1024 * 1024;
const NO_CONTENT = 204;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** A request that the engine refused. */
export class FourlineError extends Error {
  /** @param {Schemas['Problem']} problem */
  constructor(problem) {
    super(problem.detail);
    this.name = 'FourlineError';
    /** @type {Schemas['Problem']} What the server would have sent. */
    this.problem = problem;
  }
}

/** @type {(value: unknown) => string} */
const kindOf = (value) => Object.prototype.toString.call(value).slice('[object '.length, -1);

/** @type {(caller: string, request: unknown, extra: unknown) => string} */
function jsonOf(caller, request, extra) {
  if (!['Object', 'Array', 'String'].includes(kindOf(request))) {
    throw new TypeError(`${caller}() was given ${kindOf(request)}; expected an object`);
  }
  // To ignore solve(board, { turn: 'B' }) would be to answer another question.
  if (kindOf(extra) === 'Object') {
    throw new TypeError(
      `${caller}() was given two arguments; expected one object with every field`,
    );
  }
  return JSON.stringify(request, (name, value) => {
    // JSON would write these as null, which asks for a field's default.
    if (typeof value === 'number' && !Number.isFinite(value)) {
      throw new TypeError(`${name} is ${value}; expected a finite number`);
    }
    return value;
  });
}

/** @param {PuzzlesQuery} query */
function queryOf(query) {
  if (kindOf(query) !== 'Object') {
    throw new TypeError(`puzzles() was given ${kindOf(query)}; expected an object`);
  }
  const fields = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    // The text of a Date depends on the time zone, and so would the puzzles of such a seed.
    if (['string', 'number', 'bigint', 'boolean'].includes(typeof value)) {
      fields.set(name, String(value));
    } else if (value !== undefined && value !== null) {
      throw new TypeError(`${name} is ${kindOf(value)}; expected a string, number or boolean`);
    }
  }
  return fields;
}

/** @type {(input: string | URL | Request, init?: RequestInit) => Request} */
function requestOf(input, init) {
  if (typeof input === 'string' || input instanceof URL) {
    return new Request(new URL(input, 'http://localhost/'), init);
  }
  if (kindOf(input) !== 'Request') {
    throw new TypeError(`fetch() was given ${kindOf(input)}; expected a string, URL or Request`);
  }
  return new Request(input, init);
}

/**
 * Takes some tens of milliseconds, so keep the engine. It needs no closing.
 * @returns {Promise<Engine>}
 */
export async function createEngine() {
  const module = await WebAssembly.compile(moduleBytes);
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
    // An exception leaves the C code halfway, so the instance is kept only once it has returned.
    const used = instance;
    instance = undefined;
    const reply = used.answer(method, target, body);
    instance = used.bytesHeld() <= KEPT_BYTES_MAX ? used : undefined;
    return reply;
  }

  /** @type {(method: string, target: string, text?: string) => Promise<any>} */
  async function ask(method, target, text) {
    const { status, body } = await answer(method, target, encoder.encode(text));
    const reply = JSON.parse(decoder.decode(body));
    if (status >= 400) {
      throw new FourlineError(reply);
    }
    return reply;
  }

  /** @type {(route: string) => (request: unknown, extra?: unknown) => Promise<any>} */
  const postTo = (route) => async (request, extra) =>
    ask('POST', `/${route}`, jsonOf(route, request, extra));

  return {
    async fetch(input, init) {
      const request = requestOf(input, init);
      const url = new URL(request.url);
      const sent = new Uint8Array(await request.arrayBuffer());
      request.signal.throwIfAborted();
      const { status, headers, body } = await answer(
        request.method,
        url.pathname + url.search,
        sent,
      );
      if (status === NO_CONTENT) {
        return new Response(null, { status, headers });
      }
      headers.push(['Content-Length', String(body.length)]);
      return new Response(request.method === 'HEAD' ? null : body, { status, headers });
    },
    solve: postTo('solve'),
    analyze: postTo('analyze'),
    verify: postTo('verify'),
    puzzles: async (query = {}) => ask('GET', `/puzzles?${queryOf(query)}`),
    check: postTo('check'),
  };
}
