import { LRUCache } from 'lru-cache';
import type { Join } from '../join.ts';
import { DAY_MS, MINUTE_MS } from '../limits.ts';
import type { Day } from './calendar.ts';

/** A zone's offsets during one UTC day, in which its clocks change at most once. */
interface DayOffsets {
  before: number;
  changeMs: number;
  after: number;
}

const REMEMBERED_DAYS = 4_000;

/** Converts between instants and one zone's clock. Asking `Intl` is slow, so it is asked about each day only once. */
export class Zone {
  readonly #format: Intl.DateTimeFormat;
  readonly #days = new Map<Day, DayOffsets>();

  constructor(timeZone: string) {
    this.#format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  }

  /** What the zone's clock shows at an instant, as milliseconds since its own 1970. */
  clockAt(ms: number): number {
    return ms + this.#offsetAt(ms);
  }

  dayAt(ms: number): Day {
    return Math.floor(this.clockAt(ms) / DAY_MS);
  }

  /**
   * When the clock shows `minutes` after the midnight that starts `day`. A time that a clock change repeats is the
   * first one, and one that it skips moves forward by the length of the gap.
   */
  instantOf(day: Day, minutes: number): number {
    const clock = day * DAY_MS + minutes * MINUTE_MS;
    const byOldOffset = clock - this.#offsetAt(clock - DAY_MS);
    if (this.clockAt(byOldOffset) === clock) return byOldOffset;
    const byNewOffset = clock - this.#offsetAt(clock + DAY_MS);
    return this.clockAt(byNewOffset) === clock ? byNewOffset : byOldOffset;
  }

  /** ISO 8601 with the zone's offset, and with milliseconds only if there are any. */
  format(ms: number): string {
    const offset = this.#offsetAt(ms);
    const clock = new Date(ms + offset).toISOString().slice(0, ms % 1000 === 0 ? -5 : -1);
    const minutes = Math.abs(offset) / MINUTE_MS;
    return `${clock}${offset < 0 ? '-' : '+'}${twoDigits(Math.floor(minutes / 60))}:${twoDigits(minutes % 60)}`;
  }

  #offsetAt(ms: number): number {
    const day = Math.floor(ms / DAY_MS);
    const { before, changeMs, after } = this.#days.get(day) ?? this.#learn(day);
    return ms < changeMs ? before : after;
  }

  #learn(day: Day): DayOffsets {
    let [earlyMs, changeMs] = [day * DAY_MS, (day + 1) * DAY_MS];
    const [before, after] = [this.#ask(earlyMs), this.#ask(changeMs)];
    while (before !== after && changeMs - earlyMs > 1) {
      const middleMs = Math.floor((earlyMs + changeMs) / 2);
      if (this.#ask(middleMs) === before) earlyMs = middleMs;
      else changeMs = middleMs;
    }
    if (this.#days.size >= REMEMBERED_DAYS) this.#days.clear();
    const offsets = { before, changeMs, after };
    this.#days.set(day, offsets);
    return offsets;
  }

  /** An offset of zero may be written as a bare `GMT`. */
  #ask(ms: number): number {
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(this.#format.format(ms)) ?? [];
    return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE_MS;
  }
}

function twoDigits(value: number): string {
  return value < 10 ? `0${value}` : `${value}`;
}

const zones = new LRUCache<string, Zone>({ max: 200, memoMethod: (timeZone) => new Zone(timeZone) });

export function zoneNamed(timeZone: string): Zone {
  return zones.memo(timeZone);
}

export function isTimeZone(name: string): boolean {
  try {
    zoneNamed(name);
    return true;
  } catch {
    return false;
  }
}

export function formatInZone(ms: number, timeZone: string): string {
  return zoneNamed(timeZone).format(ms);
}

/** The name of the zone that a participant was in. Their first zone also covers the time before they joined. */
export function zoneAt({ zones }: Pick<Join, 'zones'>, ms: number): string {
  return (zones.findLast(({ since }) => Date.parse(since) <= ms) ?? zones[0])?.timeZone ?? 'UTC';
}
