// Runs a real nginx or HAProxy from a scratch folder, as any user.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, writeFileSync } from 'node:fs';
import net from 'node:net';
import { join } from 'node:path';
import { findProgram, scratchDir } from './paths.js';
import { waitFor } from './wait.js';

export async function freePort() {
  const probe = net.createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

export function acceptsConnections(port) {
  return new Promise((resolve) => {
    const socket = net.connect(port, '127.0.0.1');
    socket.on('error', () => resolve(false));
    socket.on('connect', () => {
      socket.destroy();
      resolve(true);
    });
  });
}

const running = new Set();
process.on('exit', () => {
  for (const child of running) {
    child.kill();
  }
});

async function startListening(name, args, port) {
  const child = spawn(findProgram(name), args, { stdio: ['ignore', 'ignore', 'pipe'] });
  running.add(child);
  const exited = once(child, 'exit').then(() => running.delete(child));
  let errors = '';
  child.stderr.on('data', (text) => {
    errors += text;
  });
  await waitFor(`${name} to listen`, () => {
    if (child.exitCode !== null) {
      throw new Error(`${name} did not start: ${errors}`);
    }
    return acceptsConnections(port);
  });
  return {
    child,
    port,
    url: `http://127.0.0.1:${port}`,
    async stop() {
      child.kill('SIGTERM');
      await exited;
    },
  };
}

/** `configure(port)` returns the contents of nginx's http block. */
export async function startNginx(configure, { workers = 1 } = {}) {
  const port = await freePort();
  const dir = scratchDir();
  chmodSync(dir, 0o755);
  const tempPaths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
    .map((kind) => `${kind}_temp_path ${dir}/${kind};`)
    .join('\n');
  writeFileSync(
    join(dir, 'nginx.conf'),
    `daemon off;
     error_log stderr;
     pid ${dir}/pid;
     worker_processes ${workers};
     worker_rlimit_nofile 4096;
     events { worker_connections 2048; }
     http {
       access_log off;
       ${tempPaths}
       ${configure(port)}
     }`,
  );
  return startListening('nginx', ['-p', dir, '-c', 'nginx.conf'], port);
}

/** HAProxy for one test, passing bytes through the kernel by splice(), as Docker's proxy does. */
export async function startHaproxy(test, serverPort) {
  const port = await freePort();
  const file = join(scratchDir(), 'haproxy.cfg');
  writeFileSync(
    file,
    `global
       maxconn 20
       maxpipes 20
       nbthread 1
     listen fourline
       bind 127.0.0.1:${port}
       mode tcp
       option splice-request
       option splice-response
       timeout connect 30s
       timeout client 120s
       timeout server 120s
       server fourlined 127.0.0.1:${serverPort}\n`,
  );
  const haproxy = await startListening('haproxy', ['-db', '-f', file], port);
  test.after(() => haproxy.stop());
  return haproxy;
}
