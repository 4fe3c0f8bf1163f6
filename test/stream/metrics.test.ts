import { describe, expect, it, jest } from '@jest/globals';
import { Stream } from '../../shared/client/index.ts';
import { aDefinition, anEvent, questions, runningExperiment } from '../support/studies.ts';
import { useWorld } from '../support/world.ts';
import { eventAt, eventsFrom, eventually, MINUTE, minute, oneOff, settle, tappedStream, watch } from './support.ts';

const world = useWorld();

const choices = ['home', 'work', '😀 out'];
const everyKind = aDefinition({
  questions: [
    ...questions,
    { name: 'where', type: 'choice', text: 'Where?', choices },
    { name: 'alone', type: 'yesNo', text: 'Alone?' },
  ],
});

async function studyWith(events) {
  const study = await runningExperiment(world);
  const person = await study.join();
  await person.upload(events);
  await settle(world);
  const query = { experiment: study.id, metric: 'daytime.worry', step: 'minute' };
  return { study, person, query, stream: tappedStream(study.owner) };
}

describe('a live query', () => {
  it('starts as the one-off query and stays equal to it, for every metric and step', async () => {
    const study = await runningExperiment(world, everyKind);
    const answer = (answeredAt, worry) =>
      anEvent({ answeredAt, answers: { worry, hours: worry / 3, where: choices[worry % 3], alone: worry > 2 } });
    const ada = await study.join();
    await ada.upload([answer('2026-03-14T23:30:00-04:00', 1), answer('2026-03-14T23:30:20-04:00', 5)]);
    await settle(world);
    const stream = tappedStream(study.owner);
    const metrics = ['events', 'joins', 'daytime.worry', 'daytime.hours', 'daytime.where', 'daytime.alone'];
    const queries = ['minute', 'hour', 'day', 'raw'].flatMap((step) =>
      [...metrics.map((metric) => ({ metric })), { kind: 'self_report' }, { participant: ada.participant }].map(
        (fields) => ({ experiment: study.id, step, ...fields }),
      ),
    );
    const answers = () => Promise.all(queries.map((query) => oneOff(study.owner, query)));

    const views = await Promise.all(queries.map((query) => watch(stream, query)));
    expect(views.map(({ buckets }) => buckets)).toEqual(await answers());

    const bo = await study.join();
    await bo.upload([answer('2026-03-15T03:30:00Z', 3), answer('2026-03-01T00:10:00+13:00', 4)]);
    await ada.upload([answer('2026-03-14T23:30:40-04:00', 2)]);
    await settle(world);
    const expected = await answers();
    expect(expected.every((buckets) => buckets.length > 0)).toBe(true);
    await eventually(() => expect(views.map(({ buckets }) => buckets)).toEqual(expected));
  });

  it('is an async iterable that closes its socket when the loop is left', async () => {
    const { study, person, query } = await studyWith([]);
    const stream = new Stream(study.owner);
    const counts = [];

    for await (const { buckets } of stream.subscribe(query)) {
      counts.push(buckets.length);
      if (buckets.length > 0) break;
      await person.upload([eventAt(0)]);
      await settle(world);
    }

    expect(counts).toEqual([0, 1]);
    await eventually(() => expect(stream.state).toBe('idle'));
  });

  it('gives a slow loop all that it missed as one update', async () => {
    const { person, query, stream } = await studyWith([eventAt(0)]);
    const loop = stream.subscribe(query)[Symbol.asyncIterator]();
    await loop.next();
    const fast = await watch(stream, query);

    for (const n of [1, 2, 1]) {
      await person.upload([eventAt(n)]);
      await settle(world);
    }
    await eventually(() => expect(fast.updates).toHaveLength(4));

    expect((await loop.next()).value).toEqual({ buckets: fast.buckets, changed: fast.buckets.slice(1), removed: [] });
  });

  it('sends only the old bucket that a late upload changes', async () => {
    const { person, query, stream } = await studyWith(eventsFrom(0, 30));
    const view = await watch(stream, query);
    stream.takeSent();

    await person.upload([eventAt(7, 4)]);
    await settle(world);

    await eventually(() => expect(view.updates[1]?.changed).toMatchObject([{ count: 2, mean: 3 }]));
    expect(stream.takeSent()).toHaveLength(1);
  });

  it("sends one raw point for one answer, though everyone's has the same time", async () => {
    const { study, query, stream } = await studyWith([eventAt(0), eventAt(0)]);
    const view = await watch(stream, { ...query, step: 'raw' });
    stream.takeSent();

    const newcomer = await study.join();
    await newcomer.upload([eventAt(0)]);
    await settle(world);

    await eventually(() => expect(view.buckets).toHaveLength(3));
    expect(stream.takeSent()).toMatchObject([{ participant: newcomer.participant }]);
  });

  it('stays exact through an upload of 1,000 events', async () => {
    const { study, person, query, stream } = await studyWith([]);
    const views = [await watch(stream, query), await watch(stream, { ...query, step: 'raw' })];

    await person.upload(eventsFrom(0, 1_000));
    await settle(world);

    const expected = [await oneOff(study.owner, query), await oneOff(study.owner, { ...query, step: 'raw' })];
    await eventually(() => expect(views.map(({ buckets }) => buckets)).toEqual(expected));
  });

  it("counts a join on the participant's own date", async () => {
    const { study, stream } = await studyWith([]);
    const query = { experiment: study.id, metric: 'joins' };
    const view = await watch(stream, query);

    // At any moment, one of these has another date than UTC.
    for (const timeZone of ['Pacific/Kiritimati', 'Pacific/Pago_Pago']) {
      await study.join({ timeZone });
      await settle(world);
      const expected = await oneOff(study.owner, query);
      await eventually(() => expect(view.buckets).toEqual(expected));
    }
  });

  it('deletes the points of someone who is erased', async () => {
    const { study, person, query, stream } = await studyWith([eventAt(0, 5), eventAt(1, 5)]);
    await (await study.join()).upload([eventAt(1, 1)]);
    await settle(world);
    const view = await watch(stream, query);

    await study.erase(person.participant);
    await settle(world);

    await eventually(() => expect(view.buckets).toMatchObject([{ count: 1, max: 1 }]));
    expect(view.updates.flatMap(({ removed }) => removed)).toMatchObject([{ start: '2026-03-14T00:00:00Z' }]);
  });

  it('drops the buckets that a sliding range leaves behind', async () => {
    const ago = (minutes) => anEvent({ answeredAt: new Date(world.clock.now() - minutes * MINUTE).toISOString() });
    const { study, query, stream } = await studyWith([ago(90), ago(55), ago(5)]);
    const lastHour = { ...query, lastMinutes: 60 };
    const view = await watch(stream, lastHour);
    expect(view.buckets).toHaveLength(2);

    world.clock.advance(10 * MINUTE);
    stream.refresh();

    await eventually(() => expect(view.buckets).toHaveLength(1));
    expect(view.buckets).toEqual(await oneOff(study.owner, lastHour));
  });
});

describe('ranges', () => {
  it('sends 8 buckets when a range of 1,000 is widened by 8, and only deletes when it is narrowed', async () => {
    const { study, person, query, stream } = await studyWith(eventsFrom(0, 1_000));
    await person.upload(eventsFrom(1_000, 100));
    await settle(world);
    const between = (from, to) => ({ ...query, from: minute(from), to: minute(to) });
    const view = await watch(stream, between(10, 1_010));
    expect(stream.takeSent()).toHaveLength(1_000);

    view.change(between(5, 1_013));
    await eventually(() => expect(view.buckets).toHaveLength(1_008));
    expect(stream.takeSent()).toHaveLength(8);
    expect(view.updates.map(({ changed }) => changed.length)).toEqual([1_000, 8]);
    expect(view.buckets).toEqual(await oneOff(study.owner, between(5, 1_013)));

    view.change(between(6, 1_010));
    await eventually(() => expect(view.buckets).toHaveLength(1_004));
    expect(stream.tap.messages[0].update.points.deleted).toHaveLength(2);
    expect(stream.takeSent()).toEqual([]);
    expect(view.updates.at(-1).removed).toHaveLength(4);
  });

  it('sends a bucket once, however many subscriptions on the socket hold it', async () => {
    const { person, query, stream } = await studyWith(eventsFrom(0, 30));
    const views = await Promise.all([
      watch(stream, { ...query, to: minute(20) }),
      watch(stream, { ...query, from: minute(10) }),
    ]);
    expect(views.map(({ buckets }) => buckets.length)).toEqual([20, 20]);
    expect(stream.takeSent()).toHaveLength(30);

    await person.upload([eventAt(15)]);
    await settle(world);

    await eventually(() => expect(views.map(({ updates }) => updates.length)).toEqual([2, 2]));
    expect(stream.takeSent()).toHaveLength(1);
  });

  it.each([0, 1])('keeps one of two identical subscriptions working when the other (%i) ends', async (ended) => {
    const { person, query, stream } = await studyWith(eventsFrom(0, 3));
    const views = await Promise.all([watch(stream, query), watch(stream, query)]);
    expect(views[1].buckets).toHaveLength(3);
    expect(stream.takeSent()).toHaveLength(3);

    views[ended].close();
    await eventually(() => expect(stream.tap.messages.at(-1)?.unsubscribed).toBeTruthy());
    await person.upload([eventAt(3)]);
    await settle(world);

    await eventually(() => expect(views[1 - ended].buckets).toHaveLength(4));
    expect(views[ended].updates).toHaveLength(1);
  });

  it('moves to another metric without a mixed picture', async () => {
    const { study, query, stream } = await studyWith(eventsFrom(0, 3));
    const view = await watch(stream, query);
    const hourly = { experiment: study.id, step: 'hour' };

    view.change(hourly);

    await eventually(() => expect(view.updates).toHaveLength(2));
    expect(view.buckets).toEqual(await oneOff(study.owner, hourly));
  });
});

describe('resuming', () => {
  it('reconnects by itself, and is sent only what changed meanwhile', async () => {
    const { study, person, query, stream } = await studyWith(eventsFrom(0, 200));
    const leaver = await study.join();
    await leaver.upload([eventAt(300)]);
    await settle(world);
    const states = [];
    stream.onState((state) => states.push(state));
    const view = await watch(stream, query);

    stream.tap.inbound = () => {};
    await person.upload([eventAt(50), eventAt(250)]);
    await study.erase(leaver.participant);
    await settle(world);
    world.dropSockets();
    await eventually(() => expect(stream.state).toBe('reconnecting'));
    stream.takeSent();
    stream.tap.inbound = (text, deliver) => deliver(text);

    const expected = await oneOff(study.owner, query);
    await eventually(() => expect(view.buckets).toEqual(expected));
    expect(stream.takeSent()).toHaveLength(2);
    expect(states).toEqual(['connecting', 'open', 'reconnecting', 'open']);
  });

  it('mends a lost frame at the next heartbeat', async () => {
    const { study, person, query } = await studyWith([eventAt(0)]);
    const stream = tappedStream(study.owner, { heartbeatMs: 700 });
    const view = await watch(stream, query);
    stream.tap.inbound = (text, deliver) => stream.tap.messages.at(-1).replyTo !== 0 && deliver(text);

    await person.upload([eventAt(1)]);
    await settle(world);

    await eventually(() => expect(view.buckets).toHaveLength(2));
  });

  it('lets a first set finish that takes many heartbeats to arrive', async () => {
    const { study, query } = await studyWith(eventsFrom(0, 1_000));
    const heartbeats = jest.spyOn(globalThis, 'setInterval');
    const stream = tappedStream(study.owner, { heartbeatMs: 7_654_321 });
    const frames = [];
    stream.tap.inbound = (text, deliver) => frames.push(() => deliver(text));
    const watching = watch(stream, { ...query, step: 'raw' });
    await eventually(() => expect(stream.tap.messages).toHaveLength(1));
    const [beat] = heartbeats.mock.calls.find(([, ms]) => ms === 7_654_321);
    heartbeats.mockRestore();
    expect(frames.length).toBeGreaterThan(2);

    for (const arrive of frames.splice(0)) {
      arrive();
      beat();
    }

    expect((await watching).buckets).toHaveLength(1_000);
  });

  it('replaces a socket that has gone silent', async () => {
    const { study, query } = await studyWith([]);
    const stream = tappedStream(study.owner, { heartbeatMs: 500 });
    await watch(stream, query);
    const before = stream.tap.sockets.length;

    stream.tap.inbound = () => {};

    await eventually(() => expect(stream.tap.sockets.length).toBeGreaterThan(before));
  });
});
