import { randomUUID } from 'node:crypto';
import { createReadStream, openAsBlob, rmSync } from 'node:fs';
import { type FileHandle, open, realpath, rename, stat } from 'node:fs/promises';
import { constants } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Failure } from './failure.ts';

export const OWNER_ONLY = 0o600;

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const reasons = new Map([
  ['ENOENT', 'there is no such file or folder'],
  ['EACCES', 'permission is denied'],
]);

function cannot(verb: string, path: string): (error: NodeJS.ErrnoException) => never {
  return ({ code = '', message }) => {
    throw new Failure(`Cannot ${verb} ${path}: ${reasons.get(code) ?? message}.`);
  };
}

/** A file that can be read more than once. A pipe, or `-` for standard input, has to be held in memory for that. */
export async function openInput(path: string): Promise<Blob> {
  if (path === '-') return new Blob([await buffer(process.stdin)]);
  const stats = await stat(path).catch(cannot('read', path));
  if (stats.isDirectory()) throw new Failure(`Cannot read ${path}: it is a folder.`);
  if (!stats.isFile()) return new Blob([await buffer(createReadStream(path))]);
  // A blob would say only that it is unreadable.
  await (await open(path).catch(cannot('read', path))).close();
  return openAsBlob(path);
}

/** The file gets its name only once `write` has succeeded, so it is whole or as it was before. */
export async function writeWhole<T>(path: string, write: (file: FileHandle) => Promise<T>, mode?: number): Promise<T> {
  const existing = await stat(path).catch(() => undefined);
  if (existing && !existing.isFile()) throw new Failure(`Cannot write ${path}: it is not a plain file.`);
  const target = existing ? await realpath(path) : path;
  const partial = join(dirname(target), `.${basename(target)}.${randomUUID().slice(0, 8)}.partial`);

  const discard = (): void => rmSync(partial, { force: true });
  const interrupt = (signal: NodeJS.Signals): never => {
    discard();
    process.exit(128 + constants.signals[signal]);
  };
  const file = await open(partial, 'wx', mode ?? existing?.mode).catch(cannot('write', path));
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    const result = await write(file);
    await file.sync();
    await file.close();
    await rename(partial, target);
    return result;
  } finally {
    await file.close();
    discard();
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
