import type { Context } from 'aws-lambda';
import { type PurgeChore, requestChore } from '../../shared/actions/chores.ts';
import { deleteMedia } from '../../shared/actions/media.ts';
import { purgeReports } from '../../shared/actions/report-cleanup.ts';
import { purgeCounts } from '../../shared/counting/chores.ts';
import { isDueForPurge } from '../../shared/domain/experiment.ts';
import type { FileServices } from '../../shared/runtime/files.ts';
import { deleteAuditLog } from '../../shared/store/audit.ts';
import { deleteAllEvents } from '../../shared/store/events.ts';
import { deleteExperimentPartition, readExperiment } from '../../shared/store/experiments.ts';
import { deleteAllFollows } from '../../shared/store/follows.ts';
import { deleteImportedLabels } from '../../shared/store/imports.ts';
import { deleteJoins } from '../../shared/store/joins.ts';
import { deleteTeam } from '../../shared/store/members.ts';
import { deleteAllMessages } from '../../shared/store/messages.ts';
import { deleteAllPushes } from '../../shared/store/pushes.ts';
import { deleteRounds } from '../../shared/store/rounds.ts';
import { Table } from '../../shared/store/table.ts';
import { deleteAllTimelines } from '../../shared/store/timelines.ts';

/** The share of an invocation's time after which the rest of a large purge is left to the next. */
const WORKING_SHARE = 0.75;

export async function purge(services: FileServices, chore: PurgeChore, context: Context): Promise<void> {
  const experiment = await readExperiment(services.table, chore.experiment);
  if (!experiment || !isDueForPurge(experiment, services.clock.now())) return;

  const timeIsUp = AbortSignal.timeout(Math.max(0, Math.floor(context.getRemainingTimeInMillis() * WORKING_SHARE)));
  try {
    await deleteEverything({ ...services, table: new Table(services.runtime, timeIsUp) }, experiment.id);
  } catch (error) {
    if (error !== timeIsUp.reason) throw error;
    await requestChore(services, chore);
  }
}

/** Things go before whatever leads to them, and the experiment's record last, so the next run finds any rest. */
async function deleteEverything(services: FileServices, id: string): Promise<void> {
  const { table } = services;
  await deleteAllEvents(table, id);
  await deleteMedia(services, id);
  await purgeReports(services, id);
  await purgeCounts(services, id);
  await deleteAllMessages(table, id);
  await deleteAllTimelines(table, id);
  await deleteAllFollows(table, id);
  await deleteAllPushes(table, id);
  await deleteRounds(table, id);
  await deleteImportedLabels(table, id);
  await deleteJoins(table, id);
  await deleteAuditLog(table, id);
  await deleteTeam(table, id);
  await deleteExperimentPartition(table, id);
}
