import type { Runtime } from './runtime.ts';

interface ResponseStatus {
  httpStatusCode?: number;
}

/** The SDK waits for ever by default. These limits leave it time to try again within one request. */
const timeouts = { connectionTimeout: 3_000, socketTimeout: 8_000 };

/** The settings of every AWS SDK client. */
export function clientConfig({ aws }: Runtime): Runtime['aws'] & { cacheMiddleware: true } {
  return { cacheMiddleware: true, requestHandler: timeouts, ...aws };
}

/** Throttling, by DynamoDB's, SQS's and S3's names for it, and a call that timed out. */
const BUSY = /Throttl|ProvisionedThroughputExceeded|RequestLimitExceeded|SlowDown|Timeout/;
const NETWORK_FAILURE = /^E(CONNRESET|CONNREFUSED|PIPE|TIMEDOUT|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN)$/;

/** Whether an AWS call that the SDK has given up on may still succeed later. */
export function isTransient(error: unknown): boolean {
  const {
    name = '',
    code = '',
    $metadata,
  } = (error ?? {}) as { name?: string; code?: string; $metadata?: ResponseStatus };
  if (!$metadata) return false;
  return BUSY.test(name) || NETWORK_FAILURE.test(code) || ($metadata.httpStatusCode ?? 0) >= 500;
}
