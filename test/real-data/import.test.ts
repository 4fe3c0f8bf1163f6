import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parquetReadObjects } from 'hyparquet';
import { useCommand } from '../cli/support.ts';
import { parseCsv } from '../reports/support.ts';
import { signIn } from '../support/people.ts';
import { aDefinition, runningExperiment } from '../support/studies.ts';
import { useWorld } from '../support/world.ts';

const world = useWorld();
const daybook = useCommand();

if (!process.env.DAYBOOK_REAL_DATA) throw new Error('Set DAYBOOK_REAL_DATA to the folder that holds fried2021.csv');

/** Fried, Papanikolaou and Epskamp (2022), doi:10.1177/21677026211017839, as their platform exported it. */
const study = resolve(process.env.DAYBOOK_REAL_DATA, 'fried2021.csv');
const columns = ['--participant-column', 'ID', '--scheduled-column', 'Scheduled', '--answered-column', 'Response'];
const names = Array.from({ length: 18 }, (_, n) => `Q${n + 1}`);
const analysed = [1, 2, 3, 4, 5, 6, 7, 9, 11, 12, 15, 16, 17, 18].map((n) => `Q${n}`);

const readers = {
  csv: parseCsv,
  json: (file) => JSON.parse(file),
  parquet: (file) => parquetReadObjects({ file: new Uint8Array(file).buffer }),
};

async function reportRows(owner, id, format) {
  const stop = world.deliverContinuously();
  await daybook.json(owner, 'report', '--experiment', id, '--format', format, '--out', 'report');
  await stop();
  return readers[format](readFileSync(daybook.path('report')));
}

function expectPublishedFigures(rows) {
  const values = (name) => rows.map((row) => row[name] ?? '').filter((value) => value !== '');
  const mean = (name) => (values(name).reduce((sum, value) => sum + Number(value), 0) / values(name).length).toFixed(3);
  const cells = rows.length * analysed.length;

  expect({
    participants: new Set(values('participant')).size,
    cells,
    missing: cells - analysed.flatMap(values).length,
    means: ['Q1', 'Q3', 'Q7', 'Q18'].map(mean),
  }).toEqual({ participants: 79, cells: 61_208, missing: 6_026, means: ['1.603', '1.875', '2.017', '4.567'] });
}

it("gives the paper's figures in CSV, JSON and Parquet, however often the study is imported", async () => {
  const questions = names.map((name) => ({ name, type: 'scale', min: 1, max: 5 }));
  const schedules = [{ type: 'fixed', times: ['12:00', '15:00', '18:00', '21:00'] }];
  const { owner, id } = await runningExperiment(world, aDefinition({ questions, schedules }));
  const args = ['import', study, '--experiment', id, ...columns];

  expect(await daybook.json(owner, ...args, '--time-zone', 'Europe/Amsterdam')).toMatchObject({ stored: 4_372 });
  expect(await daybook.json(owner, ...args)).toMatchObject({ stored: 0, duplicates: 4_372 });

  for (const format of Object.keys(readers)) expectPublishedFigures(await reportRows(owner, id, format));
}, 600_000);

it('needs neither an experiment nor a time zone, and keeps every clock time and offset', async () => {
  const owner = await signIn(world);

  const imported = await daybook.json(owner, 'import', study, '--create', ...columns);

  expect(imported.skipped).toEqual(['Issued', 'Duration', 'time', 'Day', 'beepvar']);
  // The 3,940 completed rows and the 8 unfinished ones that hold answers; the other 424 hold none.
  expect(imported.kinds).toEqual({ answered: 3_948, empty: 350, missed: 74, self_report: 0 });
  const rows = await reportRows(owner, imported.experiment, 'csv');
  expectPublishedFigures(rows);

  const source = parseCsv(readFileSync(study));
  const offsets = { CET: '+01:00', CEST: '+02:00', EET: '+02:00', EEST: '+03:00', MSK: '+03:00', '+03': '+03:00' };
  const inIso = (cell) => (cell === 'NA' ? '' : `${cell.slice(0, 10)}T${cell.slice(11, 19)}${offsets[cell.slice(20)]}`);
  expect(rows.map((row) => `${row.scheduled_at.slice(0, 19)} ${row.answered_at}`).sort()).toEqual(
    source.map((row) => `${row.Scheduled.replace(' ', 'T')} ${inIso(row.Response)}`).sort(),
  );
}, 600_000);
