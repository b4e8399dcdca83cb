import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { requestCases } from '../support/cases.js';
import { sharedServer } from '../support/server.js';

describe('the recorded requests, through the server', () => {
  const server = sharedServer();

  for (const { name, method, target, body, status, reply } of requestCases) {
    it(name, async () => {
      const answer = await server.request(method, target, body);
      assert.deepEqual([answer.status, answer.text], [status, reply]);
    });
  }
});
