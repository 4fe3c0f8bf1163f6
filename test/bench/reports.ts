import { setTimeout } from 'node:timers/promises';
import { Client } from '../../shared/client/index.ts';
import { type ReportRequest, reportFormats } from '../../shared/protocol/api/reports.ts';

type Format = ReportRequest['format'];

const POLL_MS = 50;

/** Rows a second, from request to `done`, for one report in each format over an experiment that holds events. */
export async function measureReports(url: string, token: string, experiment: string): Promise<Record<Format, number>> {
  const client = new Client({ url, token });
  const rates: Partial<Record<Format, number>> = {};
  for (const format of reportFormats) {
    const startedMs = performance.now();
    let job = await client.call('POST /v1/experiments/{id}/reports', { params: { id: experiment }, body: { format } });
    const params = { job: job.id };
    while (job.status === 'queued' || job.status === 'running') {
      await setTimeout(POLL_MS);
      job = await client.call('GET /v1/reports/{job}', { params });
    }
    if (job.error) throw new Error(`The ${format} report failed: ${job.error.detail}`);
    rates[format] = job.rows / ((performance.now() - startedMs) / 1000);
    await client.call('DELETE /v1/reports/{job}', { params });
  }
  return rates as Record<Format, number>;
}
