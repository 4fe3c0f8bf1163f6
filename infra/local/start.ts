import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { MINUTE_MS } from '../../shared/domain/limits.ts';
import { artifact } from '../build/artifacts.ts';
import { lockFile } from '../file-lock.ts';
import { FunctionPool } from './function-pool.ts';
import { LogFile } from './log-file.ts';
import { type LocalStack, startStack } from './stack.ts';

/** Time for a runner that has just been told to stop to let go of its folder. */
const LOCK_WAIT_MS = 3_000;

export interface LocalOptions {
  /** 0 takes any free port. */
  port?: number;
  data?: string;
  /** How many threads each function may have. */
  workers?: number;
}

export interface LocalServer {
  url: string;
  stack: LocalStack;
  stop(): Promise<void>;
}

/** Runs all of Daybook in this process, on loopback, until `stop`. Ending the process at any moment is as safe. */
export async function startLocal({
  port = 4280,
  data = '.daybook',
  workers = 1,
}: LocalOptions = {}): Promise<LocalServer> {
  const folder = resolve(data);
  await using starting = new AsyncDisposableStack();
  starting.use(await claimDataFolder(folder));
  const isNew = !existsSync(join(folder, 'table'));
  const [bundles, pages, template] = await Promise.all([
    artifact('functions'),
    artifact('pages'),
    artifact('template'),
  ]);

  const log = new LogFile(join(folder, 'functions.log'));
  const stack = await startStack({
    template: JSON.parse(await readFile(join(template, 'template.json'), 'utf8')),
    port,
    folder,
    pages,
    clock: Date,
    lambda({ functions }, standIns) {
      const pools = new Map(
        functions.map((plan) => [plan.name, new FunctionPool(plan, { bundles, workers, standIns, log })]),
      );
      for (const name of ['api', 'upload'] as const) pools.get(name)?.warm();
      return {
        execute: (name, eventJson) => (pools.get(name) as FunctionPool).execute(eventJson),
        async stop(): Promise<void> {
          await Promise.all([...pools.values()].map((pool) => pool.stop()));
        },
      };
    },
  });
  starting.defer(stack.stop);
  starting.defer(startTriggers(stack, workers));

  const hints = isNew && (await offerDemo(stack));
  console.log(`Daybook is ready at ${stack.url}`);
  if (hints) console.log(hints);
  const started = starting.move();
  return { url: stack.url, stack, stop: () => started.disposeAsync() };
}

async function claimDataFolder(folder: string): Promise<Disposable> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const lock = await lockFile(join(folder, 'lock'), LOCK_WAIT_MS);
  if (!lock) throw new Error(`Another Daybook is using ${folder}. Stop it, or choose another folder with --data.`);
  return lock;
}

/** Daybook is of use without the demo, so a failure is only reported. */
async function offerDemo({ url, issuer }: LocalStack): Promise<string> {
  const { loadDemo } = await import('./demo/load.ts');
  return loadDemo(url, issuer).catch((error) => `The demo study could not be loaded: ${error}`);
}

function startTriggers({ consumers, blueprint, invoke }: LocalStack, workers: number): () => void {
  const pollers = consumers.map((consumer) => {
    // Whatever the last run had taken died with it, so there is no need to wait for visibility timeouts.
    consumer.queue.release();
    consumer.queue.redrive();
    return consumer.poll(workers);
  });

  const timers = blueprint.schedules.map(({ target, event, everyMinutes }) => {
    // The function has logged its own failure, and the next run does the same work.
    const run = (): Promise<unknown> => invoke(target, event).catch(() => {});
    // A laptop may never be on for a whole period, so each schedule also runs at the start.
    void run();
    return setInterval(run, everyMinutes * MINUTE_MS);
  });

  return () => {
    for (const stopPolling of pollers) void stopPolling();
    for (const timer of timers) clearInterval(timer);
  };
}
