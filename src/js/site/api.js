// Starts api.html: the reference, with its trial requests answered by the engine.
import { showReference, spec } from './reference.js';
import { serverUrl } from './transport.js';
import { workerFetch } from './worker-fetch.js';

const NOTE = `Trial requests are answered inside this page, by the server's own code as WebAssembly.
Nothing is sent anywhere. The curl commands are for a server that \`./bootstrap serve\` has started.`;

const TRIED = 'Answered in this page too';
const NOT_TRIED = 'Answered by a server only';

/** Where the engine cannot run, the reference can still be read. @param {string} path */
const hasRoute = (path) =>
  workerFetch(path, { method: 'HEAD' }).then(
    ({ status }) => status !== 404,
    () => false,
  );

async function show() {
  document.body.classList.add('no-server');
  /** @type {Set<string>} */
  const tried = new Set();
  for (const [path, operations] of Object.entries(spec.paths)) {
    if (await hasRoute(path)) {
      tried.add(path);
    }
    for (const operation of Object.values(operations)) {
      operation.tags = [tried.has(path) ? TRIED : NOT_TRIED];
    }
  }
  spec.info.description = `${NOTE}\n\n${spec.info.description}`;
  showReference(serverUrl('/'), (path) => tried.has(path), workerFetch);
}

show();
