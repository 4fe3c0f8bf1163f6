import { expect } from '@jest/globals';
import { compliance, expectMetricsOf, metric, total } from '../counting/expected.ts';
import { parseCsv, readJob, reportFile } from '../reports/support.ts';
import { everyFile, tracesOf } from '../support/storage.ts';

const byId = (events) => events.toSorted((a, b) => a.id.localeCompare(b.id));
const whys = (events) => events.map(({ answers }) => answers.why).sort();
const statusOf = async (person, path) => (await person.send('GET', path)).status;

async function timelineOf({ study }, reader) {
  const messages = await reader.all('GET /v1/experiments/{id}/timeline', { params: study.params });
  return messages.map(({ text }) => text).sort();
}

/** What Daybook promises, each as a check of a story against its model once the queues are empty. */
export const promises = {
  async 'holds each acknowledged event once, whole and as first written'({ study, people, events }) {
    const sent = people.flatMap(({ participant, events }) => events.map((event) => ({ ...event, participant })));
    const stored = byId(await study.events({ limit: 7 }));
    expect(stored).toMatchObject(byId(sent));
    expect(stored.map(({ answers }) => answers)).toEqual(byId(events).map(({ answers }) => answers));
  },

  async 'agrees in metrics, compliance, sync, timelines and exports'(story) {
    const { study, people, events, broadcasts } = story;
    await expectMetricsOf(study, events);
    expect(total(await metric(study, { metric: 'joins' }))).toBe(people.length);
    expect(
      parseCsv(await reportFile(study))
        .flatMap(({ why }) => why || [])
        .sort(),
    ).toEqual(whys(events));

    const rows = await compliance(study);
    expect(rows).toHaveLength(people.length);
    for (const person of people) {
      const { participant, answered, events: own, notes } = person;
      const tally = { answered, missed: 1 - answered, selfReports: own.length - answered };
      expect(rows.find((row) => row.participant === participant)).toMatchObject(tally);
      const [{ responses, lastMessageAt }] = (await person.call('GET /v1/sync')).joins;
      const [newest] = await person.all('GET /v1/experiments/{id}/timeline', { params: study.params });
      expect([responses.length, lastMessageAt]).toEqual([own.length, newest.sentAt]);
      expect(await timelineOf(story, person)).toEqual([...broadcasts, ...notes].sort());
    }
    expect(await timelineOf(story, study.owner)).toEqual(
      [...broadcasts, ...people.flatMap(({ notes }) => notes)].sort(),
    );
  },

  async 'lets nobody beyond their role, and records who had one'({ study, people, formerMembers, reports }) {
    const paths = [
      `${study.path}/events`,
      `${study.path}/metrics?metric=events`,
      `/v1/reports/${reports.at(-1).job.id}`,
    ];
    const log = await study.owner.all('GET /v1/experiments/{id}/audit', { params: study.params });
    const recorded = (wanted) => log.filter(({ action }) => action === wanted).map(({ details }) => details);
    for (const person of formerMembers) {
      expect(await Promise.all(paths.map((path) => statusOf(person, path)))).toEqual([404, 404, 404]);
      expect(recorded('member.revoked')).toContainEqual({ email: person.email, role: 'monitor' });
    }
    expect(recorded('experiment.published').map(({ version }) => version)).toEqual([2, 1]);
    for (const person of people) expect(whys(await study.events({}, person))).toEqual(whys(person.events));
  },

  async "keeps each time's offset, and counts by the participant's own day"({ study, events }) {
    const times = (list) => byId(list).map(({ answeredAt }) => answeredAt);
    const days = new Set(events.map(({ scheduledAt, answeredAt }) => (scheduledAt ?? answeredAt).slice(0, 10)));
    expect(times(await study.events())).toEqual(times(events));
    expect((await metric(study, { metric: 'events' })).map(({ start }) => start)).toEqual([...days].sort());
  },

  async 'reads no more than an answer needs'({ world, study }) {
    expect(world.calls.filter((call) => call.action === 'Scan')).toEqual([]);
    let itemsRead = 0;
    const stop = world.intercept(async (_, send) => {
      const reply = await send();
      itemsRead += reply.body.Count ?? 0;
      return reply;
    });
    await study.owner.call('GET /v1/experiments/{id}/events', { params: study.params, query: { limit: 1 } });
    stop();
    expect(itemsRead).toBeLessThanOrEqual(3);
  },

  async 'ends every report complete or failed'(story) {
    await story.collectReports();
    const jobs = await story.study.owner.all('GET /v1/experiments/{id}/reports', { params: story.study.params });
    expect(jobs.filter(({ status }) => status !== 'done' && status !== 'failed')).toEqual([]);
    expect(story.reports.at(-1).status).toBe('done');
  },

  async 'keeps nothing of the erased, whatever their phones send again'({ world, study, erased }) {
    for (const { person, earlierReports } of erased) {
      // An invitee still sees the experiment, and a guest does not.
      await expect(person.upload(person.events)).rejects.toMatchObject({ status: person.email ? 403 : 404 });
      expect(await tracesOf(world, person.mark)).toEqual([]);
      const leftOver = (await tracesOf(world, person.participant)).filter((key) => !/^(JOINS|USER|AUDIT)#/.test(key));
      expect(leftOver).toEqual([]);
      for (const { job } of earlierReports) {
        expect(await readJob(study.owner, job)).toMatchObject({ status: 'failed' });
        expect((await everyFile(world)).filter((key) => key.includes(job.id))).toEqual([]);
      }
    }
  },
};
