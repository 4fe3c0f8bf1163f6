import type { JobFailure } from '../../shared/store/reports.ts';

/** Ends a job for a reason that trying again would not change. */
export class JobFailed extends Error {
  readonly failure: JobFailure;

  constructor(failure: JobFailure) {
    super(failure.code);
    this.failure = failure;
  }
}

/** Such a file's parts fit in the job's item, one invocation can read it back, and a zip of it needs no Zip64. */
const MAX_FILE_BYTES = 4_000_000_000;

export function checkSize(bytes: number): void {
  if (bytes <= MAX_FILE_BYTES) return;
  const detail = `A report's file holds at most ${MAX_FILE_BYTES / 1e9} GB. Split it up, for example by time.`;
  throw new JobFailed({ code: 'too_large', detail });
}
