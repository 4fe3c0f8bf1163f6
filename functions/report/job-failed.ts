import type { JobFailure } from '../../shared/store/reports.ts';

/** Ends a job for a reason that trying again would not change. */
export class JobFailed extends Error {
  readonly failure: JobFailure;

  constructor(failure: JobFailure) {
    super(failure.code);
    this.failure = failure;
  }
}
