import pMap from 'p-map';
import { digest } from '../runtime/random.ts';
import type { Key } from './item.ts';
import { newPseudonym } from './joins.ts';
import type { Table } from './table.ts';

const PARALLEL_WRITES = 16;

const partition = (experiment: string): string => `IMPORTED#${experiment}`;

/** The item outlives its person's erasure, to keep them out of later imports, so it holds only a hash of the label. */
const labelKey = (experiment: string, label: string): Key => ({
  pk: partition(experiment),
  sk: digest(experiment, label),
});

/** Each label's pseudonym, in order. The first one that is drawn for a label stands. */
export async function pseudonymsFor(table: Table, experiment: string, labels: string[]): Promise<string[]> {
  const keys = labels.map((label) => labelKey(experiment, label));
  const known = await table.getMany<string>(keys);
  const draw = async (key: Key): Promise<string> => {
    const pseudonym = newPseudonym();
    return (await table.putIfAbsent(key, pseudonym)) ?? pseudonym;
  };
  return pMap(keys, (key, index) => known[index] ?? draw(key), { concurrency: PARALLEL_WRITES });
}

export function deleteImportedLabels(table: Table, experiment: string): Promise<void> {
  return table.deleteRange({ pk: partition(experiment) });
}
