import { replanAfterEvents } from '../actions/pushes.ts';
import { requestTick } from '../actions/ticks.ts';
import { limits, MINUTE_MS } from '../domain/limits.ts';
import type { Services } from '../runtime/services.ts';
import { epochsInUse, openCountingWithEvents } from '../store/counting.ts';
import type { Announcement } from './announce.ts';
import { countArrivals } from './journal.ts';
import { readLayout } from './layout.ts';
import { inParallel } from './parallel.ts';
import { arrivalsOf } from './rows.ts';

/** Far more than the clocks of two functions differ by. */
const CLOCK_SLACK_MS = MINUTE_MS;

/** Counts what was announced for one experiment, and tells its subscribers. */
export async function fold(services: Services, id: string, announcements: Announcement[]): Promise<void> {
  const { clock, log } = services;
  for (const some of slices(announcements)) await foldTogether(services, id, some);
  log.measure('CountingLag', Math.max(0, clock.now() - earliest(announcements)));
}

const earliest = (announcements: Announcement[]): number => Math.min(...announcements.map(({ at }) => at));

/** No more events at a time than one upload may hold, since each can have thousands of answers. */
function* slices(announcements: Announcement[]): Generator<Announcement[]> {
  let slice: Announcement[] = [];
  let size = 0;
  for (const announcement of announcements) {
    size += announcement.events.length;
    if (size > limits.eventsPerUpload) {
      yield slice;
      [slice, size] = [[], announcement.events.length];
    }
    slice.push(announcement);
  }
  yield slice;
}

async function foldTogether(services: Services, id: string, announcements: Announcement[]): Promise<void> {
  const { table } = services;
  const references = announcements.flatMap(({ participant, events }) => events.map((id) => ({ participant, id })));
  const counting = await openCountingWithEvents(table, id, references);
  if (!counting) return;

  const { events } = counting;
  const participants = announcements.map(({ participant }) => participant);
  const layout = await readLayout(table, counting.experiment);
  const arrivals = arrivalsOf(layout, events, participants);
  const [counted = []] = await inParallel(epochsInUse(counting.state), (epoch) =>
    countArrivals(services, epoch, arrivals),
  );

  // An earlier delivery may have counted a join and died before it told anyone.
  const joins = counted
    .filter(({ createdMs }) => createdMs >= earliest(announcements) - CLOCK_SLACK_MS)
    .map(({ participant, joinedAt }) => ({ participant, time: joinedAt }));
  await requestTick(services, id, { events, joins });
  const study = { versions: layout.versions, pauses: counting.experiment.pauses };
  await replanAfterEvents(services, { experiment: id, study, participants: events.map((event) => event.participant) });
}
