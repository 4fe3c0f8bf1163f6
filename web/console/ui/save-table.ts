import { saveFile } from './save-file.ts';

const BYTE_ORDER_MARK = '\ufeff';
const STARTS_A_FORMULA = /^[=+\-@\t\r]/;

/** A CSV file in which Excel shows accents, and runs nothing. */
export async function saveTable<Row extends object>(
  name: string,
  columns: (keyof Row & string)[],
  rows: Row[],
): Promise<void> {
  const { default: Papa } = await import('papaparse');
  saveFile(name, BYTE_ORDER_MARK + Papa.unparse({ fields: columns, data: rows }, { escapeFormulae: STARTS_A_FORMULA }));
}
