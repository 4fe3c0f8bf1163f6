import { Definition } from '../../../shared/domain/definition.ts';
import type { ExperimentView } from '../../../shared/protocol/api/experiments.ts';

/** An experiment without what only the server writes, such as its id and state. */
export function definitionOf(experiment: ExperimentView): Definition {
  const fields = Object.entries(experiment).filter(([name]) => Object.hasOwn(Definition.shape, name));
  return Object.fromEntries(fields) as Definition;
}
