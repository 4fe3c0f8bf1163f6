import { randomUUID } from 'node:crypto';
import { SendMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import { clientConfig } from './aws.ts';
import { type QueueName, type Runtime, requiredVariable } from './runtime.ts';

export const MAX_DELAY_SECONDS = 900;

export interface SendOptions {
  /** For a FIFO queue: messages of one group are delivered one batch at a time. */
  group?: string;
  /** For a standard queue; at most `MAX_DELAY_SECONDS`. */
  delaySeconds?: number;
}

/** Each queue's own module wraps `send` in a function that gives its messages a type. */
export class Queues {
  readonly #client: SQSClient;
  readonly #runtime: Runtime;

  constructor(runtime: Runtime) {
    this.#client = new SQSClient({ ...clientConfig(runtime), useQueueUrlAsEndpoint: false });
    this.#runtime = runtime;
  }

  async send(queue: QueueName, message: unknown, { group, delaySeconds }: SendOptions = {}): Promise<void> {
    await this.#client.send(
      new SendMessageCommand({
        QueueUrl: requiredVariable(this.#runtime, `${queue.toUpperCase() as Uppercase<QueueName>}_QUEUE_URL`),
        MessageBody: escapeForSqs(JSON.stringify(message)),
        DelaySeconds: delaySeconds,
        MessageGroupId: group,
        // Random, because a message that is sent again on purpose must arrive again.
        MessageDeduplicationId: group && randomUUID(),
      }),
    );
  }
}

/** SQS takes only the characters that XML allows, and JSON leaves these two unescaped. */
function escapeForSqs(json: string): string {
  return json.replace(/[\ufffe\uffff]/g, (character) => `\\u${character.charCodeAt(0).toString(16)}`);
}
