import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

export interface Runner {
  url: string;
  stop(): Promise<void>;
}

/** What `npm start` runs, on a free port and with a data folder of its own. */
export async function startRunner(): Promise<Runner> {
  const data = await mkdtemp(join(tmpdir(), 'daybook-browser-'));
  const child = spawn(process.execPath, ['bin/daybook.js', 'start', '--port', '0', '--data', data], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');

  async function stop(): Promise<void> {
    child.kill();
    await exited;
    await rm(data, { recursive: true, force: true });
  }

  for await (const line of createInterface(child.stdout)) {
    const url = /^Daybook is ready at (\S+)/.exec(line)?.[1];
    if (!url) continue;
    child.stdout.resume();
    return { url, stop };
  }
  await stop();
  throw new Error('The local runner ended before it was ready');
}
