import type { Client } from './http.ts';
import { type ActivityUpdate, ActivityWatcher } from './stream/activity-watcher.ts';
import { Connection, type StreamOptions, type StreamState } from './stream/connection.ts';
import { type MetricUpdate, MetricWatcher, type StreamQuery } from './stream/metric-watcher.ts';
import { type ReportUpdate, ReportWatcher } from './stream/report-watcher.ts';
import { Session } from './stream/session.ts';
import type { Callbacks, Outlet, Subscription } from './stream/subscription.ts';
import type { Watcher } from './stream/watcher.ts';

export interface MetricSubscription extends Subscription<MetricUpdate> {
  /** Replaces the query. If only the range differs, only its new edges are sent. */
  change(query: StreamQuery): void;
}

/**
 * Live updates over one socket, which is open while there are subscriptions and reconnects by itself.
 *
 * @example
 * for await (const { buckets } of new Stream(client).subscribe({ experiment, metric: 'daytime.worry' })) draw(buckets);
 */
export class Stream {
  readonly #connection: Connection;
  readonly #session: Session;
  readonly #stateListeners = new Set<(state: StreamState) => void>();

  constructor(client: Client, options: StreamOptions = {}) {
    this.#connection = new Connection(client, options, {
      stateChanged: (state) => {
        if (state === 'open') this.#session.resume();
        for (const listener of this.#stateListeners) listener(state);
      },
      received: (message) => this.#session.receive(message),
      heartbeat: (isDownloading) => this.#session.refresh({ isDownloading }),
      refused: (error) => this.#session.endAll(error),
    });
    this.#session = new Session(this.#connection);
  }

  get state(): StreamState {
    return this.#connection.state;
  }

  /** Answers with a function that stops listening. */
  onState(listener: (state: StreamState) => void): () => void {
    this.#stateListeners.add(listener);
    return () => this.#stateListeners.delete(listener);
  }

  /** The first update is the complete answer, even if that is empty. */
  subscribe(query: StreamQuery, callbacks: Callbacks<MetricUpdate> = {}): MetricSubscription {
    const watcher: MetricWatcher = new MetricWatcher(query, callbacks, () => this.#session.update(watcher));
    const change = (next: StreamQuery): void => {
      if (watcher.outlet.hasEnded) return;
      watcher.change(next);
      this.#session.update(watcher);
    };
    return { ...this.#start(watcher), change };
  }

  /** Ends by itself when the job is done or has failed. The link, or the reason, is then in `GET /v1/reports/{job}`. */
  watchReport(job: string, callbacks: Callbacks<ReportUpdate> = {}): Subscription<ReportUpdate> {
    const watcher: ReportWatcher = new ReportWatcher(job, callbacks, () => this.#session.update(watcher));
    return this.#start(watcher);
  }

  /** Tells the team whose compliance is worth reading again. */
  watchActivity(experiment: string, callbacks: Callbacks<ActivityUpdate> = {}): Subscription<ActivityUpdate> {
    const watcher: ActivityWatcher = new ActivityWatcher(experiment, callbacks, () => this.#session.update(watcher));
    return this.#start(watcher);
  }

  /** Checks every subscription against the server now, as the heartbeat does. */
  refresh(): void {
    this.#session.refresh();
  }

  /** Ends every subscription, and so closes the socket. */
  close(): void {
    this.#session.endAll();
  }

  #start<Update>(watcher: Watcher & { outlet: Outlet<Update> }): Subscription<Update> {
    this.#session.update(watcher);
    return { close: () => watcher.outlet.end(), [Symbol.asyncIterator]: () => watcher.outlet[Symbol.asyncIterator]() };
  }
}
