import { DatabaseSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';

const SQLITE_BUSY = 5;
const RETRY_MS = 50;

/**
 * Takes a lock between processes, or gives undefined if another still holds it after `waitMs`. The lock is SQLite's, so
 * the system frees it however its holder ends.
 */
export async function lockFile(path: string, waitMs = Infinity): Promise<Disposable | undefined> {
  const database = new DatabaseSync(path);
  for (let waitedMs = 0; waitedMs <= waitMs; waitedMs += RETRY_MS) {
    try {
      database.exec('BEGIN EXCLUSIVE');
      return database;
    } catch (error) {
      if ((error as { errcode?: number }).errcode !== SQLITE_BUSY) throw error;
    }
    await sleep(RETRY_MS);
  }
  database.close();
  return undefined;
}
