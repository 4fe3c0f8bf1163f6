import * as fc from 'fast-check';
import { storeEvents } from '../reports/support.ts';
import { useWorld } from '../support/world.ts';
import { aPacoEvent, aPacoExperiment, aTrigger, pacoStudy } from './support.ts';

const world = useWorld();

const runs = (numRuns) => ({ seed: 7, numRuns, endOnFailure: true });
const awkward = fc.constantFrom(
  '',
  '__proto__',
  'constructor',
  '\ud800',
  'SYSTEM',
  'list',
  'a && (',
  '2026/13/01',
  -1,
  0,
  1,
  2,
  3,
  4,
  2 ** 31 - 1,
  1e300,
  true,
  null,
  [],
  [null],
  {},
);

function pathsIn(value, path = []) {
  const children = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  return [path, ...children.flatMap(([key, child]) => pathsIn(child, [...path, key]))].filter(({ length }) => length);
}

/** `original` with one or two of its values, at any depth, replaced. */
function damaged(original) {
  const edit = fc.tuple(
    fc.constantFrom(...pathsIn(original)),
    fc.oneof({ arbitrary: awkward, weight: 3 }, fc.jsonValue({ maxDepth: 2 })),
  );
  return fc.array(edit, { minLength: 1, maxLength: 2 }).map((edits) => {
    const copy = JSON.parse(JSON.stringify(original));
    for (const [path, value] of edits) {
      const parent = path.slice(0, -1).reduce((part, key) => part?.[key], copy);
      if (typeof parent === 'object' && parent !== null) parent[path.at(-1)] = JSON.parse(JSON.stringify(value));
    }
    return copy;
  });
}

it('either refuses a damaged experiment, or saves one that every client can read and save again', async () => {
  const { owner, id } = await pacoStudy(
    world,
    aPacoExperiment({ actionTriggers: [aTrigger(), aTrigger({ scheduleType: 4 })] }),
  );
  const { notes: _, ...whole } = await owner.read(id);
  let saved = 0;

  await fc.assert(
    fc.asyncProperty(damaged({ ...whole, id: undefined, groups: whole.groups.slice(0, 1) }), async (experiment) => {
      const { status, experimentId, errorMessage } = await owner.trySave(experiment);
      if (!status) return expect(errorMessage).toMatch(/\w/);
      saved++;
      const read = await owner.read(experimentId);
      await owner.as('ios').read(experimentId);
      await owner.save(read);
      expect((await owner.read(experimentId)).groups).toEqual(read.groups);
    }),
    runs(150),
  );

  expect(saved).toBeGreaterThan(10);
});

it('stores exactly the damaged events that it reports as stored', async () => {
  const { owner, id, phone } = await pacoStudy(world);
  const fields = { experimentVersion: 1, scheduledTime: '2026/03/14 12:00:00+0530', actionId: 5, appId: 'x' };
  const events = await fc.sample(
    damaged(aPacoEvent(id, { mood: '1', company: '1,2', view: 'AAAA', joined: '' }, fields)),
    runs(300),
  );

  const taken = (await phone.upload(events)).filter(Boolean);
  await world.settle();

  expect(taken.length).toBeGreaterThan(100);
  expect(await owner.events(`experimentId=${id}`)).toHaveLength(taken.length);
});

it('answers any query with events or with its fault', async () => {
  const { owner, id, phone } = await pacoStudy(world);
  await phone.upload([aPacoEvent(id)]);
  const words = [
    `experimentId=${id}:`,
    'experimentId=',
    'who=',
    'date_range=',
    'datetime_range=',
    '@last_week',
    '2026/3/14',
    '2026-03-14T25-00-00+9900',
    '-',
    ':',
    '=',
    "'",
    '%',
    '#',
    '__proto__',
    'é'.repeat(600),
  ];
  const query = fc.array(fc.oneof(fc.constantFrom(...words), fc.string({ maxLength: 4 })), { maxLength: 5 });
  const path = fc.constantFrom(
    '/events?json&q=',
    '/events?csv&cmdline&q=',
    '/jobStatus?jobId=',
    '/eventblobs?blob-key=',
    `/participantStats?experimentId=${id}&who=`,
    '/experiments?public&cursor=',
    '/experiments?id=',
    '/events?json&tz=',
  );

  await fc.assert(
    fc.asyncProperty(path, query, async (start, parts) => {
      const response = await owner.fetch(start + encodeURIComponent(parts.join('').slice(0, 1_000)));
      await response.text();
      expect([200, 400, 404]).toContain(response.status);
    }),
    runs(250),
  );
});

it.each(['/events', '/experiments'])(
  'refuses a body for %s that is empty, not JSON or too long a list',
  async (path) => {
    const { owner } = await pacoStudy(world);
    const statusFor = async (body) => (await owner.fetch(path, { method: 'POST', body })).status;

    expect([await statusFor(''), await statusFor('{'), await statusFor(`[${'0,'.repeat(1_000)}0]`)]).toEqual([
      400, 400, 400,
    ]);
    expect(await statusFor(`${'['.repeat(50_000)}${']'.repeat(50_000)}`)).toBe(200);
  },
);

it('refuses an experiment with more parts than it could store, before it looks at them', async () => {
  const { owner } = await pacoStudy(world);
  const actionTriggers = Array(200).fill({ ...aTrigger(), schedules: Array(200).fill({}) });

  expect((await owner.trySave(aPacoExperiment({ actionTriggers }))).errorMessage).toMatch(/over 20000 objects/);
});

it.each([{ files: { photo: 'image&blob-key=other' } }, { appId: {} }])(
  'hands out nothing of an extension such as %j, which an archive may hold',
  async (paco) => {
    const { owner, id, phone } = await pacoStudy(world);
    await phone.upload([aPacoEvent(id)]);
    const [stored] = await owner.storedEvents(id);
    const event = { ...stored, flag: 'unfit', unfit: { photo: 'text' } };
    const download = async (extension) => {
      await storeEvents({ world, id: `${id}` }, [{ ...event, extensions: { paco: extension } }]);
      return owner.events(`experimentId=${id}`);
    };

    expect(await download(paco)).toEqual(await download({}));
  },
);
