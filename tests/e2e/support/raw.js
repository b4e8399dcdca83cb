// A client at the level of bytes, for what a well-mannered library will not send.
import { once } from 'node:events';
import net from 'node:net';
import { decodeReply } from './client.js';
import { assertMatchesContract } from './contract.js';
import { waitFor } from './wait.js';

/** Every 127.x.y.z is this machine, and the server takes each for another client. */
export const loopback = (number) => `127.0.0.${number}`;

export function head(path, ...headers) {
  return [`POST ${path} HTTP/1.1`, 'Host: test', ...headers, '', ''].join('\r\n');
}

export function post(path, body, ...headers) {
  return head(path, `Content-Length: ${body.length}`, ...headers) + body;
}

/** With `reading` false, the socket leaves its input in the kernel. `from` is its own address. */
export async function connect(port, { reading = true, from } = {}) {
  const socket = new net.Socket();
  let received = Buffer.alloc(0);
  const arrivals = [];
  if (reading) {
    socket.on('data', (chunk) => arrivals.push(chunk));
  } else {
    socket.pause();
  }
  await once(
    socket.connect({ port, host: '127.0.0.1', localAddress: from }).setNoDelay(),
    'connect',
  );
  socket.on('error', () => {}); // a reset shows as `closed`

  function collect() {
    if (arrivals.length > 0) {
      received = Buffer.concat([received, ...arrivals.splice(0)]);
    }
    return received;
  }

  function takeReply() {
    const bodyStart = collect().indexOf('\r\n\r\n') + 4;
    if (bodyStart < 4) {
      return undefined;
    }
    const [statusLine, ...lines] = received.toString('latin1', 0, bodyStart - 4).split('\r\n');
    const headers = Object.fromEntries(
      lines.map((line) => line.split(/: (.*)/)).map(([name, value]) => [name.toLowerCase(), value]),
    );
    const end = bodyStart + Number(headers['content-length'] ?? 0);
    if (received.length < end) {
      return undefined;
    }
    const body = received.subarray(bodyStart, end);
    received = received.subarray(end);
    return decodeReply(Number(statusLine.split(' ')[1]), headers, body);
  }

  /** The next reply, unchecked: it may be one of libmicrohttpd's own. */
  function anyReply() {
    return waitFor('a reply', () => {
      const reply = takeReply();
      if (!reply && socket.closed) {
        throw new Error('the connection closed with no reply');
      }
      return reply;
    });
  }

  return {
    socket,
    anyReply,
    send: (bytes) => new Promise((resolve) => socket.write(bytes, 'latin1', resolve)),
    async reply(path = '/solve') {
      const reply = await anyReply();
      assertMatchesContract('POST', path, reply);
      return reply;
    },
    unread: () => collect().toString('latin1'),
    closed: () => waitFor('the server to close a connection', () => socket.closed),
  };
}

/** Opens connections for one test, and closes them when it ends. */
export async function connectMany(test, port, count, options) {
  const clients = [];
  test.after(() => closeAll(clients));
  while (clients.length < count) {
    clients.push(await connect(port, options));
  }
  return clients;
}

export function closeAll(clients) {
  for (const { socket } of clients) {
    socket.destroy();
  }
}

/** Sends a request on a connection of its own, and throws away whatever comes until it closes. */
async function sendAlone(port, request) {
  const socket = net.connect({ port, host: '127.0.0.1', timeout: 30_000 });
  socket.on('timeout', () => socket.destroy());
  socket.resume().write(request.replace('Host', 'Connection: close\r\nHost'));
  await once(socket, 'close').catch(() => {}); // A reset is as good as a close.
}

/** So many clients at once each send it that way, so many times. */
export async function sendMany(port, request, clients, times) {
  async function keepSending() {
    for (let sent = 0; sent < times; sent++) {
      await sendAlone(port, request);
    }
  }
  await Promise.all(Array.from({ length: clients }, keepSending));
}

/** Requests that libmicrohttpd refuses itself, each with a target that is too long to keep inline. */
export function malformedRequests() {
  const target = `/solve?_=${'x'.repeat(12_000)}`;
  return [
    head(`${target}${'&a'.repeat(600)}`),
    head(target, `Cookie: ${'a=b; '.repeat(600)}`),
    head(target, `Padding: ${'x'.repeat(30_000)}`),
    head(target, 'no colon'),
    head(target, 'Content-Length: x'),
    `${head(target, 'Transfer-Encoding: chunked')}2\r\nBW\r\nnot a size\r\n`,
    head(target).replace('HTTP/1.1', 'HTTP/9.9'),
    head(target.repeat(3)),
  ];
}
