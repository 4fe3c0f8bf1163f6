import { once } from 'node:events';
import { Client } from '../../shared/client/http.ts';
import { SECOND_MS } from '../../shared/domain/limits.ts';
import { explain, Failure } from '../failure.ts';

/** What the steps have made so far. */
export class Trial {
  readonly connect: () => Promise<Client>;
  readonly anyone: Client;
  /** Nobody, until the step that signs them in. */
  owner: Client;
  guest: Client;
  /** Set before the experiment is asked for, so that it can be found even if the answer is lost. */
  title = '';
  readonly params = { id: '' };
  participant = '';
  events = 0;

  constructor(url: string, connect: () => Promise<Client>) {
    this.connect = connect;
    this.anyone = new Client({ url, retries: 2 });
    this.owner = this.anyone;
    this.guest = this.anyone;
  }
}

export interface Step {
  name: string;
  needs?: string;
  /** An interruption waits for it, because the clean-up must know what it made. */
  leavesSomething?: true;
  /** What to do if it fails. */
  hint: string;
  /** Answers with what it found, in a sentence. `signal` aborts when the step is over, however it ends. */
  run(trial: Trial, signal: AbortSignal): Promise<string>;
}

export interface Outcome {
  name: string;
  status: 'passed' | 'failed' | 'skipped';
  detail: string;
  hint?: string;
  ms?: number;
  exitCode?: number;
}

interface Patience {
  seconds: number;
  interrupted?: AbortSignal;
}

export async function attempt(step: Step, trial: Trial, { seconds, interrupted }: Patience): Promise<Outcome> {
  const { name, hint } = step;
  const over = new AbortController();
  const timer = setTimeout(() => over.abort(new Failure(`It took more than ${seconds} seconds.`)), seconds * SECOND_MS);
  const signal = interrupted && !step.leavesSomething ? AbortSignal.any([over.signal, interrupted]) : over.signal;
  const startedAt = performance.now();
  const ms = (): number => Math.round(performance.now() - startedAt);
  try {
    const givenUp = once(signal, 'abort').then(() => Promise.reject(signal.reason));
    return { name, status: 'passed', detail: await Promise.race([step.run(trial, signal), givenUp]), ms: ms() };
  } catch (error) {
    if (interrupted?.aborted) return { name, status: 'skipped', detail: 'It was interrupted.' };
    const { message, exitCode } = explain(signal.aborted ? signal.reason : error);
    return { name, status: 'failed', detail: message, hint, ms: ms(), exitCode };
  } finally {
    clearTimeout(timer);
    over.abort();
  }
}
