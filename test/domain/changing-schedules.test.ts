import * as fc from 'fast-check';
import { checkMoves } from '../../shared/domain/schedule/moves.ts';
import { openPrompts } from '../../shared/domain/schedule/prompts.ts';
import { aDefinition, at, fixed, Person } from './subjects.ts';

const daily = (...schedules) => [{ schedules }];

describe('a version published at 10:00', () => {
  it.each([
    [['09:00', '15:00'], ['09:00', '15:00'], '09:00 15:00'],
    [['09:00', '15:00'], ['11:00', '16:00'], '09:00 16:00'],
    [['09:00', '15:00'], ['15:00'], '09:00 15:00'],
    [['09:00', '15:00'], ['15:00', '16:00'], '09:00 15:00'],
    [['09:00', '15:00'], ['09:00', '15:00', '20:00'], '09:00 15:00 20:00'],
    [['09:00'], ['11:00'], '09:00'],
    [['11:00'], ['09:00'], ''],
  ])('that turns %j into %j prompts at "%s" that day', (before, after, expected) => {
    const person = new Person(daily(fixed(...before)));
    person.publish(at('10:00'), daily(fixed(...after)));

    expect(person.clock().join(' ')).toBe(expected);
    expect(person.times('2027-02-02', '2027-02-03').map((time) => time.slice(11, 16))).toEqual(after);
  });

  it('leaves random times where they were', () => {
    const surveys = daily({ type: 'random', count: 6, from: '06:00' });
    const person = new Person(surveys);
    const before = person.times();
    person.publish(at('10:00'), surveys, { title: 'Renamed' });

    expect(person.times()).toEqual(before);
    expect(new Set(person.prompts().map(({ version }) => version))).toEqual(new Set([1, 2]));
  });
});

describe('a traveller', () => {
  it('is not asked again at a time that flying west repeats', () => {
    const person = new Person(daily(fixed('09:00', '18:00')));
    person.travel(at('11:00'), 'America/New_York');

    expect(person.times(undefined, '2027-02-02T15:00Z')).toEqual([
      '2027-02-01T09:00:00+00:00',
      '2027-02-01T18:00:00-05:00',
      '2027-02-02T09:00:00-05:00',
    ]);
  });

  it('is not asked at a time that flying east skips', () => {
    const person = new Person(daily(fixed('09:00', '15:00', '21:00')));
    person.travel(at('10:00'), 'Asia/Tokyo');

    expect(person.clock()).toEqual(['09:00', '21:00']);
  });

  it('gets one day of prompts for a date lived twice', () => {
    const person = new Person(daily(fixed('12:00')), { joinedAt: '2027-01-31T12:00Z', timeZone: 'Pacific/Auckland' });
    person.travel('2027-02-01T22:00:00+13:00', 'Pacific/Honolulu');

    expect(person.times(undefined, '2027-02-03T00:00Z')).toEqual([
      '2027-02-01T12:00:00+13:00',
      '2027-02-02T12:00:00-10:00',
    ]);
  });
});

describe('moved times', () => {
  const surveys = daily(
    { ...fixed('08:00', '20:00'), movable: true },
    { type: 'random', count: 3, from: '21:00', to: '00:00', minGapMinutes: 50, movable: true },
    fixed('12:00'),
  );

  it('apply from then on, without repeating a prompt that has passed', () => {
    const person = new Person(daily({ ...fixed('08:00', '20:00'), movable: true }));
    const schedules = [{ survey: 'daily', schedule: 0, times: ['10:00', '22:00'] }];
    person.join.moves.push({ since: at('09:00'), schedules });

    expect(person.clock()).toEqual(['08:00', '22:00']);
  });

  it('lapse when a version no longer allows them', () => {
    const person = new Person(daily({ ...fixed('08:00'), movable: true }));
    person.join.moves.push({ since: at('00:00'), schedules: [{ survey: 'daily', schedule: 0, times: ['10:00'] }] });
    person.publish(at('01:00'), daily(fixed('08:00')));

    expect(person.clock()).toEqual(['08:00']);
  });

  it.each([
    [{ schedule: 0, times: ['09:00', '21:00'] }, undefined],
    [{ schedule: 1, from: '18:00' }, undefined],
    [{ schedule: 0, times: ['09:00'] }, 'must be 2 different times'],
    [{ schedule: 0, times: ['09:00', '09:00'] }, 'must be 2 different times'],
    [{ schedule: 1, to: '22:00' }, 'cannot be met'],
    [{ schedule: 2, times: ['13:00'] }, 'may not be moved'],
    [{ schedule: 9 }, 'is not a schedule'],
  ])('are checked: %j', (move, reason) => {
    const errors = checkMoves(aDefinition(surveys), [{ survey: 'daily', ...move }]);
    expect(errors.map(({ message }) => message)).toEqual(reason ? [expect.stringContaining(reason)] : []);
  });
});

describe('a pause', () => {
  it('stops prompts and reminders, and closes the prompt that was open', () => {
    const person = new Person([{ schedules: [fixed('09:00', '12:00', '15:00')], remindAfterMinutes: [5, 30] }]);
    person.study.pauses.push({ from: at('09:10'), to: at('13:00') });

    expect(person.clock()).toEqual(['09:00', '15:00']);
    expect(person.prompts()[0].remindersMs).toEqual([Date.parse(at('09:05'))]);
    expect(openPrompts(person, Date.parse(at('09:09')))).toHaveLength(1);
    expect(openPrompts(person, Date.parse(at('09:11')))).toEqual([]);
  });
});

describe('any history of versions, zones and moved times', () => {
  const HOUR = 3_600_000;
  const start = Date.parse(at('00:00'));
  const iso = (ms) => new Date(ms).toISOString();
  const hour = fc.integer({ min: 0, max: 23 }).map((value) => `${String(value).padStart(2, '0')}:00`);
  const threeTimes = fc.uniqueArray(hour, { minLength: 3, maxLength: 3 });
  const schedule = fc.oneof(
    threeTimes.map((times) => ({ ...fixed(...times), movable: true })),
    fc.constantFrom('06:00', '12:00').map((from) => ({ type: 'random', count: 3, from, minGapMinutes: 60 })),
  );
  const zone = fc.constantFrom('Pacific/Kiritimati', 'Asia/Kolkata', 'UTC', 'America/Denver', 'Pacific/Pago_Pago');
  const change = fc.tuple(
    fc.integer({ min: 1, max: 20 * HOUR }),
    fc.oneof(fc.record({ schedule }), fc.record({ zone }), fc.record({ times: threeTimes })),
  );

  it('never changes the past, never adds to a day, and gives the same prompts however the range is cut', async () => {
    await fc.assert(
      fc.property(schedule, zone, fc.array(change, { maxLength: 8 }), (first, timeZone, changes) => {
        const person = new Person(daily(first), { timeZone });
        const end = iso(start + 200 * HOUR);
        let nowMs = start;
        for (const [waitMs, { schedule, zone, times }] of changes) {
          nowMs += waitMs;
          const past = person.prompts(undefined, iso(nowMs));
          if (schedule) person.publish(iso(nowMs), daily(schedule));
          if (zone) person.travel(iso(nowMs), zone);
          if (times)
            person.join.moves.push({ since: iso(nowMs), schedules: [{ survey: 'daily', schedule: 0, times }] });

          expect([...past, ...person.prompts(iso(nowMs), end)]).toEqual(person.prompts(undefined, end));
        }

        const days = Map.groupBy(person.times(undefined, end), (time) => time.slice(0, 10));
        expect(Math.max(...[...days.values()].map(({ length }) => length))).toBeLessThanOrEqual(3);
      }),
      { seed: 3, numRuns: 300 },
    );
  });
});
