// Holds replies to openapi.yaml.
import assert from 'node:assert/strict';
import { readSource, requireTool } from './paths.js';

const Ajv = requireTool('ajv/dist/2020');

export const description = requireTool('yaml').parse(readSource('openapi.yaml'));

const ajv = new Ajv({ strict: false, validateFormats: false });
const validators = new Map();

/** Follows a $ref, if the object is one. */
export function resolved(object) {
  const steps = object.$ref?.split('/').slice(1);
  return steps ? steps.reduce((parent, key) => parent[key], description) : object;
}

// The description leaves replies open, so that clients allow for new fields. The tests close them,
// so that a field that it does not describe fails.
function closed(schema) {
  return JSON.parse(JSON.stringify(schema), (_, value) =>
    value?.type === 'object' && value.properties
      ? { ...value, additionalProperties: false }
      : value,
  );
}

/** How the value departs from the schema, or undefined if it does not. */
export function schemaFaults(schema, value) {
  if (!validators.has(schema)) {
    const components = { schemas: description.components.schemas };
    validators.set(schema, ajv.compile(closed({ ...schema, components })));
  }
  const validate = validators.get(schema);
  return validate(value) ? undefined : ajv.errorsText(validate.errors);
}

export function assertMatchesSchema(schema, value) {
  const faults = schemaFaults(schema, value);
  if (faults) {
    assert.fail(`${faults} in ${JSON.stringify(value).slice(0, 400)}`);
  }
}

function pathItemOf(target) {
  const path = target
    .split('?')[0]
    .replace(/\/+/g, '/')
    .replace(/(.)\/$/, '$1');
  return description.paths[path.startsWith('/web/') ? '/web/{file}' : path];
}

function describedResponse(method, target, status) {
  const item = pathItemOf(target);
  const operation = item?.[method === 'HEAD' ? 'get' : method.toLowerCase()];
  if (operation) {
    return operation.responses[status];
  }
  const { responses } = description.components;
  if (method === 'OPTIONS') {
    return status === 204 ? responses.Preflight : undefined;
  }
  return item ? status === 405 && responses.MethodNotAllowed : status === 404 && responses.NotFound;
}

/** A response's media types, with those that are kept from generators of clients. */
export const contentOf = (response) => ({ ...response.content, ...response['x-other-content'] });

export function assertMatchesContract(method, target, reply) {
  const described = describedResponse(method, target, reply.status);
  assert.ok(described, `openapi.yaml has no ${reply.status} for ${method} ${target}`);
  const response = resolved(described);
  for (const [name, header] of Object.entries(response.headers ?? {})) {
    assert.ok(!header.required || name.toLowerCase() in reply.headers, `${name} is missing`);
  }
  if (!response.content) {
    assert.equal(reply.text, '');
    return;
  }
  const type = reply.headers['content-type'].split(';')[0];
  const content = contentOf(response);
  assert.ok(type in content, `openapi.yaml has no ${type} for ${method} ${target}`);
  if (method !== 'HEAD') {
    assertMatchesSchema(content[type].schema, reply.json ?? reply.text);
  }
}
