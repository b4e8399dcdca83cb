// The runner itself: no test can hang for ever, and none is left out in silence.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { scratchDir, sourceDir } from '../support/paths.js';
import { waitFor } from '../support/wait.js';

/** Has a copy of the runner run one file with this text, in `dir`. */
function runAsTest(dir, text, env) {
  for (const name of ['run.sh', 'support/reporter.js', 'support/watchdog.js', 'support/paths.js']) {
    cpSync(join(sourceDir, 'tests/e2e', name), join(dir, name));
  }
  writeFileSync(join(dir, 'package.json'), '{"type":"module"}');
  mkdirSync(join(dir, 'some'), { recursive: true });
  writeFileSync(join(dir, 'some/only.test.js'), `import { it } from 'node:test';\n${text}`);
  return spawnSync(join(dir, 'run.sh'), {
    cwd: dir,
    encoding: 'utf8',
    env: { PATH: `${dir}:${process.env.PATH}`, ...env },
  });
}

function hasEnded(pid) {
  try {
    return /^State:\s*Z/m.test(readFileSync(`/proc/${pid}/status`, 'latin1'));
  } catch {
    return true;
  }
}

describe('the runner', () => {
  it('ends a test that never yields, with the processes that it started', async () => {
    const dir = scratchDir();
    const stuck = `
      import { execSync } from 'node:child_process';
      it('is stuck', () => execSync('sleep 600 & echo $! >pid; wait'));`;
    const { status, stdout } = runAsTest(dir, stuck, { E2E_SECONDS: '5' });
    assert.equal(status, 1);
    assert.match(stdout, /only\.test\.js was still running after 5 s/);
    assert.ok(existsSync(join(dir, 'pid')), 'the test had no time to start');
    const pid = Number(readFileSync(join(dir, 'pid'), 'latin1'));
    await waitFor('its process to end', () => hasEnded(pid));
  });

  it('says what it left out and why, and fails if it may leave nothing out', () => {
    const dir = scratchDir();
    const stub = '#!/bin/sh\nexec /snap/bin/some-browser "$@"\n';
    writeFileSync(join(dir, 'some-browser'), stub, { mode: 0o755 });
    const needy = `
      import { lacking } from '../support/paths.js';
      it('has a shell', { skip: lacking('no-such-shell', 'sh') }, () => {});
      it('browses', { skip: lacking('some-browser') }, () => {});
      it('compiles', { skip: lacking('no-such-compiler') }, () => {});`;

    const { status, stdout } = runAsTest(dir, needy);
    assert.equal(status, 0, stdout);
    assert.match(stdout, /pass 1\n/);
    assert.match(stdout, /Left out, because \S+some-browser only starts a snap.*:\n {2}browses\n/);
    assert.match(stdout, /Left out, because no-such-compiler is not installed:\n {2}compiles\n/);
    assert.equal(runAsTest(dir, needy, { REQUIRE_ALL_TESTS: '1' }).status, 1);
  });
});
