import { assessCompliance } from '../domain/compliance.ts';
import type { Experiment } from '../domain/experiment.ts';
import type { Join } from '../domain/join.ts';
import { Problem } from '../domain/problem.ts';
import type { ComplianceQuery, ParticipantCompliance } from '../protocol/api/metrics.ts';
import type { Services } from '../runtime/services.ts';
import { type Marked, marksBetween } from '../store/cells.ts';
import { readCountingState } from '../store/counting.ts';
import { readStudy } from '../store/experiments.ts';
import { listEnrolments, readJoins } from '../store/joins.ts';
import type { Page, PageRequest } from '../store/range.ts';
import type { Table } from '../store/table.ts';
import { responsesOf } from './responses.ts';

/** A page ends early after this many responses and prompts, to keep its time short. */
const MAX_WORK_PER_PAGE = 100_000;

/** And after this many days, to stay under Lambda's limit for a response. */
const MAX_DAYS_PER_PAGE = 10_000;

type Filter = Pick<ComplianceQuery, 'participant' | 'from' | 'to' | 'by'>;

/** Misses depend on the time of asking and need no write, so compliance is worked out from the marks on each read. */
export async function listCompliance(
  { table, clock }: Services,
  experiment: Experiment,
  { participant, from, to, by }: Filter,
  page: PageRequest,
): Promise<Page<ParticipantCompliance>> {
  const [study, joins] = await Promise.all([
    readStudy(table, experiment),
    participant === undefined ? listJoins(table, experiment.id, page) : onlyJoin(table, experiment.id, participant),
  ]);
  const range = { nowMs: clock.now(), from, to };
  const items: ParticipantCompliance[] = [];
  let [work, dayCount] = [0, 0];

  for await (const [join, marked] of withMarks(table, experiment.id, joins.items)) {
    if (work > MAX_WORK_PER_PAGE || dayCount > MAX_DAYS_PER_PAGE) return { items, next: items.at(-1)?.participant };
    const responses = responsesOf(marked?.marks ?? []);
    const { total, days } = assessCompliance({ study, join, responses }, range);
    items.push({
      participant: join.participant,
      status: join.status,
      pilot: join.pilot,
      joinedAt: join.joinedAt,
      lastContactAt: marked?.lastReceivedMs === undefined ? null : new Date(marked.lastReceivedMs).toISOString(),
      ...total,
      days: by === 'day' ? days : undefined,
    });
    work += responses.length + total.due;
    if (by === 'day') dayCount += days.length;
  }
  return { items, next: joins.next };
}

async function listJoins(table: Table, experiment: string, page: PageRequest): Promise<Page<Join>> {
  const { items, next } = await listEnrolments(table, experiment, page);
  return { items: items.map(({ join }) => join), next };
}

async function onlyJoin(table: Table, experiment: string, participant: string): Promise<Page<Join>> {
  const [join] = await readJoins(table, experiment, [participant]);
  if (!join) throw new Problem('not_found', 'participant: There is no such participant.');
  return { items: [join] };
}

/** Joins and cells are both in order of pseudonym, so one pass pairs them. */
async function* withMarks(table: Table, experiment: string, joins: Join[]): AsyncGenerator<[Join, Marked?]> {
  const [first, last] = [joins[0], joins.at(-1)];
  const epoch = (await readCountingState(table, experiment))?.current;
  const cells = epoch && first && last && marksBetween(table, epoch, first.participant, last.participant);
  let marked: Marked | undefined = (await cells?.next())?.value;
  for (const join of joins) {
    while (marked && marked.participant < join.participant) marked = (await cells?.next())?.value;
    yield [join, marked?.participant === join.participant ? marked : undefined];
  }
}
