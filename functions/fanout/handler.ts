import type { SQSBatchResponse, SQSEvent } from 'aws-lambda';
import type { Tick } from '../../shared/actions/ticks.ts';
import { type Handler, lambdaHandler, logFailure } from '../../shared/runtime/handlers.ts';
import type { Runtime } from '../../shared/runtime/runtime.ts';
import { mergeChanges } from '../../shared/stream/changes.ts';
import { createSocketServices } from '../../shared/stream/poster.ts';
import { fanOut } from './rounds.ts';

export function createHandler(runtime: Runtime): Handler<SQSEvent, SQSBatchResponse> {
  const services = createSocketServices(runtime);

  return lambdaHandler(services, async ({ Records }: SQSEvent, context) => {
    const ticks = Records.map(({ body, messageId }) => ({ ...(JSON.parse(body) as Tick), messageId }));
    const failed = await Promise.all(
      [...Map.groupBy(ticks, ({ experiment }) => experiment)].map(async ([experiment, own]) => {
        try {
          await fanOut(services, experiment, mergeChanges(own.map(({ changes }) => changes)));
          return [];
        } catch (error) {
          logFailure(services, error, context.awsRequestId);
          return own;
        }
      }),
    );
    return { batchItemFailures: failed.flat().map(({ messageId }) => ({ itemIdentifier: messageId })) };
  });
}
