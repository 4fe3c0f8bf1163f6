import type { ReactNode } from 'react';

// @ts-expect-error Its typings use `export =`, though the module itself has named exports.
export * from 'preact/compat';
export { default } from 'preact/compat';

/** The one part of React that Mantine imports and Preact lacks. Unlike React's, it forgets a hidden child's state. */
export function Activity({ mode, children }: { mode?: 'visible' | 'hidden'; children: ReactNode }): ReactNode {
  return mode === 'hidden' ? null : children;
}
