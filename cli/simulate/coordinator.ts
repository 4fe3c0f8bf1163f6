import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { threadFile } from '../../infra/local/threads.ts';
import type { Client } from '../../shared/client/http.ts';
import { SECOND_MS } from '../../shared/domain/limits.ts';
import { countedEvents, storedEvents } from './books.ts';
import type { Driver, TimelineBooks } from './driver.ts';
import type { Order } from './driver-thread.ts';
import { createMeter, type Meter, percentiles, readCounts } from './meter.ts';
import { readUntil } from './patience.ts';
import type { Assignment } from './phones.ts';
import { Recorder } from './recorder.ts';
import type { Run, Second, Summary } from './results.ts';
import type { Settings } from './settings.ts';
import { setStage } from './stage.ts';

/** With more of its arrivals late than this, a run says more about the generator than about the server. */
const TOLERATED_LATE_SHARE = 0.01;

const THREAD_FILE = threadFile('driver-thread', import.meta.url);

type Outcome<Step extends keyof Driver> = Awaited<ReturnType<Driver[Step]>>;
type Books = Pick<Summary, 'stored' | 'counted' | 'messages' | 'balanced'>;

const sum = (values: Iterable<number>): number => Iterator.from(values).reduce((total, value) => total + value, 0);

function order<Step extends keyof Driver>(threads: Worker[], step: Step, time: number): Promise<Outcome<Step>[]> {
  return Promise.all(
    threads.map(async (thread) => {
      thread.postMessage({ step, time } satisfies Order);
      return (await once(thread, 'message'))[0];
    }),
  );
}

/** Makes the experiment, drives the load from worker threads, and checks the books. */
export async function simulate(owner: Client, settings: Settings, show: (record: Second) => void): Promise<Run> {
  const stage = await setStage(owner, settings);
  const { experiment } = stage;
  const meter = createMeter(settings.users);
  const threads = Array.from(
    { length: settings.threads },
    (_, thread) => new Worker(THREAD_FILE, { workerData: { settings, stage, meter, thread } satisfies Assignment }),
  );
  try {
    await Promise.all(threads.map((thread) => once(thread, 'message')));
    const startAt = Date.now();
    const loadDeadline = startAt + (settings.seconds + settings.wait) * SECOND_MS;
    const load = order(threads, 'drive', startAt);
    const recorder = new Recorder(meter, () => countedEvents(owner, experiment, loadDeadline));
    const records = await recorder.record(load, startAt, show);
    const firstFailure = (await load).find(Boolean);
    const measured = measure(meter);

    const deadline = Date.now() + settings.wait * SECOND_MS;
    const books = await checkBooks(owner, threads, { experiment, acknowledged: measured.acknowledged, deadline });
    const memoryMb = Math.ceil(process.resourceUsage().maxRSS / 1024);
    const startedAt = new Date(startAt).toISOString();
    return { summary: { experiment, startedAt, ...settings, ...measured, firstFailure, memoryMb, ...books }, records };
  } finally {
    await Promise.all(threads.map((thread) => thread.terminate()));
  }
}

function measure(meter: Meter): Omit<Summary, keyof Settings | keyof Books | 'experiment' | 'startedAt' | 'memoryMb'> {
  const counts = readCounts(meter);
  return {
    acted: sum(meter.acted),
    joined: sum(meter.joined),
    ...counts,
    ...percentiles(meter.latency),
    generatorWasLimit: counts.dropped > 0 || counts.late > counts.arrivals * TOLERATED_LATE_SHARE,
  };
}

async function checkBooks(
  owner: Client,
  threads: Worker[],
  { experiment, acknowledged, deadline }: { experiment: string; acknowledged: number; deadline: number },
): Promise<Books> {
  const onceComplete = (count: typeof storedEvents): Promise<number | undefined> =>
    readUntil(
      deadline,
      () => count(owner, experiment, deadline),
      (events) => events >= acknowledged,
    );
  const [stored = null, counted = null, timelines] = await Promise.all([
    onceComplete(storedEvents),
    onceComplete(countedEvents),
    order(threads, 'checkTimelines', deadline),
  ]);
  const total = (field: keyof TimelineBooks): number => sum(timelines.map((books) => books[field]));
  const messages = {
    expected: total('expected'),
    delivered: total('delivered'),
    wrongTimelines: total('wrongTimelines'),
  };
  const balanced = stored === acknowledged && counted === acknowledged && messages.wrongTimelines === 0;
  return { stored, counted, messages, balanced };
}
