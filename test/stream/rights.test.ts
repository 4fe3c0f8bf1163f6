import { expect, it } from '@jest/globals';
import { Client } from '../../shared/client/index.ts';
import { Person, signIn } from '../support/people.ts';
import { runningExperiment } from '../support/studies.ts';
import { useWorld } from '../support/world.ts';
import { connect, eventAt, eventually, MINUTE, record, settle, tappedStream, watch } from './support.ts';

const world = useWorld();

async function aStudy() {
  const study = await runningExperiment(world);
  const person = await study.join();
  await settle(world);
  return { study, person, query: { experiment: study.id, metric: 'daytime.worry', step: 'raw' } };
}

const inMinutes = (minutes) => ({ exp: Math.floor((world.clock.now() + minutes * MINUTE) / 1_000) });

it('gives each participant their own data, though all send the same query as the owner', async () => {
  const { study, person: ada, query } = await aStudy();
  const bo = await study.join();
  const streams = [ada, bo, study.owner].map((each) => tappedStream(each));
  const views = await Promise.all(streams.map((stream) => watch(stream, query)));

  await ada.upload([eventAt(0, 1)]);
  await bo.upload([eventAt(0, 5)]);
  await settle(world);

  await eventually(() => expect(views.map(({ buckets }) => buckets.length)).toEqual([1, 1, 2]));
  expect(
    streams.map((stream) =>
      stream
        .takeSent()
        .map(({ mean }) => mean)
        .sort(),
    ),
  ).toEqual([[1], [5], [1, 5]]);
  expect((await watch(streams[0], { ...query, participant: bo.participant })).error.status).toBe(404);
});

it('lets a monitor count and never see answers, and a visitor do neither', async () => {
  const { study, person, query } = await aStudy();
  const monitor = tappedStream(await study.member('monitor'));
  const counts = await watch(monitor, { ...query, metric: 'events' });

  await person.upload([eventAt(0)]);
  await settle(world);

  await eventually(() => expect(counts.buckets.map(Object.keys)).toEqual([['start', 'count', 'participant', 'event']]));
  expect((await watch(monitor, query)).error.status).toBe(403);
  expect((await watch(tappedStream(await signIn(world)), { experiment: study.id })).error.status).toBe(403);
});

it('sends nothing after a role is lost, even if the tick that says so is lost too', async () => {
  const { study, person, query } = await aStudy();
  const analyst = await study.member('analyst');
  const stream = tappedStream(analyst);
  const view = await watch(stream, query);

  await study.owner.send('DELETE', `${study.path}/members/${analyst.member}`);
  world.queue('ticks').take();
  await person.upload([eventAt(0)]);
  await settle(world);

  await eventually(() => expect(view.error?.status).toBe(403));
  expect(stream.takeSent()).toEqual([]);
});

it("ends an analyst's view of everyone when they are left with only their own join", async () => {
  const { study, query } = await aStudy();
  const analyst = await study.join({ person: await study.member('analyst') });
  const stream = tappedStream(analyst);
  const [everyone, own] = [
    await watch(stream, query),
    await watch(stream, { ...query, participant: analyst.participant }),
  ];

  await study.owner.send('DELETE', `${study.path}/members/${analyst.member}`);
  await settle(world);

  await eventually(() => expect(everyone.error?.status).toBe(403));
  expect(own.error).toBeUndefined();
});

it('ends every subscription of an experiment that is deleted', async () => {
  const { study, query } = await aStudy();
  const view = await watch(tappedStream(study.owner), query);

  await study.owner.send('DELETE', study.path);
  await settle(world);

  await eventually(() => expect(view.error?.status).toBe(404));
});

it('sends nothing after a token has expired', async () => {
  const { study, person, query } = await aStudy();
  const { ask, pushed } = await connect(await signIn(world, study.owner.email, inMinutes(5)));
  await ask({ metric: query });

  world.clock.advance(6 * MINUTE);
  await person.upload([eventAt(0)]);
  await settle(world);

  await eventually(() => expect(pushed()).toMatchObject([{ update: null, failure: { code: 'unauthenticated' } }]));
  expect((await ask({ metric: query })).failure.code).toBe('unauthenticated');
});

it('carries on with a refreshed token', async () => {
  const { study, person, query } = await aStudy();
  const token = () => world.token(study.owner.email, inMinutes(5));
  const view = await watch(tappedStream(new Client({ url: world.url, token })), query);

  world.clock.advance(6 * MINUTE);
  await person.upload([eventAt(0)]);
  await settle(world);

  await eventually(() => expect(view.buckets).toHaveLength(1));
});

it('ends with an error when its API token is revoked', async () => {
  const { study, person, query } = await aStudy();
  const { id, token } = await study.owner.call('POST /v1/tokens', { body: { name: 'Wall', scopes: ['data:read'] } });
  const stream = tappedStream(new Person(world, token));
  const view = await watch(stream, query);

  await study.owner.send('DELETE', `/v1/tokens/${id}`);
  await person.upload([eventAt(0)]);
  await settle(world);

  await eventually(() => expect(view.error?.status).toBe(401));
  expect(stream.takeSent()).toEqual([]);
});

it('tells a monitor who has changed, and that anyone may have after a lost frame', async () => {
  const { study, person } = await aStudy();
  const stream = tappedStream(await study.member('monitor'));
  await settle(world);
  const view = await record((callbacks) => stream.watchActivity(study.id, callbacks));

  await person.upload([eventAt(0)]);
  await settle(world);
  await eventually(() => expect(view.updates).toEqual([{}, { participants: [person.participant] }]));

  const { inbound } = stream.tap;
  stream.tap.inbound = () => Object.assign(stream.tap, { inbound });
  for (const n of [1, 2]) {
    await person.upload([eventAt(n)]);
    await settle(world);
  }
  await eventually(() => expect(view.updates.slice(2)).toEqual([{}]));
});

it("keeps everyone's activity from a participant", async () => {
  const { study, person } = await aStudy();

  const { error } = await record((callbacks) => tappedStream(person).watchActivity(study.id, callbacks));

  expect(error.status).toBe(403);
});

it('tells whoever may read a report job that it is done, and nobody else', async () => {
  const { study, person } = await aStudy();
  await person.upload([eventAt(0), eventAt(1)]);
  const { id } = await study.owner.call('POST /v1/experiments/{id}/reports', { params: study.params, body: {} });
  const stream = tappedStream(study.owner);
  const view = await record((callbacks) => stream.watchReport(id, callbacks));
  const refused = await record((callbacks) => tappedStream(person).watchReport(id, callbacks));

  await settle(world);

  await eventually(() => expect(view.updates.at(-1)).toEqual({ status: 'done', progress: 1, rows: 2 }));
  expect(view.updates[0].status).toBe('queued');
  expect(refused.error.status).toBe(404);
  await eventually(() => expect(stream.state).toBe('idle'));
});
