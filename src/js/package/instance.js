// One running copy of the WebAssembly module: the other half of entry.c.

/**
 * @typedef {{status: number, headers: [string, string][], body: Uint8Array<ArrayBuffer>}} Reply
 *
 * @typedef {object} Instance
 * @property {(method: string, target: string, body: Uint8Array) => Reply} answer
 * @property {() => number} bytesHeld
 *
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(size: number) => number} malloc
 * @property {(address: number) => void} free
 * @property {() => number} entry_start
 * @property {(service: number, method: number, target: number, length: number) => void} entry_answer
 */

const WASI_SUCCESS = 0;
const WASI_BAD_FILE = 8;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @param {number} address */
function allocated(address) {
  if (address === 0) {
    throw new RangeError('fourline ran out of memory');
  }
  return address;
}

/** @type {(module: WebAssembly.Module) => Promise<Instance>} */
export async function startInstance(module) {
  /** @type {Uint8Array} */
  let requestBody;
  /** @type {Reply} */
  let reply;

  /** Memory that grows has a new buffer, so no view is kept. @type {(address: number, length?: number) => Uint8Array<ArrayBuffer>} */
  const bytesAt = (address, length) => new Uint8Array(wasm.memory.buffer, address, length);

  /** @param {number} address */
  const textAt = (address) => decoder.decode(bytesAt(address, bytesAt(address).indexOf(0)));

  /** @type {Record<string, Record<string, (...values: number[]) => unknown>>} */
  const imports = {
    js: {
      copyBody: (room, length) => bytesAt(room).set(requestBody.subarray(0, length)),
      addHeader: (name, value) => reply.headers.push([textAt(name), textAt(value)]),
      setReply(status, body, length) {
        reply.status = status;
        reply.body = bytesAt(body, length).slice();
      },
    },
    wasi_snapshot_preview1: {
      // This only picks the seed of a puzzle, which is no secret, and Node 18 has no global crypto.
      random_get(room, length) {
        bytesAt(room).set(Array.from({ length }, () => Math.random() * 256));
        return WASI_SUCCESS;
      },
      // snprintf() brings these in, though the library opens no file.
      fd_close: () => WASI_BAD_FILE,
      fd_seek: () => WASI_BAD_FILE,
      fd_write: () => WASI_BAD_FILE,
    },
  };

  const wasm = /** @type {Exports} */ ((await WebAssembly.instantiate(module, imports)).exports);
  wasm._initialize();
  const service = allocated(wasm.entry_start());

  return {
    answer(method, target, body) {
      const names = encoder.encode(`${method}\0${target}\0`);
      const address = allocated(wasm.malloc(names.length));
      bytesAt(address).set(names);
      requestBody = body;
      reply = { status: 0, headers: [], body: new Uint8Array() };
      wasm.entry_answer(service, address, address + names.indexOf(0) + 1, body.length);
      wasm.free(address);
      return reply;
    },
    bytesHeld: () => wasm.memory.buffer.byteLength,
  };
}
