import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';

/** Time for a runner that has just been told to stop to let go. */
const LOCK_WAIT_MS = 3_000;

export interface DataFolder {
  /** Whether Daybook has never run on it. */
  isNew: boolean;
  release(): void;
}

/** Takes a data folder for this process alone. The lock is SQLite's, so the system frees it however the process ends. */
export function claimDataFolder(folder: string): DataFolder {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const lock = new DatabaseSync(join(folder, 'lock'), { timeout: LOCK_WAIT_MS });
  try {
    lock.exec('BEGIN EXCLUSIVE');
  } catch (cause) {
    lock.close();
    throw new Error(`Another Daybook is using ${folder}. Stop it, or choose another folder with --data.`, { cause });
  }
  return { isNew: !existsSync(join(folder, 'table')), release: () => lock.close() };
}
