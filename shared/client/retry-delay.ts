import { MINUTE_MS, SECOND_MS } from '../domain/limits.ts';
import { ApiError } from './http.ts';

const FIRST_RETRY_MS = 2 * SECOND_MS;
const LONGEST_RETRY_MS = 5 * MINUTE_MS;

/** How long a phone waits after a failure. Everyone may be prompted in the same second, so retries are spread out. */
export function retryDelayMs(error: unknown, earlierFailures: number): number {
  const askedMs = error instanceof ApiError ? (error.problem?.retryAfterSeconds ?? 0) * SECOND_MS : 0;
  return askedMs + Math.min(FIRST_RETRY_MS * 2 ** earlierFailures, LONGEST_RETRY_MS) * (0.5 + Math.random());
}
