import type { Command } from 'commander';
import { checkArchive, restoreArchive, untilCounted } from '../archive/restore.ts';
import { summarize } from '../archive/summary.ts';
import { openInput } from '../files.ts';
import { answer } from '../options.ts';
import { connect } from '../server.ts';
import { warn } from '../terminal.ts';

export function define(command: Command): void {
  command
    .argument('<file>', 'what "daybook archive" saved')
    .option('--dry-run', 'only check the file, which needs no server')
    .addHelpText(
      'after',
      '\nIt makes a new experiment that you own, with the same team. One that was running comes back paused, and each\n' +
        'participant needs a recovery code to go on.',
    )
    .action(async (path: string, { dryRun }: { dryRun?: boolean }) => {
      const client = dryRun ? undefined : await connect(command);
      const archive = await checkArchive(await openInput(path));
      const { counts, head } = archive;
      const { archivedAt } = head;
      if (!client) {
        return answer(command, { archivedAt, counts }, `It is whole, from ${archivedAt}, with ${summarize(counts)}.`);
      }
      const id = await restoreArchive(client, archive);
      warn(`Experiment ${id} is restored. Waiting for its counts, which the server finishes even if you stop here.`);
      await untilCounted(client, id);
      answer(command, { id, archivedAt, counts }, `Restored ${summarize(counts)} as experiment ${id}.`);
    });
}
