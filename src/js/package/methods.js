// What the engine and the client share: each method turns its argument into a request of the HTTP
// API, and the reply into a value or an error. They differ only in who answers the request.

/** A request that was refused. */
export class FourlineError extends Error {
  /** @param {import('./types.js').Schemas['Problem']} problem */
  constructor(problem) {
    super(problem.detail);
    this.name = 'FourlineError';
    /** @type {import('./types.js').Schemas['Problem']} The body of the error's reply. */
    this.problem = problem;
  }

  /**
   * Each entry point of the package is one file with its own copy of this class, and `instanceof`
   * must accept the errors of all of them.
   * @param {unknown} value
   * @returns {value is FourlineError}
   */
  static [Symbol.hasInstance](value) {
    // biome-ignore lint/complexity/noThisInStatic: a subclass must keep the usual test.
    const isInstance = Object.prototype.isPrototypeOf.call(this.prototype, Object(value));
    // biome-ignore lint/complexity/noThisInStatic: as above.
    return isInstance || (this === FourlineError && Object(value).name === 'FourlineError');
  }
}

/** @type {(value: unknown) => string} */
export const kindOf = (value) => Object.prototype.toString.call(value).slice('[object '.length, -1);

/** @type {(what: string, found: unknown, expected: string) => never} */
function refuse(what, found, expected) {
  throw new TypeError(`${what} ${found}; expected ${expected}`);
}

/**
 * A plain copy with every field that reading the object would find. JSON.stringify() and the spread
 * syntax skip inherited fields and a class's getters, and a lost `turn` changes the answer.
 * @type {(object: any) => Record<string, any>}
 */
export function fieldsOf(object) {
  const fields = Object.create(null);
  for (let owner = object; owner; owner = Object.getPrototypeOf(owner)) {
    for (const name of Object.getOwnPropertyNames(owner)) {
      // JavaScript and frameworks such as Vue keep their own data under names that start with "__".
      const isMethod = owner !== object && typeof object[name] === 'function';
      if (!isMethod && !name.startsWith('__')) {
        fields[name] = object[name];
      }
    }
  }
  return fields;
}

/** @type {(request: unknown) => string} */
function jsonOf(request) {
  // With one copy of each object, JSON.stringify() still notices a cycle.
  const copies = new Map();
  return JSON.stringify(request, (name, value) => {
    // JSON would drop these or write them as null, and the field would get its default.
    if (typeof value === 'number' && !Number.isFinite(value)) {
      refuse(`${name} is`, value, 'a finite number');
    }
    if (typeof value === 'function' || typeof value === 'symbol') {
      refuse(`${name} is`, kindOf(value), 'a JSON value');
    }
    if (kindOf(value) === 'Object' && !copies.has(value)) {
      copies.set(value, fieldsOf(value));
    }
    return copies.get(value) ?? value;
  });
}

/** @type {(query: object) => URLSearchParams} */
function queryOf(query) {
  const fields = new URLSearchParams();
  for (const [name, value] of Object.entries(fieldsOf(query))) {
    // The text of a Date depends on the time zone, and so would the puzzles of such a seed.
    if (['string', 'number', 'bigint', 'boolean'].includes(typeof value)) {
      fields.set(name, String(value));
    } else if (value !== undefined && value !== null) {
      refuse(`${name} is`, kindOf(value), 'a string, number or boolean');
    }
  }
  return fields;
}

/** @type {(method: string, kinds: string[], request: unknown, extra: any[]) => void} */
function checkArguments(method, kinds, request, extra) {
  if (!kinds.includes(kindOf(request))) {
    refuse(`${method}() was given`, kindOf(request), 'an object');
  }
  // To ignore the 'B' of solve(board, 'B') would answer another question. The index and the list
  // that requests.map(solve) adds are not options.
  const isFromMap = extra.length === 2 && Array.isArray(extra[1]) && extra[1][extra[0]] === request;
  if (!isFromMap && extra.some((value) => value !== undefined)) {
    refuse(`${method}() was given`, 'two arguments', 'one object with every field');
  }
}

/**
 * Reads the arguments of a call to fetch(). Only the path and the query of the URL count.
 * @type {(input: string | URL | Request, init?: RequestInit) => Promise<{request: Request, target: string, body: Uint8Array<ArrayBuffer>}>}
 */
export async function readFetchCall(input, init) {
  if (!['String', 'URL', 'Request'].includes(kindOf(input))) {
    refuse('fetch() was given', kindOf(input), 'a string, URL or Request');
  }
  const address = kindOf(input) === 'Request' ? input : new URL(`${input}`, 'http://localhost/');
  const request = new Request(address, init);
  const { pathname, search } = new URL(request.url);
  return { request, target: pathname + search, body: new Uint8Array(await request.arrayBuffer()) };
}

/**
 * @typedef {{status: number, type?: string | null, text: string}} TextReply
 * @param {(method: string, target: string, body?: string) => Promise<TextReply>} send
 * @returns {Omit<import('./types.js').Engine, 'fetch'>}
 */
export function methodsOver(send) {
  /** @type {(method: string, target: string, body?: string, wantsText?: boolean) => Promise<any>} */
  async function ask(method, target, body, wantsText) {
    const { status, type, text } = await send(method, target, body);
    if (type?.startsWith('application/problem+json')) {
      throw new FourlineError(JSON.parse(text));
    }
    // This is a proxy's own page, or the client has the wrong address.
    if (status !== 200 || !type?.startsWith(wantsText ? 'text/plain' : 'application/json')) {
      throw new Error(`${target} answered ${status} with ${type}; expected a reply of fourline`);
    }
    return wantsText ? text : JSON.parse(text);
  }

  /** @type {(name: string, route?: string) => (request: any, ...extra: unknown[]) => Promise<any>} */
  const post =
    (name, route = name) =>
    async (request, ...extra) => {
      checkArguments(name, ['Object', 'Array', 'String'], request, extra);
      return ask('POST', `/${route}`, jsonOf(request), /^text$/i.test(request.format));
    };

  return {
    solve: post('solve'),
    solveBatch: post('solveBatch', 'solve/batch'),
    analyze: post('analyze'),
    verify: post('verify'),
    check: post('check'),
    async puzzles(query = {}, /** @type {unknown[]} */ ...extra) {
      checkArguments('puzzles', ['Object'], query, extra);
      return ask('GET', `/puzzles?${queryOf(query)}`);
    },
  };
}
