import { bundlesStep } from './bundles.ts';
import { cached } from './cache.ts';
import { pagesStep } from './pages.ts';
import { templateStep } from './template.ts';

const steps = { functions: bundlesStep, pages: pagesStep, template: templateStep };

export type ArtifactName = keyof typeof steps;

export const artifactNames = Object.keys(steps) as ArtifactName[];

export function build(name: ArtifactName): Promise<string> {
  return cached(name, steps[name]);
}
