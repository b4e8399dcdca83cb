// The API's reference: Swagger UI, with its trial requests answered by the engine.
import SwaggerUI from 'swagger-ui-dist/swagger-ui-bundle.js';
import description from './description.txt';
import { serverUrl } from './transport.js';
import { workerFetch } from './worker-fetch.js';

const NOTE = `Trial requests are answered inside this page, by the server's own code as WebAssembly.
Nothing is sent anywhere. The curl commands are for a server that \`./bootstrap serve\` has started.`;

const TRIED = 'Answered in this page too';
const NOT_TRIED = 'Answered by a server only';

const spec = JSON.parse(description);

/** The engine itself shows where it has nothing to say. @param {string} path */
async function hasRoute(path) {
  const { status, headers } = await workerFetch(path, { method: 'HEAD' });
  return status !== 404 && headers.get('Content-Length') !== '0';
}

async function show() {
  /** @type {Set<string>} */
  const tried = new Set();
  for (const [path, operations] of Object.entries(spec.paths)) {
    // Where the engine cannot run, the reference can still be read.
    if (await hasRoute(path).catch(() => false)) {
      tried.add(path);
    }
    for (const operation of Object.values(operations)) {
      operation.tags = [tried.has(path) ? TRIED : NOT_TRIED];
    }
  }
  spec.info.description = `${NOTE}\n\n${spec.info.description}`;
  spec.servers = [{ url: serverUrl('/').origin }];

  // The form would send each default in the query, where it clashes with the field in a body.
  for (const parameter of Object.values(spec.components.parameters)) {
    if ('default' in parameter.schema) {
      parameter.description = `${parameter.description ?? ''} By default ${parameter.schema.default}.`;
      delete parameter.schema.default;
    }
  }

  const selectors = {
    /** @type {(state: unknown, path: string) => boolean} */
    allowTryItOutFor: (_state, path) => tried.has(path),
    // Nothing is fetched from there, but no $ref would resolve against the address of a file.
    url: () => serverUrl('openapi.yaml').href,
  };
  SwaggerUI({
    dom_id: '#reference',
    spec,
    deepLinking: true,
    tryItOutEnabled: true,
    displayRequestDuration: true,
    // By default it would show a badge from an outside host.
    validatorUrl: null,
    plugins: [{ statePlugins: { spec: { selectors } } }],
    requestInterceptor: (/** @type {object} */ request) =>
      Object.assign(request, { userFetch: workerFetch }),
  });
}

show();
