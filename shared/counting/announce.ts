import type { StudyEvent } from '../domain/event.ts';
import type { Experiment } from '../domain/experiment.ts';
import type { Join } from '../domain/join.ts';
import { limits } from '../domain/limits.ts';
import type { Services } from '../runtime/services.ts';
import { chunks } from '../store/range.ts';

/** Asks the fold to count a join and some of its events. It holds ids only, so no answer ever rests in a queue. */
export interface Announcement {
  experiment: string;
  participant: string;
  events: string[];
  /** In epoch milliseconds. */
  at: number;
}

/** The end of a pseudonym is random, so lanes fill evenly. */
export function laneOf(participant: string, lanes: number): number {
  return Number.parseInt(participant.slice(-4), 16) % lanes;
}

/** Announce duplicates too: the upload that stored them may have died before it got this far. */
export async function announceEvents(
  services: Services,
  experiment: Experiment,
  join: Join,
  events: StudyEvent[],
): Promise<void> {
  const ids = [...new Set(events.map(({ id }) => id))];
  // The longest ids of a full upload take a quarter of what SQS allows a message.
  for (const part of chunks(ids, limits.eventsPerUpload)) await announce(services, experiment, join, part);
}

export function announceJoin(services: Services, experiment: Experiment, join: Join): Promise<void> {
  return announce(services, experiment, join, []);
}

function announce(
  { queues, clock }: Services,
  { id, lanes }: Experiment,
  { participant }: Join,
  events: string[],
): Promise<void> {
  const announcement: Announcement = { experiment: id, participant, events, at: clock.now() };
  return queues.send('announcements', announcement, { group: `${id}-${laneOf(participant, lanes)}` });
}
