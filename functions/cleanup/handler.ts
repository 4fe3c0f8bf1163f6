import pMap from 'p-map';
import { requestChore } from '../../shared/actions/chores.ts';
import { countErasure } from '../../shared/actions/participants.ts';
import { cleanUpReports } from '../../shared/actions/report-cleanup.ts';
import { requestCheck } from '../../shared/counting/chores.ts';
import { type Experiment, isDueForPurge } from '../../shared/domain/experiment.ts';
import { MINUTE_MS } from '../../shared/domain/limits.ts';
import { createFileServices, type FileServices } from '../../shared/runtime/files.ts';
import { type Handler, lambdaHandler } from '../../shared/runtime/handlers.ts';
import type { Runtime } from '../../shared/runtime/runtime.ts';
import { allExperiments } from '../../shared/store/experiments.ts';
import { type Tombstone, unsweptTombstones } from '../../shared/store/joins.ts';

/** An erasure's sweeps take about 16 minutes in all. */
const ERASURE_STALLED_MS = 30 * MINUTE_MS;

/** One that fails keeps none of the others from being done. */
const eachOnItsOwn = { concurrency: 8, stopOnError: false };

async function restartIfStalled(
  services: FileServices,
  { experiment, participant, erasedAt }: Tombstone,
): Promise<void> {
  if (services.clock.now() - Date.parse(erasedAt) < ERASURE_STALLED_MS) return;
  await countErasure(services, experiment);
  await requestChore(services, { type: 'erase', experiment, participant, sweep: 0 });
}

async function tidy(services: FileServices, experiment: Experiment): Promise<void> {
  if (isDueForPurge(experiment, services.clock.now())) {
    return requestChore(services, { type: 'purge', experiment: experiment.id });
  }
  await cleanUpReports(services, experiment);
  await requestCheck(services, experiment);
}

/** Finds what is overdue and hands the long work to the chores queue. It keeps no state, so it can stop anywhere. */
export function createHandler(runtime: Runtime): Handler<unknown, void> {
  const services = createFileServices(runtime);
  const { table } = services;
  return lambdaHandler(services, async () => {
    try {
      await pMap(await unsweptTombstones(table), (tombstone) => restartIfStalled(services, tombstone), eachOnItsOwn);
    } finally {
      await pMap(allExperiments(table), (experiment) => tidy(services, experiment), eachOnItsOwn);
    }
  });
}
