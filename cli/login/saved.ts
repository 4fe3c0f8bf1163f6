import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { OWNER_ONLY, writeWhole } from '../files.ts';

export interface Login {
  clientId: string;
  tokenEndpoint: string;
  idToken: string;
  refreshToken?: string;
}

const folder = join(envPaths('daybook', { suffix: '' }).config, 'logins');

/** One file for each origin, so a token is only ever found for the server that it was got for. */
const fileOf = (server: string): string => join(folder, `${encodeURIComponent(server)}.json`);

export async function saveLogin(server: string, login: Login): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeWhole(fileOf(server), (file) => file.writeFile(JSON.stringify(login)), OWNER_ONLY);
}

/** Undefined if there is none that can be read. Logging in again mends that. */
export function readLogin(server: string): Promise<Login | undefined> {
  return readFile(fileOf(server), 'utf8')
    .then(JSON.parse)
    .catch(() => undefined);
}

export function forgetLogin(server: string): Promise<void> {
  return rm(fileOf(server), { force: true });
}

export async function savedServers(): Promise<string[]> {
  const names = await readdir(folder).catch(() => []);
  return names.filter((name) => name.endsWith('.json')).map((name) => decodeURIComponent(name.replace(/\.json$/, '')));
}
