import { createHash, createPrivateKey, createPublicKey, generateKeyPair, type KeyObject } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { type JWK, type JWTPayload, jwtVerify, SignJWT } from 'jose';

export const ISSUER_PATH = '/dev/oidc';
export const CLIENT_ID = 'daybook-local';

/** A user is an issuer and a subject, so the name holds no port: people keep their studies when the port changes. */
export const ISSUER_NAME = 'http://issuer.daybook.localhost';

const ALGORITHM = 'RS256';
const KEY_ID = 'local';

/** An OIDC issuer that believes whoever names an address. */
export class Issuer {
  readonly #privateKey: KeyObject;
  readonly #publicKey: KeyObject;

  constructor(privateKey: KeyObject) {
    this.#privateKey = privateKey;
    this.#publicKey = createPublicKey(privateKey);
  }

  get keySet(): { keys: JWK[] } {
    return { keys: [{ ...this.#publicKey.export({ format: 'jwk' }), kid: KEY_ID, alg: ALGORITHM, use: 'sig' }] };
  }

  /** An ID token. Expiry would protect nothing, since anyone here can ask for another, so it is far off. */
  idToken(address: string, claims: JWTPayload = {}): Promise<string> {
    const email = address.toLowerCase();
    const sub = createHash('sha256').update(email).digest('hex').slice(0, 32);
    return this.sign({
      iss: ISSUER_NAME,
      aud: CLIENT_ID,
      sub,
      email,
      email_verified: true,
      exp: Date.UTC(2100) / 1000,
      ...claims,
    });
  }

  sign(claims: JWTPayload): Promise<string> {
    return new SignJWT(claims).setProtectedHeader({ alg: ALGORITHM, kid: KEY_ID }).sign(this.#privateKey);
  }

  /** The claims of an unexpired token that this issuer signed for `audience`. */
  verify<Claims>(token: string, audience: string): Promise<Claims | undefined> {
    return jwtVerify<Claims>(token, this.#publicKey, { audience }).then(
      ({ payload }) => payload,
      () => undefined,
    );
  }
}

/** The issuer whose key is kept in `folder`, so that its tokens outlive a restart. */
export async function loadIssuer(folder?: string): Promise<Issuer> {
  const file = folder && join(folder, 'issuer-key.pem');
  if (file && existsSync(file)) return new Issuer(createPrivateKey(await readFile(file)));

  const { privateKey } = await promisify(generateKeyPair)('rsa', { modulusLength: 2048 });
  if (file) {
    await writeFile(`${file}.draft`, privateKey.export({ type: 'pkcs8', format: 'pem' }), { mode: 0o600 });
    await rename(`${file}.draft`, file);
  }
  return new Issuer(privateKey);
}
