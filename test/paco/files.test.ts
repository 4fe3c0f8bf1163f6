import { useCommand } from '../cli/support.ts';
import { useWorld } from '../support/world.ts';
import { aJoinEvent, answersOf, aPacoEvent, aPacoExperiment, pacoClient, pacoStudy } from './support.ts';

const world = useWorld();
const shell = useCommand();

it("applies Paco's experiment file, says what it does not run, and finds no change the second time", async () => {
  const owner = await pacoClient(world);
  const experiment = aPacoExperiment({ customRendering: true, customRenderingCode: 'draw()' });
  const file = shell.write('paco.json', JSON.stringify({ results: [experiment] }));

  const { stdout, stderr } = await shell.run(owner.person, 'apply', file, '--json');

  const { id } = JSON.parse(stdout);
  expect(stderr).toContain('Daily: Its code is kept for Paco phones');
  expect((await owner.read(id)).groups[0]).toMatchObject(experiment.groups[0]);
  expect((await shell.json(owner.person, 'apply', file, '--experiment', id)).changes).toEqual([]);
});

it('refuses a file with several experiments', async () => {
  const file = shell.write('paco.json', JSON.stringify([aPacoExperiment(), aPacoExperiment()]));

  const { code, stderr } = await shell.run({}, 'apply', file, '--dry-run');

  expect([code > 0, stderr]).toEqual([true, expect.stringContaining('holds 2 Paco experiments')]);
});

it("imports Paco's events once, with their offsets and with what does not fit", async () => {
  const { owner, id } = await pacoStudy(world);
  const events = [
    { ...aJoinEvent(1, 'true', 1_500_000_000_000), who: 'a@example.org' },
    aPacoEvent(1, { mood: '4' }, { who: 'a@example.org', responseTime: 1_500_000_000_000, timezone: '+05:30' }),
    aPacoEvent(1, { mood: '4', company: '0' }, { who: 'b@example.org', responseTime: '2017-07-15T10:00:00.000-07:00' }),
  ];
  const run = () =>
    shell.json(owner.person, 'import', shell.write('events.json', JSON.stringify({ events })), '--experiment', `${id}`);

  expect([await run(), await run()]).toMatchObject([
    { stored: 2, participants: 2 },
    { stored: 0, duplicates: 2 },
  ]);

  expect(await owner.storedEvents(id)).toMatchObject([
    { answeredAt: '2017-07-14T08:10:00+05:30', answers: { mood: 4 } },
    { flag: 'unfit', answers: { mood: 4 }, unfit: { company: '0' } },
  ]);
  expect((await owner.events(`experimentId=${id}:company`)).map(answersOf)).toEqual([{ mood: '4', company: '0' }]);
});

it('says how many records of joining and stopping an import leaves out', async () => {
  const { owner, id } = await pacoStudy(world);
  const events = [
    aJoinEvent(1, 'true', 1_500_000_000_000),
    aPacoEvent(1, { mood: '4' }),
    aJoinEvent(1, 'false', 1_600_000_000_000),
  ];
  const file = shell.write('events.json', JSON.stringify(events.map((event) => ({ ...event, who: 'a' }))));

  const { stdout, stderr } = await shell.run(owner.person, 'import', file, '--experiment', `${id}`);

  expect(stderr).toContain('joining, stopping or a schedule: 2 of 3 events');
  expect(stdout).toContain('Stored 1 event.');
});

it('names the event and the field that stop an import, and stores nothing', async () => {
  const { owner, id } = await pacoStudy(world);
  const file = shell.write('events.json', JSON.stringify([aPacoEvent(1, {}, { who: 'a' }), aPacoEvent(1)]));

  const { stderr } = await shell.run(owner.person, 'import', file, '--experiment', `${id}`);

  expect(stderr).toContain('Event 2: who');
  expect(await owner.storedEvents(id)).toEqual([]);
});
