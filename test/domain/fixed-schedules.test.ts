import * as fc from 'fast-check';
import { Temporal } from 'temporal-polyfill';
import { previewPrompts } from '../../shared/domain/schedule/preview.ts';
import { promptsBetween } from '../../shared/domain/schedule/prompts.ts';
import { formatInZone, isTimeZone, zoneNamed } from '../../shared/domain/schedule/zone.ts';
import { aDefinition, at, fixed, Person } from './subjects.ts';

describe('clock changes in New York', () => {
  const times = (time, joinedAt) =>
    previewPrompts(aDefinition([{ schedules: [fixed(time)] }]), {
      joinedAt,
      timeZone: 'America/New_York',
      days: 3,
    }).map(({ scheduledAt }) => scheduledAt);

  it('keeps 21:00 at 21:00', () => {
    expect(times('21:00', '2027-03-13T00:00:00-05:00')).toEqual([
      '2027-03-13T21:00:00-05:00',
      '2027-03-14T21:00:00-04:00',
      '2027-03-15T21:00:00-04:00',
    ]);
  });

  it('moves a skipped 02:30 forward by the gap', () => {
    expect(times('02:30', '2027-03-13T00:00:00-05:00')).toEqual([
      '2027-03-13T02:30:00-05:00',
      '2027-03-14T03:30:00-04:00',
      '2027-03-15T02:30:00-04:00',
    ]);
  });

  it('prompts a repeated 01:30 once, the first time', () => {
    expect(times('01:30', '2027-11-06T00:00:00-04:00')).toEqual([
      '2027-11-06T01:30:00-04:00',
      '2027-11-07T01:30:00-04:00',
      '2027-11-08T01:30:00-05:00',
    ]);
  });

  it('gives one prompt where a skipped time lands on another', () => {
    const joinedAt = '2027-03-14T00:00:00-05:00';
    const person = new Person([{ schedules: [fixed('02:30', '03:30')] }], { joinedAt, timeZone: 'America/New_York' });
    expect(person.times(joinedAt, '2027-03-15T00:00:00-04:00')).toEqual(['2027-03-14T03:30:00-04:00']);
  });
});

describe('zones', () => {
  it('reads every clock as Temporal does, around its changes', async () => {
    const near = fc.record({
      timeZone: fc.constantFrom(...Intl.supportedValuesOf('timeZone')),
      days: fc.integer({ min: 0, max: 3000 }),
      minutes: fc.integer({ min: -180, max: 180 }),
    });
    await fc.assert(
      fc.property(near, ({ timeZone, days, minutes }) => {
        const start = Temporal.Instant.from('2020-01-01T00:00Z').toZonedDateTimeISO(timeZone).add({ days });
        const clock = (start.getTimeZoneTransition('next') ?? start).toPlainDateTime().add({ minutes });
        const expected = clock.toZonedDateTime(timeZone, { disambiguation: 'compatible' });
        const day = Date.parse(clock.toPlainDate().toString()) / 86_400_000;

        const ms = zoneNamed(timeZone).instantOf(day, clock.hour * 60 + clock.minute);

        expect(formatInZone(ms, timeZone)).toBe(expected.toString({ timeZoneName: 'never' }));
      }),
      { seed: 1, numRuns: 400 },
    );
  });

  it('knows a zone from other text', () => {
    expect(['Asia/Kolkata', 'Mars/Olympus', '', 'constructor'].map(isTimeZone)).toEqual([true, false, false, false]);
  });
});

describe('the days of a schedule, for someone who joins on Monday 1 February', () => {
  const dates = (repeat, to, others = {}) =>
    new Person([{ schedules: [{ ...fixed('12:00'), repeat }] }], others)
      .times(undefined, `2027-${to}T00:00Z`)
      .map((time) => time.slice(5, 10))
      .join(' ');

  it.each([
    [{ type: 'daily', every: 3 }, '02-09', '02-01 02-04 02-07'],
    [{ type: 'weekdays' }, '02-09', '02-01 02-02 02-03 02-04 02-05 02-08'],
    [{ type: 'weekly', every: 2, days: ['mon', 'sun'] }, '03-01', '02-01 02-07 02-15 02-21'],
    [{ type: 'monthly', day: 31 }, '05-01', '02-28 03-31 04-30'],
    [{ type: 'monthly', day: 15, every: 2 }, '07-01', '02-15 04-15 06-15'],
    [{ type: 'nthWeekday', nth: 2, weekday: 'tue' }, '05-01', '02-09 03-09 04-13'],
    [{ type: 'nthWeekday', nth: 5, weekday: 'mon' }, '05-01', '02-22 03-29 04-26'],
    [{ type: 'studyDays', days: [1, 7, 14] }, '05-01', '02-01 02-07 02-14'],
  ])('repeats %j', (repeat, to, expected) => {
    expect(dates(repeat, to)).toBe(expected);
  });

  it.each([
    [{ days: 2 }, '02-01 02-02'],
    [{ firstDay: 2, days: 2 }, '02-02 02-03'],
    [{ startDate: '2027-01-20', endDate: '2027-02-02' }, '02-01 02-02'],
    [{ startDate: '2027-02-10', days: 2 }, '02-10 02-11'],
  ])('lasts %j', (duration, expected) => {
    expect(dates({ type: 'daily' }, '05-01', { duration })).toBe(expected);
  });

  it('shares one rhythm among all who join a study with a start date', () => {
    expect(dates({ type: 'daily', every: 3 }, '02-07', { duration: { startDate: '2027-01-31' } })).toBe('02-03 02-06');
  });
});

describe('a prompt', () => {
  it('carries its expiry, reminders, study day and number', () => {
    const survey = { schedules: [fixed('09:00', '15:00')], expiresAfterMinutes: 30, remindAfterMinutes: [10] };
    const person = new Person([survey], { joinedAt: '2027-02-01T10:00:00+05:30', timeZone: 'Asia/Kolkata' });

    expect(person.prompts(undefined, '2027-02-02T10:00:00+05:30')).toMatchObject([
      {
        scheduledAt: '2027-02-01T15:00:00+05:30',
        expiresAt: '2027-02-01T15:30:00+05:30',
        deadlineMs: Date.parse('2027-02-01T15:35:00+05:30'),
        remindersMs: [Date.parse('2027-02-01T15:10:00+05:30')],
        studyDay: 1,
        number: 2,
      },
      { scheduledAt: '2027-02-02T09:00:00+05:30', studyDay: 2, number: 1 },
    ]);
  });

  it('comes once on joining, even before the start date, and stays open for a week', () => {
    const options = { joinedAt: '2027-02-01T10:20:30.456Z', duration: { startDate: '2027-03-01' } };
    const person = new Person([{ schedules: [{ type: 'onJoin' }] }], options);
    person.publish(at('11:00'), [{ schedules: [{ type: 'onJoin' }] }]);

    expect(person.prompts(undefined, '2028-01-01')).toMatchObject([
      { scheduledAt: '2027-02-01T10:20:30.456+00:00', expiresAt: '2027-02-08T10:20:30.456+00:00', version: 1 },
    ]);
  });

  it('is not computed for a client that does its own scheduling', () => {
    const person = new Person([{ schedules: [fixed('12:00')] }]);
    person.join.scheduling = 'client';
    expect(person.times()).toEqual([]);
  });
});

describe('absurd ranges', () => {
  it('stops after the longest possible study', () => {
    const person = new Person([{ schedules: [fixed('12:00')] }]);
    expect(promptsBetween(person, -Infinity, Infinity)).toHaveLength(3660);
    expect(promptsBetween(person, Number.NaN, Infinity)).toEqual([]);
  });

  it('refuses a preview that would not fit in an answer', () => {
    const definition = aDefinition([{ schedules: [{ type: 'random', count: 200 }] }]);
    const preview = () => previewPrompts(definition, { joinedAt: at('00:00'), timeZone: 'UTC', days: 1100 });
    expect(preview).toThrow('at most 20000 prompts');
  });
});
