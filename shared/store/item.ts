import type { AttributeValue, QueryCommandInput } from '@aws-sdk/client-dynamodb';

/** The stored format. A change to any stored shape raises it and comes with a migration in `decodeItem`. */
export const FORMAT_VERSION = 1;

export interface Key {
  pk: string;
  sk: string;
}

export type IndexName = 'gsi1' | 'gsi2';

/** Where else an item is listed, and until when it exists. Sort keys must be unique within an index partition. */
export interface Listing extends Partial<Record<IndexName, Key>> {
  /** Epoch milliseconds. Reads treat the item as absent from then on, whenever DynamoDB gets round to deleting it. */
  expiresAt?: number;
}

export type Placement = Key & Listing;

export interface Item<T> {
  key: Key;
  /** The sort key in the table or index that was read. */
  position: string;
  value: T;
  /** Random and new with every write. A conditional write names the stamp that it expects. */
  stamp: string;
  /** The length of the stored JSON. */
  size: number;
  expiresAt?: number;
}

export type Attributes = Record<string, AttributeValue>;

export function encodeKey({ pk, sk }: Key): Attributes {
  return { pk: { S: pk }, sk: { S: sk } };
}

/** The value is one JSON string: that is about twice as fast as an attribute a field, and keeps every double exact. */
export function encodeItem(placement: Placement, value: unknown, stamp: string): Attributes {
  const item = encodeKey(placement);
  item.format = { N: String(FORMAT_VERSION) };
  item.stamp = { S: stamp };
  item.body = { S: JSON.stringify(value) };
  for (const index of ['gsi1', 'gsi2'] as const) {
    const key = placement[index];
    if (!key) continue;
    item[`${index}pk`] = { S: key.pk };
    item[`${index}sk`] = { S: key.sk };
  }
  if (placement.expiresAt !== undefined) item.ttl = encodeExpiry(placement.expiresAt);
  return item;
}

/** DynamoDB's time to live counts seconds. */
export function encodeExpiry(expiresAt: number): AttributeValue {
  return { N: String(Math.ceil(expiresAt / 1000)) };
}

/** Asks for only what `decodeItem` reads. The index keys are a third of a small item, to send and to parse. */
export function projection(
  index?: IndexName,
): Pick<QueryCommandInput, 'ProjectionExpression' | 'ExpressionAttributeNames'> {
  return {
    ProjectionExpression: `pk, sk, stamp, body, #format, #ttl${index ? `, ${index}sk` : ''}`,
    ExpressionAttributeNames: { '#format': 'format', '#ttl': 'ttl' },
  };
}

export function decodeItem<T>(attributes: Attributes, index?: IndexName): Item<T> {
  const text = (name: string): string => attributes[name]?.S ?? '';
  const format = Number(attributes.format?.N);
  if (format !== FORMAT_VERSION) {
    throw new Error(`An item has format ${format}, and this release reads format ${FORMAT_VERSION}. Upgrade Daybook.`);
  }
  const body = text('body');
  return {
    key: { pk: text('pk'), sk: text('sk') },
    position: text(`${index ?? ''}sk`),
    value: JSON.parse(body),
    stamp: text('stamp'),
    size: body.length,
    expiresAt: attributes.ttl && Number(attributes.ttl.N) * 1000,
  };
}
