import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { lookup } from 'node:dns/promises';
import { networkInterfaces } from 'node:os';
import { describe, it } from 'node:test';
import { createClient } from '../support/client.js';
import { description } from '../support/contract.js';
import { assertSolves } from '../support/load.js';
import { freePort } from '../support/nginx.js';
import { SAMPLE } from '../support/oracle.js';
import { readSource } from '../support/paths.js';
import { connectMany } from '../support/raw.js';
import { cleanEnv, ownServer, serverPath, withFileLimit } from '../support/server.js';
import { waitFor } from '../support/wait.js';

function run(args, env, launcher = []) {
  const [program, ...words] = [...launcher, serverPath, ...args];
  return spawnSync(program, words, {
    env: { ...cleanEnv, ...env },
    encoding: 'utf8',
    timeout: 30_000,
  });
}

function assertRefuses(result, status, message) {
  assert.deepEqual([result.status, result.stdout], [status, '']);
  assert.match(result.stderr, /^fourlined: [^\n]+\n$/);
  assert.ok(result.stderr.includes(message), result.stderr);
}

describe('settings', () => {
  it('are listed by --help, and each is in the docs', () => {
    const { status, stdout } = run(['--help'], { FOURLINE_PORT: 'bad' });
    assert.equal(status, 0);
    const flags = [...stdout.matchAll(/^ {2}(--[a-z-]+) /gm)].map(([, flag]) => flag);
    assert.equal(flags.length, 12);
    for (const flag of flags) {
      assert.ok(readSource('docs/deploy.md').includes(`\`${flag}\``), flag);
    }
  });

  it('have the same defaults in the docs as in --help', () => {
    const rows = readSource('docs/deploy.md').matchAll(/^\| `(--[a-z-]+)` \|(.*?)\|/gm);
    const documented = new Map([...rows].map(([, flag, value]) => [flag, value]));
    const plain = (text) => text.replace(/[`$,]/g, '').trim();
    const inHelp = [...run(['--help']).stdout.matchAll(/^ {2}(--[a-z-]+) .*\((.*)\)$/gm)];
    assert.equal(inHelp.length, 11);
    for (const [, flag, value] of inHelp) {
      assert.equal(plain(documented.get(flag)), plain(value), flag);
    }
  });

  it('include --version', () => {
    assert.equal(run(['--version']).stdout, `fourlined ${description.info.version}\n`);
  });

  for (const [args, env, message] of [
    [['--port', '65536'], {}, "--port is '65536'; expected a whole number from 0 to 65535"],
    [['--port'], {}, '--port needs a value'],
    [['--prot=1'], {}, "'--prot=1' is not an option"],
    [['8080'], {}, "found '8080'; expected an option"],
    [['--host='], {}, "--host is ''"],
    [['--workers=0'], {}, "--workers is '0'"],
    [['--shutdown-delay', '-1'], {}, "--shutdown-delay is '-1'"],
    [['--search-threads=0'], {}, "--search-threads is '0'"],
    [[], { FOURLINE_MAX_NODES: '1e6' }, "FOURLINE_MAX_NODES is '1e6'"],
    [['--cors-origin', 'example.org'], {}, 'such as https://example.org'],
    [['--cors-origin', 'https://a.test\r\nX: y'], {}, '--cors-origin is'],
    [['--cors-origin', 'https://a.test/page'], {}, '--cors-origin is'],
    [['--access-log', 'on'], {}, 'expected json or off'],
    [['--request-timeout', '0'], {}, 'from 0.1'],
    [['--idle-timeout', 'nan'], {}, "--idle-timeout is 'nan'"],
    [['--max-connections', '-1'], {}, "--max-connections is '-1'"],
    [[], { FOURLINE_SHUTDOWN_DELAY: '5s' }, "FOURLINE_SHUTDOWN_DELAY is '5s'"],
    [[], { PORT: 'http' }, " PORT is 'http'"],
    [[], { PORT: '0', FOURLINE_PORT: 'x' }, "FOURLINE_PORT is 'x'"],
  ]) {
    it(`refuse ${JSON.stringify([args, env])} in one line`, () => {
      assertRefuses(run(args, env), 2, message);
    });
  }

  it('refuse a port that is taken', async (t) => {
    const { port } = await ownServer(t);
    assertRefuses(run(['--port', port]), 1, `cannot listen on localhost:${port}: Address `);
  });

  it('refuse a file limit that leaves no room', () => {
    assertRefuses(run(['--port=0'], {}, withFileLimit(20)), 1, 'the file limit is 20');
  });

  it('come from a flag before a variable, and not from an empty variable', async (t) => {
    const env = { FOURLINE_WORKERS: 'bad', FOURLINE_MAX_CONNECTIONS: '77', FOURLINE_PORT: '' };
    const server = await ownServer(t, ['--workers', '1'], { env });
    assert.equal(await server.metric('fourline_max_connections'), 77);
  });

  it('warn of a variable that is not one of them', async (t) => {
    const env = { FOURLINE_WORKER: '1', FOURLINE_WORKERS: '1', FOURLINEAR: '1' };
    const server = await ownServer(t, [], { env });
    assert.deepEqual(server.stderr().match(/FOURLINE.*not a setting/g), [
      "FOURLINE_WORKER' is not a setting",
    ]);
  });

  it('listen on every address of localhost by default', async (t) => {
    const server = await ownServer(t, [], { env: { FOURLINE_HOST: '' } });
    assert.equal(
      server.stderr().split('\n').at(-2),
      `listening on http://localhost:${server.port}`,
    );
    const present = Object.values(networkInterfaces()).flatMap((all) => all.map((a) => a.address));
    const addresses = (await lookup('localhost', { all: true })).map(({ address }) => address);
    for (const host of addresses.filter((address) => present.includes(address))) {
      const client = createClient(server.port, { host });
      await assertSolves(client, SAMPLE);
      client.close();
    }
  });

  it('spread connections evenly over the workers', async (t) => {
    const server = await ownServer(t, ['--workers', '3']);
    await connectMany(t, server.port, 89);
    await waitFor('90', async () => (await server.metric('fourline_open_connections')) === 90);
    for (const worker of [0, 1, 2]) {
      const count = await server.metric(`fourline_worker_connections{worker="${worker}"}`);
      assert.ok(count >= 25, `worker ${worker} has ${count}`);
    }
  });

  it('say so when the help cannot be written', () => {
    const launcher = ['sh', '-c', 'exec "$@" >/dev/full', 'sh'];
    assertRefuses(run(['--help'], {}, launcher), 1, 'cannot write to standard output');
  });

  it('refuse a host that is not this machine', () => {
    assertRefuses(run(['--host', '::2', '--port=0']), 1, 'cannot listen on [::2]:0');
  });

  it('let --health-check tell a server from none', async (t) => {
    const { port } = await ownServer(t);
    assert.equal(run(['--health-check'], { FOURLINE_HOST: '*', PORT: port }).status, 0);
    assertRefuses(run(['--health-check', '--port', await freePort()]), 1, 'no answer from');
  });
});
