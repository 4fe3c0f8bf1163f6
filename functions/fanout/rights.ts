import pMap from 'p-map';
import { loadAccess } from '../../shared/actions/access.ts';
import { isStillAuthenticated } from '../../shared/actions/authenticate.ts';
import type { Access, Caller } from '../../shared/domain/access.ts';
import type { Problem } from '../../shared/domain/problem.ts';
import { toFrames } from '../../shared/protocol/frames.ts';
import type { Services } from '../../shared/runtime/services.ts';
import { socketEnded } from '../../shared/store/sockets.ts';
import { deleteWatches, type Watch } from '../../shared/store/watches.ts';
import { failureOf } from '../../shared/stream/poster.ts';
import { endSubscription, isRefusal } from '../../shared/stream/subscriptions.ts';
import { requireTopic } from '../../shared/stream/topics.ts';
import type { Delivery } from './courier.ts';

const PARALLEL_CHECKS = 16;

export interface Checked {
  allowed: { watch: Watch; access: Access }[];
  /** Tells the others why their subscriptions have ended. */
  refusals: Delivery[];
}

/** Checks tokens and roles afresh, once for each caller, and ends the subscriptions that they no longer allow. */
export async function checkRights(services: Services, experiment: string, watches: Watch[]): Promise<Checked> {
  const { table, clock } = services;
  const load = async (caller: Caller): Promise<Access> => {
    if (!(await isStillAuthenticated(table, caller, clock.now()))) throw socketEnded();
    return loadAccess(table, caller, experiment);
  };

  const accesses = new Map<string, Promise<Access>>();
  const checked: Checked = { allowed: [], refusals: [] };
  const check = async (watch: Watch): Promise<void> => {
    const key = JSON.stringify(watch.caller);
    const loading = accesses.get(key) ?? load(watch.caller);
    accesses.set(key, loading);
    try {
      const access = await loading;
      requireTopic(access, watch.topic);
      checked.allowed.push({ watch, access });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      checked.refusals.push(await refuse(services, watch, error));
    }
  };
  await pMap(watches, check, { concurrency: PARALLEL_CHECKS });
  return checked;
}

export async function refuse(services: Services, watch: Watch, problem: Problem): Promise<Delivery> {
  await endSubscription(services, watch.socket, watch);
  await deleteWatches(services.table, [watch]);
  return { socket: watch.socket, watches: [], frames: toFrames({ failure: failureOf(watch, problem) }) };
}
