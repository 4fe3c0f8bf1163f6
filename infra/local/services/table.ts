import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { CreateTableCommandInput, DescribeTableOutput } from '@aws-sdk/client-dynamodb';
import { threadFile } from '../threads.ts';

export interface TableService {
  origin: string;
  ensureTable(table: CreateTableCommandInput): Promise<void>;
  stop(): Promise<void>;
}

/** dynalite in a thread of its own, on disk under `folder` or else in memory. */
export async function startTableService(folder?: string): Promise<TableService> {
  const thread = new Worker(threadFile('table-thread', import.meta.url), { workerData: { folder }, execArgv: [] });
  const [origin] = (await once(thread, 'message')) as [string];

  return {
    origin,
    async ensureTable(table: CreateTableCommandInput): Promise<void> {
      const describe = (): Promise<DescribeTableOutput> =>
        call(origin, 'DescribeTable', { TableName: table.TableName });
      if (!(await describe()).Table) await call(origin, 'CreateTable', table);
      for (let tries = 0; (await describe()).Table?.TableStatus !== 'ACTIVE'; tries++) {
        if (tries === 500) throw new Error('The local table could not be created');
        await sleep(10);
      }
    },
    async stop(): Promise<void> {
      await thread.terminate();
    },
  };
}

/** Loading the SDK for these two calls would take longer than the rest of the start. dynalite checks no signature. */
async function call<Output>(origin: string, action: string, input: unknown): Promise<Output> {
  const response = await fetch(origin, {
    method: 'POST',
    headers: {
      'content-type': 'application/x-amz-json-1.0',
      'x-amz-target': `DynamoDB_20120810.${action}`,
      'x-amz-date': '19700101T000000Z',
      authorization: 'AWS4-HMAC-SHA256 Credential=local, SignedHeaders=host, Signature=local',
    },
    body: JSON.stringify(input),
  });
  return (await response.json()) as Output;
}
