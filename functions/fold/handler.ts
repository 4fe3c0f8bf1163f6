import type { SQSBatchResponse, SQSEvent } from 'aws-lambda';
import type { Announcement } from '../../shared/counting/announce.ts';
import { fold } from '../../shared/counting/fold.ts';
import { type Handler, lambdaHandler, logFailure } from '../../shared/runtime/handlers.ts';
import type { Runtime } from '../../shared/runtime/runtime.ts';
import { createServices } from '../../shared/runtime/services.ts';

/** An experiment's messages are folded together and fail together, which keeps each FIFO group in order. */
export function createHandler(runtime: Runtime): Handler<SQSEvent, SQSBatchResponse> {
  const services = createServices(runtime);
  return lambdaHandler(services, async ({ Records }: SQSEvent, context) => {
    const messages = Records.map(({ messageId, body }) => ({ messageId, ...(JSON.parse(body) as Announcement) }));
    const failures = await Promise.all(
      Array.from(
        Map.groupBy(messages, ({ experiment }) => experiment),
        async ([experiment, announcements]) => {
          try {
            await fold(services, experiment, announcements);
            return [];
          } catch (error) {
            logFailure(services, error, context.awsRequestId);
            return announcements.map(({ messageId }) => ({ itemIdentifier: messageId }));
          }
        },
      ),
    );
    return { batchItemFailures: failures.flat() };
  });
}
