export { readAddresses } from './addresses.ts';
export { type ColumnUse, checkImport } from './check.ts';
export { draftExperiment } from './draft.ts';
export { FileError } from './file-error.ts';
export type { ImportOptions } from './options.ts';
export type { ImportedEvent, ImportPlan } from './plan.ts';
export { sendImport } from './send.ts';
export { readColumns } from './table.ts';
