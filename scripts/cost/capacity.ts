import type { WriteRequest } from '@aws-sdk/client-dynamodb';
import type { Attributes } from '../../shared/store/item.ts';
import type { AwsCall, AwsReply } from '../../test/support/world/calls.ts';
import { sum, type Usage } from './prices.ts';

const WRITE_UNIT_BYTES = 1_024;
const READ_UNIT_BYTES = 4_096;

/** What DynamoDB adds to the stored size of each item and index entry. */
const OVERHEAD_BYTES = 100;

const INDEXES = ['gsi1', 'gsi2'];

/** The parts of DynamoDB's requests and responses that decide what they cost. */
interface Exchange {
  Item?: Attributes;
  Key?: Attributes;
  Items?: Attributes[];
  IndexName?: string;
  RequestItems?: Record<string, WriteRequest[] | { Keys: Attributes[] }>;
}

function bytesOf(item: Attributes = {}): number {
  const texts = Object.entries(item).map(([name, { S, N }]) => name + (S ?? N));
  return Buffer.byteLength(texts.join(''));
}

const unitsFor = (bytes: number, unitBytes: number): number => Math.max(1, Math.ceil(bytes / unitBytes));
const writeUnits = (item?: Attributes): number => unitsFor(bytesOf(item), WRITE_UNIT_BYTES);

function keyIn(index: string, item?: Attributes): string | undefined {
  return item?.[`${index}pk`] && `${item[`${index}pk`]?.S}\n${item[`${index}sk`]?.S}`;
}

/** An entry that stays in place is one write. One that moves is deleted and written again. */
function indexUnits(index: string, before?: Attributes, after?: Attributes): number {
  const units = [before, after].map((item) => (keyIn(index, item) ? writeUnits(item) : 0));
  return keyIn(index, before) === keyIn(index, after) ? Math.max(...units) : (units[0] ?? 0) + (units[1] ?? 0);
}

function storedBytes(item?: Attributes): number {
  const copies = ['', ...INDEXES].filter((index) => keyIn(index, item)).length;
  return copies * (bytesOf(item) + OVERHEAD_BYTES);
}

/** Works out DynamoDB's charges from the calls to it. It keeps a copy of the table, to know what each write replaces. */
export class Capacity {
  readonly #items = new Map<string | undefined, Attributes | undefined>();

  usedBy({ action, input }: AwsCall, { status, body }: AwsReply): Usage {
    const { Item, Key, IndexName, RequestItems = {} } = input as Exchange;
    const [batch = []] = Object.values(RequestItems);
    if (action === 'Query') {
      const bytes = ((body as Exchange).Items ?? []).reduce((total, item) => total + bytesOf(item), 0);
      return { 'DynamoDB read units': unitsFor(bytes, READ_UNIT_BYTES) * (IndexName ? 0.5 : 1) };
    }
    if (action === 'GetItem') return this.#read(Key);
    if ('Keys' in batch) return sum(...batch.Keys.map((key) => this.#read(key)));
    if (action === 'BatchWriteItem') {
      return sum(...batch.map((write) => this.#write(write.DeleteRequest?.Key, write.PutRequest?.Item)));
    }
    // A write whose condition fails is charged too.
    if (action === 'UpdateItem' || status !== 200) return { 'DynamoDB write units': writeUnits(Item) };
    return this.#write(Key, Item);
  }

  #read(key?: Attributes): Usage {
    return { 'DynamoDB read units': unitsFor(bytesOf(this.#items.get(keyIn('', key))), READ_UNIT_BYTES) };
  }

  #write(deleted?: Attributes, after?: Attributes): Usage {
    const key = keyIn('', after ?? deleted);
    const before = this.#items.get(key);
    this.#items.set(key, after);
    const inIndexes = INDEXES.reduce((total, index) => total + indexUnits(index, before, after), 0);
    const growth = storedBytes(after) - storedBytes(before);
    return {
      'DynamoDB write units': Math.max(writeUnits(before), writeUnits(after)) + inIndexes,
      'DynamoDB bytes stored': growth,
      'DynamoDB bytes backed up': growth,
    };
  }
}
