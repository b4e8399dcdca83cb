import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { readSource } from '../support/paths.js';
import { sharedServer } from '../support/server.js';

const { cases } = JSON.parse(readSource('tests/cases/input.json'));

const encoders = {
  'utf-8': (text) => Buffer.from(text),
  'utf-8-sig': (text) => Buffer.from(`\uFEFF${text}`),
  'utf-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'utf-16-be': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
};

describe('input as people send it', () => {
  const server = sharedServer();

  function send(path, example, encoding) {
    const headers = { 'Content-Type': example.content_type ?? 'application/json' };
    return server.post(path, encoders[encoding](example.body), headers);
  }

  for (const example of cases) {
    it(example.name, async () => {
      const { status, json } = await send('/solve', example, example.encoding ?? 'utf-8');
      assert.deepEqual(
        [status, json.steps, json.code],
        [example.status, example.steps, example.code],
      );
      for (const name of example.names ?? []) {
        assert.ok(json.detail.includes(name), `"${name}" is not in: ${json.detail}`);
      }
    });
  }

  it('means the same in every encoding, and on /analyze', async () => {
    for (const example of cases) {
      for (const encoding of Object.keys(encoders)) {
        const { json } = await send('/analyze', example, encoding);
        assert.deepEqual([json.steps, json.code], [example.steps, example.code], example.name);
      }
    }
  });
});
