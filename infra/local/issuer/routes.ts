import { createHash } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import * as z from 'zod';
import { LOOPBACK, readBody, sendJson, sendProblem } from '../loopback.ts';
import { CLIENT_ID, ISSUER_NAME, ISSUER_PATH, type Issuer } from './issuer.ts';
import { LOGIN_PAGE } from './login-page.ts';

const MAX_BODY_BYTES = 16 * 1024;
const CODE_SECONDS = 60;
const TOKEN_SECONDS = 30 * 24 * 3600;

const Address = z.object({ email: z.email({ pattern: z.regexes.unicodeEmail }) });
const LoopbackUrl = z.url({ protocol: /^http$/, hostname: /^(127\.0\.0\.1|localhost)$/ });

const SignInRequest = z.object({
  response_type: z.literal('code'),
  client_id: z.literal(CLIENT_ID),
  redirect_uri: LoopbackUrl,
  code_challenge: z.string().min(43),
  code_challenge_method: z.literal('S256'),
  state: z.string().optional(),
  nonce: z.string().optional(),
});

const TokenRequest = z.object({
  grant_type: z.literal('authorization_code'),
  code: z.string(),
  code_verifier: z.string(),
  redirect_uri: z.string(),
});

/** An authorization code is these claims, signed, so the issuer keeps no state. */
type Grant = z.infer<typeof SignInRequest> & z.infer<typeof Address>;

interface Call {
  issuer: Issuer;
  response: ServerResponse;
  /** The issuer's own URL. */
  base: string;
  query: Record<string, string>;
  body: string;
}

const routes = new Map<string, (call: Call) => Promise<void> | void>([
  [
    'POST /dev/token',
    async ({ issuer, response, body }) => {
      sendJson(response, 200, { token: await issuer.idToken(Address.parse(JSON.parse(body)).email) });
    },
  ],
  [`GET ${ISSUER_PATH}/.well-known/openid-configuration`, describe],
  [`GET ${ISSUER_PATH}/keys`, ({ issuer, response }) => sendJson(response, 200, issuer.keySet)],
  [`GET ${ISSUER_PATH}/authorize`, askForAddress],
  [`POST ${ISSUER_PATH}/authorize`, grantCode],
  [`POST ${ISSUER_PATH}/token`, exchangeCode],
]);

/** `POST /dev/token`, and OIDC's code flow with PKCE. */
export async function serveIssuer(issuer: Issuer, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const url = new URL(`http://${LOOPBACK}:${request.socket.localPort}${request.url}`);
  const route = routes.get(`${request.method} ${url.pathname}`);
  if (!route) return sendProblem(response, 404, 'not_found', `There is no ${request.method} ${url.pathname}`);
  const body = await readBody(request, MAX_BODY_BYTES);
  if (!body) return sendProblem(response, 413, 'too_large', `The body is over ${MAX_BODY_BYTES} bytes`);

  response.setHeader('cache-control', 'no-store');
  const query = Object.fromEntries(url.searchParams);
  try {
    await route({ issuer, response, base: url.origin + ISSUER_PATH, query, body: body.toString() });
  } catch (error) {
    if (error instanceof z.ZodError) return sendProblem(response, 400, 'invalid_request', z.prettifyError(error));
    if (error instanceof SyntaxError) return sendProblem(response, 400, 'malformed_json', 'The body is not JSON');
    throw error;
  }
}

function describe({ response, base }: Call): void {
  sendJson(response, 200, {
    issuer: ISSUER_NAME,
    jwks_uri: `${base}/keys`,
    authorization_endpoint: `${base}/authorize`,
    token_endpoint: `${base}/token`,
    response_types_supported: ['code'],
    subject_types_supported: ['public'],
    id_token_signing_alg_values_supported: ['RS256'],
    code_challenge_methods_supported: ['S256'],
  });
}

function askForAddress({ response, query }: Call): void {
  SignInRequest.parse(query);
  // The pages' own policy would stop the form's redirect to a client on another port.
  const policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'";
  response
    .writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'content-security-policy': policy })
    .end(LOGIN_PAGE);
}

async function grantCode({ issuer, response, query, body }: Call): Promise<void> {
  const grant: Grant = { ...SignInRequest.parse(query), ...Address.parse(formFields(body)) };
  const location = new URL(grant.redirect_uri);
  location.searchParams.set(
    'code',
    await issuer.sign({ ...grant, aud: 'code', exp: Date.now() / 1000 + CODE_SECONDS }),
  );
  if (grant.state) location.searchParams.set('state', grant.state);
  response.writeHead(303, { location: location.href }).end();
}

async function exchangeCode({ issuer, response, body }: Call): Promise<void> {
  const { code, code_verifier, redirect_uri } = TokenRequest.parse(formFields(body));
  const grant = await issuer.verify<Grant>(code, 'code');
  const challenge = createHash('sha256').update(code_verifier).digest('base64url');
  if (grant?.code_challenge !== challenge || grant.redirect_uri !== redirect_uri) {
    return sendJson(response, 400, { error: 'invalid_grant' });
  }
  const token = await issuer.idToken(grant.email, { nonce: grant.nonce });
  sendJson(response, 200, { token_type: 'Bearer', id_token: token, access_token: token, expires_in: TOKEN_SECONDS });
}

function formFields(body: string): Record<string, string> {
  return Object.fromEntries(new URLSearchParams(body));
}
