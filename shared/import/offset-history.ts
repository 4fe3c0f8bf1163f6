import { DAY_MS } from '../domain/limits.ts';

/** A stretch of clock time in which one person was seen at one offset. */
interface Stay {
  offsetMs: number;
  fromMs: number;
  toMs: number;
}

/** Times are merged within periods this long, so memory follows people and weeks, and not rows. */
const PERIOD_MS = 7 * DAY_MS;
const REACH_MS = 31 * DAY_MS;

/** The offsets that each person's rows show. Exports often give none for a prompt that never reached the phone. */
export class OffsetHistory {
  readonly #people = new Map<string, Map<string, Stay>>();

  add(label: string, clockMs: number, offsetMs: number): void {
    const stays = this.#people.get(label) ?? new Map<string, Stay>();
    // A copy, because a cell keeps the whole chunk of text that it was cut from in memory.
    if (stays.size === 0) this.#people.set(structuredClone(label), stays);
    const key = `${Math.floor(clockMs / PERIOD_MS)} ${offsetMs}`;
    const { fromMs = clockMs, toMs = clockMs } = stays.get(key) ?? {};
    stays.set(key, { offsetMs, fromMs: Math.min(fromMs, clockMs), toMs: Math.max(toMs, clockMs) });
  }

  /** Undefined if the person shows no offset within a month, or two that are equally near. */
  nearest(label: string, clockMs: number): number | undefined {
    let [least, offsets] = [REACH_MS, new Set<number>()];
    for (const { offsetMs, fromMs, toMs } of this.#people.get(label)?.values() ?? []) {
      const distance = Math.max(fromMs - clockMs, clockMs - toMs, 0);
      if (distance < least) [least, offsets] = [distance, new Set()];
      if (distance === least) offsets.add(offsetMs);
    }
    return offsets.size === 1 ? [...offsets][0] : undefined;
  }
}
