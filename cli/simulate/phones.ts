import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import pMap from 'p-map';
import { Client } from '../../shared/client/http.ts';
import { retryDelayMs } from '../../shared/client/retry-delay.ts';
import { limits } from '../../shared/domain/limits.ts';
import type { Arrival } from './arrivals.ts';
import { type Meter, recordLatency, tally } from './meter.ts';
import { isWorthRetrying, timeLimit } from './patience.ts';
import { draw, followersOf } from './population.ts';
import type { Settings } from './settings.ts';
import { SCALE, type Stage, SURVEY, scaleNames } from './stage.ts';

export interface Assignment {
  settings: Settings;
  stage: Stage;
  meter: Meter;
  thread: number;
}

interface Phone {
  client: Client;
  participant: string;
}

/** Over all threads. Joining and following can be repeated, so a user who was forgotten just does them again. */
const REMEMBERED_USERS = 200_000;
const PARALLEL_FOLLOWS = 4;
const SCREEN_OF_MESSAGES = 20;

/** One thread's virtual users. Each joins when first needed, and gains their followers before their first post. */
export class Phones {
  /** When to stop trying, in epoch milliseconds. */
  deadline = 0;
  readonly #settings: Settings;
  readonly #stage: Stage;
  readonly #meter: Meter;
  readonly #params: { id: string };
  readonly #phones: LRUCache<number, Phone>;
  readonly #audiences: LRUCache<number, number[]>;

  constructor({ settings, stage, meter }: Assignment) {
    this.#settings = settings;
    this.#stage = stage;
    this.#meter = meter;
    this.#params = { id: stage.experiment };
    const cache = { max: Math.ceil(REMEMBERED_USERS / settings.threads), ignoreFetchAbort: true };
    this.#phones = new LRUCache({ ...cache, fetchMethod: (user) => this.#join(user) });
    this.#audiences = new LRUCache({ ...cache, fetchMethod: (user) => this.#gainFollowers(user) });
  }

  /** `lateMs` is added to the action's latency, so that a slow generator cannot flatter the server. */
  async act(arrival: Arrival, lateMs: number): Promise<void> {
    const { client } = await this.#phones.forceFetch(arrival.user);
    if (arrival.action === 'answer') await this.#answer(client, arrival, lateMs);
    else if (arrival.action === 'post') await this.#post(client, arrival, lateMs);
    else await this.#read(client, lateMs);
    this.#meter.acted[arrival.user] = 1;
  }

  async countTimeline(user: number): Promise<number> {
    const { client } = await this.#phones.forceFetch(user);
    const input = { params: this.#params, query: { limit: limits.pageItems }, signal: timeLimit(this.deadline) };
    return (await Array.fromAsync(client.list('GET /v1/experiments/{id}/timeline', input))).length;
  }

  async #join(user: number): Promise<Phone> {
    const { url, code, secret } = this.#stage;
    const body = { code, secret: `${secret}-${user}`, timeZone: 'UTC', consent: true } as const;
    const { token, participant } = await this.#request('writes', (signal) =>
      new Client({ url, retries: 0 }).call('POST /v1/codes/redeem', { body, signal }),
    );
    this.#meter.joined[user] = 1;
    return { client: new Client({ url, token, retries: 0 }), participant };
  }

  async #gainFollowers(user: number): Promise<number[]> {
    const author = await this.#phones.forceFetch(user);
    const about = ({ participant }: Phone): { id: string; participant: string } => ({ ...this.#params, participant });
    const follow = async (other: number): Promise<number> => {
      const follower = await this.#phones.forceFetch(other);
      await this.#request('writes', (signal) =>
        follower.client.call('PUT /v1/experiments/{id}/following/{participant}', { params: about(author), signal }),
      );
      const consent = { params: about(follower), body: { status: 'accepted' } } as const;
      await this.#request('writes', (signal) =>
        author.client.call('PUT /v1/experiments/{id}/followers/{participant}', { ...consent, signal }),
      );
      return other;
    };
    return pMap(followersOf(this.#settings, user), follow, { concurrency: PARALLEL_FOLLOWS });
  }

  async #answer(client: Client, { id }: Arrival, lateMs: number): Promise<void> {
    const rating = (name: string): number =>
      SCALE.min + Math.floor(draw(this.#settings, `${id} ${name}`) * (SCALE.max - SCALE.min + 1));
    const answers = { ...Object.fromEntries(scaleNames.map((name) => [name, rating(name)])), note: 'Simulated.' };
    const body = { events: [{ id, survey: SURVEY, answeredAt: new Date().toISOString(), answers }] };
    const { results } = await this.#request(
      'writes',
      (signal) => client.call('POST /v1/experiments/{id}/events', { params: this.#params, body, signal }),
      lateMs,
    );
    const rejected = results.find(({ status }) => status === 'rejected');
    if (rejected) throw new Error(`An event was rejected: ${rejected.error}`);
    tally(this.#meter, 'acknowledged');
  }

  async #post(client: Client, { id, user }: Arrival, lateMs: number): Promise<void> {
    const followers = await this.#audiences.forceFetch(user);
    const body = { id, text: `A simulated post by user ${user}.`, to: 'followers' } as const;
    await this.#request(
      'writes',
      (signal) => client.call('POST /v1/experiments/{id}/messages', { params: this.#params, body, signal }),
      lateMs,
    );
    tally(this.#meter, 'posts');
    for (const reader of [user, ...followers]) Atomics.add(this.#meter.owed, reader, 1);
  }

  async #read(client: Client, lateMs: number): Promise<void> {
    const input = { params: this.#params, query: { limit: SCREEN_OF_MESSAGES } };
    await this.#request(
      'reads',
      (signal) => client.call('GET /v1/experiments/{id}/timeline', { ...input, signal }),
      lateMs,
    );
  }

  /** Retries as the app does. The latency runs through all attempts, and counts for one that is given up too. */
  async #request<T>(kind: 'writes' | 'reads', send: (signal: AbortSignal) => Promise<T>, lateMs = 0): Promise<T> {
    const dueAt = performance.now() - lateMs;
    try {
      for (let failures = 0; ; failures++) {
        try {
          const result = await send(timeLimit(this.deadline));
          tally(this.#meter, kind);
          return result;
        } catch (error) {
          tally(this.#meter, 'errors');
          const delayMs = retryDelayMs(error, failures);
          if (!isWorthRetrying(error) || Date.now() + delayMs >= this.deadline) throw error;
          await sleep(delayMs);
        }
      }
    } finally {
      recordLatency(this.#meter, performance.now() - dueAt);
    }
  }
}
