import { eventTime, type StudyEvent } from '../domain/event.ts';
import type { Experiment } from '../domain/experiment.ts';
import type { Item, Key, Placement } from './item.ts';
import { mergeInOrder, type Page, type PageRequest, type Range, takePage } from './range.ts';
import type { Table } from './table.ts';

const HEX_DIGITS = [...'0123456789abcdef'];

/** A partition whose sort keys only grow takes 1,000 writes a second. Four lanes' uploads stay well under that. */
const LANES_PER_TIME_SHARD = 4;

/** How many events a filtered list reads for one page, at most, before it answers with what it has. */
const MAX_READ_PER_PAGE = 20_000;

const partition = (experiment: string, digit: string): string => `EVENTS#${experiment}#${digit}`;

export const eventKey = (experiment: string, { participant, id }: Pick<StudyEvent, 'participant' | 'id'>): Key => ({
  pk: partition(experiment, participant.charAt(1)),
  sk: `${participant}#${id}`,
});

const participantRange = (experiment: string, participant: string): Range => ({
  pk: partition(experiment, participant.charAt(1)),
  prefix: `${participant}#`,
});

const timeShards = ({ lanes }: Experiment): number => Math.ceil(lanes / LANES_PER_TIME_SHARD);
const timePartition = (experiment: string, shard: number): string => `TIME#${experiment}#${shard}`;
const participantPartition = (experiment: string, participant: string): string => `TIME#${experiment}#${participant}`;
const inUtc = (time: string): string => new Date(time).toISOString();

/** Lanes only grow, so an event's shard is always among those that readers ask. */
export function eventPlacement(experiment: Experiment, event: StudyEvent): Placement {
  const { participant, id } = event;
  const time = inUtc(eventTime(event));
  const shard = Number.parseInt(participant.slice(-4), 16) % timeShards(experiment);
  return {
    ...eventKey(experiment.id, event),
    gsi1: { pk: timePartition(experiment.id, shard), sk: `${time}#${participant}#${id}` },
    gsi2: { pk: participantPartition(experiment.id, participant), sk: `${time}#${id}` },
  };
}

export interface StoredEvent {
  status: 'stored' | 'duplicate';
  /** As it stands in the table. */
  event: StudyEvent;
}

/** Phones resend when a reply is lost, so the first write of an id wins. */
export async function storeEvent(table: Table, experiment: Experiment, event: StudyEvent): Promise<StoredEvent> {
  const earlier = await table.putIfAbsent(eventPlacement(experiment, event), event);
  return earlier ? { status: 'duplicate', event: earlier } : { status: 'stored', event };
}

export function readEvents(
  table: Table,
  experiment: string,
  references: Pick<StudyEvent, 'participant' | 'id'>[],
): Promise<(StudyEvent | undefined)[]> {
  return table.getMany<StudyEvent>(references.map((reference) => eventKey(experiment, reference)));
}

export interface EventFilter {
  participant?: string;
  survey?: string;
  from?: string;
  to?: string;
  descending?: boolean;
}

/** In order of time, from an index: on AWS the newest may take a moment to show. `survey` is not applied here. */
export function eventsByTime(
  table: Table,
  experiment: Experiment,
  { participant, from, to, descending, after }: EventFilter & { after?: string },
  pageSize?: number,
): AsyncGenerator<Item<StudyEvent>> {
  const bounds = { from: from && inUtc(from), to: to && inUtc(to), after, descending };
  if (participant !== undefined) {
    return table.items({ index: 'gsi2', pk: participantPartition(experiment.id, participant), ...bounds }, pageSize);
  }
  const shards = timeShards(experiment);
  const streams = Array.from({ length: shards }, (_, shard) =>
    table.items<StudyEvent>(
      { index: 'gsi1', pk: timePartition(experiment.id, shard), ...bounds },
      // Each shard holds about its share of a page.
      pageSize && Math.min(pageSize, Math.ceil((2 * pageSize) / shards) + 2),
    ),
  );
  return shards === 1 && streams[0] ? streams[0] : mergeInOrder(streams, descending);
}

export async function listEvents(
  table: Table,
  experiment: Experiment,
  filter: EventFilter,
  { limit, after }: PageRequest,
): Promise<Page<StudyEvent>> {
  const { survey } = filter;
  if (survey === undefined) return takePage(eventsByTime(table, experiment, { ...filter, after }, limit + 2), limit);

  let gaveUpAt: string | undefined;
  async function* ofSurvey(): AsyncGenerator<Item<StudyEvent>> {
    let read = 0;
    for await (const item of eventsByTime(table, experiment, { ...filter, after }, Math.max(2 * limit, 200))) {
      if (item.value.survey === survey) yield item;
      if (++read < MAX_READ_PER_PAGE) continue;
      gaveUpAt = item.position;
      return;
    }
  }
  const { items, next } = await takePage(ofSurvey(), limit);
  return { items, next: next ?? gaveUpAt };
}

/** One person's events, consistently, in order of id. */
export function participantEventPages(
  table: Table,
  experiment: string,
  participant: string,
): AsyncGenerator<Item<StudyEvent>[]> {
  return table.pages<StudyEvent>(participantRange(experiment, participant));
}

/**
 * Every event, consistently, in order of participant and then id. `after` is an item's `position`, or
 * `afterParticipant` of someone whose events are all read.
 */
export async function* allEventPages(
  table: Table,
  experiment: string,
  after?: string,
): AsyncGenerator<Item<StudyEvent>[]> {
  for (const digit of HEX_DIGITS.filter((each) => each >= (after?.charAt(1) ?? ''))) {
    yield* table.pages<StudyEvent>({ pk: partition(experiment, digit), after });
  }
}

/** `$` is the character after `#`. */
export const afterParticipant = (participant: string): string => `${participant}$`;

export function deleteParticipantEvents(table: Table, experiment: string, participant: string): Promise<void> {
  return table.deleteRange(participantRange(experiment, participant));
}

export async function deleteAllEvents(table: Table, experiment: string): Promise<void> {
  for (const digit of HEX_DIGITS) await table.deleteRange({ pk: partition(experiment, digit) });
}
