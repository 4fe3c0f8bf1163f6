import { pMapIterable } from 'p-map';
import type { Client } from '../client/http.ts';
import { limits } from '../domain/limits.ts';
import type { ImportTotals } from '../protocol/api/imports.ts';
import { type ImportedEvent, type ImportPlan, sizeOf } from './plan.ts';

const PARALLEL_REQUESTS = 4;
const EVENTS_PER_REQUEST = 500;
/** Rows are sorted by person this many at a time, since the server's work for a request is partly per person. */
const EVENTS_PER_WINDOW = 5_000;
const WINDOW_BYTES = 16_000_000;
const ID_BYTES = 16;

const utf8 = new TextEncoder();

interface SendOptions {
  onProgress?: (rowsDone: number) => void;
  signal?: AbortSignal;
}

/** Stores a checked file. After a failure it can simply be sent again, since an event's id comes from its content. */
export async function sendImport(
  client: Client,
  { experiment, version }: { experiment: string; version: number },
  plan: ImportPlan,
  { onProgress, signal }: SendOptions = {},
): Promise<ImportTotals> {
  async function send(batch: ImportedEvent[]): Promise<ImportTotals> {
    const people = await Promise.all(
      [...Map.groupBy(batch, ({ label }) => label)].map(async ([label, events]) => ({
        label,
        joinedAt: plan.firstTimes.get(label) ?? '',
        events: await Promise.all(
          events.map(async (event) => {
            const { survey, scheduledAt, answeredAt, answers, unfit } = event;
            return { id: await idOf(event), survey, version, scheduledAt, answeredAt, answers, unfit };
          }),
        ),
      })),
    );
    return client.call('POST /v1/experiments/{id}/imports', { params: { id: experiment }, body: { people }, signal });
  }

  const totals = { stored: 0, duplicates: 0, erased: 0 };
  const results = pMapIterable(requests(plan), send, { concurrency: PARALLEL_REQUESTS });
  for await (const { stored, duplicates, erased } of results) {
    totals.stored += stored;
    totals.duplicates += duplicates;
    totals.erased += erased;
    onProgress?.(totals.stored + totals.duplicates + totals.erased);
  }
  return totals;
}

async function* requests(plan: ImportPlan): AsyncGenerator<ImportedEvent[]> {
  const window = new Batcher(EVENTS_PER_WINDOW, WINDOW_BYTES);
  for await (const events of plan.events()) {
    for (const full of window.fill(events)) yield* byPerson(full);
  }
  yield* byPerson(window.rest);
}

function* byPerson(events: ImportedEvent[]): Generator<ImportedEvent[]> {
  const request = new Batcher(EVENTS_PER_REQUEST, limits.requestBytes);
  for (const own of Map.groupBy(events, ({ label }) => label).values()) yield* request.fill(own);
  if (request.rest.length > 0) yield request.rest;
}

/** Cuts events into batches within a count and a size. */
class Batcher {
  rest: ImportedEvent[] = [];
  #bytes = 0;
  readonly #most: { events: number; bytes: number };

  constructor(events: number, bytes: number) {
    this.#most = { events, bytes };
  }

  /** Yields the batches that fill up. */
  *fill(events: ImportedEvent[]): Generator<ImportedEvent[]> {
    for (const event of events) {
      const bytes = sizeOf(event);
      if (this.rest.length === this.#most.events || this.#bytes + bytes > this.#most.bytes) {
        yield this.rest;
        [this.rest, this.#bytes] = [[], 0];
      }
      this.rest.push(event);
      this.#bytes += bytes;
    }
  }
}

async function idOf(event: ImportedEvent): Promise<string> {
  const hash = await crypto.subtle.digest('SHA-256', utf8.encode(event.content()));
  // A letter first, so that no spreadsheet takes it for a number.
  return new Uint8Array(hash, 0, ID_BYTES).reduce((id, byte) => id + byte.toString(16).padStart(2, '0'), 'i');
}
