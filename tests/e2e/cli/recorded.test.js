import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { commandCases } from '../support/cases.js';
import { runCli } from '../support/cli.js';

describe('the recorded command lines', () => {
  for (const { name, args, input, status, stdout, complaint } of commandCases) {
    it(name, async () => {
      const run = await runCli(args, { input });
      assert.deepEqual([run.status, run.stdout], [status, stdout]);
      assert.ok(complaint ? run.stderr.includes(complaint) : run.stderr === '', run.stderr);
    });
  }
});
