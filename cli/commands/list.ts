import { type Command, Option } from 'commander';
import { type ExperimentFilter, experimentEndpoints } from '../../shared/protocol/api/experiments.ts';
import { answer } from '../options.ts';
import { connect } from '../server.ts';
import { formatTable } from '../terminal.ts';

export function define(command: Command): void {
  const filters = experimentEndpoints['GET /v1/experiments'].query.shape.filter.unwrap().options;
  command
    .addOption(new Option('--filter <which>', 'which experiments').choices(filters).default('administered'))
    .action(async (query: { filter: ExperimentFilter }) => {
      const client = await connect(command);
      const items = await Array.fromAsync(client.list('GET /v1/experiments', { query }));
      const rows = items.map(({ id, state, version, roles, title }) => [id, state, version, roles.join(', '), title]);
      answer(command, { items }, formatTable(['ID', 'STATE', 'VERSION', 'ROLES', 'TITLE'], rows, 'No experiments.'));
    });
}
