import { createHistogram, type RecordableHistogram } from 'node:perf_hooks';

const counters = [
  'arrivals',
  /** Arrivals that the generator started late, or not at all. */
  'late',
  'dropped',
  'writes',
  'reads',
  /** Requests that failed, whether or not a retry then succeeded. */
  'errors',
  'abandoned',
  'acknowledged',
  'posts',
] as const;
type Counter = (typeof counters)[number];
export type Counts = Record<Counter, number>;

/** Memory that all threads share, so that measuring costs no messages. The arrays by user take 6 bytes each. */
export interface Meter {
  counts: Uint32Array;
  /** In microseconds. The coordinator empties the first every second. */
  recentLatency: RecordableHistogram;
  latency: RecordableHistogram;
  joined: Uint8Array;
  acted: Uint8Array;
  /** How many acknowledged posts each user's timeline should hold. */
  owed: Uint32Array;
}

export function createMeter(users: number): Meter {
  const words = (length: number): Uint32Array =>
    new Uint32Array(new SharedArrayBuffer(length * Uint32Array.BYTES_PER_ELEMENT));
  const flags = (): Uint8Array => new Uint8Array(new SharedArrayBuffer(users));
  return {
    counts: words(counters.length),
    recentLatency: createHistogram(),
    latency: createHistogram(),
    joined: flags(),
    acted: flags(),
    owed: words(users),
  };
}

export function tally({ counts }: Meter, counter: Counter): void {
  Atomics.add(counts, counters.indexOf(counter), 1);
}

export function readCounts({ counts }: Meter): Counts {
  return Object.fromEntries(counters.map((counter, n) => [counter, Atomics.load(counts, n)])) as Counts;
}

export function recordLatency({ recentLatency, latency }: Meter, ms: number): void {
  for (const histogram of [recentLatency, latency]) histogram.record(Math.max(1, Math.round(ms * 1000)));
}

/** In milliseconds; null where nothing was answered. */
export function percentiles(histogram: RecordableHistogram): Record<'p50' | 'p95' | 'p99', number | null> {
  const at = (percent: number): number | null =>
    histogram.count > 0 ? Math.round(histogram.percentile(percent) / 100) / 10 : null;
  return { p50: at(50), p95: at(95), p99: at(99) };
}
