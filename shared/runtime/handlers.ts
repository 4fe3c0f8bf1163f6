import middy, { type MiddyfiedHandler } from '@middy/core';
import type { Context, SQSBatchResponse, SQSEvent } from 'aws-lambda';
import { isProblem } from '../domain/problem.ts';
import { isTransient } from './aws.ts';
import type { Services } from './services.ts';

export type Handler<Event, Result> = MiddyfiedHandler<Event, Result>;

export function isBusy(error: unknown): boolean {
  return isProblem(error, 'busy') || isTransient(error);
}

export function logFailure({ log }: Services, error: unknown, requestId: string): void {
  if (isBusy(error)) log.warn('AWS was busy', error, { requestId });
  else log.error('Unexpected failure', error, { requestId });
}

/** A middy handler whose failures are logged, and then fail the invocation so that its trigger tries again. */
export function lambdaHandler<Event, Result>(
  services: Services,
  handle: (event: Event, context: Context) => Promise<Result>,
): Handler<Event, Result> {
  return middy<Event, Result>(handle).onError(({ error, context }) => {
    logFailure(services, error, context.awsRequestId);
  });
}

/** Handles each message of a standard queue's batch on its own, so that one that fails is the only one sent again. */
export async function eachMessage<Message>(
  services: Services,
  { Records }: SQSEvent,
  context: Context,
  handle: (message: Message, context: Context) => Promise<void>,
): Promise<SQSBatchResponse> {
  const failures = await Promise.all(
    Records.map(async ({ body, messageId }) => {
      try {
        await handle(JSON.parse(body), context);
        return [];
      } catch (error) {
        logFailure(services, error, context.awsRequestId);
        return [{ itemIdentifier: messageId }];
      }
    }),
  );
  return { batchItemFailures: failures.flat() };
}

export function queueHandler<Message>(
  services: Services,
  handle: (message: Message, context: Context) => Promise<void>,
): Handler<SQSEvent, SQSBatchResponse> {
  return lambdaHandler(services, (event, context) => eachMessage(services, event, context, handle));
}
