import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../shared/domain/limits.ts';
import { formatInZone } from '../../../shared/domain/schedule/zone.ts';
import type { Bucket } from '../../../shared/protocol/api/metrics.ts';
import type { LiveQuery } from '../api/live.ts';
import { localTimeZone } from '../ui/format.ts';

/** In epoch milliseconds. */
export interface Span {
  from: number;
  to: number;
}

/** What the person chose to look at. */
export type Range = { kind: 'all' } | { kind: 'last'; minutes: number } | ({ kind: 'fixed' } & Span);

export const stepsMs = { minute: MINUTE_MS, hour: HOUR_MS, day: DAY_MS };
export type Step = keyof typeof stepsMs;

/** What all the dashboard's charts show. */
export interface View {
  span: Span;
  step: Step;
  query: LiveQuery;
  zoomTo: (span: Span) => void;
}

const NARROWEST_MS = 10 * MINUTE_MS;
const WIDEST_MS = 3_660 * DAY_MS;

export const localDay = (ms: number): string => formatInZone(ms, localTimeZone).slice(0, 10);

/** A day bucket is a date in no one zone. It is drawn where that date is on the reader's clock. */
export function startOf({ start }: Bucket): number {
  return new Date(start.includes('T') ? start : `${start}T00:00`).getTime();
}

function stepFor({ from, to }: Span): Step {
  if (to - from <= 4 * HOUR_MS) return 'minute';
  return to - from <= 4 * DAY_MS ? 'hour' : 'day';
}

/** From the first to the last of these day buckets; today if there are none. */
export function extentOf(days: Bucket[], nowMs: number): Span {
  const today = { start: localDay(nowMs), count: 0 };
  return { from: startOf(days[0] ?? today), to: startOf(days.at(-1) ?? today) + DAY_MS };
}

export function fixedRange({ from, to }: Span): Range {
  const half = Math.min(Math.max(to - from, NARROWEST_MS), WIDEST_MS) / 2;
  const middle = (from + to) / 2;
  return { kind: 'fixed', from: Math.round(middle - half), to: Math.round(middle + half) };
}

export function resolve(range: Range, extent: Span, nowMs: number): Omit<View, 'zoomTo'> {
  if (range.kind === 'all') {
    const step = stepFor(extent);
    return { span: extent, step, query: { step } };
  }
  if (range.kind === 'last') {
    const from = nowMs - range.minutes * MINUTE_MS;
    const step = stepFor({ from, to: nowMs });
    return { span: { from, to: nowMs + stepsMs[step] }, step, query: { step, lastMinutes: range.minutes } };
  }
  const step = stepFor(range);
  const bounds =
    step === 'day'
      ? { from: localDay(range.from), to: localDay(range.to + DAY_MS - 1) }
      : { from: new Date(range.from).toISOString(), to: new Date(range.to).toISOString() };
  return { span: range, step, query: { step, ...bounds } };
}
