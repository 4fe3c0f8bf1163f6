import { aDefinition, runningExperiment } from '../support/studies.ts';

export const atNoon = { schedules: [{ type: 'fixed', times: ['12:00'] }] };

/** Gives each test a day of its own, which starts at 08:00 UTC, and ways to move through it. */
export function useTimetable(world, receiver) {
  let midnightMs = Date.parse('2040-01-01');
  const day = {
    at: (time) => `${new Date(midnightMs).toISOString().slice(0, 10)}T${time.length === 5 ? `${time}:00` : time}+00:00`,

    /** Only the queue works. */
    async waitUntil(time) {
      await world.settle();
      world.clock.set(day.at(time));
      await world.settle();
    },

    /** The minute's schedule runs too. */
    async scheduleAt(time) {
      await day.waitUntil(time);
      await world.runSchedule('push');
      await world.settle();
    },

    async subscribedParticipant(definition = aDefinition(atNoon)) {
      const experiment = await runningExperiment(world, definition);
      const person = await experiment.join({ timeZone: 'UTC' });
      const browser = await receiver.subscribe(person);
      const params = { id: experiment.id, participant: person.participant };
      const pushes = (reader = experiment.owner) =>
        reader.call('GET /v1/experiments/{id}/participants/{participant}/pushes', { params });
      return { experiment, person, browser, pushes };
    },
  };

  beforeEach(() => {
    midnightMs += 86_400_000;
    world.clock.set(day.at('08:00'));
  });
  return day;
}
