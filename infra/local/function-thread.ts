import { pathToFileURL } from 'node:url';
import { parentPort, workerData } from 'node:worker_threads';
import type { FunctionPlan } from './blueprint.ts';
import { type Handler, runHandler } from './lambda.ts';

export interface ThreadData {
  plan: FunctionPlan;
  bundle: string;
}

export type ToThread = { id: number; eventJson: string };
export type FromThread = { id: number; resultJson: string } | { id: number; error: string } | { logs: string };

const LOG_INTERVAL_MS = 200;

const { plan, bundle } = workerData as ThreadData;
const post = (message: FromThread): void => parentPort?.postMessage(message);

// A thread's own output crosses to the main thread line by line, which would cost as much as the request that logs it.
let logs = '';
function flushLogs(): void {
  post({ logs });
  logs = '';
}
for (const stream of [process.stdout, process.stderr]) {
  stream.write = (text: string): boolean => {
    if (logs === '') setTimeout(flushLogs, LOG_INTERVAL_MS);
    logs += text;
    return true;
  };
}

const { handler }: { handler: Handler } = await import(pathToFileURL(bundle).href);

parentPort?.on('message', ({ id, eventJson }: ToThread) => {
  runHandler(handler, eventJson, plan, Date).then(
    (resultJson) => post({ id, resultJson }),
    (error) => post({ id, error: error instanceof Error ? error.name : typeof error }),
  );
});
