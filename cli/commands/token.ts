import type { Command } from 'commander';
import { type Scope, scopes } from '../../shared/domain/access.ts';
import { answer, commaList } from '../options.ts';
import { connect } from '../server.ts';
import { formatTable, warn } from '../terminal.ts';

interface Options {
  scopes?: Scope[];
  experiment?: string;
  expires?: string;
}

const READING: Scope[] = ['experiments:read', 'data:read'];

export function define(command: Command): void {
  command
    .command('create')
    .description('Make a token and print it, once')
    .argument('<name>', 'what it is for')
    .option('--scopes <list>', `any of ${scopes.join(', ')} (default: ${READING.join(',')})`, commaList)
    .option('-e, --experiment <id>', 'the only experiment that it works in')
    .option('--expires <time>', 'when it stops working, such as 2027-03-14T12:00:00+01:00')
    .action(async (name: string, { scopes = READING, experiment, expires: expiresAt }: Options) => {
      const client = await connect(command);
      const made = await client.call('POST /v1/tokens', { body: { name, scopes, experiment, expiresAt } });
      warn(`This token is not shown again. To end it: daybook token revoke ${made.id}`);
      answer(command, made, made.token);
    });

  command
    .command('list')
    .description('List your tokens')
    .action(async () => {
      const { items } = await (await connect(command)).call('GET /v1/tokens');
      const rows = items.map((each) => [each.id, each.scopes?.join(','), each.experiment, each.expiresAt, each.name]);
      answer(command, { items }, formatTable(['ID', 'SCOPES', 'EXPERIMENT', 'EXPIRES', 'NAME'], rows, 'No tokens.'));
    });

  command
    .command('revoke')
    .description('End a token')
    .argument('<id>', 'as "daybook token list" shows it')
    .action(async (id: string) => {
      await (await connect(command)).call('DELETE /v1/tokens/{token}', { params: { token: id } });
      answer(command, { id }, `Revoked ${id}.`);
    });
}
