import { isUtf8 } from 'node:buffer';
import { randomBytes, randomUUID } from 'node:crypto';
import { type IncomingMessage, type ServerResponse, STATUS_CODES } from 'node:http';
import { unescape as percentDecode } from 'node:querystring';
import type { Duplex } from 'node:stream';
import type { APIGatewayProxyResult } from 'aws-lambda';
import { type WebSocket, WebSocketServer } from 'ws';
import { HOUR_MS, MINUTE_MS } from '../../../shared/domain/limits.ts';
import type { RoutePlan } from '../blueprint.ts';
import type { Invoke } from '../lambda.ts';
import { isFromSdk, readBody, sendJson } from '../loopback.ts';

export const SOCKET_PATH = '/socket';

const MAX_FRAME_BYTES = 32 * 1024;
const IDLE_MS = 10 * MINUTE_MS;
const LIFETIME_MS = 2 * HOUR_MS;

const eventTypes = { $connect: 'CONNECT', $default: 'MESSAGE', $disconnect: 'DISCONNECT' } as const;

interface Connection {
  connectionId: string;
  connectedAt: number;
  domainName: string | undefined;
  identity: { sourceIp: string | undefined };
}

/** API Gateway's WebSocket API, and the `@connections` calls that post to it. */
export class SocketApi {
  readonly #server = new WebSocketServer({ noServer: true, maxPayload: MAX_FRAME_BYTES, clientTracking: false });
  readonly #open = new Map<string, { socket: WebSocket; idle: NodeJS.Timeout }>();
  readonly #routes: RoutePlan[];
  readonly #invoke: Invoke;

  constructor(routes: RoutePlan[], invoke: Invoke) {
    this.#routes = routes;
    this.#invoke = invoke;
  }

  /** The socket does not exist until `$connect` has accepted it. */
  async upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): Promise<void> {
    const { pathname, searchParams } = new URL(`http://socket${request.url}`);
    if (pathname !== SOCKET_PATH) return refuseUpgrade(stream, 403);

    const connection: Connection = {
      connectionId: `${randomBytes(11).toString('base64url')}=`,
      connectedAt: Date.now(),
      domainName: request.headers.host,
      identity: { sourceIp: request.socket.remoteAddress },
    };
    const status = await this.#route('$connect', connection, {
      headers: request.headers,
      queryStringParameters: searchParams.size > 0 ? Object.fromEntries(searchParams) : undefined,
    });
    if (status >= 300) return refuseUpgrade(stream, status);
    this.#server.handleUpgrade(request, stream, head, (socket) => this.#serve(socket, connection));
  }

  /** `POST` sends to a connection, and `DELETE` closes it. */
  async manage(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const fail = (status: number, type: string): void =>
      sendJson(response, status, { message: type }, { 'x-amzn-errortype': type });
    const id = percentDecode(request.url ?? '').match(/\/@connections\/([^/?]+)/)?.[1];
    if (!id || !isFromSdk(request)) return fail(403, 'ForbiddenException');

    const data = await readBody(request, MAX_FRAME_BYTES);
    const open = this.#open.get(id);
    if (!data) return fail(413, 'PayloadTooLargeException');
    if (!isUtf8(data)) return fail(400, 'BadRequestException');
    if (!open || open.socket.readyState !== open.socket.OPEN) return fail(410, 'GoneException');

    if (request.method === 'POST') open.socket.send(data, { binary: false });
    if (request.method === 'DELETE') open.socket.close(1000);
    open.idle.refresh();
    response.writeHead(request.method === 'DELETE' ? 204 : 200).end();
  }

  /** Cuts every connection. AWS does not promise a `$disconnect`, and here there is none. */
  dropAll(): void {
    const sockets = [...this.#open.values()];
    this.#open.clear();
    for (const { socket } of sockets) socket.terminate();
  }

  #serve(socket: WebSocket, connection: Connection): void {
    const { connectionId } = connection;
    const goAway = (): void => socket.close(1001, 'Going away');
    const idle = setTimeout(goAway, IDLE_MS).unref();
    const lifetime = setTimeout(goAway, LIFETIME_MS).unref();
    this.#open.set(connectionId, { socket, idle });

    socket.on('message', async (data, isBinary) => {
      if (isBinary) return socket.close(1003, 'Binary is not supported');
      idle.refresh();
      const status = await this.#route('$default', connection, { body: data.toString() });
      if (status === 502) socket.send(JSON.stringify({ message: 'Internal server error', connectionId }));
    });
    // ws has already closed the socket, with the code that fits: 1009 for a frame that is too large.
    socket.on('error', () => {});
    socket.on('close', () => {
      clearTimeout(idle);
      clearTimeout(lifetime);
      if (this.#open.delete(connectionId)) void this.#route('$disconnect', connection, {});
    });
  }

  /** Invokes a route's function, and returns its status: 502 if it failed or gave none. */
  async #route(routeKey: keyof typeof eventTypes, connection: Connection, fields: object): Promise<number> {
    const route = this.#routes.find(({ key }) => key === routeKey);
    if (!route) return 403;
    const requestContext = {
      ...connection,
      routeKey,
      eventType: eventTypes[routeKey],
      stage: SOCKET_PATH.slice(1),
      requestId: randomUUID(),
      requestTimeEpoch: Date.now(),
    };
    const event = { ...fields, requestContext, isBase64Encoded: false };
    const result = await this.#invoke<APIGatewayProxyResult>(route.target, event).catch(() => null);
    return result?.statusCode ?? 502;
  }
}

export function refuseUpgrade(stream: Duplex, status: number): void {
  stream.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`);
}
