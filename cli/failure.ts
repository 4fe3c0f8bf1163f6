export const exitCodes = { failed: 1, usage: 2, signIn: 3, unavailable: 4 } as const;

/** An error whose message is all that the user needs. */
export class Failure extends Error {
  override readonly name = 'Failure';
  readonly exitCode: number;

  constructor(message: string, kind: keyof typeof exitCodes = 'failed') {
    super(message);
    this.exitCode = exitCodes[kind];
  }
}

/** Errors are told apart by name, because importing their classes would slow `--help` down. */
export function explain(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (!(error instanceof Error)) return new Failure(String(error));
  const { name, message, cause, stack } = error;

  if (name === 'ApiError' && 'status' in error && typeof error.status === 'number') {
    if (error.status === 401) return new Failure(`${message}\nRun "daybook login", or set DAYBOOK_TOKEN.`, 'signIn');
    return new Failure(message, error.status === 429 || error.status >= 500 ? 'unavailable' : 'failed');
  }
  // This is how `fetch` reports the network.
  if (name === 'TypeError' && cause instanceof Error) {
    const reason = cause.message || ('code' in cause ? cause.code : message);
    return new Failure(`The server cannot be reached: ${reason}`, 'unavailable');
  }
  const isBug = ['TypeError', 'RangeError', 'ReferenceError'].includes(name);
  return new Failure(isBug ? (stack ?? message) : message);
}
