// An empty project outside the checkout, with the package installed from its tarball.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildDir, readSource, scratchDir } from '../e2e/support/paths.js';

export const VERSION = readSource('configure.ac').match(/AC_INIT\(\[fourline\], \[(.*?)\]/)[1];

export function newProject() {
  const dir = scratchDir();

  /** Returns what the program printed. It must succeed. */
  function run(program, ...args) {
    const env = { ...process.env, NODE_TEST_CONTEXT: undefined, NO_COLOR: '1' };
    const { status, stdout, stderr } = spawnSync(program, args, {
      cwd: dir,
      env,
      encoding: 'utf8',
    });
    assert.equal(status, 0, stdout + stderr);
    return stdout;
  }

  const write = (name, text) => writeFileSync(join(dir, name), text);
  write('package.json', '{"type":"module","private":true}');
  write('fourline.js', "export * from 'fourline';");
  write('fourline-client.js', "export * from 'fourline/client';");
  const tarball = join(buildDir, `fourline-${VERSION}.tgz`);
  run('npm', 'install', '--offline', '--no-audit', '--no-fund', '--cache', scratchDir(), tarball);

  return {
    dir,
    run,
    write,
    node: (...args) => run(process.execPath, ...args),
    importPackage: () => import(pathToFileURL(join(dir, 'fourline.js'))),
    importClient: () => import(pathToFileURL(join(dir, 'fourline-client.js'))),
  };
}

/** Gives a list that gains the exports of each instance of our module, as it is made. */
export function watchInstances() {
  const instances = [];
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (module, imports) => {
    const instance = await instantiate(module, imports);
    // Node's own fetch has WebAssembly in it too.
    if (imports?.js) {
      instances.push(instance.exports);
    }
    return instance;
  };
  return instances;
}
