import { setTimeout as sleep } from 'node:timers/promises';
import { isTemporary } from '../../shared/client/http.ts';
import { lifetimesMs } from '../../shared/domain/limits.ts';

const POLL_MS = 500;

/** Ends a request when the server must have given up on it, or at the deadline, in epoch milliseconds. */
export function timeLimit(deadline: number): AbortSignal {
  return AbortSignal.timeout(Math.max(0, Math.min(deadline - Date.now(), lifetimesMs.request)));
}

export function isWorthRetrying(error: unknown): boolean {
  return isTemporary(error) || (error instanceof Error && error.name === 'TimeoutError');
}

/** Reads until background work has made the answer right, or until the deadline. Undefined if no read succeeded. */
export async function readUntil<T>(
  deadline: number,
  read: () => Promise<T>,
  isRight: (value: T) => boolean,
): Promise<T | undefined> {
  let value: T | undefined;
  while (Date.now() < deadline) {
    try {
      value = await read();
      if (isRight(value)) break;
    } catch (error) {
      if (!isWorthRetrying(error)) throw error;
    }
    await sleep(POLL_MS);
  }
  return value;
}
