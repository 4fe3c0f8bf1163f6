import { createHash } from 'node:crypto';
import { createRemoteJWKSet, jwtVerify } from 'jose';
import { useWorld } from '../support/world.ts';

const world = useWorld();
const verifier = 'v'.repeat(43);
const redirect_uri = 'http://localhost:53682/callback';

const discover = async () => (await fetch(`${world.url}/dev/oidc/.well-known/openid-configuration`)).json();
const post = (url, fields) => fetch(url, { method: 'POST', body: new URLSearchParams(fields), redirect: 'manual' });

async function signIn(change = {}) {
  const query = new URLSearchParams({
    response_type: 'code',
    client_id: 'daybook-local',
    redirect_uri,
    code_challenge: createHash('sha256').update(verifier).digest('base64url'),
    code_challenge_method: 'S256',
    state: 'kept',
    nonce: 'once',
    ...change,
  });
  return post(`${(await discover()).authorization_endpoint}?${query}`, { email: 'Owner@example.org' });
}

async function exchange(code_verifier) {
  const back = new URL((await signIn()).headers.get('location')).searchParams;
  expect(back.get('state')).toBe('kept');
  const fields = { grant_type: 'authorization_code', code: back.get('code'), code_verifier, redirect_uri };
  return (await post((await discover()).token_endpoint, fields)).json();
}

it('signs in whoever names an address, as the same person that /dev/token gives', async () => {
  const { issuer, jwks_uri } = await discover();
  const claimsOf = async (token) =>
    (await jwtVerify(token, createRemoteJWKSet(new URL(jwks_uri)), { issuer, audience: 'daybook-local' })).payload;
  const direct = await fetch(`${world.url}/dev/token`, { method: 'POST', body: '{"email": "owner@example.org"}' });

  const claims = await claimsOf((await exchange(verifier)).id_token);

  expect(claims).toMatchObject({ email: 'owner@example.org', email_verified: true, nonce: 'once' });
  expect(claims.sub).toBe((await claimsOf((await direct.json()).token)).sub);
});

it('gives no token to a client without the PKCE verifier', async () => {
  expect(await exchange('w'.repeat(43))).toEqual({ error: 'invalid_grant' });
});

it('sends a code to no other machine', async () => {
  expect((await signIn({ redirect_uri: 'http://example.org/' })).status).toBe(400);
});

it.each(['', '{', '[]', '{"email": "nobody"}'])('refuses the token request %j with a problem', async (body) => {
  const response = await fetch(`${world.url}/dev/token`, { method: 'POST', body });

  expect([response.status, response.headers.get('content-type')]).toEqual([400, 'application/problem+json']);
});
