import { HOUR_MS } from '../../shared/domain/limits.ts';
import { letTimePass, tracesOf } from '../support/storage.ts';
import { awsError, useWorld } from '../support/world.ts';
import { socialExperiment } from './support.ts';

const world = useWorld();

async function couple() {
  const study = await socialExperiment(world);
  const [author, follower] = await study.guests(2);
  await study.follow(follower, author);
  return { study, author, follower };
}

it('has no following or posting unless the study turns it on', async () => {
  const study = await socialExperiment(world, {});
  const [one, another] = await study.guests(2);

  expect((await study.ask(one, another)).status).toBe(403);
  expect((await study.post(one, 'Hello')).status).toBe(403);
});

it('delivers only what is posted after the author has agreed, even when an earlier post is sent again', async () => {
  const study = await socialExperiment(world);
  const [author, follower, stranger] = await study.guests(3);
  await study.ask(follower, author);
  await study.post(author, 'Before', 'before');
  expect(await study.statuses(author, 'followers')).toEqual(['requested']);

  await study.decide(author, follower, 'accepted');
  await study.post(author, 'After');
  await study.post(author, 'Before', 'before');
  await world.settle();

  expect(await study.read(follower)).toMatchObject([{ text: 'After', author: author.participant }]);
  expect(await study.texts(author)).toEqual(['After', 'Before']);
  expect(await study.texts(stranger)).toEqual([]);
  expect((await study.decide(author, stranger, 'accepted')).status).toBe(404);
  expect((await study.ask(author, author)).status).toBe(400);
});

it.each([
  [{ follows: true }, 140],
  [{ follows: true, postCharacters: 500 }, 500],
])('with %j, holds a post to %i characters, an emoji being one', async (timeline, most) => {
  const study = await socialExperiment(world, timeline);
  const author = await study.guest();

  expect((await study.post(author, '🙂'.repeat(most))).status).toBe(201);
  expect((await study.post(author, 'x'.repeat(most + 1))).body.code).toBe('limit_exceeded');
});

it.each([
  [
    'unfollowing',
    ({ study, author, follower }) => follower.send('DELETE', `${study.path}/following/${author.participant}`),
  ],
  [
    'being dropped',
    ({ study, author, follower }) => author.send('DELETE', `${study.path}/followers/${follower.participant}`),
  ],
  ['being blocked', ({ study, author, follower }) => study.decide(author, follower, 'blocked')],
  ['blocking', ({ study, author, follower }) => study.decide(follower, author, 'blocked')],
])('shows no posts, old or on their way, after %s', async (_, end) => {
  const { study, author, follower } = await couple();
  await study.post(author, 'Delivered');
  await world.settle();
  await study.post(author, 'On its way');

  await end({ study, author, follower });
  await world.settle();

  expect(await study.texts(follower)).toEqual([]);
  expect(await study.statuses(follower, 'following')).not.toContain('accepted');
});

it('keeps a block whatever the blocked person does, and does not show it to them', async () => {
  const { study, author, follower } = await couple();
  await study.decide(author, follower, 'blocked');

  await follower.send('DELETE', `${study.path}/following/${author.participant}`);
  const again = await study.ask(follower, author);

  expect(again.body.status).toBe('requested');
  expect(await study.statuses(follower, 'following')).toEqual(['requested']);
  expect(await study.statuses(author, 'followers')).toEqual(['blocked']);
});

it('shuts out a participant whom the team has removed', async () => {
  const { study, author, follower } = await couple();

  await study.owner.send('PATCH', `${study.path}/participants/${follower.participant}`, { status: 'removed' });
  await study.post(author, 'Among ourselves');
  await world.settle();

  const attempts = [
    study.post(follower, 'Hi'),
    study.write(follower, 'Hi'),
    follower.send('GET', `${study.path}/timeline`),
  ];
  expect((await Promise.all(attempts)).map(({ status }) => status)).toEqual([403, 403, 403]);
  expect(await study.texts(study.owner, { participant: follower.participant })).toEqual([]);
});

it('delivers once to each of many followers, though pages fail and come twice', async () => {
  const { study, author, follower } = await couple();
  const crowd = await study.seedFollowers(author, 220);
  await world.settle();
  world.expectErrors(/AccessDenied/);
  let sends = 0;
  world.intercept((call, send) =>
    call.function === 'timeline' && call.service === 'sqs' && [1, 3].includes(sends++)
      ? awsError(call, 'AccessDenied')
      : send(),
  );

  const { body } = await study.post(author, 'To you all');
  await world.queue('deliveries').deliver(world.queue('deliveries').receive());
  await study.post(author, 'To you all', 'other');
  await letTimePass(world, HOUR_MS);

  const entries = (await tracesOf(world, body.id)).flatMap((key) => key.match(/^TIMELINES#\d+ (\w+)/)?.[1] ?? []);
  expect(entries.sort()).toEqual([...crowd, follower.participant, author.participant].sort());
  expect(await study.texts(follower)).toHaveLength(2);
  expect(world.queue('deliveries').deadLetters()).toEqual([]);
});

it('reads a timeline with as many calls however many people one follows', async () => {
  const { study, author, follower } = await couple();
  const callsOfRead = async () => {
    await world.settle();
    world.calls.length = 0;
    await follower.send('GET', `${study.path}/timeline`);
    return world.calls.map(({ action }) => action);
  };
  await study.post(author, 'Hello');
  const withOne = await callsOfRead();

  for (const other of await study.guests(8)) {
    await study.follow(follower, other);
    await study.post(other, 'Hello');
  }

  expect(await callsOfRead()).toEqual(withOne);
  expect(await study.texts(follower)).toHaveLength(9);
});
