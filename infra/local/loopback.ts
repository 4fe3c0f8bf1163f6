import { once } from 'node:events';
import type { IncomingMessage, OutgoingHttpHeaders, Server, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Readable } from 'node:stream';

export const LOOPBACK = '127.0.0.1';

/** Listens on this machine only, and returns the server's origin. Port 0 takes any free one. */
export async function listen(server: Server, port = 0): Promise<string> {
  // If the server closed idle connections first, a client could send into one that is closing.
  server.keepAliveTimeout = 0;
  await once(server.listen(port, LOOPBACK), 'listening').catch((cause) => {
    throw new Error(`Cannot listen on port ${port} (${cause.code}). Choose another with --port.`, { cause });
  });
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`;
}

export async function close(server: Server): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  server.closeAllConnections();
  await closed;
}

/** Any site can point its own name at 127.0.0.1, and its requests then arrive with that name as their Host. */
export function hasLoopbackHost({ headers, socket }: IncomingMessage): boolean {
  return headers.host === `${LOOPBACK}:${socket.localPort}` || headers.host === `localhost:${socket.localPort}`;
}

/** True of the AWS SDK, and of no web page: a page that sets Authorization for another origin also sends its own. */
export function isFromSdk(request: IncomingMessage): boolean {
  const { authorization, origin } = request.headers;
  return hasLoopbackHost(request) && origin === undefined && authorization?.startsWith('AWS4-') === true;
}

/** The whole body, or undefined as soon as it passes `maxBytes`. The rest is then read and dropped. */
export function readBody(stream: Readable, maxBytes: number): Promise<Buffer | undefined> {
  return new Promise((resolve, reject) => {
    let chunks: Buffer[] = [];
    let size = 0;
    stream.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= maxBytes) return chunks.push(chunk);
      chunks = [];
      return resolve(undefined);
    });
    stream.on('end', () => resolve(Buffer.concat(chunks)));
    stream.on('error', reject);
  });
}

export function sendJson(response: ServerResponse, status: number, body: unknown, headers?: OutgoingHttpHeaders): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

/** An RFC 9457 problem, for what the runner itself refuses. */
export function sendProblem(response: ServerResponse, status: number, code: string, detail: string): void {
  sendJson(response, status, { status, code, detail }, { 'content-type': 'application/problem+json' });
}
