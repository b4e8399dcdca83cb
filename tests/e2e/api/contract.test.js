// The description, the docs and the server must agree.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { describe, it } from 'node:test';
import { promisify } from 'node:util';
import {
  assertMatchesSchema,
  contentOf,
  description,
  resolved,
  schemaFaults,
} from '../support/contract.js';
import { rowsOf, SAMPLE } from '../support/oracle.js';
import { buildDir, readSource } from '../support/paths.js';
import { sharedServer } from '../support/server.js';

const operations = Object.entries(description.paths).flatMap(([path, item]) =>
  Object.entries(item).map(([method, operation]) => ({ path, method, operation })),
);

/** An operation's example requests. Each shares its name with the example of its reply. */
function exampleRequests({ path, operation }) {
  if (operation.requestBody) {
    return Object.entries(operation.requestBody.content).flatMap(([type, media]) =>
      Object.entries(media.examples ?? {}).map(([name, { value }]) => {
        assertMatchesSchema(media.schema, value);
        return { name, target: path, body: value, headers: { 'Content-Type': type } };
      }),
    );
  }
  const parameters = (operation.parameters ?? []).map(resolved).filter((p) => p.examples);
  const names = new Set(parameters.flatMap(({ examples }) => Object.keys(examples)));
  if (resolved(operation.responses[200]).content['application/json']?.examples?.always) {
    names.add('always');
  }
  return [...names].map((name) => {
    const query = new URLSearchParams(parameters.map((p) => [p.name, p.examples[name].value]));
    return { name, target: `${path}?${query}` };
  });
}

/** The fields of a body's full form, which is listed first. */
const fieldsOf = (schema) => Object.keys(resolved(schema.oneOf?.[0] ?? schema).properties);

/** The commands of a page's console blocks, each with the output shown under it. */
function consoleExamples(page) {
  const blocks = [...readSource(page).matchAll(/^```console\n(.*?)^```/gms)];
  return blocks
    .flatMap(([, block]) => block.split(/^\$ /m).slice(1))
    .map((example) => example.match(/^(?<command>.*?[^\\])\n(?<output>.*)$/s).groups);
}

describe('openapi.yaml', () => {
  const server = sharedServer();

  it("has exactly the server's routes", async () => {
    const routes = (await server.get('/nothing')).json.expected;
    assert.deepEqual(routes.sort(), Object.keys(description.paths).sort());
  });

  it('has exactly the methods of each', async () => {
    for (const [path, item] of Object.entries(description.paths)) {
      const { headers } = await server.request('DELETE', path);
      const implied = item.get ? ['head', 'options'] : ['options'];
      const allowed = headers.allow.toLowerCase().split(', ');
      assert.deepEqual(allowed.sort(), [...Object.keys(item), ...implied].sort(), path);
    }
  });

  it('has exactly the fields of each', async () => {
    for (const { path, method, operation } of operations) {
      const body = operation.requestBody?.content['application/json'].schema;
      const inQuery = operation.parameters?.map(resolved).filter((p) => p.in === 'query');
      const fields = body ? fieldsOf(body) : inQuery?.map((p) => p.name);
      if (fields?.length > 0) {
        const { json } = await server.request(method.toUpperCase(), `${path}?unheard-of`);
        assert.deepEqual(json.expected.sort(), fields.sort(), path);
      }
    }
  });

  it('lists the options of each POST as query parameters too', () => {
    for (const { path, operation } of operations.filter(({ method }) => method === 'post')) {
      const { schema } = operation.requestBody.content['application/json'];
      const { required } = resolved(schema.oneOf?.[0] ?? schema);
      assert.deepEqual(
        new Set(operation.parameters.map((parameter) => resolved(parameter).name)),
        new Set(fieldsOf(schema).filter((name) => !required.includes(name))),
        path,
      );
    }
  });

  it('allows each shape of JSON body that the server takes, and no other', async () => {
    const board = rowsOf(SAMPLE);
    const move = { from: { row: 1, col: 3 }, to: { row: 0, col: 3 } };
    const nulls = { output: null, exit_status: null, signal: null, stopped: null, input: null };
    const shapes = [
      SAMPLE,
      board,
      { board },
      { board, turn: null, size: null, max_nodes: null },
      [board, board],
      { boards: [board, SAMPLE, { board }] },
      { board, moves: [move] },
      { board, moves: [{ ...move, to: { ...move.to, name: 'd1' } }] },
      { results: [{ board, ...nulls }] },
      { results: [{ board, seconds: 1 }] },
    ];
    const disagreements = [];
    for (const { path, operation } of operations.filter(({ method }) => method === 'post')) {
      for (const shape of shapes) {
        const { status } = await server.post(path, JSON.stringify(shape));
        const { schema } = operation.requestBody.content['application/json'];
        if ((schemaFaults(schema, shape) === undefined) !== (status === 200)) {
          disagreements.push(`${status} from ${path} for ${JSON.stringify(shape)}`);
        }
      }
    }
    assert.deepEqual(disagreements, []);
  });

  it('describes each parameter, and offers in a query only what the server takes', async () => {
    for (const { path, method, operation } of operations) {
      const parameters = (operation.parameters ?? []).map(resolved);
      const board = parameters.some(({ name }) => name === 'board') ? `board=${SAMPLE}&` : '';
      for (const { name, description, schema } of parameters) {
        assert.ok(description, `${name} of ${path}`);
        assert.match(schema.type, /^(string|integer|boolean)$/, `${name} of ${path}`);
        for (const choice of method === 'get' ? (schema.enum ?? []) : []) {
          const target = `${path}?${board}${name}=${choice}`;
          assert.equal((await server.get(target)).status, 200, target);
        }
      }
    }
  });

  it('is right in its examples of errors', async () => {
    const requests = {
      BadRequest: ['POST', '/solve', '{"board":'],
      NotFound: ['GET', '/web/x.js'],
      MethodNotAllowed: ['DELETE', '/stats'],
      TooLarge: ['POST', '/solve', ' '.repeat(70_000)],
      Unsupported: ['POST', '/solve', 'x', { 'Content-Encoding': 'gzip' }],
    };
    for (const [name, request] of Object.entries(requests)) {
      const { examples } =
        description.components.responses[name].content['application/problem+json'];
      assert.deepEqual(Object.values(examples), [
        { value: (await server.request(...request)).json },
      ]);
    }
  });

  it("is served as it is, and has the server's version", async () => {
    assert.equal((await server.get('/openapi.yaml')).text, readSource('openapi.yaml'));
    assert.equal((await server.get('/healthz')).json.version, description.info.version);
  });

  for (const { path, method, operation } of operations) {
    for (const { name, target, body, headers } of exampleRequests({ path, operation })) {
      it(`is right in its example "${name}" of ${method} ${path}`, async () => {
        const reply = await server.request(method.toUpperCase(), target, body, headers);
        const content = contentOf(resolved(operation.responses[reply.status]));
        const { examples } = content[reply.headers['content-type'].split(';')[0]];
        assert.deepEqual(reply.json ?? reply.text, examples[name].value);
      });
    }
  }
});

describe('the examples in the docs', () => {
  const server = sharedServer();

  for (const page of ['README.md', 'docs/api.md']) {
    it(`include a call of fetch() that works, in ${page}`, async () => {
      const [, code, printed] = readSource(page).match(/^```js\n(.*?) \/\/ (\S+)\n```/ms);
      const script = code.replace('http://localhost:8080', server.url);
      const { stdout } = await promisify(execFile)(
        process.execPath,
        ['--input-type=module', '-e', script],
        { env: { NO_COLOR: '1' } },
      );
      assert.equal(stdout, `${printed}\n`);
    });
  }

  for (const page of ['README.md', 'docs/api.md', 'docs/puzzles.md']) {
    it(`print what ${page} shows`, async () => {
      const examples = consoleExamples(page);
      assert.ok(examples.length > 0);
      for (const { command, output } of examples) {
        const script = command
          .replaceAll('localhost:8080', `127.0.0.1:${server.port}`)
          .replaceAll('build/', './');
        const options = { cwd: buildDir, env: { ...process.env, no_proxy: '*' } };
        const { stdout } = await promisify(execFile)('sh', ['-c', script], options);
        // Long JSON is folded for the page, with the later lines indented.
        assert.equal(
          stdout,
          output.startsWith('{') ? output.replace(/\n +/g, '') : output,
          command,
        );
      }
    });
  }
});
