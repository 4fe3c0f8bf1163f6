import type { SQSBatchResponse, SQSEvent } from 'aws-lambda';
import type { EraseChore, PurgeChore } from '../../shared/actions/chores.ts';
import { type CountingChore, runCountingChore } from '../../shared/counting/chores.ts';
import { createFileServices } from '../../shared/runtime/files.ts';
import { type Handler, queueHandler } from '../../shared/runtime/handlers.ts';
import type { Runtime } from '../../shared/runtime/runtime.ts';
import { erase } from './erase.ts';
import { purge } from './purge.ts';

/** Work that takes longer than a request. Every chore can be run twice, and goes on after an interruption. */
export function createHandler(runtime: Runtime): Handler<SQSEvent, SQSBatchResponse> {
  const services = createFileServices(runtime);
  return queueHandler<EraseChore | PurgeChore | CountingChore>(services, (chore, context) => {
    switch (chore.type) {
      case 'erase':
        return erase(services, chore);
      case 'purge':
        return purge(services, chore, context);
      default:
        return runCountingChore(services, chore, context);
    }
  });
}
