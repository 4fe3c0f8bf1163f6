import { join } from 'node:path';
import type { DatabaseSync } from 'node:sqlite';
import type { FastifyInstance } from 'fastify';
import { type BuildAppOptions, buildApp } from 'fauxqs';

export type Stores = NonNullable<BuildAppOptions['stores']>;
export type StoredQueue = NonNullable<ReturnType<Stores['sqsStore']['getQueueByName']>>;

type QueueFile = NonNullable<Stores['sqsStore']['persistence']>;
type ObjectFiles = NonNullable<Stores['s3Store']['persistence']>;

/**
 * `startFauxqs` listens on every interface and hides its stores. `buildApp` does neither, but takes stores whose
 * classes the package does not export. So they are loaded by path, and package.json pins the version.
 */
async function construct<Instance>(path: string, name: string, ...parameters: unknown[]): Promise<Instance> {
  const module = await import(new URL(path, import.meta.resolve('fauxqs')).href);
  return new module[name](...parameters);
}

/** fauxqs, not yet listening, on disk under `folder` or else in memory. */
export async function buildFauxqs(folder?: string): Promise<{ app: FastifyInstance; stores: Stores }> {
  const stores: Stores = {
    sqsStore: await construct('sqs/sqsStore.js', 'SqsStore'),
    snsStore: await construct('sns/snsStore.js', 'SnsStore'),
    s3Store: await construct('s3/s3Store.js', 'S3Store'),
  };
  const app = buildApp({ logger: false, stores });
  if (!folder) return { app, stores };

  const queueFile = await construct<QueueFile>('persistence.js', 'PersistenceManager', join(folder, 'queues'));
  const objectFiles = await construct<ObjectFiles>(
    's3/fileS3Persistence.js',
    'FileS3Persistence',
    join(folder, 'bucket'),
  );
  // As with the table, a write then survives the process, though not a power cut, without waiting for the disk.
  (queueFile as unknown as { db: DatabaseSync }).db.exec('PRAGMA synchronous = NORMAL');
  // Loading comes first: a store that already persists would write its queues afresh, and lose their messages.
  queueFile.loadSqsAndSns(stores.sqsStore, stores.snsStore);
  objectFiles.loadS3(stores.s3Store);
  for (const store of [stores.sqsStore, ...stores.sqsStore.allQueues()]) store.persistence = queueFile;
  stores.s3Store.persistence = objectFiles;
  app.addHook('onClose', async () => queueFile.close());
  return { app, stores };
}
