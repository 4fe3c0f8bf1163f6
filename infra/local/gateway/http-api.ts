import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { unescape as percentDecode } from 'node:querystring';
import type { APIGatewayProxyEventV2, APIGatewayProxyStructuredResultV2 } from 'aws-lambda';
import { addRoute, createRouter, findRoute, type MatchedRoute } from 'rou3';
import { ACCOUNT, type RoutePlan } from '../blueprint.ts';
import { EventTooLarge, type Invoke, MAX_PAYLOAD_BYTES } from '../lambda.ts';
import { readBody, sendJson } from '../loopback.ts';

/** Every other body reaches the function as base64. */
const TEXT_TYPES = /^(text\/|application\/(json|xml|javascript))/i;

/** Serves a request and returns true if one of the API's routes matches it. */
export type HttpApi = (request: IncomingMessage, response: ServerResponse) => Promise<boolean>;

/** API Gateway's HTTP API, with payload format 2.0. */
export function createHttpApi(routes: RoutePlan[], invoke: Invoke): HttpApi {
  const router = createRouter<RoutePlan>();
  for (const route of routes) {
    const [method, path] = route.key.split(' ');
    const pattern = path?.replace(/\{(\w+)\+\}/, '**:$1').replace(/\{(\w+)\}/g, ':$1');
    if (pattern) addRoute(router, method === 'ANY' ? '' : method, pattern, route);
  }

  return async (request, response) => {
    const [sentPath = '', ...query] = (request.url ?? '').split('?');
    // CloudFront drops extra leading slashes. API Gateway decodes the path, and an encoded `?` cuts it short.
    const [rawPath = ''] = percentDecode(sentPath.replace(/^\/+/, '/')).split('?');
    const match = findRoute(router, request.method, rawPath);
    if (!match) return false;

    try {
      const body = await readBody(request, MAX_PAYLOAD_BYTES);
      if (!body) throw new EventTooLarge();
      const event = eventOf(request, match, rawPath, query.join('?'), body);
      send(response, (await invoke<APIGatewayProxyStructuredResultV2>(match.data.target, event)) ?? {});
    } catch (error) {
      if (error instanceof EventTooLarge) sendJson(response, 413, { message: 'Request Entity Too Large' });
      else sendJson(response, 500, { message: 'Internal Server Error' });
    }
    return true;
  };
}

function eventOf(
  request: IncomingMessage,
  { data: route, params }: MatchedRoute<RoutePlan>,
  rawPath: string,
  rawQueryString: string,
  body: Buffer,
): APIGatewayProxyEventV2 {
  const { cookie, ...headers } = request.headers as Record<string, string>;
  const sourceIp = request.socket.remoteAddress ?? '';
  const isBase64Encoded = body.length > 0 && !TEXT_TYPES.test(headers['content-type'] ?? '');
  const now = new Date();
  return {
    version: '2.0',
    routeKey: route.key,
    rawPath,
    rawQueryString,
    queryStringParameters: rawQueryString ? joinRepeats(new URLSearchParams(rawQueryString)) : undefined,
    pathParameters: params,
    headers,
    cookies: cookie?.split('; '),
    body: body.length > 0 ? body.toString(isBase64Encoded ? 'base64' : 'utf8') : undefined,
    isBase64Encoded,
    requestContext: {
      accountId: ACCOUNT,
      apiId: 'local',
      domainName: headers.host ?? '',
      domainPrefix: 'local',
      http: {
        method: request.method ?? '',
        path: rawPath,
        protocol: 'HTTP/1.1',
        sourceIp,
        userAgent: headers['user-agent'] ?? '',
      },
      requestId: randomUUID(),
      routeKey: route.key,
      stage: '$default',
      time: now.toISOString(),
      timeEpoch: now.getTime(),
    },
  };
}

function joinRepeats(query: URLSearchParams): Record<string, string> {
  return Object.fromEntries([...new Set(query.keys())].map((name) => [name, query.getAll(name).join()]));
}

function send(response: ServerResponse, result: APIGatewayProxyStructuredResultV2): void {
  const { statusCode = 200, headers = {}, cookies, body = '', isBase64Encoded } = result;
  response.statusCode = statusCode;
  for (const [name, value] of Object.entries(headers)) response.setHeader(name, String(value));
  if (cookies) response.setHeader('set-cookie', cookies);
  response.end(body, isBase64Encoded ? 'base64' : 'utf8');
}
