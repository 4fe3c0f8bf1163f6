import { readFileSync } from 'node:fs';
import { compliance, eventCount, expectedBuckets, metric, total } from '../counting/expected.ts';
import { parseCsv, reportFile } from '../reports/support.ts';
import { eventually, settle, tappedStream, watch } from '../stream/support.ts';
import { aDefinition, runningExperiment } from '../support/studies.ts';
import { useWorld } from '../support/world.ts';
import { expectPublishedFigures, friedFile, knownMeans, names } from './fried.ts';

const world = useWorld();

const offsets = { CET: '+01:00', CEST: '+02:00', EET: '+02:00', EEST: '+03:00', MSK: '+03:00', '+03': '+03:00' };

/** A row as a phone would send it. An expired or cancelled survey is a miss, which may still hold some answers. */
function eventOf(row, line) {
  const amsterdam = row.Scheduled < '2020-03-29' ? offsets.CET : offsets.CEST;
  const isCompleted = Number.isFinite(Number(row.Duration));
  const [day, time, zone] = row.Response.split(' ');
  return {
    id: `line-${line}`,
    survey: 'daytime',
    scheduledAt: row.Scheduled.replace(' ', 'T') + amsterdam,
    answeredAt: isCompleted ? `${day}T${time}${offsets[zone]}` : undefined,
    answers: Object.fromEntries(names.filter((name) => row[name] !== 'NA').map((name) => [name, Number(row[name])])),
  };
}

it("gives the paper's figures in the report, the metrics and a stream, when 79 people send it all twice", async () => {
  const source = parseCsv(readFileSync(friedFile));
  const events = source.map(eventOf);
  const questions = names.map((name) => ({ name, type: 'scale', min: 1, max: 5 }));
  const experiment = await runningExperiment(world, aDefinition({ questions }));
  const live = { metric: 'daytime.Q1', step: 'hour' };
  const subscriber = await watch(tappedStream(experiment.owner), { experiment: experiment.id, ...live });
  const phones = [];
  for (const queue of Map.groupBy(events, (_, n) => source[n].ID).values()) {
    phones.push({ person: await experiment.join(), queue });
  }

  const stop = world.deliverContinuously();
  for (const status of ['stored', 'duplicate']) {
    for (const { person, queue } of phones) {
      expect(await person.upload(queue)).toEqual(queue.map(({ id }) => ({ id, status })));
    }
  }
  await stop();
  await settle(world);

  const rows = parseCsv(await reportFile(experiment, { format: 'csv' }));
  expect(rows).toHaveLength(4_372);
  expectPublishedFigures(rows);

  expect([await eventCount(experiment), await eventCount(experiment, { kind: 'answered' })]).toEqual([4_372, 3_940]);
  for (const [name, known] of Object.entries(knownMeans)) {
    const days = await metric(experiment, { metric: `daytime.${name}` });
    expect((days.reduce((sum, { count, mean }) => sum + count * mean, 0) / total(days)).toFixed(3)).toBe(known);
  }
  for (const name of names) {
    for (const step of ['day', 'hour', 'minute']) {
      const buckets = await metric(experiment, { metric: `daytime.${name}`, step });
      expect(buckets).toMatchObject(expectedBuckets(events, step, name));
    }
  }

  // 25 rows repeat a person's prompt, and a prompt counts once.
  expect((await compliance(experiment)).reduce((sum, { due }) => sum + due, 0)).toBe(4_372 - 25);

  const hours = await metric(experiment, live);
  await eventually(() => expect(subscriber.buckets).toEqual(hours));
}, 600_000);
