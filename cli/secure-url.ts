import { Failure } from './failure.ts';

const LOOPBACK_HOSTS = ['127.0.0.1', 'localhost', '[::1]'];

/** Tokens and data leave this machine only over HTTPS. */
export function secureUrl(text: string): URL {
  const url = URL.parse(text);
  if (url?.protocol === 'https:' || (url?.protocol === 'http:' && LOOPBACK_HOSTS.includes(url.hostname))) return url;
  throw new Failure(`${text} must start with https://, or with http:// for a server on this machine.`, 'usage');
}
