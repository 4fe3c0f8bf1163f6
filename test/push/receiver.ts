import { createDecipheriv, createECDH, hkdfSync, randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';

/** A browser's side of a subscription. It decrypts by RFC 8291, sharing no code with the sender. */
class Browser {
  /** Every request, including those that were turned down. */
  requests = [];
  /** What the push service answers next; 201 once these have run out. */
  statuses = [];
  #keys = createECDH('prime256v1');
  #auth = randomBytes(16);

  constructor(endpoint) {
    const p256dh = this.#keys.generateKeys('base64url');
    this.subscription = { endpoint, expirationTime: null, keys: { p256dh, auth: this.#auth.toString('base64url') } };
  }

  get payloads() {
    return this.requests.filter(({ status }) => status === 201).map(({ body }) => this.#decrypt(body));
  }

  get kinds() {
    return this.payloads.map(({ kind }) => kind);
  }

  #decrypt(body) {
    const [salt, senderKey, record] = [body.subarray(0, 16), body.subarray(21, 86), body.subarray(86)];
    const info = Buffer.concat([Buffer.from('WebPush: info\0'), this.#keys.getPublicKey(), senderKey]);
    const secret = Buffer.from(hkdfSync('sha256', this.#keys.computeSecret(senderKey), this.#auth, info, 32));
    const derive = (label, bytes) =>
      Buffer.from(hkdfSync('sha256', secret, salt, `Content-Encoding: ${label}\0`, bytes));
    const cipher = createDecipheriv('aes-128-gcm', derive('aes128gcm', 16), derive('nonce', 12));
    cipher.setAuthTag(record.subarray(-16));
    const padded = Buffer.concat([cipher.update(record.subarray(0, -16)), cipher.final()]);
    return JSON.parse(padded.subarray(0, padded.lastIndexOf(2)).toString());
  }
}

/** A push service on loopback, which the world is told to trust and no other. */
export function useReceiver(world) {
  const browsers = new Map();
  const server = createServer(async (request, response) => {
    const browser = browsers.get(request.url);
    const status = browser.statuses.shift() ?? 201;
    browser.requests.push({ status, headers: request.headers, body: await buffer(request) });
    response.writeHead(status, { location: request.url }).end();
  });

  const receiver = {
    origin: '',

    aBrowser() {
      const path = `/${randomUUID()}`;
      browsers.set(path, new Browser(receiver.origin + path));
      return browsers.get(path);
    },

    async subscribe(person) {
      const browser = receiver.aBrowser();
      const { id } = await person.call('PUT /v1/push/devices', { body: browser.subscription });
      await world.settle();
      return Object.assign(browser, { id });
    },
  };

  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    receiver.origin = `http://127.0.0.1:${server.address().port}`;
    world.setVariable('PUSH_ORIGINS', receiver.origin);
  });
  afterAll(() => {
    server.closeAllConnections();
    server.close();
  });
  return receiver;
}
