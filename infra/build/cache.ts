import { createHash } from 'node:crypto';
import { existsSync, globSync, readFileSync, statSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { DAY_MS } from '../../shared/domain/limits.ts';
import { lockFile } from '../file-lock.ts';

export const projectRoot = resolve(import.meta.dirname, '../..');
const cacheRoot = join(projectRoot, '.cache');

export interface BuildStep {
  /** Glob patterns for every file that the result depends on. */
  inputs: string[];
  build(folder: string): Promise<void>;
}

/**
 * The folder that holds a step's result, built only if an input has changed. A folder is named after its inputs and
 * appears whole, so tests and servers that share a checkout never disturb one another.
 */
export async function cached(name: string, { inputs, build }: BuildStep): Promise<string> {
  const folder = join(cacheRoot, `${name}-${fingerprint(inputs)}`);
  if (existsSync(folder)) return folder;

  await mkdir(cacheRoot, { recursive: true });
  // Vite refuses to build a project twice at once, and whoever holds the lock may be building just what is needed.
  using _lock = await lockFile(join(cacheRoot, `${name}.lock`));
  if (existsSync(folder)) return folder;

  await removeOldResults(name);
  const draft = await mkdtemp(`${folder}-draft-`);
  await build(draft);
  await rename(draft, folder);
  return folder;
}

function fingerprint(inputs: string[]): string {
  const hash = createHash('sha256');
  for (const file of globSync([...inputs, 'package-lock.json'], { cwd: projectRoot }).sort()) {
    hash.update(file).update(readFileSync(join(projectRoot, file)));
  }
  return hash.digest('hex').slice(0, 16);
}

async function removeOldResults(name: string): Promise<void> {
  for (const entry of globSync(`${name}-*`, { cwd: cacheRoot })) {
    const folder = join(cacheRoot, entry);
    // A server may still be running on yesterday's result, while a draft is only what a failed build left.
    if (entry.includes('-draft-') || statSync(folder).mtimeMs < Date.now() - DAY_MS)
      await rm(folder, { recursive: true, force: true });
  }
}
