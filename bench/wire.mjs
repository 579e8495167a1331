// Raw-socket HTTP/1.1 for the load generator and the receiver. They share the
// machine with the sender under test, so they must cost as little CPU as possible.
import { once } from 'node:events';
import net from 'node:net';
import tls from 'node:tls';

export const ACCEPT = 'HTTP/1.1 204 No Content\r\n\r\n';
export const FAIL = 'HTTP/1.1 500 Internal Server Error\r\nContent-Length: 0\r\n\r\n';

/** Calls onMessage(head, body) for each Content-Length framed message on the socket. */
function frame(socket, onMessage) {
  let pending = '';
  socket.setNoDelay(true).setEncoding('latin1');
  socket.on('error', () => {});
  socket.on('data', (chunk) => {
    pending += chunk;
    for (let end = pending.indexOf('\r\n\r\n'); end >= 0; end = pending.indexOf('\r\n\r\n')) {
      const head = pending.slice(0, end);
      const total = end + 4 + Number(/^content-length: *(\d+)/im.exec(head)?.[1] ?? 0);
      if (pending.length < total) return;
      const body = pending.slice(end + 4, total);
      pending = pending.slice(total);
      onMessage(head, body);
    }
  });
}

/** Resolves to the origin of a loopback receiver. It answers with what onRequest returns, or else stays silent. */
export async function receiver(onRequest, { delay, keyPair }) {
  const serve = (socket) =>
    frame(socket, (head, body) => {
      const reply = onRequest(head, body);
      if (reply && delay) setTimeout(() => socket.write(reply), delay);
      else if (reply) socket.write(reply);
    });
  const server = keyPair ? tls.createServer(keyPair, serve) : net.createServer(serve);
  await once(server.listen({ host: '127.0.0.1', port: 0, backlog: 4096 }), 'listening');
  return `${keyPair ? 'https' : 'http'}://localhost:${server.address().port}`;
}

export async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** One keep-alive connection. `post` sends an ASCII body and resolves to the status, or to 0 if the line is dead. */
export function connection(port, token) {
  const socket = net.connect(port, '127.0.0.1');
  const waiting = [];
  socket.on('close', () => {
    for (const resolve of waiting.splice(0)) resolve(0);
  });
  frame(socket, (head) => waiting.shift()(Number(head.slice(9, 12))));
  const post = (path, body) =>
    new Promise((resolve) => {
      if (socket.destroyed) return resolve(0);
      waiting.push(resolve);
      socket.write(
        `POST ${path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${token}\r\n` +
          `Content-Type: application/json\r\nContent-Length: ${body.length}\r\n\r\n${body}`,
        'latin1',
      );
    });
  return { post, close: () => socket.end() };
}
