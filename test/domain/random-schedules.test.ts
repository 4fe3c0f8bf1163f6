import * as fc from 'fast-check';
import { checkDefinition } from '../../shared/domain/check-definition.ts';
import { aDefinition, fixed, Person } from './subjects.ts';

const MINUTE = 60_000;
const random = (count, from, to, minGapMinutes, others = {}) => [
  { schedules: [{ type: 'random', count, from, to, minGapMinutes, ...others }] },
];
const gaps = (prompts) => prompts.slice(1).map((next, i) => (next.scheduledMs - prompts[i].scheduledMs) / MINUTE);
const clockOf = (minutes) => new Date(minutes * MINUTE).toISOString().slice(11, 16);

it('gives all 8 prompts between 09:00 and 17:00 with a 59-minute gap, every day, one in each hour', () => {
  const prompts = new Person(random(8, '09:00', '17:00', 59)).prompts(undefined, '2028-02-01');

  expect(prompts).toHaveLength(8 * 365);
  expect(Math.min(...gaps(prompts))).toBeGreaterThanOrEqual(59);
  expect(prompts.filter(({ scheduledAt, number }) => Number(scheduledAt.slice(11, 13)) !== 8 + number)).toEqual([]);
});

it('refuses 10 prompts in 3 hours with a 60-minute gap, and says why', () => {
  expect(checkDefinition(aDefinition(random(10, '09:00', '12:00', 60)), [])).toEqual([
    {
      path: 'surveys[0].schedules[0]',
      message: expect.stringContaining('10 prompts a day with a gap of 60 minutes cannot be met in the 180 minutes'),
    },
  ]);
});

it('holds count, window and gap in every zone, across clock changes and midnight', async () => {
  const schedules = fc.record({
    timeZone: fc.oneof(
      fc.constantFrom(...Intl.supportedValuesOf('timeZone')),
      fc.constantFrom('America/New_York', 'Europe/London', 'Australia/Lord_Howe', 'America/Santiago'),
    ),
    month: fc.constantFrom('03-10', '10-01', '10-20'),
    count: fc.integer({ min: 1, max: 12 }),
    opens: fc.integer({ min: 0, max: 1439 }),
    length: fc.integer({ min: 30, max: 1200 }),
    gap: fc.integer({ min: 0, max: 120 }),
    participant: fc.uuid(),
  });
  await fc.assert(
    fc.property(schedules, ({ timeZone, month, count, opens, length, gap, participant }) => {
      const surveys = random(count, clockOf(opens), clockOf(opens + length), gap);
      fc.pre(checkDefinition(aDefinition(surveys), []).length === 0);
      const duration = { firstDay: 2, days: 28 };
      const person = new Person(surveys, { joinedAt: `2027-${month}T00:00:00Z`, timeZone, participant, duration });

      const prompts = person.prompts(undefined, '2028-01-01');

      expect(prompts).toHaveLength(28 * count);
      expect(Math.min(...gaps(prompts))).toBeGreaterThanOrEqual(Math.max(gap, 1));
      const outside = prompts.filter(({ scheduledAt }) => {
        const minute = Number(scheduledAt.slice(11, 13)) * 60 + Number(scheduledAt.slice(14, 16));
        return (minute - opens + 1440) % 1440 >= length;
      });
      // Only a window that the clocks change in may run over.
      const nearChange = ({ scheduledMs }) =>
        new Set([-1, 1].map((days) => offsetAt(scheduledMs + days * 1440 * MINUTE, timeZone))).size > 1;
      expect(outside.filter((prompt) => !nearChange(prompt))).toEqual([]);
    }),
    { seed: 2, numRuns: 300 },
  );
});

it('refuses exactly the schedules for which trying every arrangement finds none', async () => {
  const [count, length, gap] = [6, 16, 6].map((max) => fc.integer({ min: 1, max }));
  await fc.assert(
    fc.property(count, length, gap, (count, length, gap) => {
      const minutes = Array.from({ length }, (_, minute) => minute);
      const fits = (block, earliest) =>
        block === count ||
        minutes.some(
          (at) => at >= earliest && Math.floor((at * count) / length) === block && fits(block + 1, at + gap),
        );

      const errors = checkDefinition(aDefinition(random(count, '00:00', clockOf(length), gap)), []);

      expect(errors.length === 0).toBe(fits(0, 0));
    }),
    { seed: 6, numRuns: 500 },
  );
});

function offsetAt(ms, timeZone) {
  return new Date(ms).toLocaleString('en', { timeZone, timeZoneName: 'longOffset' }).split(' ').at(-1);
}

it('stays inside a night window that a clock change shortens, where there is room', () => {
  const options = { joinedAt: '2027-03-13T12:00:00-05:00', timeZone: 'America/New_York' };
  const times = new Person(random(40, '22:00', '06:00', 5), options).times(undefined, '2027-03-14T12:00:00-04:00');

  expect(times).toHaveLength(40);
  expect(Date.parse(times.at(-1))).toBeLessThan(Date.parse('2027-03-14T06:00:00-04:00'));
});

it('keeps the gap from one day to the next when the window never closes', () => {
  const prompts = new Person(random(6, '00:00', '00:00', 120)).prompts('2027-02-02', '2027-08-01');
  expect(Math.min(...gaps(prompts))).toBeGreaterThanOrEqual(120);
});

it.each([
  ['week', '2027-03-01', 4],
  ['month', '2028-02-01', 12],
])('gives all its prompts each %s, on the allowed days', (per, to, periods) => {
  const surveys = random(5, '18:00', '19:00', 600, { per, repeat: { type: 'weekdays' } });
  const prompts = new Person(surveys).prompts(undefined, to);

  expect(prompts).toHaveLength(5 * periods);
  expect(prompts.filter(({ scheduledMs }) => [0, 6].includes(new Date(scheduledMs).getUTCDay()))).toEqual([]);
  expect(prompts.filter(({ scheduledAt }) => !scheduledAt.includes('T18:'))).toEqual([]);
});

it('favours no part of the window', () => {
  const prompts = new Person(random(1, '08:00', '12:00', 0)).prompts(undefined, '2037-01-01');
  const byHour = Map.groupBy(prompts, ({ scheduledAt }) => scheduledAt.slice(11, 13));

  expect([...byHour.values()].map(({ length }) => length / prompts.length)).toEqual(
    Array(4).fill(expect.closeTo(0.25, 1)),
  );
});

it('gives each person their own times, and those never change', () => {
  const clock = (participant) => new Person(random(4, '09:00', '21:00', 45), { participant }).clock();

  expect(clock('p2')).not.toEqual(clock('p1'));
  // Stored answers name these times, so a change to the draw would turn every past answer into a miss.
  expect(clock('p1')).toEqual(['10:22', '14:06', '16:56', '19:26']);
});

it('loses no random prompt that lands on a fixed one', () => {
  const schedules = [{ type: 'random', count: 1, from: '12:00', to: '12:01' }, fixed('12:00')];
  expect(new Person([{ schedules }]).times()).toEqual(['2027-02-01T12:00:00+00:00', '2027-02-01T12:00:01+00:00']);
});
