import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import pMap from 'p-map';
import { SECOND_MS } from '../../shared/domain/limits.ts';
import { explain } from '../failure.ts';
import { arrivals } from './arrivals.ts';
import { tally } from './meter.ts';
import { readUntil } from './patience.ts';
import { type Assignment, Phones } from './phones.ts';

export interface TimelineBooks {
  /** How many messages the checked timelines should hold, and how many they do. */
  expected: number;
  delivered: number;
  wrongTimelines: number;
}

const LATE_MS = 100;
/** Over all threads. It bounds memory and sockets when the server falls behind. */
const MOST_IN_FLIGHT = 2_000;
const PARALLEL_CHECKS = 8;

/** What one thread does: its share of the load, and then of the books. */
export class Driver {
  readonly #assignment: Assignment;
  readonly #phones: Phones;

  constructor(assignment: Assignment) {
    this.#assignment = assignment;
    this.#phones = new Phones(assignment);
  }

  /** Starts each action when it is due, whatever is still unanswered. Answers with why the first was given up. */
  async drive(startAt: number): Promise<string | undefined> {
    const { settings, meter, thread } = this.#assignment;
    const endAt = startAt + settings.seconds * SECOND_MS;
    this.#phones.deadline = endAt + settings.wait * SECOND_MS;
    const inFlight = new Set<Promise<unknown>>();
    let firstFailure: string | undefined;

    for (const arrival of arrivals(settings, thread)) {
      const dueAt = startAt + arrival.at * SECOND_MS;
      const earlyMs = dueAt - Date.now();
      await (earlyMs > 0 ? sleep(earlyMs) : nextTurn());
      const lateMs = Math.max(0, Date.now() - dueAt);
      tally(meter, 'arrivals');
      if (Date.now() >= this.#phones.deadline) {
        tally(meter, 'dropped');
        break;
      }
      if (inFlight.size >= MOST_IN_FLIGHT / settings.threads) {
        tally(meter, 'dropped');
        continue;
      }
      if (lateMs > LATE_MS) tally(meter, 'late');
      const action = this.#phones
        .act(arrival, lateMs)
        .catch((error) => {
          tally(meter, 'abandoned');
          firstFailure ??= explain(error).message;
        })
        .finally(() => inFlight.delete(action));
      inFlight.add(action);
    }
    await Promise.all([...inFlight, sleep(Math.max(0, endAt - Date.now()))]);
    return firstFailure;
  }

  /** Reads every timeline that a post should have reached, as its owner. */
  async checkTimelines(deadline: number): Promise<TimelineBooks> {
    const { settings, meter, thread } = this.#assignment;
    this.#phones.deadline = deadline;
    const books = { expected: 0, delivered: 0, wrongTimelines: 0 };
    const check = async (user: number): Promise<void> => {
      // The welcome to everyone is there too.
      const expected = Atomics.load(meter.owed, user) + 1;
      const found = await readUntil(
        deadline,
        () => this.#phones.countTimeline(user),
        (count) => count >= expected,
      );
      books.expected += expected;
      books.delivered += found ?? 0;
      if (found !== expected) books.wrongTimelines++;
    };
    const readers = meter.owed.keys().filter((user) => user % settings.threads === thread && meter.owed[user]);
    await pMap(readers, check, { concurrency: PARALLEL_CHECKS });
    return books;
  }
}
