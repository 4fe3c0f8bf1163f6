import type { Access, Caller } from '../domain/access.ts';
import { isDueForPurge } from '../domain/experiment.ts';
import type { ExperimentFilter } from '../protocol/api/experiments.ts';
import type { Services } from '../runtime/services.ts';
import { isListedInPublic, listPublicIds } from '../store/experiments.ts';
import { listJoinedIds } from '../store/joins.ts';
import { listMemberships, type MemberGroup } from '../store/members.ts';
import type { Page, PageRequest } from '../store/range.ts';
import type { Table } from '../store/table.ts';
import { loadAccesses } from './access.ts';

interface Category {
  /** One query, of pointers or an index. */
  candidates(table: Table, caller: Caller, page: PageRequest): Promise<Page<string>>;
  /** Checked on what the table says now. */
  includes(access: Access, now: number): boolean;
}

const byAddress =
  (group: MemberGroup): Category['candidates'] =>
  async (table, { email }, page) =>
    email === undefined ? { items: [] } : listMemberships(table, { email, group }, page);

const categories: Record<ExperimentFilter, Category> = {
  administered: { candidates: byAddress('team'), includes: (access) => access.can('draft.read') },
  invited: {
    candidates: byAddress('invitee'),
    includes: (access) => access.can('experiment.read') && access.roles.includes('invitee'),
  },
  joined: {
    candidates: (table, { user }, page) => listJoinedIds(table, user, page),
    includes: (access) => access.can('experiment.read') && access.join?.status === 'active',
  },
  public: {
    candidates: (table, _, page) => listPublicIds(table, page),
    includes: (access) => access.can('experiment.read') && isListedInPublic(access.experiment),
  },
  deleted: {
    candidates: byAddress('team'),
    includes: (access, now) =>
      access.experiment.deletedAt !== undefined &&
      access.can('experiment.restore') &&
      !isDueForPurge(access.experiment, now),
  },
};

export async function listExperiments(
  { table, clock }: Services,
  caller: Caller,
  filter: ExperimentFilter,
  page: PageRequest,
): Promise<Page<Access>> {
  const { candidates, includes } = categories[filter];
  const { items: ids, next } = await candidates(table, caller, page);
  const accesses = await loadAccesses(table, caller, ids);
  return { items: accesses.flatMap((access) => (access && includes(access, clock.now()) ? access : [])), next };
}
