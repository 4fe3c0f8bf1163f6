import { createHash } from 'node:crypto';
import type { FileHandle } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import type { Client } from '../shared/client/http.ts';
import type { ReportJob } from '../shared/protocol/api/reports.ts';
import { Failure } from './failure.ts';
import { withProgress } from './progress.ts';
import { secureUrl } from './secure-url.ts';

const FIRST_WAIT_MS = 50;
const LONGEST_WAIT_MS = 1_000;

/** Waits for a report job and writes its file, which must have the checksum that the job states. */
export async function downloadReport(client: Client, id: string, file: FileHandle): Promise<ReportJob> {
  const { url = '', ...job } = await withProgress('Building', 1, (update) => finished(client, id, update));
  const response = await fetch(secureUrl(url));
  if (!response.ok || !response.body) {
    throw new Failure(`The download answered with status ${response.status}.`, 'unavailable');
  }
  const { body } = response;
  const sha256 = createHash('sha256');
  await withProgress('Downloading', job.bytes ?? 0, async (update) => {
    let bytes = 0;
    for await (const chunk of body) {
      sha256.update(chunk);
      await file.appendFile(chunk);
      bytes += chunk.length;
      update(bytes);
    }
  });
  if (sha256.digest('hex') === job.sha256) return job;
  throw new Failure("The download does not have the report's checksum, so it was not saved. Try again.");
}

async function finished(client: Client, id: string, onProgress: (share: number) => void): Promise<ReportJob> {
  for (let waitMs = FIRST_WAIT_MS; ; waitMs = Math.min(1.5 * waitMs, LONGEST_WAIT_MS)) {
    const job = await client.call('GET /v1/reports/{job}', { params: { job: id } });
    if (job.status === 'done') return job;
    if (job.status === 'failed') throw new Failure(`The report failed: ${job.error?.detail}`);
    onProgress(job.progress);
    await setTimeout(waitMs);
  }
}
