import { join } from 'node:path';
import type { ArtifactName } from './steps.ts';

/** The folder of something built. A checkout builds it when it is stale; the package, compiled to `.js`, brings it. */
export async function artifact(name: ArtifactName): Promise<string> {
  if (import.meta.filename.endsWith('.js')) return join(import.meta.dirname, '../../artifacts', name);
  const { build } = await import('./steps.ts');
  return build(name);
}
