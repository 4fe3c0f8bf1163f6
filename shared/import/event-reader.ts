import type { Answers } from '../domain/event.ts';
import { answerReader, isMissing } from './answers.ts';
import type { Conventions } from './conventions.ts';
import { badCell, FileError, locate } from './file-error.ts';
import { type Layout, type Match, otherColumns } from './layout.ts';
import type { ImportedEvent } from './plan.ts';
import type { Row } from './rows.ts';
import { nameKey } from './table.ts';
import { type CellTime, formatTime, offsetInZone } from './times.ts';
import { labelOf, rowTimeReader } from './who-and-when.ts';

/** Turns a data file's rows into events. */
export function eventReader(
  layout: Layout,
  survey: string,
  matches: Match[],
  conventions: Conventions,
): (row: Row) => ImportedEvent {
  const { columns } = layout.table;
  const readTime = rowTimeReader(layout, conventions);
  const readAnswers = answersReader(columns, matches, conventions);
  const contentOf = contentReader(layout);

  return (row) => {
    const { line, cells } = row;
    if (cells.length > columns.length && cells.slice(columns.length).some(Boolean)) {
      const message = `The row has ${cells.length} cells and the header ${columns.length}. Quote a cell that holds the delimiter.`;
      throw new FileError({ line, message });
    }
    const label = labelOf(layout, row);
    const [scheduled, answered] = [readTime(row, layout.scheduled), readTime(row, layout.answered)];
    const position = (scheduled ? layout.scheduled : layout.answered) ?? layout.scheduled ?? 0;
    const place = { line, column: columns[position] };
    if (!scheduled && !answered) throw new FileError({ ...place, message: 'The row has no time.' });

    const event: ImportedEvent = {
      line,
      label,
      survey,
      answers: readAnswers(row),
      content: () => JSON.stringify([survey, scheduled, answered, contentOf(row)]),
    };
    const settle = (time: CellTime, other: CellTime | undefined): string => {
      const { offsetMs, note } = offsetFor(time, other, label, conventions) ?? locate(noZone(cells[position]), place);
      if (note) event.note = note;
      return formatTime(time, offsetMs);
    };
    if (scheduled) event.scheduledAt = settle(scheduled, answered);
    if (answered) event.answeredAt = settle(answered, scheduled);
    // In a file that records no answer times, the answers are all that tells an answered prompt from a missed one.
    if (layout.answered === undefined && Object.keys(event.answers).length > 0) event.answeredAt = event.scheduledAt;
    return event;
  };
}

function offsetFor(
  time: CellTime,
  other: CellTime | undefined,
  label: string,
  { timeZone, history }: Conventions,
): { offsetMs: number; note?: string } | undefined {
  const offsetMs = time.offsetMs ?? other?.offsetMs ?? (timeZone ? offsetInZone(time, timeZone) : undefined);
  if (offsetMs !== undefined) return { offsetMs };
  const nearest = history?.nearest(label, time.clockMs);
  if (nearest !== undefined)
    return { offsetMs: nearest, note: "took the offset of that person's nearest time with a zone" };
  const isInstant = time.isEpoch && (other?.isEpoch ?? true);
  return history && isInstant
    ? { offsetMs: 0, note: 'had epoch times and no time zone, so days are those of UTC' }
    : undefined;
}

function noZone(cell = ''): FileError {
  return badCell(cell, 'has no time zone.', { option: 'timeZone', example: 'Europe/Amsterdam' });
}

function answersReader(columns: string[], matches: Match[], conventions: Conventions): (row: Row) => Answers {
  const readers = matches.map(({ position, question }) => ({
    position,
    name: question.name,
    read: answerReader(question, conventions),
  }));
  return ({ line, cells }) => {
    const answers: Answers = {};
    for (const { position, name, read } of readers) {
      try {
        const answer = read(cells[position] ?? '');
        if (answer !== undefined) answers[name] = answer;
      } catch (error) {
        locate(error, { line, column: columns[position] });
      }
    }
    return answers;
  };
}

/**
 * A row's cells, the same however the file was saved: in whatever order of columns, with either decimal mark, and with
 * NA or nothing for what is missing. The person's id stays out, so that no event id gives it away.
 */
function contentReader(layout: Layout): (row: Row) => string[] {
  const columns = otherColumns(layout)
    .map((position) => ({ position, name: nameKey(layout.table.columns[position] ?? '') }))
    .sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
  return ({ cells }) => {
    const content: string[] = [];
    for (const { position, name } of columns) {
      const cell = cells[position] ?? '';
      if (!isMissing(cell)) content.push(name, plainSpelling(cell));
    }
    return content;
  };
}

function plainSpelling(cell: string): string {
  // pandas writes 2.0 for 2 in a column with gaps.
  return /^-?\d+[.,]\d+$/.test(cell) ? cell.replace(',', '.').replace(/\.0$/, '') : cell.normalize();
}
