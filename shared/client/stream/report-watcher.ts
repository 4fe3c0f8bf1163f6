import type { ReportJob } from '../../protocol/api/reports.ts';
import type { daybook } from '../../protocol/generated/stream.js';
import { type Callbacks, Outlet } from './subscription.ts';
import type { Watcher, Wish } from './watcher.ts';

export type ReportUpdate = Pick<ReportJob, 'status' | 'progress' | 'rows'>;

/** One report job, until it is done or has failed. */
export class ReportWatcher implements Watcher {
  readonly outlet: Outlet<ReportUpdate>;
  readonly channelName: string;
  readonly #job: string;
  #version = 0;
  #shown = '';

  constructor(job: string, callbacks: Callbacks<ReportUpdate>, onEnd: () => void) {
    this.#job = job;
    this.channelName = `report ${job}`;
    this.outlet = new Outlet(callbacks, (_, later) => later, onEnd);
  }

  wish(): Wish {
    return { report: this.#job };
  }

  take({ version, report }: daybook.Update): void {
    if (!report || version < this.#version) return;
    this.#version = version;
    const update = { status: report.status as ReportJob['status'], progress: report.progress, rows: report.rows };
    if (JSON.stringify(update) === this.#shown) return;
    this.#shown = JSON.stringify(update);
    this.outlet.push(update);
    if (update.status === 'done' || update.status === 'failed') this.outlet.end();
  }
}
