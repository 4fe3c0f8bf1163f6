import type { Server } from 'node:http';
import { createRequire } from 'node:module';
import { Readable } from 'node:stream';
import type { TableDescription } from '@aws-sdk/client-dynamodb';

// dynalite has no typings. These are the parts that are used, in the version that package.json pins.
type Item = object | null | undefined;
type Done = (error?: Error) => void;
type Write = { type: 'put'; key: string; value: Item } | { type: 'del'; key: string };
type IndexWrite = { index: string; key: string; item?: Item };

interface Store {
  getItemDb(table: string): { put(key: string, item: object, done: Done): void };
  db: {
    batch(writes: Write[], done: Done): void;
    values(range: object): AsyncIterable<Item>;
    createValueStream(range: object): Readable;
  };
}

interface Internals {
  create(options: object): Store;
  createKey(item: Item, table: TableDescription): string;
  getIndexActions(
    indexes: unknown,
    before: Item,
    after: Item,
    table: TableDescription,
  ): Record<'puts' | 'deletes', IndexWrite[]>;
  updateIndexes(store: Store, table: TableDescription, before: Item, after: Item, done: Done): void;
}

const require = createRequire(import.meta.url);
const internals: Internals = require('dynalite/db');

/** Items that went to disk with their index entries, and that dynalite is about to put again. */
const alreadyWritten = new WeakSet<object>();

/**
 * dynalite writes an item's index entries and then the item, so a kill in between would leave an entry for an item that
 * does not exist, which DynamoDB never does. This puts the item in one batch with its entries.
 */
internals.updateIndexes = (store, table, before, after, done): void => {
  const { puts, deletes } = internals.getIndexActions(table.GlobalSecondaryIndexes, before, after, table);
  const write = (key: string, value: Item): Write => (value ? { type: 'put', key, value } : { type: 'del', key });
  const entries = [...deletes, ...puts].map(({ index, key, item }) =>
    write(`index-global~${table.TableName}~${index}~${key}`, item),
  );
  const itemKey = (): string => `item-${table.TableName}~${internals.createKey(after ?? before, table)}`;
  if (entries.length > 0 && after) alreadyWritten.add(after);
  if (entries.length > 0) store.db.batch([...entries, write(itemKey(), after)], done);
  else done();
};

const { create } = internals;
internals.create = (options): Store => {
  const store = create(options);
  // dynalite never closes the iterator of a query that stops at its limit, and each one holds on to what it has read.
  store.db.createValueStream = (range): Readable => Readable.from(store.db.values(range));
  const { getItemDb } = store;
  store.getItemDb = (table) => {
    const items = getItemDb(table);
    const put = (key: string, item: object, done: Done): void =>
      alreadyWritten.delete(item) ? done() : items.put(key, item, done);
    return { ...items, put };
  };
  return store;
};

export const dynalite: (options: { path?: string; createTableMs: number }) => Server = require('dynalite');
