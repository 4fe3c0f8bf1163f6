import { limits } from '../../shared/domain/limits.ts';
import { tracesOf } from '../support/storage.ts';
import { awsError, useWorld } from '../support/world.ts';
import { socialExperiment } from './support.ts';

const world = useWorld();

it('shows a message to everyone at once, to those who join later too, with no write for each', async () => {
  const study = await socialExperiment(world);
  const early = await study.guest();
  world.calls.length = 0;

  const { status } = await study.write(study.owner, 'Welcome');

  expect(JSON.stringify(world.calls)).not.toContain(early.participant);
  expect(status).toBe(201);
  for (const reader of [early, await study.guest(), study.owner])
    expect(await study.texts(reader)).toEqual(['Welcome']);
});

it('lets a monitor nudge chosen people, who learn neither who wrote nor who else got it', async () => {
  const study = await socialExperiment(world);
  const [quiet, alsoQuiet, busy] = await study.guests(3);
  const recipients = [quiet.participant, alsoQuiet.participant];

  await study.write(await study.member('monitor'), 'Still there?', [...recipients, quiet.participant]);

  const seen = { id: expect.any(String), audience: 'chosen', text: 'Still there?', sentAt: expect.any(String) };
  expect(await study.read(quiet)).toEqual([seen]);
  expect(await study.read(busy)).toEqual([]);
  expect(await study.read(study.owner)).toEqual([{ ...seen, recipients }]);
});

it("sends a participant's message to the team, and to nobody else", async () => {
  const study = await socialExperiment(world);
  const [writer, other] = await study.guests(2);

  await study.write(writer, 'My phone broke');

  expect(await study.read(study.owner)).toMatchObject([{ author: writer.participant, text: 'My phone broke' }]);
  expect(await study.texts(writer)).toEqual(['My phone broke']);
  expect(await study.texts(other)).toEqual([]);
  expect((await other.send('GET', `${study.path}/timeline?participant=${writer.participant}`)).status).toBe(404);
  expect((await study.write(writer, 'Hello all', 'everyone')).status).toBe(403);
  expect((await study.write(writer, 'Hello you', [other.participant])).status).toBe(403);
});

it('answers a repeated id with the first message, and keeps the ids of different senders apart', async () => {
  const study = await socialExperiment(world);
  const reader = await study.guest();
  const first = await study.write(study.owner, 'First', undefined, '1');

  const repeat = await study.write(study.owner, 'Changed', ['nobody'], '1');
  await study.write(await study.member('monitor'), 'Second', undefined, '1');

  expect(repeat).toMatchObject({ status: 201, body: first.body });
  expect(await study.texts(reader)).toEqual(['Second', 'First']);
});

it('finishes a delivery that failed halfway when the sender tries again', async () => {
  const study = await socialExperiment(world);
  const reader = await study.guest();
  const mend = world.intercept((call, send) =>
    call.action === 'BatchWriteItem' ? awsError(call, 'ServiceUnavailable', 503) : send(),
  );
  const failed = await study.write(study.owner, 'Hello', [reader.participant], 'same');
  mend();

  await study.write(study.owner, 'Hello', [reader.participant], 'same');

  expect(failed.status).toBe(503);
  expect(await study.texts(reader)).toEqual(['Hello']);
});

it.each([1, 2, 3, 100])('pages a timeline newest first, %i at a time, around removed messages', async (limit) => {
  const study = await socialExperiment(world);
  const reader = await study.guest();
  for (const n of [1, 2, 3, 4, 5, 6, 7]) {
    const { body } = await study.write(study.owner, `${n}`, n % 3 ? 'everyone' : [reader.participant]);
    if (n === 5 || n === 6) await study.owner.send('DELETE', `${study.path}/messages/${body.id}`);
  }

  expect(await study.texts(reader, { limit })).toEqual(['7', '4', '3', '2', '1']);
});

it('refuses what is blank, too long or for nobody, and says why', async () => {
  const study = await socialExperiment(world);
  const refusal = async (...args) => (await study.write(study.owner, ...args)).body.detail;

  expect(await refusal(' \n')).toMatch(/text.*Expected some text/);
  expect(await refusal('x'.repeat(limits.messageCharacters + 1))).toMatch(/text.*2000 characters/);
  expect(await refusal('Hello', ['p0'])).toMatch(/to: There is no participant p0/);
  expect(await refusal('Hello', [])).toMatch(/^to/);
  expect(await study.texts(study.owner)).toEqual([]);
});

it('lets the team remove any message for good, and a participant only their own', async () => {
  const study = await socialExperiment(world);
  const [author, follower] = await study.guests(2);
  await study.follow(follower, author);
  const { body: rude } = await study.post(author, 'Something rude', 'rude');
  const { body: regret } = await study.post(author, 'Something regretted');
  await world.settle();
  const remove = async (person, { id }) => (await person.send('DELETE', `${study.path}/messages/${id}`)).status;
  const posts = () => study.owner.all('GET /v1/experiments/{id}/posts', { params: study.params, query: { limit: 1 } });
  expect(await posts()).toEqual([regret, rude]);

  const statuses = [await remove(follower, rude), await remove(study.owner, rude), await remove(author, regret)];
  await study.post(author, 'Something rude', 'rude');
  await world.settle();

  expect(statuses).toEqual([404, 204, 204]);
  expect([await study.read(follower), await study.read(author), await posts()]).toEqual([[], [], []]);
  expect(await tracesOf(world, 'Something r')).toEqual([]);
  expect((await study.owner.send('GET', `${study.path}/audit`)).body.items[0].action).toBe('message.removed');
});

it('exports everything to the team and audits that, and to a participant what they wrote', async () => {
  const study = await socialExperiment(world);
  const [one, another] = await study.guests(2);
  await Promise.all([study.write(study.owner, 'a'), study.write(one, 'b'), study.post(another, 'c')]);
  const exported = async (person) =>
    (await person.all('GET /v1/experiments/{id}/messages', { params: study.params })).map(({ text }) => text).sort();

  expect(await exported(study.owner)).toEqual(['a', 'b', 'c']);
  expect(await exported(one)).toEqual(['b']);
  const [entry] = (await study.owner.send('GET', `${study.path}/audit`)).body.items;
  expect(entry).toMatchObject({ action: 'messages.exported', actor: study.owner.email, details: { messages: 3 } });
});

it('asks for a notification to exactly those who got a message, without its text', async () => {
  const study = await socialExperiment(world);
  const [author, follower] = await study.guests(2);
  await study.follow(follower, author);
  await world.settle();

  await study.write(study.owner, 'Secret');
  await study.write(study.owner, 'Secret', [author.participant]);
  await study.write(author, 'Secret');
  await study.post(author, 'Secret');
  await world.queue('deliveries').deliver(world.queue('deliveries').take());

  const notices = world.queue('pushes').messages();
  const told = notices.map((body) => JSON.parse(body).participants);
  expect(told).toEqual([undefined, [author.participant], [follower.participant]]);
  expect(notices.join()).not.toContain('Secret');
});
