import { limits } from '../domain/limits.ts';
import { isMissing, standsForMissing } from './answers.ts';
import { FileError, locate } from './file-error.ts';
import type { Layout } from './layout.ts';
import type { ImportOptions } from './options.ts';
import type { Row } from './rows.ts';
import { type CellTime, timeReader } from './times.ts';

/** The id of the row's person. */
export function labelOf({ table, participant }: Layout, { line, cells }: Row): string {
  const label = (cells[participant] ?? '').normalize();
  if (!isMissing(label) && label.length <= limits.titleCharacters) return label;
  const message = isMissing(label)
    ? 'The row names no participant.'
    : `A participant's id has at most ${limits.titleCharacters} characters.`;
  throw new FileError({ line, column: table.columns[participant], message });
}

/** Reads the time at a position in a row, if there is one. */
export function rowTimeReader(
  { table }: Layout,
  options: ImportOptions,
): (row: Row, position: number | undefined) => CellTime | undefined {
  const readTime = timeReader(options);
  return ({ line, cells }, position) => {
    if (position === undefined) return undefined;
    const cell = cells[position] ?? '';
    try {
      return standsForMissing(cell) ? undefined : readTime(cell);
    } catch (error) {
      return locate(error, { line, column: table.columns[position] });
    }
  };
}
