import { randomUUID } from 'node:crypto';
import { Client } from '../../shared/client/http.ts';

/** Someone who calls the API: the typed client, which throws on a refusal, and `send`, which does not. */
export class Person extends Client {
  constructor(world, token, email) {
    super({ url: world.url, token, retries: 0 });
    this.token = token;
    this.email = email;
  }

  /** A body that is text or bytes goes as it is. */
  async send(method, path, body, headers = {}) {
    const isRaw = body === undefined || typeof body === 'string' || body instanceof Uint8Array;
    const response = await fetch(this.url + path, {
      method,
      body: isRaw ? body : JSON.stringify(body),
      headers: {
        ...(this.token && { authorization: `Bearer ${this.token}` }),
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...headers,
      },
    });
    const text = await response.text();
    return { status: response.status, headers: response.headers, body: text ? JSON.parse(text) : undefined };
  }

  /** Every item of a list. */
  all(call, input) {
    return Array.fromAsync(this.list(call, input));
  }
}

export const anAddress = () => `${randomUUID().slice(0, 8)}@example.org`;

export async function signIn(world, email = anAddress(), claims = undefined) {
  return new Person(world, await world.token(email, claims), email);
}

export const nobody = (world) => new Person(world, undefined, undefined);
