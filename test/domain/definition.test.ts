import * as fc from 'fast-check';
import { checkDefinition } from '../../shared/domain/check-definition.ts';
import { Definition } from '../../shared/domain/definition.ts';
import { diffDefinitions } from '../../shared/domain/diff.ts';
import { previewPrompts } from '../../shared/domain/schedule/preview.ts';
import { aDefinition, at, fixed, mood } from './subjects.ts';

const place = { name: 'place', type: 'choice', choices: ['home', 'work'] };
const asVersion = (definition) => [{ version: 1, publishedAt: at('00:00'), definition }];
const rich = aDefinition(
  [
    {
      schedules: [
        { ...fixed('08:00'), repeat: { type: 'monthly', day: 3 } },
        { type: 'random', count: 3, per: 'week' },
        { type: 'sequence', start: '10:00', steps: [{ afterMinutes: 5 }, { at: '12:00' }] },
      ],
      remindAfterMinutes: [5],
      questions: [mood, place, { name: 'why', type: 'text', showIf: 'place == "work"' }],
      feedback: [{ text: '{mood}', showIf: 'mood > 1' }],
    },
    { name: 'after', schedules: [{ type: 'followUp', survey: 'daily', when: 'mood < 2' }, { type: 'onJoin' }] },
  ],
  { duration: { startDate: '2027-02-01', days: 14 }, extensions: { other: { kept: [1] } } },
);

describe('a definition', () => {
  it('needs only a title', () => {
    expect(checkDefinition(Definition.parse({ title: 'Draft' }), [])).toEqual([]);
  });

  it('is the same after being saved again', () => {
    expect(checkDefinition(rich, asVersion(rich))).toEqual([]);
    expect(JSON.stringify(Definition.parse(JSON.parse(JSON.stringify(rich))))).toBe(JSON.stringify(rich));
  });

  it('allows self-reports by default only where there is no schedule', () => {
    const { surveys } = aDefinition([{}, { schedules: [fixed('09:00')] }]);
    expect(surveys.map(({ selfReport }) => selfReport)).toEqual([true, false]);
  });

  it('refuses extensions that nest without end', () => {
    const deep = JSON.parse(`${'['.repeat(5000)}${']'.repeat(5000)}`);
    expect(() => Definition.parse({ title: 'Deep', extensions: { deep } })).toThrow('must nest at most');
  });

  it('is refused or can be previewed, whichever of its values is replaced', async () => {
    const values = fc.oneof(
      fc.jsonValue({ maxDepth: 1 }),
      fc.integer({ min: -1, max: 2000 }),
      fc.constantFrom(
        '00:00',
        '23:59',
        'daily',
        'after',
        'mood',
        'month',
        '0001-01-01',
        '9999-12-31',
        'not',
        undefined,
      ),
    );
    const edits = await fc.sample(fc.tuple(fc.nat(110), values), { seed: 5, numRuns: 3000 });
    const outcomes = edits.map(([position, value]) => {
      let seen = 0;
      const text = JSON.stringify(rich, (key, original) => (key && seen++ === position ? value : original));
      const { data } = Definition.safeParse(JSON.parse(text));
      if (!data) return 'malformed';
      if (checkDefinition(data, []).length > 0) return 'refused';
      previewPrompts(data, { joinedAt: at('00:00'), timeZone: 'Europe/Amsterdam', days: 10 });
      return 'previewed';
    });

    expect(new Set(outcomes)).toEqual(new Set(['malformed', 'refused', 'previewed']));
  });
});

describe('the rules that span fields', () => {
  const asking = (...questions) => [{ questions }];
  const showIf = (text) => asking(mood, place, { name: 'q', type: 'text', showIf: text });
  const prompting = (...schedules) => [{ schedules }];
  const follows = (survey) => [{ type: 'followUp', survey }];

  it.each([
    [[{}, {}], 'surveys[1].name', 'earlier survey'],
    [asking(mood, mood), 'questions[1].name', 'used twice'],
    [asking(mood, { ...mood, name: 'Mood' }), 'questions[1].name', 'letter case'],
    [asking({ ...mood, name: 'Study_Day' }), 'questions[0].name', 'reserved'],
    [[{}, { name: 'b', questions: [{ ...mood, type: 'text' }] }], 'questions[0].type', 'keeps one type'],
    [asking({ ...mood, min: 5 }), '.max', 'above min'],
    [asking({ ...mood, labels: ['low', 'high'] }), '.labels', 'each of the 5 points'],
    [asking({ ...mood, style: 'smileys', max: 7 }), '.style', '5 points'],
    [asking({ ...place, choices: ['a', 'a'] }), 'choices[1].value', 'earlier choice'],
    [asking({ ...place, choices: ['a', { value: 1, label: 'b' }] }), '.choices', 'all numbers or all text'],
    [asking({ ...place, showIf: 'mood > 1' }, mood), '.showIf', 'not an earlier question'],
    [showIf('mood >'), '.showIf', 'cannot be read'],
    [showIf('mood == "4"'), '.showIf', 'holds a number, with text'],
    [showIf('place == "Home"'), '.showIf', 'not the value of one of its choices'],
    [[{ feedback: [{ text: 'You said {moood}' }] }], 'feedback[0].text', '{moood}'],
    [prompting(fixed('09:00', '09:00')), 'times[1]', 'twice'],
    [
      prompting({ type: 'random', count: 2, per: 'week', repeat: { type: 'daily', every: 2 } }),
      '[0]',
      'can only repeat',
    ],
    [prompting({ type: 'random', count: 29, per: 'month', from: '09:00', to: '09:01' }), '[0]', 'cannot be met'],
    [prompting({ type: 'random', count: 200 }, fixed('08:00')), 'surveys', '201 prompts in a day'],
    [prompting({ type: 'sequence', start: '09:00', steps: [{ at: '15:00' }, { at: '12:00' }] }), 'steps[1]', 'after'],
    [[{ schedules: follows('other') }], '.survey', 'not a survey'],
    [[{ schedules: follows('daily') }], '.survey', 'follow itself'],
    [[{ schedules: [fixed('09:00')], remindAfterMinutes: [60] }], 'remindAfterMinutes[0]', 'before the expiry'],
    [[{ duration: { startDate: '2027-02-02', endDate: '2027-02-01' } }], '.endDate', 'before startDate'],
    [[{ duration: { firstDay: 15 } }], '.duration', 'no day in common'],
    [
      prompting({ ...fixed('09:00'), repeat: { type: 'studyDays', days: [15] } }),
      'repeat.days',
      'outside the duration',
    ],
  ])('refuses case %#, at the field and with the cause', (surveys, path, cause) => {
    expect(checkDefinition(aDefinition(surveys, { duration: { days: 14 } }), [])).toEqual([
      { path: expect.stringContaining(path), message: expect.stringContaining(cause) },
    ]);
  });

  it("keeps a name's type across versions", () => {
    const [error] = checkDefinition(aDefinition(asking({ ...mood, type: 'text' })), asVersion(rich));
    expect(error.message).toContain('mood is a scale in version 1');
  });
});

describe('the difference from the published version', () => {
  const diff = (...questions) =>
    diffDefinitions(aDefinition([{ questions: [mood, place] }]), aDefinition([{ questions }]));
  const path = 'surveys.daily.questions';

  it('is empty when nothing changed, and everything before the first version', () => {
    expect(diff(mood, place)).toEqual([]);
    expect(diffDefinitions(undefined, rich)).toContainEqual(expect.objectContaining({ path: 'surveys.after' }));
  });

  it('lists questions that were added, removed or reordered, without a warning', () => {
    expect(diff(place, mood)).toEqual([{ kind: 'changed', path, before: ['mood', 'place'], after: ['place', 'mood'] }]);
    expect(diff(mood, { ...place, name: 'spot' })).toEqual([
      { kind: 'removed', path: `${path}.place`, before: expect.anything() },
      { kind: 'added', path: `${path}.spot`, after: expect.anything() },
    ]);
  });

  it('warns where a scale or a choice changes meaning', () => {
    const choices = [{ value: 'home', label: 'Outside' }, 'work'];
    expect(diff({ ...mood, max: 7, required: true }, { ...place, choices }).map(({ warning }) => warning)).toEqual([
      undefined,
      expect.stringContaining('ran from 1 to 5 and now runs from 1 to 7'),
      expect.stringContaining('meant "home" in earlier answers, and now means "Outside"'),
    ]);
  });
});
