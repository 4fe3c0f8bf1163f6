import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { ApiGatewayManagementApiClient, PostToConnectionCommand } from '@aws-sdk/client-apigatewaymanagementapi';
import { WebSocket } from 'ws';
import { startStack } from '../../infra/local/stack.ts';

// Every function here answers with its name and its event, which shows what the gateway makes of a request.
let stack;
let newestConnection;
beforeAll(async () => {
  stack = await startStack({
    template: JSON.parse(readFileSync(process.env.DAYBOOK_TEST_TEMPLATE, 'utf8')),
    port: 0,
    clock: Date,
    lambda: () => ({
      stop() {},
      async execute(name, eventJson) {
        const event = JSON.parse(eventJson);
        if (event.requestContext.eventType === 'CONNECT') newestConnection = event.requestContext.connectionId;
        const statusCode = event.queryStringParameters?.refuse ? 401 : 200;
        return JSON.stringify({ statusCode, body: JSON.stringify({ name, ...event }) });
      },
    }),
  });
});
afterAll(() => stack.stop());

const echo = async (path, init) => (await fetch(stack.url + path, init)).json();

/** `fetch` would not send a Host of our choosing. */
async function statusOf(url, headers) {
  const [response] = await once(
    request(url, { method: 'POST', headers }).end('{"email": "a@example.org"}'),
    'response',
  );
  return response.resume().statusCode;
}

describe('the HTTP API', () => {
  it('sends each request to the function of its most specific route', async () => {
    expect((await echo('/v1/experiments/e/events', { method: 'POST' })).name).toBe('upload');
    expect((await echo('/v1/experiments/e/events')).name).toBe('api');
    expect((await echo('//experiments?public')).name).toBe('paco');
    expect(await echo('/v2/experiments')).toEqual({ message: 'Not Found' });
  });

  it('decodes the path and joins repeated parameters, as API Gateway does', async () => {
    expect(await echo('/v1/a%20b%3Fc?x=1&x=2&y=a+b')).toMatchObject({
      rawPath: '/v1/a b',
      rawQueryString: 'x=1&x=2&y=a+b',
      queryStringParameters: { x: '1,2', y: 'a b' },
    });
  });

  it('passes a body that is not labelled as text in base64', async () => {
    const post = (type) => echo('/v1/x', { method: 'POST', body: '{}', headers: { 'content-type': type } });

    expect(await post('application/json')).toMatchObject({ body: '{}', isBase64Encoded: false });
    expect(await post('application/x-www-form-urlencoded')).toMatchObject({ body: 'e30=', isBase64Encoded: true });
  });

  it("refuses what would pass Lambda's 6 MB once it is encoded, and oversized headers", async () => {
    const post = (bytes) => fetch(`${stack.url}/v1/x`, { method: 'POST', body: Buffer.alloc(bytes) });

    expect((await post(5_000_000)).status).toBe(413);
    expect((await post(12_000_000)).status).toBe(413);
    expect((await fetch(`${stack.url}/v1/x`, { headers: { long: 'x'.repeat(10_240) } })).status).toBe(431);
  });
});

describe('the WebSocket API', () => {
  const connect = (query = '', options = {}) =>
    new WebSocket(`${stack.url.replace('http', 'ws')}/socket${query}`, options);

  async function open() {
    const socket = connect();
    await once(socket, 'open');
    const connectionId = newestConnection;
    const client = new ApiGatewayManagementApiClient({
      region: 'us-east-1',
      credentials: stack.credentials,
      endpoint: `${stack.url}/socket`,
    });
    return { socket, post: (Data) => client.send(new PostToConnectionCommand({ ConnectionId: connectionId, Data })) };
  }

  it('posts text up to 32 KB, and answers 410 once the client has gone', async () => {
    const { socket, post } = await open();

    const [[data, isBinary]] = await Promise.all([once(socket, 'message'), post('hello')]);
    expect([data.toString(), isBinary]).toEqual(['hello', false]);
    await expect(post('x'.repeat(32_769))).rejects.toMatchObject({ name: 'PayloadTooLargeException' });
    await expect(post(Buffer.from([0xff]))).rejects.toMatchObject({ name: 'BadRequestException' });

    socket.close();
    await once(socket, 'close');
    await expect(post('hello')).rejects.toMatchObject({ name: 'GoneException' });
  });

  it.each([
    ['a binary frame', Buffer.from('hello'), 1003],
    ['a frame over 32 KB', 'x'.repeat(32_769), 1009],
  ])('closes a socket that sends %s', async (_, frame, code) => {
    const { socket } = await open();

    socket.send(frame);

    expect((await once(socket, 'close'))[0]).toBe(code);
  });

  it("opens no socket that $connect refuses, or that another site's page asks for", async () => {
    await expect(once(connect('?refuse=1'), 'open')).rejects.toThrow('401');
    await expect(once(connect('', { origin: 'https://example.org' }), 'open')).rejects.toThrow('403');
  });
});

describe("other sites' pages", () => {
  it('reach neither the API nor the issuer', async () => {
    const { port } = new URL(stack.url);
    for (const url of [`${stack.url}/dev/token`, `${stack.url}/v1/experiments`]) {
      expect(await statusOf(url, { origin: stack.url })).toBe(200);
      expect(await statusOf(url, { host: `localhost:${port}` })).toBe(200);
      expect(await statusOf(url, { origin: 'https://example.org' })).toBe(403);
      expect(await statusOf(url, { origin: 'http://127.0.0.1:1' })).toBe(403);
      expect(await statusOf(url, { origin: 'null' })).toBe(403);
      expect(await statusOf(url, { host: `example.org:${port}` })).toBe(403);
    }
  });

  it('cannot pass for the AWS SDK', async () => {
    const authorization = 'AWS4-HMAC-SHA256 Credential=local';
    for (const url of [stack.tableOrigin, stack.queuesAndBucketOrigin, `${stack.url}/socket/@connections/a`]) {
      expect(await statusOf(url, {})).toBe(403);
      expect(await statusOf(url, { authorization, origin: 'https://example.org' })).toBe(403);
      expect(await statusOf(url, { authorization, host: 'example.org' })).toBe(403);
    }
  });
});
