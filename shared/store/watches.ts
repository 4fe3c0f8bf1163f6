import type { Range } from './range.ts';
import type { Table } from './table.ts';

const sortableTime = (ms: number): string => new Date(ms).toISOString();

/** In order of their sockets' ends, so that reads skip those that are over without paying for them. */
const liveWatches = (experiment: string, now: number): Range => ({
  pk: `WATCHES#${experiment}`,
  from: sortableTime(now),
});

export async function isWatched(table: Table, experiment: string, now: number): Promise<boolean> {
  const { done } = await table.pages(liveWatches(experiment, now), 1).next();
  return !done;
}
