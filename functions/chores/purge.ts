import type { PurgeChore } from '../../shared/actions/chores.ts';
import { deleteMedia } from '../../shared/actions/media.ts';
import { purgeReports } from '../../shared/actions/report-cleanup.ts';
import { purgeCounts } from '../../shared/counting/chores.ts';
import { isDueForPurge } from '../../shared/domain/experiment.ts';
import type { FileServices } from '../../shared/runtime/files.ts';
import { deleteAuditLog } from '../../shared/store/audit.ts';
import { deleteAllEvents } from '../../shared/store/events.ts';
import { deleteExperimentPartition, readExperiment } from '../../shared/store/experiments.ts';
import { deleteJoins } from '../../shared/store/joins.ts';
import { deleteTeam } from '../../shared/store/members.ts';
import { deleteAllPushes } from '../../shared/store/pushes.ts';
import { deleteRounds } from '../../shared/store/rounds.ts';

/** Things go before whatever leads to them, and the experiment's record last, so the next cleanup finds any rest. */
export async function purge(services: FileServices, { experiment: id }: PurgeChore): Promise<void> {
  const { table, clock } = services;
  const experiment = await readExperiment(table, id);
  if (!experiment || !isDueForPurge(experiment, clock.now())) return;

  await deleteAllEvents(table, id);
  await deleteMedia(services, id);
  await purgeReports(services, id);
  await purgeCounts(services, id);
  await deleteAllPushes(table, id);
  await deleteRounds(table, id);
  await deleteJoins(table, id);
  await deleteAuditLog(table, id);
  await deleteTeam(table, id);
  await deleteExperimentPartition(table, id);
}
