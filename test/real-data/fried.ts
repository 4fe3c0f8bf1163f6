import { resolve } from 'node:path';

if (!process.env.DAYBOOK_REAL_DATA) throw new Error('Set DAYBOOK_REAL_DATA to the folder that holds fried2021.csv');

/** Fried, Papanikolaou and Epskamp (2022), doi:10.1177/21677026211017839, as their platform exported it. */
export const friedFile = resolve(process.env.DAYBOOK_REAL_DATA, 'fried2021.csv');

export const names = Array.from({ length: 18 }, (_, n) => `Q${n + 1}`);

/** Over all rows. */
export const knownMeans = { Q1: '1.603', Q3: '1.875', Q7: '2.017', Q18: '4.567' };

const analysed = [1, 2, 3, 4, 5, 6, 7, 9, 11, 12, 15, 16, 17, 18].map((n) => `Q${n}`);

/** `rows` are those of a report. */
export function expectPublishedFigures(rows) {
  const values = (name) => rows.map((row) => row[name] ?? '').filter((value) => value !== '');
  const mean = (name) => (values(name).reduce((sum, value) => sum + Number(value), 0) / values(name).length).toFixed(3);
  const cells = rows.length * analysed.length;

  expect({
    participants: new Set(values('participant')).size,
    cells,
    missing: cells - analysed.flatMap(values).length,
    means: Object.keys(knownMeans).map(mean),
  }).toEqual({ participants: 79, cells: 61_208, missing: 6_026, means: Object.values(knownMeans) });
}
