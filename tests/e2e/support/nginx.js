// Runs a real nginx from a scratch folder, as any user.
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
     events { worker_connections 1024; }
     http {
       access_log off;
       ${tempPaths}
       ${configure(port)}
     }`,
  );
  const args = ['-p', dir, '-c', 'nginx.conf'];
  const child = spawn(findProgram('nginx'), args, { stdio: ['ignore', 'ignore', 'pipe'] });
  running.add(child);
  const exited = once(child, 'exit').then(() => running.delete(child));
  let errors = '';
  child.stderr.on('data', (text) => {
    errors += text;
  });
  await waitFor('nginx to listen', () => {
    if (child.exitCode !== null) {
      throw new Error(`nginx did not start: ${errors}`);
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
