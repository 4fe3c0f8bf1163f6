import { SingleBar } from 'cli-progress';

/** Shows a bar on standard error while the work runs, if that is a terminal. */
export async function withProgress<T>(
  label: string,
  total: number,
  work: (update: (done: number) => void) => Promise<T>,
): Promise<T> {
  const format = `${label} {bar} {percentage}%, {eta_formatted} left`;
  // With line wrapping left alone, an interrupted command leaves the terminal as it was.
  const bar = new SingleBar({ format, stream: process.stderr, clearOnComplete: true, linewrap: true });
  bar.start(total, 0);
  try {
    return await work((done) => bar.update(done));
  } finally {
    bar.stop();
  }
}
