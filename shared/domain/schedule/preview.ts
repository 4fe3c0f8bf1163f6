import type { Definition } from '../definition.ts';
import { DAY_MS, limits, MINUTE_MS } from '../limits.ts';
import { Problem } from '../problem.ts';
import { type Prompt, promptsBetween } from './prompts.ts';
import type { Subject } from './subject.ts';
import { zoneNamed } from './zone.ts';

export interface SampleParticipant {
  joinedAt: string;
  timeZone: string;
  days: number;
  /** Stands in for the pseudonym: another seed shows another person's random times. */
  seed?: string;
}

/** Working in stretches lets a preview that is too large be refused before most of it is computed. */
const STRETCH_MS = 100 * DAY_MS;

/** The prompts of someone who answers each at once, until their clock shows the time of joining `days` later. */
export function previewPrompts(definition: Definition, sample: SampleParticipant): Prompt[] {
  const { joinedAt, timeZone, days, seed = joinedAt } = sample;
  const subject: Subject = {
    study: { versions: [{ version: 1, publishedAt: joinedAt, definition }], pauses: [] },
    join: {
      participant: seed,
      joinedAt,
      zones: [{ since: joinedAt, timeZone }],
      moves: [],
      absences: [],
      scheduling: 'server',
    },
    responses: [],
  };
  const zone = zoneNamed(timeZone);
  const joinedMs = Date.parse(joinedAt);
  const joinDay = zone.dayAt(joinedMs);
  const endMs = zone.instantOf(joinDay + days, Math.floor((zone.clockAt(joinedMs) - joinDay * DAY_MS) / MINUTE_MS));

  const prompts: Prompt[] = [];
  for (let fromMs = joinedMs; fromMs < endMs; fromMs += STRETCH_MS) {
    prompts.push(...promptsBetween(subject, fromMs, Math.min(fromMs + STRETCH_MS, endMs), { assumeAnswered: true }));
    if (prompts.length > limits.pointsPerQuery) {
      throw new Problem('limit_exceeded', `days: a preview holds at most ${limits.pointsPerQuery} prompts`);
    }
  }
  return prompts;
}
