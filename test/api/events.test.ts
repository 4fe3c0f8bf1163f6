import { limits } from '../../shared/domain/limits.ts';
import { aDefinition, anEvent, questions, runningExperiment } from '../support/studies.ts';
import { awsError, useWorld } from '../support/world.ts';

const world = useWorld();

const statuses = (results) => results.map(({ status }) => status);

async function oneParticipant(definition = undefined) {
  const study = await runningExperiment(world, definition);
  return { study, phone: await study.join() };
}

describe('uploading', () => {
  it('gives back an event as it was sent, with its offsets', async () => {
    const { study, phone } = await oneParticipant();
    const answers = { worry: 5, hours: -0.1e-200, why: 'Hélène 😀 "007"\r\n=1+1 \u0000\uffff\ud800' };
    const event = anEvent({
      scheduledAt: '2026-03-14T12:00:00+05:30',
      answeredAt: '2026-03-14T06:31:00.250Z',
      answers,
    });

    await phone.upload([event]);

    const stamped = { version: 1, participant: phone.participant, receivedAt: expect.any(String) };
    expect(await study.events()).toEqual([{ ...event, ...stamped }]);
  });

  it.each([
    ['2026-03-14T12:00+05:30', '2026-03-14T12:00:00+05:30'],
    ['2026-03-14T12:00Z', '2026-03-14T12:00:00Z'],
    ['2026-03-14T12:00:00.5-0330', '2026-03-14T12:00:00.5-03:30'],
    ['2026-03-14T12:00+01', '2026-03-14T12:00:00+01:00'],
  ])('takes the time %s, in an event and in a filter', async (given, full) => {
    const { study, phone } = await oneParticipant();

    await phone.upload([anEvent({ answeredAt: given })]);

    expect(await study.events({ from: given })).toMatchObject([{ answeredAt: full }]);
    expect(await study.events({ to: given })).toEqual([]);
  });

  it('keeps the first event under an id, whatever comes later', async () => {
    const { study, phone } = await oneParticipant();
    const event = anEvent();

    const first = await phone.upload([event, { ...event, answers: { worry: 3 } }, { ...event, survey: 7 }]);
    const later = await phone.upload([{ ...event, answers: { worry: 99 } }, { id: event.id }, event]);

    expect(statuses(first)).toEqual(['stored', 'duplicate', 'duplicate']);
    expect(statuses(later)).toEqual(['duplicate', 'duplicate', 'duplicate']);
    expect(await study.events()).toMatchObject([{ answers: { worry: 2 } }]);
  });

  it('stores an id once when two phones race, and once for each participant', async () => {
    const { study, phone } = await oneParticipant();
    const other = await study.join();
    const event = anEvent();

    const results = await Promise.all([phone, phone, phone, other].map((person) => person.upload([event])));

    expect(statuses(results.flat()).sort()).toEqual(['duplicate', 'duplicate', 'stored', 'stored']);
    expect(await study.events()).toHaveLength(2);
  });

  it('says stored when the write succeeded and its response was lost', async () => {
    const { phone } = await oneParticipant();
    const stop = world.intercept(async (call, send) => {
      if (call.action !== 'PutItem') return send();
      stop();
      await send();
      return awsError(call, 'InternalServerError', 500);
    });

    expect(statuses(await phone.upload([anEvent()]))).toEqual(['stored']);
  });

  it('acknowledges nothing that it could not store', async () => {
    const { study, phone } = await oneParticipant();
    world.intercept((call, send) =>
      call.action === 'PutItem' ? awsError(call, 'ProvisionedThroughputExceededException') : send(),
    );

    const { status, headers } = await phone.send('POST', `${study.path}/events`, { events: [anEvent()] });

    expect([status, headers.get('retry-after')]).toEqual([503, '1']);
  });

  it.each([
    ['answers.worry', { answers: { worry: 6 } }],
    ['answers.hours', { answers: { hours: '7' } }],
    ['answers.mood', { answers: { mood: 1 } }],
    ['answers.__proto__', { answers: JSON.parse('{"__proto__": 1}') }],
    ['answers.why', { answers: { why: 'x'.repeat(limits.answerCharacters + 1) } }],
    ['answers:', { answers: [] }],
    ['survey:', { survey: 'night' }],
    ['version:', { version: 2 }],
    ['answeredAt:', { answeredAt: undefined }],
    ['answeredAt:', { answeredAt: '2026-03-14T12:00:00' }],
    ['scheduledAt:', { scheduledAt: '2026-02-30T12:00:00Z' }],
    ['id:', { id: 'x'.repeat(limits.eventIdCharacters + 1) }],
    ['participant', { participant: 'someone-else' }],
  ])('rejects an event with its cause (%s), and stores the rest', async (cause, fields) => {
    const { study, phone } = await oneParticipant();

    const results = await phone.upload([anEvent(), anEvent(fields), null, anEvent()]);

    expect(statuses(results)).toEqual(['stored', 'rejected', 'rejected', 'stored']);
    expect(results[1].error).toContain(cause);
    expect(await study.events()).toHaveLength(2);
  });

  it('takes null as absent, and needs required answers only when the survey was finished', async () => {
    const { study, phone } = await oneParticipant(
      aDefinition({ questions: [{ ...questions[0], required: true }, questions[1]] }),
    );
    const unfinished = anEvent({
      scheduledAt: '2026-03-14T12:00:00Z',
      answeredAt: null,
      answers: { hours: 7, worry: null },
    });

    const results = await phone.upload([anEvent({ answers: { worry: null } }), unfinished]);

    expect(statuses(results)).toEqual(['rejected', 'stored']);
    expect((await study.events())[0].answers).toEqual({ hours: 7 });
  });

  it('takes what a phone queued before a new version, a pause, a close or leaving', async () => {
    const { study, phone } = await oneParticipant();
    await phone.upload([anEvent({ version: 1 })]);
    await study.edit(aDefinition({ questions: [{ name: 'calm', type: 'yesNo' }] }));
    await study.publish();
    const results = await phone.upload([anEvent({ answers: { calm: true } })]);

    for (const [person, step] of [
      [study.owner, 'pause'],
      [study.owner, 'close'],
      [phone, 'leave'],
    ]) {
      await person.send('POST', `${study.path}/${step}`);
      results.push(...(await phone.upload([anEvent({ version: 1 })])));
    }

    expect(statuses(results)).toEqual(['stored', 'stored', 'stored', 'stored']);
    expect((await study.events()).map(({ version }) => version).sort()).toEqual([1, 1, 1, 1, 2]);
  });

  it('holds 500 questions and long answers whole, and counts the limit in bytes', async () => {
    const many = Array.from({ length: 500 }, (_, n) => ({ name: `q${n}`, type: 'text', text: 'ü'.repeat(200) }));
    const { study, phone } = await oneParticipant(aDefinition({ questions: many }));
    const filled = (count, text) => Object.fromEntries(many.slice(0, count).map(({ name }) => [name, text]));
    const large = { ...filled(500, 'short'), ...filled(8, '😀'.repeat(10_000)) };

    const results = await phone.upload([
      anEvent({ answers: large }),
      anEvent({ answers: filled(13, '語'.repeat(10_000)) }),
    ]);

    expect(results).toMatchObject([
      { status: 'stored' },
      { status: 'rejected', error: expect.stringContaining('bytes') },
    ]);
    expect((await study.events())[0].answers).toEqual(large);
  });

  it('costs a returning participant one read, one write and one message', async () => {
    const { phone } = await oneParticipant();
    await phone.upload([anEvent()]);
    world.calls.length = 0;

    await phone.upload([anEvent()]);

    expect(world.calls.map(({ action }) => action)).toEqual(['BatchGetItem', 'PutItem', 'SendMessage']);
  });
});

describe('listing', () => {
  let study;
  let first;
  let second;
  const ids = async (query, reader) => (await study.events({ limit: 2, ...query }, reader)).map(({ id }) => id);

  beforeAll(async () => {
    const surveys = ['daytime', 'night'].map((name) => ({ name, questions }));
    study = await runningExperiment(world, aDefinition({}, { surveys }));
    [first, second] = [await study.join(), await study.join()];
    await first.upload([
      anEvent({ id: 'e', answeredAt: '2026-03-14T05:00:00-08:00' }),
      anEvent({ id: 'a', answeredAt: '2026-03-14T18:00:00+09:00', survey: 'night' }),
      anEvent({ id: 'c', scheduledAt: '2026-03-14T11:00:00Z', answeredAt: '2026-03-15T11:00:00Z' }),
    ]);
    await second.upload([
      anEvent({ id: 'd', answeredAt: '2026-03-14T12:00:00Z', survey: 'night' }),
      anEvent({ id: 'b', answeredAt: '2026-03-14T10:00:00Z' }),
    ]);
  });

  it('orders by the instant, not by the clock time or the id', async () => {
    expect(await ids({})).toEqual(['a', 'b', 'c', 'd', 'e']);
    expect(await ids({ order: 'newest' })).toEqual(['e', 'd', 'c', 'b', 'a']);
  });

  it('includes from, leaves out to, and filters by survey and participant', async () => {
    expect(await ids({ from: '2026-03-14T11:00:00+01:00', to: '2026-03-14T12:00:00Z' })).toEqual(['b', 'c']);
    expect(await ids({ from: '2026-03-15T00:00:00Z', to: '2026-03-14T00:00:00Z' })).toEqual([]);
    expect(await ids({ survey: 'night', limit: 1 })).toEqual(['a', 'd']);
    expect(await ids({ participant: first.participant })).toEqual(['a', 'c', 'e']);
  });

  it('gives a participant only their own', async () => {
    expect(await ids({}, second)).toEqual(['b', 'd']);
    await expect(ids({ participant: first.participant }, second)).rejects.toMatchObject({ status: 404 });
  });

  it('ends a page early rather than pass the size of a response', async () => {
    const { study: wordy, phone } = await oneParticipant();
    const answers = { why: '語'.repeat(limits.answerCharacters) };
    for (let n = 0; n < 3; n++) await phone.upload(Array.from({ length: 15 }, () => anEvent({ answers })));

    const { body } = await wordy.owner.send('GET', `${wordy.path}/events`);

    expect(Buffer.byteLength(JSON.stringify(body))).toBeLessThan(limits.pageBytes);
    expect(await wordy.events()).toHaveLength(45);
  });
});
