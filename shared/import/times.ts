import { MINUTE_MS, SECOND_MS } from '../domain/limits.ts';
import { zoneNamed } from '../domain/schedule/zone.ts';
import { readWrittenTime } from './dates.ts';
import { badCell } from './file-error.ts';
import { offsetOfClock, offsetReader } from './offsets.ts';
import type { ImportOptions } from './options.ts';

/** A cell's time. It may lack its offset. */
export interface CellTime {
  /** What the clock showed; for an epoch time, the clock of UTC. */
  clockMs: number;
  offsetMs?: number;
  isEpoch?: true;
}

/** From 1973 to 2286. Fewer digits are likelier a spreadsheet's count of days, or a date such as 20240131. */
const EPOCH_SECONDS = /^\d{9,10}([.,]\d+)?$/;
const EPOCH_MILLISECONDS = /^\d{12,13}$/;

export function timeReader(options: ImportOptions): (cell: string) => CellTime {
  const readOffset = offsetReader(options);
  return (cell) => {
    const written = readWrittenTime(cell, options.dateOrder);
    if (written) return { clockMs: written.clockMs, offsetMs: written.zone ? readOffset(written) : undefined };
    if (EPOCH_MILLISECONDS.test(cell)) return { clockMs: Number(cell), isEpoch: true };
    if (EPOCH_SECONDS.test(cell)) {
      return { clockMs: Math.round(Number(cell.replace(',', '.')) * SECOND_MS), isEpoch: true };
    }
    throw badCell(cell, 'is not a date and time, such as 2027-03-14 12:00, nor a count of seconds since 1970.');
  };
}

export function offsetInZone({ clockMs, isEpoch }: CellTime, timeZone: string): number {
  return isEpoch ? zoneNamed(timeZone).clockAt(clockMs) - clockMs : offsetOfClock(timeZone, clockMs);
}

/** ISO 8601, with milliseconds only if there are any. */
export function formatTime({ clockMs, isEpoch }: CellTime, offsetMs: number): string {
  const clock = new Date(isEpoch ? clockMs + offsetMs : clockMs).toISOString();
  const minutes = Math.abs(offsetMs) / MINUTE_MS;
  const offset = [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, '0')).join(':');
  return `${clock.replace(/(\.000)?Z$/, '')}${offsetMs < 0 ? '-' : '+'}${offset}`;
}
