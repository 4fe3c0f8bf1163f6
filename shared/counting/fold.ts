import { replanAfterEvents } from '../actions/pushes.ts';
import { requestTick } from '../actions/ticks.ts';
import { MINUTE_MS } from '../domain/limits.ts';
import type { Services } from '../runtime/services.ts';
import { epochsInUse, openCounting } from '../store/counting.ts';
import { readEvents } from '../store/events.ts';
import type { Announcement } from './announce.ts';
import { countArrivals } from './journal.ts';
import { readLayout } from './layout.ts';
import { inParallel } from './parallel.ts';
import { arrivalsOf } from './rows.ts';

/** Far more than the clocks of two functions differ by. */
const CLOCK_SLACK_MS = MINUTE_MS;

/** Counts what was announced for one experiment, and tells its subscribers. */
export async function fold(services: Services, id: string, announcements: Announcement[]): Promise<void> {
  const { table, clock, log } = services;
  const references = announcements.flatMap(({ participant, events }) => events.map((id) => ({ participant, id })));
  const [counting, stored] = await Promise.all([openCounting(table, id), readEvents(table, id, references)]);
  if (!counting) return;

  const events = stored.flatMap((event) => event ?? []);
  const participants = announcements.map(({ participant }) => participant);
  const layout = await readLayout(table, counting.experiment);
  const arrivals = arrivalsOf(layout, events, participants);
  const [counted = []] = await inParallel(epochsInUse(counting.state), (epoch) =>
    countArrivals(services, epoch, arrivals),
  );

  // An earlier delivery may have counted a join and died before it told anyone.
  const announcedMs = Math.min(...announcements.map(({ at }) => at));
  const joins = counted
    .filter(({ createdMs }) => createdMs >= announcedMs - CLOCK_SLACK_MS)
    .map(({ participant, joinedAt }) => ({ participant, time: joinedAt }));
  await requestTick(services, id, { events, joins });
  const study = { versions: layout.versions, pauses: counting.experiment.pauses };
  await replanAfterEvents(services, { experiment: id, study, participants: events.map((event) => event.participant) });
  log.measure('CountingLag', Math.max(0, clock.now() - announcedMs));
}
