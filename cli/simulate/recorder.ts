import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND_MS } from '../../shared/domain/limits.ts';
import { type Counts, type Meter, percentiles, readCounts } from './meter.ts';
import type { Second } from './results.ts';

/** Twice a second, so that every record can have a lag. */
const LAG_POLL_MS = 500;

/** Turns the meter into a record for every second, for as long as the load lasts. */
export class Recorder {
  readonly #meter: Meter;
  readonly #countedEvents: () => Promise<number>;
  #previous: Counts;
  #lagMs: number | null = null;
  #isOver = false;

  constructor(meter: Meter, countedEvents: () => Promise<number>) {
    this.#meter = meter;
    this.#countedEvents = countedEvents;
    this.#previous = readCounts(meter);
  }

  async record(load: Promise<unknown>, startAt: number, show: (record: Second) => void): Promise<Second[]> {
    const end = (): void => {
      this.#isOver = true;
    };
    load.then(end, end);
    const records: Second[] = [];
    const everySecond = async (): Promise<void> => {
      while (!this.#isOver) {
        const second = records.length + 1;
        await sleep(Math.max(0, startAt + second * SECOND_MS - Date.now()));
        const record = this.#take(second);
        records.push(record);
        show(record);
      }
    };
    await Promise.all([everySecond(), this.#watchLag()]);
    return records;
  }

  #take(second: number): Second {
    const counts = readCounts(this.#meter);
    const gain = (counter: keyof Counts): number => counts[counter] - this.#previous[counter];
    const record = {
      second,
      arrivals: gain('arrivals'),
      writes: gain('writes'),
      reads: gain('reads'),
      errors: gain('errors'),
      ...percentiles(this.#meter.recentLatency),
      countingLagMs: this.#lagMs,
    };
    this.#meter.recentLatency.reset();
    this.#previous = counts;
    this.#lagMs = null;
    return record;
  }

  /** The lag is the age of the oldest reading of acknowledged events that the server's count has not reached. */
  async #watchLag(): Promise<void> {
    let unreached: { at: number; acknowledged: number }[] = [];
    while (!this.#isOver) {
      unreached.push({ at: Date.now(), acknowledged: readCounts(this.#meter).acknowledged });
      const pause = sleep(LAG_POLL_MS);
      // A server under load may not answer, which leaves a gap in the chart.
      const counted = await this.#countedEvents().catch(() => undefined);
      if (counted !== undefined) {
        unreached = unreached.filter(({ acknowledged }) => acknowledged > counted);
        this.#lagMs = Math.max(this.#lagMs ?? 0, unreached[0] ? Date.now() - unreached[0].at : 0);
      }
      await pause;
    }
  }
}
