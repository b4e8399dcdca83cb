// A bad network between a browser and the server. The page's own files always pass unharmed.
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { sleep } from './wait.js';

const isPageFile = (url) => /^\/(\?|$|web\/)/.test(url);

/** The ways to fail. Each takes the reply that the browser is waiting for. */
export const FAILURES = {
  lost: (reply) => reply.destroy(),
  errorPage: (reply) => reply.writeHead(502, { 'Content-Type': 'text/html' }).end('<h1>'),
  overloaded(reply) {
    const problem = { status: 503, code: 'overloaded', reason: 'queue_full', detail: 'full' };
    reply.writeHead(503).end(JSON.stringify(problem));
  },
};

/** A proxy for one test, in front of the server on `firstPort`. */
export async function startProxy(test, firstPort) {
  let port = firstPort;
  let delay = 0;
  let failure = null;
  let gate = null;

  async function forward(incoming, reply) {
    if (!isPageFile(incoming.url)) {
      await sleep(delay);
      await gate?.opened;
      if (failure) {
        failure(reply);
        return;
      }
    }
    const { method, url: path, headers } = incoming;
    const outgoing = request({ host: '127.0.0.1', port, method, path, headers, agent: false });
    outgoing.on('response', (answer) => {
      answer.pipe(reply.writeHead(answer.statusCode, answer.headers));
    });
    outgoing.on('error', () => reply.destroy());
    reply.on('close', () => outgoing.destroy());
    if (incoming.socket.destroyed) {
      outgoing.destroy();
    } else {
      incoming.pipe(outgoing);
    }
  }

  const proxy = createServer(forward).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  test.after(() => {
    proxy.close();
    proxy.closeAllConnections();
  });

  return {
    url: `http://127.0.0.1:${proxy.address().port}`,
    pointAt(nextPort) {
      port = nextPort;
    },
    delayBy(milliseconds) {
      delay = milliseconds;
    },
    failWith(how) {
      failure = how;
    },
    /** Holds every request until mend(). */
    hang() {
      gate = {};
      gate.opened = new Promise((resolve) => {
        gate.open = resolve;
      });
    },
    mend() {
      failure = null;
      gate?.open();
    },
  };
}
