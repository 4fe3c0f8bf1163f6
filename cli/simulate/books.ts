import type { Client } from '../../shared/client/http.ts';
import { limits } from '../../shared/domain/limits.ts';
import { timeLimit } from './patience.ts';

export async function countedEvents(owner: Client, id: string, deadline: number): Promise<number> {
  const input = { params: { id }, query: { metric: 'events' }, signal: timeLimit(deadline), retries: 0 };
  const { buckets } = await owner.call('GET /v1/experiments/{id}/metrics', input);
  return buckets.reduce((sum, { count }) => sum + count, 0);
}

/** Lists the events themselves, so that it does not rest on the counts that it is compared with. */
export async function storedEvents(owner: Client, id: string, deadline: number): Promise<number> {
  const signal = AbortSignal.timeout(Math.max(0, deadline - Date.now()));
  let stored = 0;
  const input = { params: { id }, query: { limit: limits.pageItems }, signal };
  for await (const _ of owner.list('GET /v1/experiments/{id}/events', input)) stored++;
  return stored;
}
