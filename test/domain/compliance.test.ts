import { assessCompliance } from '../../shared/domain/compliance.ts';
import { openPrompts } from '../../shared/domain/schedule/prompts.ts';
import { at, fixed, Person } from './subjects.ts';

const assess = (person, now, range = {}) => assessCompliance(person, { nowMs: Date.parse(now), ...range });
const statuses = ({ outcomes }) => outcomes.map(({ status }) => status);
const answer = (scheduled, answered, others = {}) => ({
  scheduledAt: at(scheduled),
  answeredAt: at(answered),
  ...others,
});

function personWith(...events) {
  const person = new Person([{ schedules: [fixed('09:00', '15:00')] }]);
  for (const event of events) person.upload(event);
  return person;
}

it('counts an answer given offline at +5 minutes and uploaded the next day', () => {
  const result = assess(
    personWith(answer('09:00', '09:05', { receivedAt: '2027-02-02T08:00:00Z' })),
    '2027-02-02T08:00Z',
  );

  expect(result.days).toMatchObject([{ day: '2027-02-01', due: 2, answered: 1, rate: 0.5, meanDelaySeconds: 300 }]);
  expect(result.misses).toMatchObject([{ scheduledAt: '2027-02-01T15:00:00+00:00' }]);
});

it('keeps answers from two devices and counts the earlier, whatever offset they write', () => {
  const result = assess(
    personWith(answer('09:00', '09:20'), { scheduledAt: '2027-01-31T23:00:00-10:00', answeredAt: at('09:10') }),
    at('12:00'),
  );

  expect(statuses(result)).toEqual(['repeat', 'answered']);
  expect(result.days).toMatchObject([{ day: '2027-02-01', due: 1, answered: 1, meanDelaySeconds: 600 }]);
});

it('still counts an answer after a new version and a change of zone, and asks for no other', () => {
  const person = new Person([{ schedules: [fixed('09:00')] }]);
  person.upload(answer('09:00', '09:00'));
  person.publish(at('10:00'), [{ schedules: [fixed('11:00')] }]);
  person.travel(at('10:30'), 'America/New_York');

  expect(assess(person, '2027-02-02T06:00Z').total).toMatchObject({ due: 1, answered: 1, open: 0 });
  expect(openPrompts(person, Date.parse('2027-02-01T11:01:00-05:00'))).toEqual([]);
});

it('counts an answer within the grace, and leaves the prompt missed after it', () => {
  const result = assess(personWith(answer('09:00', '10:05'), answer('15:00', '16:06')), at('20:00'));

  expect(statuses(result)).toEqual(['answered', 'late']);
  expect(result.total).toMatchObject({ answered: 1, missed: 1, late: 1 });
  expect(result.misses).toHaveLength(1);
});

it('does not count a prompt that can still be answered', () => {
  expect(assess(personWith(), at('10:05')).total).toMatchObject({ due: 0, open: 1, rate: null });
  expect(assess(personWith(), at('10:06')).total).toMatchObject({ due: 1, open: 0, rate: 0 });
});

it('lets no self-report, invented prompt or answer sent in advance move the rate', () => {
  const person = personWith(
    { answeredAt: at('08:00') },
    answer('09:01', '09:02'),
    answer('09:00', '08:59'),
    answer('15:00', '15:01', { receivedAt: at('08:00') }),
    { scheduledAt: at('11:00') },
  );
  const result = assess(person, at('20:00'));

  expect(statuses(result)).toEqual(['self_report', ...Array(4).fill('unscheduled')]);
  expect(result.total).toMatchObject({ due: 2, answered: 0, selfReports: 1, unscheduled: 4 });
});

it('counts an uploaded miss once, and lets an answer beat it', () => {
  const misses = ['09:00', '09:00', '15:00'].map((time) => ({ scheduledAt: at(time) }));
  const result = assess(personWith(...misses, answer('15:00', '15:30')), at('20:00'));

  expect(statuses(result)).toEqual(['missed', 'repeat', 'repeat', 'answered']);
  expect(result).toMatchObject({ misses: [], total: { answered: 1, missed: 1 } });
});

it.each(['pauses', 'absences'])('counts nothing as missed that %s cut short or cover', (kind) => {
  const person = personWith();
  (person.study[kind] ?? person.join[kind]).push({ from: at('09:30') });

  expect(assess(person, '2027-03-01').total).toMatchObject({ due: 0, missed: 0, open: 0 });
});

it('counts an answer given before a pause', () => {
  const person = personWith(answer('09:00', '09:10'));
  person.study.pauses.push({ from: at('09:30') });

  expect(assess(person, '2027-03-01').total).toMatchObject({ due: 1, rate: 1 });
});

it('gives for a range of days what the whole study gives for them', () => {
  const person = personWith(answer('09:00', '09:10'), { answeredAt: '2027-02-03T10:00:00Z' });
  const whole = assess(person, '2027-02-10');
  const part = assess(person, '2027-02-10', { from: '2027-02-02', to: '2027-02-04' });

  expect(part.days).toEqual(whole.days.slice(1, 3));
  expect(statuses(part)).toEqual(['self_report']);
});

describe('prompts that a client schedules', () => {
  const events = [
    answer('07:00', '12:00'),
    answer('07:00', '13:00'),
    { scheduledAt: at('08:00') },
    answer('10:00', '11:00', { flag: 'empty' }),
  ];

  it('are taken as given, each once, and an empty row is not an answer', () => {
    const person = personWith(...events);
    person.join.scheduling = 'client';
    const result = assess(person, '2027-03-01');

    expect(statuses(result)).toEqual(['answered', 'repeat', 'missed', 'empty']);
    expect(result).toMatchObject({ misses: [], total: { answered: 1, missed: 2 } });
  });

  it('are taken as given while the study has no schedule, and no longer', () => {
    const person = new Person([{}]);
    person.publish(at('12:00'), [{ schedules: [fixed('23:00')] }]);
    person.upload(answer('07:00', '07:01', { version: 1 }));
    person.upload(answer('13:00', '13:01', { version: 1 }));

    expect(statuses(assess(person, at('14:00')))).toEqual(['answered', 'unscheduled']);
  });
});
