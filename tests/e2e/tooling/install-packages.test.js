// build-aux/install-packages, on made-up systems. Their apt only notes what it is asked to install.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { findProgram, lacking, scratchDir, sourceDir } from '../support/paths.js';

const WANTED = ['--if-offered', 'nodejs', 'chromium', 'firefox-esr'];
const SNAP_STUB = 'exec /snap/bin/chromium "$@"';

/** The scripts of a system on which apt offers these versions, and the user is root. */
function withApt(versions) {
  const cases = Object.entries(versions).map(
    ([name, version]) => `${name}) echo '  Candidate: ${version}' ;;`,
  );
  return {
    id: 'echo 0',
    'apt-cache': `case $2 in make) echo listed ;; ${cases.join(' ')} esac`,
    'apt-get': '[ "$1" = update ] || echo "$@"',
  };
}

/** Runs it with nothing on the PATH but these scripts and a few of the shell's usual tools. */
function installOn(scripts, packages) {
  const dir = scratchDir();
  for (const name of ['dpkg', 'env', 'grep', 'head', 'sed']) {
    symlinkSync(findProgram(name), join(dir, name));
  }
  for (const [name, text] of Object.entries(scripts)) {
    writeFileSync(join(dir, name), `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  }
  const script = join(sourceDir, 'build-aux/install-packages');
  const { status, stdout, stderr } = spawnSync(script, packages, {
    env: { PATH: dir },
    encoding: 'utf8',
  });
  const installed = stdout.split(/\s+/).filter((word) => /^[a-z]/.test(word) && word !== 'install');
  return { status, installed, stderr };
}

describe('install-packages', { skip: lacking('dpkg') }, () => {
  const jammy = withApt({ nodejs: '12.22.9~dfsg-1ubuntu3', chromium: '(none)' });
  const bookworm = withApt({ nodejs: '18.19.0+dfsg-6', chromium: '130.0', 'firefox-esr': '128.3' });

  it('installs neither an old Node nor a browser that is not offered', () => {
    assert.deepEqual(installOn(jammy, ['curl', ...WANTED]).installed, ['curl']);
    assert.deepEqual(installOn(jammy, WANTED), { status: 0, installed: [], stderr: '' });
  });

  it('installs no snap', () => {
    assert.deepEqual(installOn(withApt({ chromium: '1:2snap1-0ubuntu2' }), WANTED).installed, []);
  });

  it("counts another maker's browser as present, and a snap's stub as missing", () => {
    const withChrome = installOn({ ...bookworm, 'google-chrome': '' }, WANTED);
    assert.deepEqual(withChrome.installed, ['nodejs', 'firefox-esr']);
    const withStub = installOn({ ...bookworm, 'chromium-browser': SNAP_STUB }, WANTED);
    assert.deepEqual(withStub.installed, ['nodejs', 'chromium', 'firefox-esr']);
  });

  it('names what is missing where it cannot install, and fails only if that is needed', () => {
    for (const system of [{}, { ...bookworm, id: 'echo 1000' }]) {
      const { status, installed, stderr } = installOn(system, ['curl', ...WANTED]);
      assert.deepEqual([status, installed], [1, []]);
      assert.match(stderr, / curl nodejs chromium firefox-esr\n$/);
      assert.equal(installOn(system, WANTED).status, 0);
    }
  });
});
