import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ExperimentState } from '../../../shared/domain/experiment.ts';
import { inWords } from './format.ts';

const stateColors: Record<ExperimentState, string> = {
  draft: 'gray',
  published: 'teal',
  paused: 'yellow',
  closed: 'gray',
};

export function StateBadge({ state }: { state: ExperimentState }): ReactNode {
  return <Badge color={stateColors[state]}>{inWords(state)}</Badge>;
}
