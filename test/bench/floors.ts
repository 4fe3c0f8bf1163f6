import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import {
  BatchWriteItemCommand,
  CreateTableCommand,
  DynamoDBClient,
  PutItemCommand,
  paginateQuery,
} from '@aws-sdk/client-dynamodb';
import { atOnce, elapsedMs, medians, perSecond, times } from './measure.ts';

const PUTS = 8_000;
const ITEMS = 100_000;
const BATCH = 25;
const TableName = 'floor';

/** What the storage itself allows: conditional writes, and items read and parsed, a second. */
export interface Floors {
  W: number;
  R: number;
}

const answers = Object.fromEntries(times(18).map((n) => [`q${n}`, 1 + (n % 5)]));
const body = JSON.stringify({ answers, note: 'n'.repeat(200) });

/** About 400 bytes. */
const anItem = (pk: string) => ({ pk: { S: pk }, sk: { S: randomUUID() }, body: { S: body } });

/** The plain SDK against plain dynalite, on disk and in a process of its own. None of Daybook takes part. */
export async function measureFloors(folder: string): Promise<Floors> {
  const database = fork(join(import.meta.dirname, 'processes/dynalite.ts'), [folder]);
  try {
    const [port] = await once(database, 'message');
    const credentials = { accessKeyId: 'dummy', secretAccessKey: 'dummy' };
    const client = new DynamoDBClient({ endpoint: `http://127.0.0.1:${port}`, region: 'us-east-1', credentials });
    await client.send(
      new CreateTableCommand({
        TableName,
        BillingMode: 'PAY_PER_REQUEST',
        AttributeDefinitions: ['pk', 'sk'].map((AttributeName) => ({ AttributeName, AttributeType: 'S' })),
        KeySchema: [
          { AttributeName: 'pk', KeyType: 'HASH' },
          { AttributeName: 'sk', KeyType: 'RANGE' },
        ],
      }),
    );
    const put = () =>
      client.send(
        new PutItemCommand({ TableName, Item: anItem('written'), ConditionExpression: 'attribute_not_exists(pk)' }),
      );
    const batch = () => times(BATCH).map(() => ({ PutRequest: { Item: anItem('read') } }));
    const read = async () => {
      const query = {
        TableName,
        KeyConditionExpression: 'pk = :pk',
        ExpressionAttributeValues: { ':pk': { S: 'read' } },
      };
      for await (const { Items = [] } of paginateQuery({ client }, query)) {
        for (const item of Items) JSON.parse(item.body?.S ?? '');
      }
    };

    await atOnce(ITEMS / BATCH, () =>
      client.send(new BatchWriteItemCommand({ RequestItems: { [TableName]: batch() } })),
    );
    return await medians(async () => ({
      W: perSecond(PUTS, await elapsedMs(() => atOnce(PUTS, put))),
      R: perSecond(ITEMS, await elapsedMs(read)),
    }));
  } finally {
    database.kill();
  }
}
