import * as z from 'zod';
import { Settings } from './settings.ts';

const latencyMs = { p50: z.number().nullable(), p95: z.number().nullable(), p99: z.number().nullable() };

const Second = z.object({
  second: z.int(),
  arrivals: z.int(),
  writes: z.int(),
  reads: z.int(),
  errors: z.int(),
  ...latencyMs,
  /** How long the oldest uncounted event had waited. Null if the server did not say in this second. */
  countingLagMs: z.number().nullable(),
});
export type Second = z.output<typeof Second>;

const Summary = z.object({
  experiment: z.string(),
  startedAt: z.string(),
  ...Settings.shape,
  /** Users whose own action succeeded. Those who `joined` include their followers. */
  acted: z.int(),
  joined: z.int(),
  arrivals: z.int(),
  late: z.int(),
  dropped: z.int(),
  generatorWasLimit: z.boolean(),
  writes: z.int(),
  reads: z.int(),
  errors: z.int(),
  abandoned: z.int(),
  firstFailure: z.string().optional(),
  ...latencyMs,
  memoryMb: z.int(),
  acknowledged: z.int(),
  /** Null if the server could not be asked in time. */
  stored: z.int().nullable(),
  counted: z.int().nullable(),
  posts: z.int(),
  messages: z.object({ expected: z.int(), delivered: z.int(), wrongTimelines: z.int() }),
  balanced: z.boolean(),
});
export type Summary = z.output<typeof Summary>;

/** What a run's JSON file holds. */
export const Run = z.object({ summary: Summary, records: z.array(Second) });
export type Run = z.output<typeof Run>;
