import { join } from 'node:path';
import { bundlesStep } from './bundles.ts';
import { cached, projectRoot } from './cache.ts';
import { pagesStep } from './pages.ts';
import { templateStep } from './template.ts';

export const buildSteps = { functions: bundlesStep, pages: pagesStep, template: templateStep };

/** The folder with a step's result. A checkout builds it when it is stale; the package, compiled to `.js`, brings it. */
export async function artifact(name: keyof typeof buildSteps): Promise<string> {
  return import.meta.filename.endsWith('.ts') ? cached(buildSteps[name]) : join(projectRoot, 'artifacts', name);
}
