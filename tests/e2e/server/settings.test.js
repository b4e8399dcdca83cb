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
  it('are listed by --help, each with a variable that the server reads', () => {
    const { status, stdout } = run(['--help'], { FOURLINE_PORT: 'bad' });
    assert.equal(status, 0);
    const flags = [...stdout.matchAll(/^ {2}(--[a-z-]+) /gm)].map(([, flag]) => flag);
    const variables = stdout.match(/FOURLINE_\w+/g);
    assert.deepEqual(
      variables.map((name) => name.replace('FOURLINE', '-').replaceAll('_', '-').toLowerCase()),
      flags.filter((flag) => flag !== '--health-check'),
    );
    for (const name of variables.filter((variable) => variable !== 'FOURLINE_HOST')) {
      assertRefuses(run([], { [name]: '?' }), 2, `${name} is '?'`);
    }
  });

  it('are written at the start, with the version', async (t) => {
    const env = { FOURLINE_API_ONLY: 'true' };
    const server = await ownServer(t, ['--workers=3', '--trusted-proxy=::1'], { env });
    const words = server
      .stderr()
      .match(/^fourlined .*/m)[0]
      .split(' ');
    for (const word of [
      description.info.version,
      'workers=3',
      'search-threads=3',
      'api-only=true',
      'trusted-proxy=::1',
      'idle-timeout=75',
    ]) {
      assert.ok(words.includes(word), `${word} in ${words}`);
    }
  });

  it('ignore the variables that Kubernetes sets for a Service', async (t) => {
    const env = {};
    for (const service of ['FOURLINE', 'FOURLINE_ADMIN']) {
      for (const [name, value] of Object.entries({
        PORT: 'tcp://10.96.0.7:80',
        SERVICE_HOST: '10.96.0.7',
        SERVICE_PORT: '80',
        SERVICE_PORT_HTTP: '80',
        PORT_80_TCP: 'tcp://10.96.0.7:80',
        PORT_80_TCP_PROTO: 'tcp',
        PORT_80_TCP_PORT: '80',
        PORT_80_TCP_ADDR: '10.96.0.7',
      })) {
        env[`${service}_${name}`] = value;
      }
    }
    const server = await ownServer(t, [], { env });
    await assertSolves(server, SAMPLE);
    assert.doesNotMatch(server.stderr(), /FOURLINE|admin-port/);
  });

  /** Runs a command with a made-up cgroup, in a mount namespace of its own. */
  const withMemoryLimit = (mebibytes) => [
    ...['unshare', '--map-root-user', '--mount', 'sh', '-c'],
    `mount -t tmpfs none /sys/fs/cgroup && cd /sys/fs/cgroup && mkdir memory &&
     echo ${mebibytes * 2 ** 20} | tee memory.max >memory/memory.limit_in_bytes && exec "$@"`,
    'sh',
  ];
  const skip = run(['-V'], {}, withMemoryLimit(1)).status !== 0 && 'this user may not mount';

  it('fit a memory limit, or say that they cannot', { skip }, async (t) => {
    const server = await ownServer(t, ['--workers=8'], { launcher: withMemoryLimit(256) });
    const need =
      (8 + 8 * 5 + 73 * (await server.metric('fourline_search_threads'))) * 2 ** 20 +
      35 * 1024 * (256 + (await server.metric('fourline_max_connections'))) +
      (await server.metric('fourline_max_buffered_bytes'));
    assert.ok(need > 200 * 2 ** 20 && need <= 256 * 2 ** 20, `${need} bytes`);
    assert.doesNotMatch(server.stderr(), /may need/);

    const cramped = await ownServer(t, [], { launcher: withMemoryLimit(64) });
    assert.match(cramped.stderr(), /may need 126 MiB, and the memory limit is 64 MiB/);
  });

  const statusesAt = (url, paths) =>
    Promise.all(paths.map(async (path) => (await fetch(url + path, { method: 'HEAD' })).status));

  it('move /metrics to --admin-port, which serves nothing else but /healthz', async (t) => {
    const server = await ownServer(t, ['--admin-port=0']);
    const admin = `http://${server.stderr().match(/^metrics at (.*)\/metrics$/m)[1]}`;
    const paths = ['/healthz', '/metrics', '//%6detrics/', '/stats', '/'];
    assert.deepEqual(await statusesAt(server.url, paths), [200, 404, 404, 200, 200]);
    assert.deepEqual(await statusesAt(admin, paths), [200, 200, 200, 404, 404]);
    assert.deepEqual((await (await fetch(admin)).json()).expected, ['/healthz', '/metrics']);
  });

  it('leave out the page and the reference with --api-only', async (t) => {
    const server = await ownServer(t, ['--api-only']);
    const paths = ['/', '/docs', '/web/main.js', '/openapi.yaml', '/stats', '/metrics'];
    assert.deepEqual(await statusesAt(server.url, paths), [404, 404, 404, 200, 200, 200]);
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
    [['--access-log', 'on'], {}, 'expected json, errors or off'],
    [['--cors-origin', ','], {}, '--cors-origin is'],
    [['--frame-ancestors', 'null'], {}, '--frame-ancestors is'],
    [['--trusted-proxy', '10.0.0.1,nginx'], {}, 'such as 10.0.0.0/8'],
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
    assertRefuses(run(['--port=0', '--admin-port', port]), 1, `cannot listen on localhost:${port}`);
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
