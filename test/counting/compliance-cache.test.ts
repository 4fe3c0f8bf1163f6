import { jest } from '@jest/globals';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../shared/domain/limits.ts';
import { aDefinition, anEvent, questions, runningExperiment } from '../support/studies.ts';
import { useWorld } from '../support/world.ts';
import { compliance, rebuild } from './expected.ts';
import { dice } from './made-up.ts';

const world = useWorld();

const START = '2031-06-01T06:00:00Z';
const iso = (ms) => new Date(ms).toISOString();
const selfReports = (count) => Array.from({ length: count }, () => anEvent({ answeredAt: iso(world.clock.now()) }));

/** The world's clock runs on by itself, and a prompt must not open between two readings that are compared. */
async function at(ms, read) {
  const stopped = jest.spyOn(world.clock, 'now').mockReturnValue(ms);
  try {
    return await read();
  } finally {
    stopped.mockRestore();
  }
}

function everyKindOfSchedule(times) {
  const survey = (name, schedule) => ({ name, questions, expiresAfterMinutes: 90, schedules: [schedule] });
  return aDefinition(undefined, {
    surveys: [
      { ...survey('daytime', { type: 'fixed', times }), selfReport: true },
      survey('beep', { type: 'random', count: 2 }),
      survey('after', { type: 'followUp', survey: 'daytime', afterMinutes: 45 }),
      survey('steps', { type: 'sequence', start: '10:00', steps: [{ afterMinutes: 120, from: 'answer' }] }),
    ],
  });
}

it.each([1, 2])(
  'gives the figures of a first reading, whatever happened since the last (seed %i)',
  async (seed) => {
    const { below, pick, chance, shuffled } = dice(seed);
    world.clock.set(START);
    const experiment = await runningExperiment(world, everyKindOfSchedule(['09:00', '15:00']));
    const { owner, params } = experiment;
    const people = [];
    const join = async () => people.push(await experiment.join({ timeZone: 'UTC' }));
    while (people.length < 4) await join();

    const answer = (daysAgo) => {
      const [survey, hour] = pick([
        ['daytime', 9],
        ['daytime', 15],
        ['steps', 10],
      ]);
      const scheduledMs =
        (Math.floor((world.clock.now() - hour * HOUR_MS) / DAY_MS) - daysAgo) * DAY_MS + hour * HOUR_MS;
      const answeredMs = Math.min(world.clock.now(), scheduledMs + below(150) * MINUTE_MS);
      return pick(people).upload([anEvent({ survey, scheduledAt: iso(scheduledMs), answeredAt: iso(answeredMs) })]);
    };
    const leaver = people[0];
    const changes = {
      answer: () => answer(0),
      'late upload': () => answer(1),
      'upload that seals a page': () => pick(people).upload(selfReports(13)),
      'minutes pass': () => world.clock.advance(below(120) * MINUTE_MS),
      'hours pass': () => world.clock.advance(below(30) * HOUR_MS),
      'zone change': () =>
        pick(people.slice(1)).call('PATCH /v1/experiments/{id}/join', {
          params,
          body: { timeZone: pick(['Asia/Tokyo', 'America/Denver', 'UTC']) },
        }),
      async 'new version'() {
        await experiment.edit(everyKindOfSchedule(['09:00', iso(world.clock.now() + MINUTE_MS).slice(11, 16)]));
        await experiment.publish();
      },
      pilot: () =>
        owner.call('PATCH /v1/experiments/{id}/participants/{participant}', {
          params: { ...params, participant: pick(people).participant },
          body: { pilot: chance(0.5) },
        }),
      async erasure() {
        await experiment.erase(people.pop().participant);
        await join();
      },
      rebuild: () => rebuild(experiment),
    };
    const breaks = [
      {
        pause: () => owner.call('POST /v1/experiments/{id}/pause', { params }),
        'time in the pause': changes['minutes pass'],
        resume: () => owner.call('POST /v1/experiments/{id}/resume', { params }),
      },
      {
        leave: () => leaver.call('POST /v1/experiments/{id}/leave', { params }),
        'time away': changes['hours pass'],
        'come back': () => experiment.join({ person: leaver, timeZone: 'UTC' }),
      },
    ];
    const steps = shuffled([
      ...Object.entries(changes).map((change) => [change]),
      ...breaks.map(Object.entries),
    ]).flatMap((group) => [
      ...group,
      ['then minutes pass', changes['minutes pass']],
      ['then an answer', changes.answer],
    ]);

    const filters = [{}, { by: 'day' }, { by: 'day', from: '2031-06-02' }, { to: '2031-06-02', limit: 3 }];
    const readAll = () => Promise.all(filters.map((filter) => compliance(experiment, filter)));
    const seen = new Set();
    for (const [after, step] of steps) {
      await step();
      if (chance(0.8)) await world.settle();
      await at(world.clock.now(), async () => {
        const warm = await readAll();
        world.coldStart();
        expect({ after, rows: warm }).toEqual({ after, rows: await readAll() });
        seen.add(JSON.stringify(warm));
      });
    }
    expect(seen.size).toBeGreaterThan(steps.length / 2);
  },
  60_000,
);

it('shows a prompt as open, and as missed, from the very millisecond, even if the clock steps back', async () => {
  world.clock.set(START);
  const schedules = [{ type: 'fixed', times: ['12:00'] }];
  const experiment = await runningExperiment(
    world,
    aDefinition({ schedules, expiresAfterMinutes: 60, graceMinutes: 5 }),
  );
  await experiment.join({ timeZone: 'UTC' });
  const [opensMs, deadlineMs] = ['12:00', '13:05'].map((time) => Date.parse(`2031-06-01T${time}:00Z`));

  const states = [];
  for (const ms of [opensMs - 1, opensMs, deadlineMs, deadlineMs + 1, deadlineMs]) {
    const [{ open, missed }] = await at(ms, () => compliance(experiment));
    states.push(`${open} open, ${missed} missed`);
  }

  expect(states).toEqual([
    '0 open, 0 missed',
    '1 open, 0 missed',
    '1 open, 0 missed',
    '0 open, 1 missed',
    '1 open, 0 missed',
  ]);
});

it('notices a prompt that was still days away at the last reading', async () => {
  world.clock.set(START);
  const schedules = [{ type: 'fixed', times: ['12:00'] }];
  const experiment = await runningExperiment(world, aDefinition({ schedules, duration: { firstDay: 4, days: 1 } }));
  await experiment.join({ timeZone: 'UTC' });
  expect(await compliance(experiment)).toMatchObject([{ missed: 0 }]);

  world.clock.advance(6 * DAY_MS);

  expect(await compliance(experiment)).toMatchObject([{ missed: 1 }]);
});

it('follows a new version that brings a prompt forward, and a pause that cuts it short', async () => {
  world.clock.set(START);
  const daily = (time) => aDefinition({ schedules: [{ type: 'fixed', times: [time] }], expiresAfterMinutes: 120 });
  const experiment = await runningExperiment(world, daily('18:00'));
  await experiment.join({ timeZone: 'UTC' });
  expect(await compliance(experiment)).toMatchObject([{ open: 0 }]);

  await experiment.edit(daily('07:00'));
  await experiment.publish();
  world.clock.advance(90 * MINUTE_MS);
  expect(await compliance(experiment)).toMatchObject([{ open: 1 }]);

  await experiment.owner.call('POST /v1/experiments/{id}/pause', { params: experiment.params });
  expect(await compliance(experiment)).toMatchObject([{ open: 0, missed: 0 }]);
});

it('reads the history of a whole page in one pass at first, and then only of those who changed', async () => {
  const experiment = await runningExperiment(world);
  const people = [];
  while (people.length < 5) people.push(await experiment.join());
  for (const person of people) await person.upload(selfReports(30));
  await world.settle();
  const pseudonyms = people.map(({ participant }) => participant).sort();

  async function readsOfCells() {
    const before = world.calls.length;
    await compliance(experiment);
    const calls = world.calls.slice(before).filter(({ input }) => JSON.stringify(input).includes('CELLS#'));
    return calls.map(({ input: { ExpressionAttributeValues: range, RequestItems } }) =>
      range ? [range[':low'].S, range[':high'].S] : Object.values(RequestItems)[0].Keys.length,
    );
  }
  const historyOf = (first, last = first) => [first, `${last}$`];

  expect(await readsOfCells()).toEqual([historyOf(pseudonyms[0], pseudonyms[4])]);
  expect(await readsOfCells()).toEqual([5]);
  await people[2].upload(selfReports(1));
  await world.settle();
  expect(await readsOfCells()).toEqual([5, historyOf(people[2].participant)]);
  world.coldStart();
  expect(await readsOfCells()).toEqual([historyOf(pseudonyms[0], pseudonyms[4])]);
});
