import { createHash, createHmac } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

/** fauxqs serves anything to anyone. These are S3's checks on signed links and forms; each returns why it refuses. */
export interface Verifier {
  secretAccessKey: string;
  now(): number;
}

type Condition = ['eq' | 'starts-with', string, string] | ['content-length-range', number, number];

interface Policy {
  expiration: string;
  /** A record is short for `eq` conditions. */
  conditions: (Condition | Record<string, string>)[];
}

export function refuseLink({ method, url = '', headers }: IncomingMessage, verifier: Verifier): string | undefined {
  const [path, queryString] = url.split('?');
  const query = new URLSearchParams(queryString);
  const signature = query.get('X-Amz-Signature');
  if (!signature) return 'Access Denied';
  query.delete('X-Amz-Signature');
  query.sort();

  const signedHeaders = query.get('X-Amz-SignedHeaders') ?? '';
  const canonicalRequest = [
    method,
    path,
    [...query].map((pair) => pair.map(encodeStrictly).join('=')).join('&'),
    ...signedHeaders.split(';').map((name) => `${name}:${headers[name]}`),
    '',
    signedHeaders,
    'UNSIGNED-PAYLOAD',
  ].join('\n');
  const signedAt = query.get('X-Amz-Date') ?? '';
  const scope = scopeOf(query.get('X-Amz-Credential'));
  const digest = createHash('sha256').update(canonicalRequest).digest('hex');
  if (signature !== sign(['AWS4-HMAC-SHA256', signedAt, scope.join('/'), digest].join('\n'), scope, verifier)) {
    return 'The request signature does not match';
  }

  const signedAtMs = Date.parse(signedAt.replace(/(....)(..)(..T..)(..)/, '$1-$2-$3:$4:'));
  return verifier.now() > signedAtMs + Number(query.get('X-Amz-Expires')) * 1000 ? 'Request has expired' : undefined;
}

export function refuseForm(form: FormData, bucket: string, verifier: Verifier): string | undefined {
  const fields = new Map([...form].map(([name, value]) => [name.toLowerCase(), value]));
  const field = (name: string): string => String(name === 'bucket' ? bucket : (fields.get(name) ?? ''));
  if (field('x-amz-signature') !== sign(field('policy'), scopeOf(field('x-amz-credential')), verifier)) {
    return 'The request signature does not match';
  }

  const policy: Policy = JSON.parse(Buffer.from(field('policy'), 'base64').toString());
  if (verifier.now() > Date.parse(policy.expiration)) return 'Policy expired';

  const uncovered = new Set(fields.keys()).difference(new Set(['file', 'policy', 'x-amz-signature']));
  const conditions = policy.conditions.flatMap((condition): Condition[] =>
    Array.isArray(condition)
      ? [condition]
      : Object.entries(condition).map(([name, value]) => ['eq', `$${name}`, value]),
  );
  for (const [operator, first, second] of conditions) {
    if (operator === 'content-length-range') {
      const { size } = new Blob([fields.get('file') ?? '']);
      if (size < first || size > second) return `The file must have ${first} to ${second} bytes`;
      continue;
    }
    const name = first.slice(1).toLowerCase();
    uncovered.delete(name);
    if (operator === 'eq' ? field(name) !== second : !field(name).startsWith(second))
      return `Policy condition failed: ${name}`;
  }
  return uncovered.size > 0 ? 'Extra input fields' : undefined;
}

/** A credential is `KEY/DATE/REGION/SERVICE/aws4_request`. */
function scopeOf(credential: string | null): string[] {
  return (credential ?? '').split('/').slice(1);
}

function sign(text: string, scope: string[], { secretAccessKey }: Verifier): string {
  const hmac = (key: Buffer, part: string): Buffer => createHmac('sha256', key).update(part).digest();
  return [...scope, text].reduce(hmac, Buffer.from(`AWS4${secretAccessKey}`)).toString('hex');
}

function encodeStrictly(text: string): string {
  return encodeURIComponent(text).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
}
