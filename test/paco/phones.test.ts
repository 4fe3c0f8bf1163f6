import { everyFile, letTimePass } from '../support/storage.ts';
import { awsError, useWorld } from '../support/world.ts';
import {
  aJoinEvent,
  answersOf,
  aPacoEvent,
  aPacoExperiment,
  aTrigger,
  pacoClient,
  pacoStudy,
  pacoTime,
  responsesOf,
} from './support.ts';

const world = useWorld();

const compliance = async (owner, id) => {
  await world.settle();
  return (await owner.ours('GET /v1/experiments/{id}/compliance', id)).items;
};
const answered = async (owner, id) => (await owner.storedEvents(id)).filter(({ flag }) => flag !== 'empty');

it('lets an Android phone find, join, answer, miss, resend and leave', async () => {
  const { owner, id, phone } = await pacoStudy(world);
  const found = (await phone.list('public&limit=20&tz=Asia/Kolkata')).find((experiment) => experiment.id === id);
  const [{ id: actionTriggerId, actions, schedules }] = found.groups[0].actionTriggers;
  const signal = {
    experimentVersion: found.version,
    actionTriggerId,
    actionId: actions[0].id,
    actionTriggerSpecId: schedules[0].id,
  };
  const photo = Buffer.alloc(300, 'jpeg');
  const view = photo.toString('base64').replace(/.{76}/g, '$&\n');
  const batch = [
    aPacoEvent(
      id,
      { joined: 'true', schedule: 'Daily at 9:00', make: 'Acme' },
      { experimentGroupName: null, scheduledTime: 'null' },
    ),
    aPacoEvent(
      id,
      { mood: '2', company: '3,1', why: 'Rain', view },
      { ...signal, scheduledTime: '2026/03/14 12:00:00+0530' },
    ),
    aPacoEvent(id, {}, { ...signal, scheduledTime: '2026/03/15 09:00:00+0530', responseTime: null }),
  ];

  expect(await phone.post('/events', batch)).toEqual([0, 1, 2].map((eventId) => ({ eventId, status: true })));
  expect(await phone.upload(batch)).toEqual([true, true, true]);
  expect(await phone.ids('joined')).toEqual([id]);
  await phone.upload([aJoinEvent(id, 'false', '2026/03/16 08:00:00+0530')]);

  expect(await compliance(owner, id)).toMatchObject([{ answered: 1, missed: 1, selfReports: 0, status: 'left' }]);
  const [answer, miss] = await answered(owner, id);
  expect(answer).toMatchObject({
    answeredAt: '2026-03-14T12:04:45+05:30',
    answers: { mood: 2, company: [3, 1], why: 'Rain' },
  });
  expect([answer.flag, miss.flag, miss.answeredAt]).toEqual([undefined, undefined, undefined]);
  const [download] = await phone.events(`experimentId=${id}:view`);
  expect(download).toMatchObject({ ...signal, appId: 'Android', pacoVersion: '4.2', timezone: '+05:30' });
  expect(Buffer.from(await (await phone.fetch(answersOf(download).view)).arrayBuffer())).toEqual(photo);
  expect((await owner.events(`experimentId=${id}:joined=true`)).map(answersOf)).toEqual([
    { joined: 'true', schedule: 'Daily at 9:00', make: 'Acme' },
  ]);
});

it('lets an iPhone find, join, answer, miss, resend and leave', async () => {
  const { owner, id } = await pacoStudy(world);
  const twoGroups = await owner.save(aPacoExperiment({}, { groups: [{ name: 'a' }, { name: 'b' }] }));
  const phone = await pacoClient(world, 'ios');
  const { results } = await phone.get('//experiments?public&tz=America/New_York');
  const found = results.find((experiment) => experiment.id === id);
  const event = (answers, times) => ({
    experimentId: `${id}`,
    experimentVersion: `${found.version}`,
    who: 'somebody@example.org',
    responses: responsesOf(answers).map((response) => ({ ...response, inputId: '1' })),
    ...times,
  });
  const batch = [
    event({ joined: 'true', schedule: JSON.stringify(found.schedule) }, { responseTime: '2026/03/14 08:00:00-0400' }),
    event(
      { mood: '5', view: '' },
      { scheduledTime: '2026/03/14 09:00:00-0400', responseTime: '2026/03/14 09:01:00-0400' },
    ),
    event({}, { scheduledTime: '2026/03/15 09:00:00-0400', responseTime: '' }),
    event({ joined: 'false' }, { responseTime: '2026/03/16 08:00:00-0400' }),
  ];

  const outcomes = [...(await phone.post('/events', batch)), ...(await phone.post('/events', batch))];

  expect(results.map((experiment) => experiment.id)).not.toContain(twoGroups);
  expect(found).toMatchObject({
    schedule: { type: 'signalSchedule', scheduleType: 0, times: [9 * 3_600_000], timeout: 15 },
    feedback: [{ id: 1, feedbackType: 'display' }],
  });
  expect(found.signalingMechanisms).toEqual([found.schedule]);
  expect(found.inputs[0]).toMatchObject({ id: 1, questionType: 'question', mandatory: false, listChoices: [] });
  expect(found).not.toHaveProperty('groups');
  expect(outcomes.filter((outcome) => 'errorMessage' in outcome)).toEqual([]);
  expect(await compliance(owner, id)).toMatchObject([{ answered: 1, missed: 1, selfReports: 0, status: 'left' }]);
  expect(await answered(owner, id)).toMatchObject([{ survey: 'Daily', answers: { mood: 5 } }, { survey: 'Daily' }]);
});

it('gives 800 Outcomes for 800 events, and keeps each of them once, identical twins too', async () => {
  const { owner, id, phone } = await pacoStudy(world);
  const batch = Array.from({ length: 800 }, (_, n) => aPacoEvent(id, { mood: '1', why: `${n % 790}` }));

  const outcomes = await phone.post('/events', batch);
  await phone.upload([...batch.slice(0, 10), ...batch.slice(790)]);

  expect(outcomes).toEqual(batch.map((_, eventId) => ({ eventId, status: true })));
  expect(await owner.storedEvents(id)).toHaveLength(800);
});

it('knows a resent event after the phone has travelled, updated and reordered its answers', async () => {
  const { owner, id, phone } = await pacoStudy(world);
  await phone.upload(aPacoEvent(id, { mood: '1', why: 'x' }, { pacoVersion: '1' }));
  await owner.change(id, { title: 'Renamed' });

  await phone.upload(
    aPacoEvent(id, { why: 'x', mood: 1 }, { responseTime: '2026/03/14 06:34:45+0000', pacoVersion: 2 }),
  );

  expect(await owner.storedEvents(id)).toHaveLength(1);
});

it('reports nothing as stored when a write fails, and stores the batch once when it comes again', async () => {
  const { owner, id, phone } = await pacoStudy(world);
  const batch = ['a', 'b', 'c'].map((why) => aPacoEvent(id, { why }));
  world.expectErrors();
  const mend = world.intercept((call, send) => (call.service === 'sqs' ? awsError(call, 'AccessDenied') : send()));

  const failed = await phone.fetch('/events', { method: 'POST', body: JSON.stringify(batch) });
  mend();

  expect(failed.status).toBeGreaterThanOrEqual(500);
  expect(await phone.upload(batch)).toEqual([true, true, true]);
  expect(await compliance(owner, id)).toMatchObject([{ selfReports: 3 }]);
});

it('joins a phone that never sent a join event, from when it first answered', async () => {
  const { owner, id, phone } = await pacoStudy(world);
  const answeredMs = Math.ceil(world.clock.now() / 1000) * 1000 + 60_000;
  world.clock.advance(600_000);

  await phone.upload([aPacoEvent(id, { mood: '3' }, { responseTime: pacoTime(answeredMs) })]);

  expect(await compliance(owner, id)).toMatchObject([
    { status: 'active', joinedAt: new Date(answeredMs).toISOString(), missed: 0 },
  ]);
});

it('does not let a resent stop event end a later join', async () => {
  const { id, phone } = await pacoStudy(world);
  const stop = aJoinEvent(id, 'false', '2026/03/15 08:00:00+0000');
  await phone.upload([aJoinEvent(id, 'true', '2026/03/14 08:00:00+0000'), stop]);
  await phone.upload([aJoinEvent(id, true, '2026/03/16 08:00:00+0000')]);

  await phone.upload([stop]);

  expect(await phone.ours('GET /v1/experiments/{id}/join', id)).toMatchObject({ status: 'active' });
});

it('brings nothing back for an erased person whose phone resends, until they join anew', async () => {
  const { owner, id, phone } = await pacoStudy(world);
  const old = [aJoinEvent(id, 'true', '2026/03/14 08:00:00+0000'), aPacoEvent(id, { view: 'anBlZw==' })];
  await phone.upload(old);
  const { participant } = await phone.ours('GET /v1/experiments/{id}/join', id);
  await owner.ours('DELETE /v1/experiments/{id}/participants/{participant}', id, { params: { participant } });
  await letTimePass(world, 300_000);
  const responseTime = pacoTime(world.clock.now());
  const later = aPacoEvent(id, { mood: '1' }, { responseTime });

  expect(await phone.upload([...old, later])).toEqual([false, false, false]);
  expect(await compliance(owner, id)).toEqual([]);
  expect(await phone.upload([...old, aJoinEvent(id, 'true', responseTime), later])).toEqual([false, false, true, true]);

  expect(await answered(owner, id)).toMatchObject([
    { answers: { mood: 1 }, participant: expect.not.stringMatching(participant) },
  ]);
  expect((await everyFile(world)).filter((key) => key.includes(`${id}`))).toEqual([]);
});

it('fails only the events that it did not store, and says why', async () => {
  const { owner, id, phone } = await pacoStudy(world);
  const closed = await owner.save(aPacoExperiment({}, { publishedUsers: ['invitee@example.org'] }));
  const badTime = aPacoEvent(id, {}, { responseTime: '2026/02/30 10:00:00+0000' });

  const outcomes = await phone.post('/events', [
    aPacoEvent(closed),
    aPacoEvent(7),
    aPacoEvent('x'),
    badTime,
    null,
    aPacoEvent(id),
  ]);

  expect(outcomes.map(({ status }) => status)).toEqual([false, false, false, false, false, true]);
  expect(outcomes[0].errorMessage).toBe(outcomes[1].errorMessage);
  expect(outcomes[2].errorMessage).toMatch(/^experimentId/);
  expect(outcomes[3].errorMessage).toMatch(/^responseTime/);
  expect(await owner.storedEvents(closed)).toEqual([]);
});

it('refuses the events of someone whom the team has removed', async () => {
  const { owner, id, phone } = await pacoStudy(world);
  await phone.upload([aPacoEvent(id)]);
  const { participant } = await phone.ours('GET /v1/experiments/{id}/join', id);
  await owner.ours('PATCH /v1/experiments/{id}/participants/{participant}', id, {
    params: { participant },
    body: { status: 'removed' },
  });

  expect(await phone.upload([aJoinEvent(id, 'true', '2026/04/01 08:00:00+0000')])).toEqual([false]);
});

it('keeps and flags what does not fit, and hands it back as it came', async () => {
  const { owner, id, phone } = await pacoStudy(world);
  const odd = JSON.parse('{"mood": "9", "company": "0,1", "why": "fits", "__proto__": "x", "view": "not base64!"}');
  const sensor = { experimentGroupName: 'APPUSAGE_ANDROID', responseTime: '2026/03/15 08:00:00+0000' };
  const encrypted = aPacoEvent(
    id,
    { why: 'Y2lwaGVy', encryptionKey: 'a2V5' },
    { responseTime: '2026/03/16 08:00:00+0000' },
  );

  await phone.upload([aPacoEvent(id, odd), aPacoEvent(id, { apps_used: 'Maps' }, sensor), encrypted]);

  const stored = await owner.storedEvents(id);
  expect(stored.map(({ flag, answers }) => [flag, answers])).toEqual([
    ['unfit', { why: 'fits' }],
    ['unfit', {}],
    ['unfit', {}],
  ]);
  expect((await owner.events(`experimentId=${id}:mood`)).map(answersOf)).toEqual([odd]);
  expect(await owner.events(`experimentId=${id}:apps_used`)).toMatchObject([
    { experimentGroupName: 'APPUSAGE_ANDROID' },
  ]);
  expect(await compliance(owner, id)).toMatchObject([{ selfReports: 3 }]);
});

it('cuts no answer, however long', async () => {
  const { owner, id, phone } = await pacoStudy(world);
  const [why, diary] = ['é'.repeat(20_000), 'word '.repeat(100_000)];

  expect(await phone.upload([aPacoEvent(id, { why, diary, log: 'zipfile===UEs=' })])).toEqual([true]);

  const answers = answersOf((await owner.events(`experimentId=${id}`))[0]);
  expect(answers.why).toBe(why);
  expect(await (await owner.fetch(answers.diary)).text()).toBe(diary);
  expect(await (await owner.fetch(answers.log)).text()).toBe('PK');
});

it('reads an event by the version that the phone still runs', async () => {
  const { owner, id, phone } = await pacoStudy(world, aPacoExperiment({ actionTriggers: [aTrigger()] }));
  await owner.change(id, { groups: [{ name: 'Daily', inputs: [{ name: 'mood', responseType: 'open text' }] }] });

  await phone.upload([
    aPacoEvent(id, { mood: '4' }, { experimentVersion: 1 }),
    aPacoEvent(id, { mood: 'Fine' }, { experimentVersion: 2, responseTime: '2026/03/15 08:00:00+0000' }),
  ]);

  expect((await owner.storedEvents(id)).map(({ answers }) => answers)).toEqual([{ mood: 4 }, { mood_2: 'Fine' }]);
  expect((await owner.events(`experimentId=${id}`)).map(answersOf)).toEqual([{ mood: 'Fine' }, { mood: '4' }]);
});
