import type { Runtime } from './runtime.ts';

/** The SDK waits for ever by default. These limits leave it time to try again within one request. */
const timeouts = { connectionTimeout: 3_000, socketTimeout: 8_000 };

/** The settings of every AWS SDK client. */
export function clientConfig({ aws }: Runtime): Runtime['aws'] & { cacheMiddleware: true } {
  return { cacheMiddleware: true, requestHandler: timeouts, ...aws };
}

/** The SDK counts its attempts on an error, and makes a second only after throttling, a timeout or a server fault. */
export function isTransient(error: unknown): boolean {
  const attempts = (error as { $metadata?: { attempts?: number } } | undefined)?.$metadata?.attempts ?? 0;
  return attempts > 1;
}
