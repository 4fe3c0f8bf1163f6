import type { Question, Survey } from '../domain/definition.ts';
import { isImportable } from './answers.ts';
import { FileError, quote } from './file-error.ts';
import type { ImportOptions } from './options.ts';
import { type Header, likeliestHeader, nameKey, possibleHeaders, type Table, tableUnder } from './table.ts';

/** A data file's table, and the positions of the columns that say who and when. */
export interface Layout {
  table: Table;
  participant: number;
  scheduled?: number;
  answered?: number;
}

export interface Match {
  position: number;
  question: Question;
}

const LISTED_COLUMNS = 40;

/** The header is the first line that holds the columns that the options name, which also shows the delimiter. */
export async function readLayout(file: Blob, options: ImportOptions): Promise<Layout> {
  const headers = await possibleHeaders(file, options);
  const lacking = ({ columns }: Header): ('participantColumn' | 'scheduledColumn' | 'answeredColumn')[] =>
    (['participantColumn', 'scheduledColumn', 'answeredColumn'] as const).filter((option) => {
      const name = options[option];
      return name !== undefined && !columns.some((column) => nameKey(column) === nameKey(name));
    });
  const header = headers.reduce((best, next) => (lacking(next).length < lacking(best).length ? next : best));
  const listed = `The columns are: ${likeliestHeader(headers).slice(0, LISTED_COLUMNS).map(quote).join(', ')}.`;

  const [option] = lacking(header);
  if (option) {
    const message = `There is no column ${quote(options[option] ?? '')}. ${listed}`;
    throw new FileError({ message, fix: { option, example: 'NAME' } });
  }
  const { participantColumn, scheduledColumn, answeredColumn } = options;
  const namesNoTime = scheduledColumn === undefined && answeredColumn === undefined;
  const participant = positionOf(header, participantColumn) ?? 0;
  const scheduled = positionOf(header, namesNoTime ? 'scheduled_at' : scheduledColumn);
  const answered = positionOf(header, namesNoTime ? 'answered_at' : answeredColumn);
  if (scheduled === undefined && answered === undefined) {
    const message = `No column is named as the time of the answer, or with --scheduled-column as that of the prompt. ${listed}`;
    throw new FileError({ message, fix: { option: 'answeredColumn', example: 'NAME' } });
  }
  return { table: tableUnder(header, file, options), participant, scheduled, answered };
}

function positionOf({ line, columns }: Header, name: string | undefined): number | undefined {
  if (name === undefined) return undefined;
  const [position, repeat] = [...columns.keys()].filter((each) => nameKey(columns[each] ?? '') === nameKey(name));
  if (repeat === undefined) return position;
  throw new FileError({ line, column: columns[repeat], message: 'Two columns have this name. Rename one of them.' });
}

/** The positions of the columns that do not say who or when. */
export function otherColumns({ table, participant, scheduled, answered }: Layout): number[] {
  return [...table.columns.keys()].filter((position) => ![participant, scheduled, answered].includes(position));
}

/** By a question's name or else, as in a draft made from the file, by its whole wording. */
export function matchColumns(layout: Layout, survey: Survey): Match[] {
  const { table } = layout;
  const free = new Set(otherColumns(layout));
  const keys = new Set(table.columns.map(nameKey));
  const matches = new Map<Question, number>();
  for (const field of ['name', 'text'] as const) {
    for (const question of survey.questions.filter((each) => isImportable(each) && !matches.has(each))) {
      const heading = nameKey(question[field]);
      const position = heading && keys.has(heading) ? positionOf(table, heading) : undefined;
      if (position !== undefined && free.delete(position)) matches.set(question, position);
    }
  }
  if (matches.size === 0) {
    const names = survey.questions.slice(0, LISTED_COLUMNS).map(({ name }) => name);
    const message = `No column is named after a question of the survey ${survey.name}: ${names.join(', ')}.`;
    throw new FileError({ line: table.line, message });
  }
  return survey.questions.flatMap((question) => {
    const position = matches.get(question);
    return position === undefined ? [] : { position, question };
  });
}
