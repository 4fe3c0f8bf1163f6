import { isTemporary } from '../../../shared/client/http.ts';

/** An error in words that say what to do. The server's refusals name their cause already. */
export function explain(error: Error): string {
  if (error instanceof TypeError) return 'The server cannot be reached. Check your connection, then try again.';
  return isTemporary(error) ? 'The server could not answer just now. Try again in a moment.' : error.message;
}
