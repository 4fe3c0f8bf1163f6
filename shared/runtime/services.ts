import { Table } from '../store/table.ts';
import { Queues } from './queues.ts';
import type { Clock, Runtime } from './runtime.ts';
import { Telemetry } from './telemetry.ts';

/** What every function has. S3 comes separately, in `files.ts`, to keep its client out of the bundles that need none. */
export interface Services {
  runtime: Runtime;
  clock: Clock;
  table: Table;
  queues: Queues;
  log: Telemetry;
}

export function createServices(runtime: Runtime): Services {
  return {
    runtime,
    clock: runtime.clock,
    table: new Table(runtime),
    queues: new Queues(runtime),
    log: new Telemetry(),
  };
}
