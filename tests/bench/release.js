// An earlier release, built from the repository's history, to measure beside this build.
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { buildDir, sourceDir } from '../e2e/support/paths.js';
import { run } from './measure.js';

export const RELEASE = 'd53d651';

/** The folder of its `fourline` and `fourlined`. BENCH_RELEASE may name one that is built already. */
export async function buildRelease(revision = RELEASE) {
  const dir = process.env.BENCH_RELEASE ?? join(buildDir, 'releases', revision);
  if (process.env.BENCH_RELEASE === undefined && !existsSync(join(dir, 'fourlined'))) {
    rmSync(dir, { recursive: true, force: true });
    mkdirSync(dir, { recursive: true });
    const archive = join(dir, 'source.tar');
    await run('git', ['-C', sourceDir, 'archive', '--output', archive, revision]);
    const script = 'tar xf "$0" && autoreconf -i && ./configure -q && make -s fourline fourlined';
    await run('sh', ['-c', script, archive], { cwd: dir, env: { ...process.env, MAKEFLAGS: '' } });
  }
  return dir;
}
