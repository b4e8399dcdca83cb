// The API's reference: Swagger UI, on openapi.yaml. api.js shows it with no server, and docs.js at
// a server's /docs.
import SwaggerUI from 'swagger-ui-dist/swagger-ui-bundle.js';
import description from '../openapi.yaml';

/** A caller may change this before it shows the reference. */
export const spec = JSON.parse(description);

/**
 * @param {URL} server Where trial requests go. It ends in a slash.
 * @param {(path: string) => boolean} canTry
 * @param {(url: string, init: RequestInit) => Promise<Response>} [userFetch] Answers them instead.
 */
export function showReference(server, canTry, userFetch) {
  spec.servers = [{ url: server.href.slice(0, -1) }];

  // The form would send each default in the query, where it clashes with the field in a body.
  for (const parameter of Object.values(spec.components.parameters)) {
    if ('default' in parameter.schema) {
      parameter.description += ` By default \`${parameter.schema.default}\`.`;
      delete parameter.schema.default;
    }
  }

  const selectors = {
    /** @type {(state: unknown, path: string) => boolean} */
    allowTryItOutFor: (_state, path) => canTry(path),
    // Nothing is fetched from there, but no $ref would resolve against the address of a file.
    url: () => new URL('openapi.yaml', server).href,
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
    requestInterceptor: (/** @type {object} */ request) => Object.assign(request, { userFetch }),
  });
}
