import { MINUTE_MS } from '../../shared/domain/limits.ts';
import { aDefinition, anEvent, runningExperiment } from '../support/studies.ts';
import { useWorld } from '../support/world.ts';
import { eventCount, expectedBuckets, expectMetricsOf, metric, total } from './expected.ts';
import { dice, someEvents } from './made-up.ts';

const world = useWorld();

async function counted(events, definition = undefined) {
  const experiment = await runningExperiment(world, definition);
  const person = await experiment.join();
  const results = await person.upload(events);
  expect(results.filter(({ status }) => status !== 'stored')).toEqual([]);
  await world.settle();
  return Object.assign(experiment, { person });
}

const answering = (...all) => all.map((answers) => anEvent({ answers }));
const at = (...times) => times.map((answeredAt) => anEvent({ answeredAt }));
const starts = (buckets) => buckets.map(({ start }) => start);

describe('a metric', () => {
  it('gives count, mean, sample deviation, range and distribution', async () => {
    const experiment = await counted(answering({ worry: 1 }, { worry: 1 }, { worry: 4 }, { hours: 7.5 }));

    const distribution = [
      { value: 1, count: 2 },
      { value: 4, count: 1 },
    ];
    expect(await metric(experiment, { metric: 'daytime.worry' })).toEqual([
      { start: '2026-03-14', count: 3, mean: 2, sd: Math.sqrt(3), min: 1, max: 4, distribution },
    ]);
    expect(await metric(experiment, { metric: 'daytime.hours' })).toMatchObject([{ count: 1, mean: 7.5, sd: null }]);
    expect(await metric(experiment, { metric: 'events' })).toEqual([{ start: '2026-03-14', count: 4 }]);
  });

  it('is empty before anything is counted', async () => {
    expect(await metric(await runningExperiment(world), { metric: 'daytime.worry' })).toEqual([]);
  });

  it('is the same at every step whether events are crowded or far apart', async () => {
    const experiment = await runningExperiment(world);
    const people = [await experiment.join(), await experiment.join(), await experiment.join()];
    const random = dice('steps');
    const events = [];

    for (const count of [3, 40, 150, 400]) {
      for (const person of people) {
        const batch = someEvents(random, count);
        events.push(...batch);
        await person.upload(batch);
      }
      await world.settle();
      await expectMetricsOf(experiment, events);
    }

    const range = { metric: 'events', from: '2026-03-14T23:41:30Z', to: '2026-03-15T03:45:00Z' };
    expect(await metric(experiment, { ...range, step: 'minute' })).toEqual(
      expectedBuckets(events, 'minute').filter(
        ({ start }) => start >= '2026-03-14T23:41' && start < '2026-03-15T03:45',
      ),
    );
    const { participant } = people[0];
    const theirs = await experiment.events({ participant });
    for (const step of ['day', 'hour', 'minute']) {
      const buckets = await metric(experiment, { metric: 'daytime.hours', step, participant });
      expect(buckets).toMatchObject(expectedBuckets(theirs, step, 'hours'));
    }
  });

  it("takes a day to be the participant's own, and minutes and hours to be UTC", async () => {
    const experiment = await counted(at('2026-03-14T23:50:10-04:00', '2026-03-15T09:35:20+05:45'));

    expect(starts(await metric(experiment, { step: 'day' }))).toEqual(['2026-03-14', '2026-03-15']);
    expect(await metric(experiment, { step: 'hour' })).toEqual([{ start: '2026-03-15T03:00:00Z', count: 2 }]);
    expect(await metric(experiment, { step: 'minute' })).toEqual([{ start: '2026-03-15T03:50:00Z', count: 2 }]);
  });

  it('includes from and leaves out to, reading the bounds of days as dates', async () => {
    const experiment = await counted(at('2026-03-13T12:00:00Z', '2026-03-14T22:00:00-04:00', '2026-03-15T12:00:00Z'));
    const { participant } = experiment.person;

    for (const filter of [{}, { participant }]) {
      for (const midnight of ['', 'T00:00:00-04:00', 'T00:00:00+09:00']) {
        const range = { from: `2026-03-14${midnight}`, to: `2026-03-15${midnight}` };
        expect(starts(await metric(experiment, { ...filter, ...range }))).toEqual(['2026-03-14']);
      }
      const hours = { step: 'hour', from: '2026-03-15T02:00:00Z', to: '2026-03-15T12:00:00Z' };
      expect(starts(await metric(experiment, { ...filter, ...hours }))).toEqual(['2026-03-15T02:00:00Z']);
      expect(await metric(experiment, { ...filter, from: '2026-03-15', to: '2026-03-13' })).toEqual([]);
    }
  });

  it('counts the earliest and the latest time that an event may have', async () => {
    const experiment = await counted(at('1900-01-01T00:00:30+14:00', '2999-12-31T23:59:00-12:00'));

    expect(starts(await metric(experiment, { step: 'minute' }))).toEqual([
      '1899-12-31T10:00:00Z',
      '3000-01-01T11:59:00Z',
    ]);
  });

  it('slides along with lastMinutes', async () => {
    const ago = (minutes) => new Date(world.clock.now() - minutes * MINUTE_MS).toISOString();
    const experiment = await counted(at(ago(90), ago(50), ago(5)));

    expect(await eventCount(experiment, { step: 'minute', lastMinutes: 60 })).toBe(2);
    world.clock.advance(30 * MINUTE_MS);
    expect(await eventCount(experiment, { step: 'minute', lastMinutes: 60 })).toBe(1);
  });

  it('gives raw points with their own time, participant and event', async () => {
    const [late, early] = at('2026-03-14T12:00:01-04:00', '2026-03-14T16:30:00+01:00');
    const experiment = await counted([late, early, anEvent({ answers: {} })]);
    const point = { participant: experiment.person.participant, count: 1, mean: 2, sd: null };

    expect(await metric(experiment, { metric: 'daytime.worry', step: 'raw' })).toMatchObject([
      { ...point, start: early.answeredAt, event: early.id },
      { ...point, start: late.answeredAt, event: late.id },
    ]);
    expect(await eventCount(experiment, { step: 'raw', from: late.answeredAt })).toBe(2);
  });

  it('filters events by kind and by survey', async () => {
    const definition = aDefinition();
    definition.surveys.push({ name: 'late night', questions: [{ name: 'constructor', type: 'number' }] });
    const scheduledAt = '2026-03-14T12:00:00-04:00';
    const missed = anEvent({ scheduledAt, answeredAt: undefined, answers: {} });
    const other = anEvent({ survey: 'late night', answers: { constructor: 3 } });
    const experiment = await counted([anEvent(), anEvent({ scheduledAt }), missed, other], definition);

    const filters = [{}, { kind: 'self_report' }, { kind: 'missed' }, { survey: 'daytime', kind: 'answered' }];
    expect(await Promise.all(filters.map((filter) => eventCount(experiment, filter)))).toEqual([4, 2, 1, 1]);
    expect(await metric(experiment, { kind: 'empty' })).toEqual([]);
    expect(await metric(experiment, { metric: 'late night.constructor' })).toMatchObject([{ count: 1, mean: 3 }]);
  });

  it('counts each join once, on the day in its own zone', async () => {
    world.clock.set('2031-05-01T23:00:00Z');
    const experiment = await runningExperiment(world);
    const person = await experiment.join({ timeZone: 'Asia/Tokyo' });
    await experiment.join({ person, timeZone: 'Asia/Tokyo' });
    await experiment.join({ timeZone: 'America/New_York' });
    await person.upload([anEvent()]);
    await world.settle();

    expect(await metric(experiment, { metric: 'joins' })).toEqual([
      { start: '2031-05-01', count: 1 },
      { start: '2031-05-02', count: 1 },
    ]);
    expect(starts(await metric(experiment, { metric: 'joins' }, person))).toEqual(['2031-05-02']);
    expect(total(await metric(experiment, { metric: 'joins', step: 'raw' }))).toBe(2);
  });
});

it('records how long an upload waited to be counted', async () => {
  const experiment = await counted([]);
  await experiment.person.upload([anEvent()]);
  world.clock.advance(5 * MINUTE_MS);
  await world.settle();

  const { text } = world.logs.findLast((line) => line.function === 'fold' && line.text.includes('CountingLag'));
  expect(Math.floor(JSON.parse(text).CountingLag / MINUTE_MS)).toBe(5);
});

describe('questions with choices', () => {
  const withPlaces = (places, first = []) =>
    aDefinition({
      questions: [
        ...first,
        { name: 'alone', type: 'yesNo' },
        { name: 'cups', type: 'choice', choices: [10, 0].map((value) => ({ value, label: `${value} cups` })) },
        { name: 'place', type: 'choice', choices: places },
        { name: 'with', type: 'multiChoice', choices: ['family', 'friends'] },
      ],
    });
  const frequencies = ({ distribution }) => distribution.map(({ value, count }) => [value, count]);

  it('have a distribution, and a mean where the values are numbers or yes and no', async () => {
    const events = answering(
      { alone: true, cups: 10, place: '__proto__', with: ['friends', 'family'] },
      { alone: false, cups: 0, place: 'home', with: ['friends'] },
    );
    const experiment = await counted(events, withPlaces(['home', '__proto__']));
    const read = async (name) => {
      const [bucket] = await metric(experiment, { metric: `daytime.${name}` });
      return [bucket.count, bucket.mean, ...frequencies(bucket).flat()];
    };

    expect(await read('alone')).toEqual([2, 0.5, false, 1, true, 1]);
    expect(await read('cups')).toEqual([2, 5, 10, 1, 0, 1]);
    expect(await read('place')).toEqual([2, undefined, 'home', 1, '__proto__', 1]);
    expect(await read('with')).toEqual([2, undefined, 'family', 1, 'friends', 2]);
  });

  it('keep their meaning when a version reorders questions and choices', async () => {
    const experiment = await counted(answering({ place: 'home' }, { place: 'work' }), withPlaces(['home', 'work']));
    await experiment.edit(withPlaces(['train', 'work'], [{ name: 'mood', type: 'slider' }]));
    await experiment.publish();
    await experiment.person.upload(answering({ place: 'train', mood: 40 }, { place: 'work' }));
    await world.settle();

    const [bucket] = await metric(experiment, { metric: 'daytime.place' });
    expect(frequencies(bucket).flat()).toEqual(['home', 1, 'work', 2, 'train', 1]);
    expect(await metric(experiment, { metric: 'daytime.mood' })).toMatchObject([{ count: 1, mean: 40 }]);
  });
});

describe('the deviation', () => {
  it.each([3, 300])('loses no digits on %i huge values that lie close together', async (count) => {
    const values = Array.from({ length: count }, (_, n) => 1e15 - 1_000 + n);
    const experiment = await counted(answering(...values.map((hours) => ({ hours }))));

    const [bucket] = await metric(experiment, { metric: 'daytime.hours' });
    expect(bucket.sd).toBeCloseTo(Math.sqrt((count * (count + 1)) / 12), 9);
    expect(bucket.distribution?.length).toBe(count === 3 ? 3 : undefined);
  });

  it('is exactly zero for equal fractions', async () => {
    const experiment = await counted(answering({ hours: 0.1 }, { hours: 0.1 }, { hours: 0.1 }));

    expect(await metric(experiment, { metric: 'daytime.hours' })).toMatchObject([{ mean: 0.1, sd: 0 }]);
  });
});

describe('who reads what', () => {
  it('shows a participant only their own', async () => {
    const experiment = await counted(answering({ worry: 5 }));
    const other = await experiment.join();
    await other.upload(answering({ worry: 1 }));
    await world.settle();

    for (const step of ['day', 'minute', 'raw']) {
      const buckets = await metric(experiment, { metric: 'daytime.worry', step }, other);
      expect(buckets).toMatchObject([{ count: 1, max: 1 }]);
    }
    const { participant } = experiment.person;
    await expect(metric(experiment, { participant }, other)).rejects.toMatchObject({ status: 404 });
  });

  it('shows a monitor counts and never answers', async () => {
    const experiment = await counted([anEvent()]);
    const monitor = await experiment.member('monitor');

    expect(total(await metric(experiment, { metric: 'events' }, monitor))).toBe(1);
    for (const step of ['day', 'raw']) {
      await expect(metric(experiment, { metric: 'daytime.worry', step }, monitor)).rejects.toMatchObject({
        status: 403,
      });
    }
  });

  it.each([
    ['metric=daytime.why', 'metric: There is no metric named daytime.why'],
    ['metric=daytime.constructor', 'metric: There is no metric'],
    ['metric=.joins', 'metric: There is no metric'],
    ['step=week', 'step'],
    ['from=yesterday', 'from: Expected a date'],
    ['survey=evening', 'survey: No published version'],
    ['metric=joins&survey=daytime', 'survey: A join'],
    ['metric=daytime.worry&kind=missed', 'kind'],
    ['from=2026-01-01&lastMinutes=5', 'lastMinutes'],
  ])('refuses %s and names the cause', async (query, cause) => {
    const { owner, path } = await runningExperiment(world);

    const { status, body } = await owner.send('GET', `${path}/metrics?${query}`);

    expect([status, body.detail]).toEqual([400, expect.stringContaining(cause)]);
  });
});
