import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { pMapIterable } from 'p-map';
import type { StudyEvent } from '../../shared/domain/event.ts';
import type { Experiment, Study } from '../../shared/domain/experiment.ts';
import type { Join } from '../../shared/domain/join.ts';
import type { FileServices } from '../../shared/runtime/files.ts';
import { afterParticipant, allEventPages, participantEventPages } from '../../shared/store/events.ts';
import type { Item } from '../../shared/store/item.ts';
import { allEnrolments, readJoins } from '../../shared/store/joins.ts';
import { chunks } from '../../shared/store/range.ts';
import type { StoredJob } from '../../shared/store/reports.ts';
import { Person } from './person.ts';
import { type Chosen, chooseParticipants, isIncluded } from './roster.ts';

/** What a report is made from. `study` is as it stood when the job was requested. */
export interface Source {
  services: FileServices;
  experiment: Experiment;
  study: Study;
  job: StoredJob;
}

const PEOPLE_PER_GROUP = 500;
const PAGES_AHEAD = 2;
const JOINS_AHEAD = 2_000;
const PEOPLE_AHEAD = 8;

/**
 * The report's people with their events, in its order and from its checkpoint on. They come in groups, and a group
 * may be empty: the caller hears of every page that is read, however little of it is wanted.
 */
export function peopleOf(source: Source): AsyncIterable<Person[]> {
  const { participants, sample, sharing } = source.job.request;
  return participants || sample || sharing ? chosenPeople(source) : everyone(source);
}

/** Walks the joins and the events side by side, both in order of pseudonym, so nobody costs a call of their own. */
async function* everyone(source: Source): AsyncGenerator<Person[]> {
  const { services, job } = source;
  const after = job.checkpoint?.after;
  const pages = readAhead(allEventPages(services.table, job.experiment, after && afterParticipant(after)), PAGES_AHEAD);
  let page: Item<StudyEvent>[] = [];
  let index = 0;
  let hasPages = true;
  let group: Person[] = [];
  try {
    for await (const { join } of readAhead(allEnrolments(services.table, job.experiment, after), JOINS_AHEAD)) {
      const person = isIncluded(join, job.request) ? new Person(source, join, join.participant) : undefined;
      while (hasPages) {
        const item = page[index];
        if (!item) {
          yield group;
          const next = await pages.next();
          [group, page, index, hasPages] = [[], next.value ?? [], 0, !next.done];
          // Lets the request for the page after this one leave before the work on this one begins.
          await setImmediate();
          continue;
        }
        if (item.value.participant > join.participant) break;
        // An event that sorts before this join has none: its participant is being erased.
        if (item.value.participant === join.participant) person?.add(item);
        index++;
      }
      if (person) group.push(person);
      if (group.length >= PEOPLE_PER_GROUP) yield group.splice(0);
    }
    yield group;
  } finally {
    await pages.return?.();
  }
}

function readAhead<T>(values: AsyncIterable<T>, count: number): AsyncIterableIterator<T> {
  return Readable.from(values, { highWaterMark: count })[Symbol.asyncIterator]();
}

/** Reads each person on their own, which costs what they hold and allows any order. */
async function* chosenPeople(source: Source): AsyncGenerator<Person[]> {
  const { services, job } = source;
  const roster = yield* chooseParticipants(source);
  const left = roster.filter(({ shownAs }) => shownAs > (job.checkpoint?.after ?? ''));
  for (const group of chunks(left, PEOPLE_PER_GROUP)) {
    const joins = await readJoins(
      services.table,
      job.experiment,
      group.map(({ participant }) => participant),
    );
    const read = (chosen: Chosen, n: number): Promise<Person[]> => readPerson(source, joins[n], chosen);
    yield* pMapIterable(group, read, { concurrency: PEOPLE_AHEAD });
  }
}

async function readPerson(source: Source, join: Join | undefined, { shownAs }: Chosen): Promise<Person[]> {
  if (!join) return [];
  const person = new Person(source, join, shownAs);
  for await (const page of participantEventPages(source.services.table, join.experiment, join.participant)) {
    for (const item of page) person.add(item);
  }
  return [person];
}
