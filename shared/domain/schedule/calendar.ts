import { DAY_MS } from '../limits.ts';

/** A calendar date as days since 1 January 1970. It has no zone, so plain arithmetic on it is safe. */
export type Day = number;

export const weekdays = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;

export function parseDay(date: string): Day {
  return Date.parse(date) / DAY_MS;
}
