import { aDefinition, anEvent, runningExperiment } from '../support/studies.ts';
import { useWorld } from '../support/world.ts';
import { download, finishedJob, jsonRows, reportFile, storeEvents, unzip } from './support.ts';

const world = useWorld();
let experiment;
let people;

const questions = [
  { name: 'rank', type: 'number' },
  { name: 'why', type: 'text' },
  { name: 'place', type: 'location' },
  { name: 'born', type: 'date' },
  { name: 'meal', type: 'photo' },
];

beforeAll(async () => {
  world.clock.set('2031-06-01T08:00:00+05:45');
  const survey = { questions, schedules: [{ type: 'fixed', times: ['12:00'] }] };
  const about = { consent: 'From June 2031', duration: { startDate: '2031-06-01' } };
  experiment = await runningExperiment(world, aDefinition(survey, about));
  people = await Promise.all(Array.from({ length: 16 }, () => experiment.join({ timeZone: 'Asia/Kathmandu' })));
  people.sort((a, b) => a.participant.localeCompare(b.participant));
  world.clock.set('2031-06-02T14:00:00+05:45');
  const times = { scheduledAt: '2031-06-02T12:00:00+05:45', answeredAt: '2031-06-02T06:19:47Z' };
  const answers = {
    why: 'Hélène',
    place: { latitude: 27.7172, longitude: 85.324 },
    born: '1987-02-03',
    meal: 'selfie',
  };
  await storeEvents(
    experiment,
    people.map(({ participant }, rank) =>
      anEvent({ participant, id: 'phone-id', ...times, answers: { ...answers, rank } }),
    ),
  );
});

it("counts time from each person's first day, by their own clock and in whole minutes", async () => {
  const rows = await jsonRows(experiment, { sharing: true });

  expect(rows.slice(0, 2)).toMatchObject([
    { status: 'missed', study_day: 1, scheduled_at: '1970-01-01T12:00:00Z', answered_at: null },
    { study_day: 2, scheduled_at: '1970-01-02T12:00:00Z', answered_at: '1970-01-02T12:04:00Z', delay_seconds: 240 },
  ]);
});

it('gives new pseudonyms and a new order every time', async () => {
  const request = { sharing: true, statuses: ['answered'] };
  const [first, second] = [await jsonRows(experiment, request), await jsonRows(experiment, request)];
  const pseudonyms = (rows) => rows.map(({ participant }) => participant);
  const ranks = (rows) => rows.map(({ rank }) => rank);

  expect(pseudonyms(first)).toEqual(pseudonyms(first).sort());
  expect(new Set([...pseudonyms(first), ...pseudonyms(second)]).size).toBe(32);
  expect(ranks(first).sort((a, b) => a - b)).toEqual([...people.keys()]);
  expect(ranks(first)).not.toEqual([...people.keys()]);
  expect(ranks(first)).not.toEqual(ranks(second));
});

it.each(['csv', 'json', 'html', 'zip'])('leaves no id, date, offset, text or place in %s', async (format) => {
  const participants = people.map(({ participant }) => participant);
  const job = await finishedJob(experiment, { format, sharing: true, participants, from: '2031-01-01T00:00:00Z' });
  const file = await download(job);
  const text = job.fileName + (format === 'zip' ? JSON.stringify(unzip(file)) : file);

  const telling = [experiment.id, ...participants, 'phone-id', '2031-', ' 2031', '05:45', '__offset', '1987-'];
  expect([...telling, 'Hélène', '27.7172', 'selfie'].filter((each) => text.includes(each))).toEqual([]);
});

it('hides how long before the join an imported row was, and the free text of an unfit one', async () => {
  const imported = await runningExperiment(world);
  const { participant } = await imported.join();
  const unfit = { survey: 'Hélène', flag: 'unfit', unfit: { note: 'Hélène' }, answers: {} };
  await storeEvents(imported, [anEvent({ participant, ...unfit })]);

  expect(await jsonRows(imported, { sharing: true })).toMatchObject([{ study_day: 1, survey: null }]);
  expect((await reportFile(imported, { sharing: true })).toString()).not.toContain('Hélène');
});
