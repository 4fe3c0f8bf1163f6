export { builtAssets } from './assets.ts';
export { Daybook, type DaybookAssets, type DaybookProps } from './daybook.ts';
export type { DaybookSettings } from './settings.ts';
