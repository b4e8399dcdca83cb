// The one launcher of the real server.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { after, before } from 'node:test';
import { createClient } from './client.js';
import { buildDir } from './paths.js';
import { isStopped } from './usage.js';
import { waitFor } from './wait.js';

const LISTENING = /^listening on http:\/\/.*:(\d+)\n/m;

export const serverPath = join(buildDir, 'fourlined');

/** This process's environment, less any setting of the server's. */
export const cleanEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(FOURLINE_|PORT$)/.test(name)),
);

const running = new Set();
process.on('exit', () => {
  for (const child of running) {
    child.kill('SIGKILL');
  }
});

/**
 * Starts fourlined on a free loopback port. `env` adds variables, `stdout` is as for spawn(), and
 * `launcher` is a command to put in front. `path` is that of another build's server.
 */
export async function startServer(args = [], options = {}) {
  const { env, stdout = 'ignore', launcher = [], path = serverPath } = options;
  const [program, ...words] = [...launcher, path, ...args];
  const child = spawn(program, words, {
    env: { ...cleanEnv, FOURLINE_HOST: '127.0.0.1', PORT: '0', ...env },
    stdio: ['ignore', stdout, 'pipe'],
  });
  running.add(child);
  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (text) => {
    stderr += text;
  });
  const exited = Promise.all([once(child, 'exit'), once(child.stderr, 'end')]).then(([how]) => {
    running.delete(child);
    return how[0] ?? how[1];
  });

  while (!LISTENING.test(stderr)) {
    assert.ok(running.has(child), `the server did not start: ${stderr}`);
    await Promise.race([once(child.stderr, 'data'), exited]);
  }
  const port = Number(stderr.match(LISTENING)[1]);
  const client = createClient(port);

  /** Waits for a clean exit. A sanitizer's report would show on standard error. */
  async function ended() {
    client.close();
    assert.equal(await exited, 0, stderr);
    assert.match(stderr, /listening on \S+\nshutting down on SIG\w+\nshutdown complete\n$/);
  }

  /** The value of one series of /metrics, such as `fourline_open_connections`; 0 if absent. */
  async function metric(series) {
    const lines = (await client.get('/metrics')).text.split('\n');
    return Number(lines.find((line) => line.startsWith(`${series} `))?.split(' ')[1] ?? 0);
  }

  /** Runs `act` while the server is stopped. Its threads run on for a moment after the signal. */
  async function whilePaused(act) {
    child.kill('SIGSTOP');
    try {
      await waitFor('the server to stop', () => isStopped(child.pid));
      await act();
    } finally {
      child.kill('SIGCONT');
    }
  }

  return {
    ...client,
    child,
    port,
    url: `http://127.0.0.1:${port}`,
    stderr: () => stderr,
    /** libmicrohttpd 1.0 refuses more malformed requests itself than 0.9.75 does. */
    isStrict: !stderr.includes('(libmicrohttpd 0.9.75)'),
    exited,
    ended,
    stop() {
      child.kill('SIGTERM');
      return ended();
    },
    whilePaused,
    metric,
    /** Waits until a series has that value. */
    reaches: (series, value) =>
      waitFor(`${series} ${value}`, async () => (await metric(series)) === value),
  };
}

/** Inside describe(): a server that its tests share. The object is filled before the first. */
export function sharedServer(args, options) {
  const server = {};
  before(async () => Object.assign(server, await startServer(args, options)));
  after(() => server.stop());
  return server;
}

/** A server for one test, stopped when the test ends unless it has been already. */
export async function ownServer(test, args, options) {
  const server = await startServer(args, options);
  test.after(() => running.has(server.child) && server.stop());
  return server;
}

/** Waits until the server holds nothing but the connection that asks. */
export async function assertAllReleased(server) {
  await server.reaches('fourline_open_connections', 1);
  await server.reaches('fourline_buffered_bytes', 0);
}

/** Starts reading a piped log, and returns a function that gives the entries so far. */
export function readLog(server) {
  let text = '';
  server.child.stdout.setEncoding('utf8').on('data', (more) => {
    text += more;
  });
  return () =>
    text
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
}

/** A launcher that lowers the limit on open files, soft and hard. */
export const withFileLimit = (files) => ['sh', '-c', `ulimit -n ${files} && exec "$@"`, 'sh'];
