import { aDefinition, runningExperiment } from '../support/studies.ts';
import { useWorld } from '../support/world.ts';
import {
  answersOf,
  aPacoEvent,
  aPacoExperiment,
  aTrigger,
  inputs,
  PacoClient,
  pacoClient,
  pacoStudy,
} from './support.ts';

const world = useWorld();

const HOUR = 3_600_000;
const onCall = {
  type: 'interruptTrigger',
  id: 7,
  cues: [{ id: 8, cueCode: 14 }],
  actions: [{ type: 'pacoActionAllOthers', id: 9, actionCode: 4, customScript: 'log()' }],
};
const phoneOnly = aPacoExperiment(
  {
    customRendering: true,
    customRenderingCode: '<script>draw()</script>',
    feedback: { text: '<b>Thanks</b>, {friend}', type: 1 },
    inputs: [{ name: 'noise', responseType: 'sound' }, ...inputs],
    actionTriggers: [onCall, { ...aTrigger({ id: 3 }, { id: 2, snoozeCount: 2, snoozeTime: 300_000 }), id: 1 }],
  },
  { ringtoneUri: '/bark', recordPhoneDetails: true, extraDataCollectionDeclarations: [3] },
);

const definitionOf = (owner, id) => owner.ours('GET /v1/experiments/{id}', id);

it('makes groups, inputs, conditions and schedules ours', async () => {
  const { owner, id } = await pacoStudy(world, phoneOnly);

  const { surveys } = await definitionOf(owner, id);

  expect(surveys).toMatchObject([
    {
      name: 'Daily',
      selfReport: true,
      expiresAfterMinutes: 15,
      remindAfterMinutes: [5],
      schedules: [{ type: 'fixed', times: ['09:00'], movable: true }],
      feedback: [{ text: 'Thanks, (friend)' }],
      questions: [
        { name: 'mood', type: 'scale', min: 1, max: 5, minLabel: 'Low' },
        { type: 'multiChoice', choices: [{ value: 1, label: 'Alone' }, { value: 2 }, { value: 3 }] },
        { type: 'text', showIf: 'mood < 3' },
        { type: 'photo' },
      ],
    },
  ]);
});

it('hands back what only a phone can do, and tells the researcher that we do not run it', async () => {
  const { owner, id, phone } = await pacoStudy(world, phoneOnly);

  const { groups, notes, ...about } = await phone.read(id);

  expect(about).toMatchObject({ ringtoneUri: '/bark', recordPhoneDetails: true, extraDataCollectionDeclarations: [3] });
  expect(groups).toMatchObject([phoneOnly.groups[0], { groupType: 'SYSTEM', inputs: { length: 7 } }]);
  expect(notes).toBeUndefined();
  expect((await owner.read(id)).notes.filter((note) => note.includes('not run by Daybook'))).toHaveLength(3);
});

it('makes no new version when what was read is saved again', async () => {
  const { owner, id } = await pacoStudy(world, phoneOnly);
  const before = await owner.read(id);

  await owner.save(before);

  expect(await owner.read(id)).toEqual(before);
});

it('moves logging to a group of its own, which is no survey', async () => {
  const dates = { fixedDuration: true, startDate: '2098/01/01', endDate: '2098/01/10' };
  const { owner, id } = await pacoStudy(world, aPacoExperiment({ logActions: true, ...dates }));

  expect((await owner.read(id)).groups).toMatchObject([
    { name: 'Daily', logActions: false },
    { groupType: 'APPUSAGE_ANDROID', logActions: true, ...dates },
    { name: 'SYSTEM' },
  ]);
  expect((await definitionOf(owner, id)).surveys).toMatchObject([
    { duration: { startDate: '2098-01-01', endDate: '2098-01-10' } },
  ]);
});

it('lets an edit in Daybook win over what was kept, and keeps the rest', async () => {
  const { owner, id, phone } = await pacoStudy(world, phoneOnly);

  await owner.editInDaybook(id, ({ surveys: [survey] }) => {
    survey.schedules[0].times = ['20:00'];
    survey.feedback = [{ text: 'Good night' }];
    survey.questions[0].max = 7;
    survey.questions[2].showIf = 'mood > 5';
  });

  const [group] = (await phone.read(id)).groups;
  expect(group).toMatchObject({
    customRenderingCode: '<script>draw()</script>',
    feedback: { text: 'Good night', type: 0 },
    actionTriggers: [{ schedules: [{ signalTimes: [{ fixedTimeMillisFromMidnight: 20 * HOUR }] }] }, onCall],
    inputs: [{ name: 'noise' }, { likertSteps: 7 }, {}, { conditionExpression: 'mood > 5' }, {}],
  });
});

it('holds on to a kept condition until the researcher changes ours', async () => {
  const why = { ...inputs[2], required: true, conditionExpression: 'not (company contains 1)' };
  const { owner, id } = await pacoStudy(world, aPacoExperiment({ inputs: [inputs[1], why] }));
  await owner.editInDaybook(id, ({ surveys }) => Object.assign(surveys[0].questions[1], { text: 'How so?' }));
  expect((await owner.read(id)).groups[0].inputs[1]).toMatchObject({ ...why, text: 'How so?' });

  await owner.editInDaybook(id, ({ surveys }) => delete surveys[0].questions[1].showIf);

  expect((await owner.read(id)).groups[0].inputs[1].conditional).toBe(false);
});

it('serves a well-formed experiment whatever its extension holds', async () => {
  const paco = {
    fields: { ringtoneUri: 5, admins: ['x'] },
    surveys: [{ name: 'daytime', fields: { customRendering: 'yes' } }],
  };
  const { id } = await runningExperiment(world, aDefinition({}, { extensions: { paco } }));

  const experiment = await (await pacoClient(world)).read(id);

  expect(experiment).toMatchObject({ admins: [], groups: [{ name: 'daytime', customRendering: false }, {}] });
  expect(experiment).not.toHaveProperty('ringtoneUri');
});

it('gives each name that our rules refuse a column of its own, and keeps it on the phone', async () => {
  const names = ['status', 'how-are you?', '1st', 'Mood', 'mood', 'not', '気分', '__proto__', 'x'.repeat(80)];
  const awkward = [
    ...names.map((name) => ({ name })),
    { name: 'more', conditional: true, conditionExpression: 'status>1&&Mood==2' },
  ];
  const groups = [
    { name: '#1/a.b', inputs: awkward },
    { name: 'Other', inputs: [{ name: 'mood', responseType: 'number' }] },
  ];
  const { owner, id, phone } = await pacoStudy(world, aPacoExperiment({}, { groups }));
  const answers = Object.fromEntries(names.map((name) => [name, '2']));

  await phone.upload([aPacoEvent(id, answers, { experimentGroupName: '#1/a.b' })]);

  const { surveys } = await definitionOf(owner, id);
  expect(surveys[0].questions.slice(0, 5).map(({ name }) => name)).toEqual([
    'status_2',
    'how_are_you_',
    'q1st',
    'Mood',
    'mood_2',
  ]);
  expect(surveys[0].questions.at(-1).showIf).toBe('status_2 > 1 && Mood == 2');
  expect(surveys[1].questions[0].name).toBe('mood_3');
  expect((await phone.read(id)).groups.slice(0, 2)).toMatchObject(groups);
  expect((await owner.storedEvents(id))[0]).not.toHaveProperty('flag');
  expect((await owner.events(`experimentId=${id}`)).map(answersOf)).toEqual([answers]);
});

it('always shows, and does not require, a question whose condition only a phone can follow', async () => {
  const input = { name: 'why', required: true, conditional: true, conditionExpression: 'later >' };
  const { owner, id } = await pacoStudy(world, aPacoExperiment({ inputs: [input] }));

  const [question] = (await definitionOf(owner, id)).surveys[0].questions;

  expect([question.showIf, question.required]).toEqual([undefined, false]);
  expect(await owner.read(id)).toMatchObject({
    groups: [{ inputs: [input] }, {}],
    notes: [expect.stringMatching(/condition of why/)],
  });
});

it.each([
  [{ scheduleType: 1 }, { repeat: { type: 'weekdays' } }],
  [
    { scheduleType: 2, weekDaysScheduled: 65, repeatRate: 2 },
    { repeat: { type: 'weekly', every: 2, days: ['sun', 'sat'] } },
  ],
  [{ scheduleType: 3, dayOfMonth: 31 }, { repeat: { type: 'monthly', day: 31 } }],
  [
    { scheduleType: 3, byDayOfMonth: false, nthOfMonth: 2, weekDaysScheduled: 6 },
    { repeat: { type: 'nthWeekday', nth: 2, weekday: 'tue' } },
  ],
  [
    { scheduleType: 4, esmPeriodInDays: 1, esmEndHour: 24 * HOUR },
    { type: 'random', count: 3, per: 'week', to: '00:00', minGapMinutes: 59, repeat: { type: 'weekdays' } },
  ],
  [
    { scheduleType: 4, esmFrequency: 20, minimumBuffer: 120 },
    { type: 'random', count: 4 },
  ],
  [
    {
      signalTimes: [
        { fixedTimeMillisFromMidnight: HOUR },
        { type: 1, offsetTimeMillis: HOUR, basis: 1, missedBasisBehavior: 0 },
      ],
    },
    { type: 'sequence', start: '01:00', steps: [{ afterMinutes: 60, from: 'answer', ifMissed: 'skip' }] },
  ],
])('takes the schedule %j, and writes it back after an edit', async (schedule, ours) => {
  const { owner, id } = await pacoStudy(world, aPacoExperiment({ actionTriggers: [aTrigger(schedule)] }));
  const schedulesOf = async (experiment) => (await definitionOf(owner, experiment)).surveys[0].schedules;
  expect(await schedulesOf(id)).toMatchObject([ours]);

  await owner.editInDaybook(id, ({ surveys }) => Object.assign(surveys[0], { notification: 'Edited' }));
  const copy = await owner.save({ ...(await owner.read(id)), id: undefined });

  expect(await schedulesOf(copy)).toEqual(await schedulesOf(id));
});

it('saves the older, flattened shape', async () => {
  const owner = await pacoClient(world, 'ios');
  const schedule = { type: 'signalSchedule', scheduleType: 0, times: [8 * HOUR, 20 * HOUR], timeout: 30 };
  const older = {
    title: 'Old',
    inputs: [{ name: 'mood', mandatory: true }],
    feedback: [{ text: 'Bye' }],
    signalingMechanisms: [schedule],
  };

  const id = await owner.save(older);

  expect(await owner.read(id)).toMatchObject(older);
  expect((await definitionOf(owner, id)).surveys).toMatchObject([
    { questions: [{ required: true }], schedules: [{ times: ['08:00', '20:00'] }] },
  ]);
});

it("refuses what Paco's validator refuses, in its shape, and saves the rest of the list", async () => {
  const owner = await pacoClient(world);

  const [bad, good] = await owner.post('/experiments', [
    aPacoExperiment({ inputs: [{ name: 'a', likertSteps: 10 }] }),
    aPacoExperiment(),
  ]);

  expect(JSON.parse(bad.errorMessage)).toEqual([
    { msg: 'groups[0].inputs[0].likertSteps: must be from 2 to 9', importance: 1 },
  ]);
  expect(await owner.ids('admin')).toEqual([good.experimentId]);
});

describe('an experiment written in Daybook', () => {
  const questions = [
    { name: 'intro', type: 'instructions', text: 'Think of today.' },
    { name: 'pain', type: 'scale', min: 0, max: 10 },
    { name: 'place', type: 'choice', choices: ['home', 'work'] },
    { name: 'alone', type: 'yesNo', showIf: 'place == "work" and pain >= 5' },
    { name: 'energy', type: 'slider', required: true, showIf: 'not alone' },
  ];
  const schedules = [{ type: 'fixed', times: ['12:00'] }, { type: 'onJoin' }];
  const written = aDefinition(
    { questions, schedules, selfReport: true },
    { duration: { days: 14 }, timeline: { follows: true } },
  );

  it('reaches a phone, whose positions become our values', async () => {
    const study = await runningExperiment(world, written);
    const phone = await pacoClient(world, 'android');

    const [group] = (await phone.read(study.id)).groups;
    await phone.upload([
      aPacoEvent(study.id, { pain: '1', place: '2', alone: '1', energy: '40' }, { experimentGroupName: 'daytime' }),
    ]);

    expect(group.inputs).toMatchObject([
      { name: 'pain', responseType: 'list', listChoices: { length: 11 } },
      { listChoices: ['home', 'work'] },
      { listChoices: ['Yes', 'No'], conditionExpression: 'place == 2 && pain >= 6' },
      { responseType: 'number', conditional: false, required: false },
    ]);
    expect((await study.events())[0].answers).toEqual({ pain: 0, place: 'work', alone: true, energy: 40 });
  });

  it('tells its researcher what a phone cannot do', async () => {
    const { owner, id } = await runningExperiment(world, written);

    const { notes } = await new PacoClient(owner).read(id);

    expect(notes).toEqual(
      [/study days/, /Schedule 2 \(onJoin\)/, /intro/, /condition of energy/, /energy is a slider/].map((note) =>
        expect.stringMatching(note),
      ),
    );
  });

  it("loses nothing by a save through Paco's protocol", async () => {
    const study = await runningExperiment(world, written);
    const owner = new PacoClient(study.owner);
    const expected = await definitionOf(owner, study.id);
    const experiment = await owner.read(study.id);
    experiment.groups[0].inputs[3].text = 'Energy?';
    expected.surveys[0].questions[4].text = 'Energy?';

    await owner.save(experiment);

    expect(await definitionOf(owner, study.id)).toEqual({ ...expected, version: 2 });
  });

  it("does not have its colleagues' unpublished edits published or overwritten by such a save", async () => {
    const study = await runningExperiment(world, written);
    const owner = new PacoClient(study.owner);
    await owner.editInDaybook(study.id, (draft) => Object.assign(draft, { title: 'Half done' }), { publish: false });

    expect((await owner.trySave(await owner.read(study.id))).errorMessage).toMatch(/not published/);
  });
});
