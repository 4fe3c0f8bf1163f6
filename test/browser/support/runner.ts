import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll } from '@jest/globals';
import type { Client } from '../../../shared/client/index.ts';
import { type Runner, startRunner } from '../../local/runner.ts';
import { type Site, useBrowser } from './site.ts';

/** The first start builds the functions and the pages. */
const START_MS = 300_000;

/** The pages on what `npm start` runs, with a data folder of its own. */
export function useRunnerSite(): Site & { client(email: string): Promise<Client> } {
  let data: string;
  let runner: Runner;

  beforeAll(async () => {
    data = await mkdtemp(join(tmpdir(), 'daybook-browser-'));
    runner = await startRunner([process.execPath, 'bin/daybook.js', 'start'], data);
  }, START_MS);

  afterAll(async () => {
    runner?.child.kill();
    await runner?.ended;
    await rm(data, { recursive: true, force: true });
  });

  const site = useBrowser({
    get url(): string {
      return runner.url;
    },
  });
  return Object.assign(site, { client: async (email: string) => runner.client(await runner.signIn(email)) });
}
