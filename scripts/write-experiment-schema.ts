import { writeFileSync } from 'node:fs';
import { experimentFileSchema } from '../cli/experiment-schema.ts';

writeFileSync('examples/experiment.schema.json', `${JSON.stringify(experimentFileSchema(), null, 2)}\n`);
