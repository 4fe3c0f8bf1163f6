import type { SQSBatchResponse, SQSEvent } from 'aws-lambda';
import type { Tick } from '../../shared/actions/ticks.ts';
import { experimentQueueHandler, type Handler } from '../../shared/runtime/handlers.ts';
import type { Runtime } from '../../shared/runtime/runtime.ts';
import { mergeChanges } from '../../shared/stream/changes.ts';
import { createSocketServices } from '../../shared/stream/poster.ts';
import { fanOut } from './rounds.ts';

export function createHandler(runtime: Runtime): Handler<SQSEvent, SQSBatchResponse> {
  const services = createSocketServices(runtime);
  return experimentQueueHandler<Tick>(services, (experiment, ticks) =>
    fanOut(services, experiment, mergeChanges(ticks.map(({ changes }) => changes))),
  );
}
