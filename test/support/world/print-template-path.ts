import { join } from 'node:path';
import { cached } from '../../../infra/build/cache.ts';
import { templateStep } from '../../../infra/build/template.ts';

console.log(join(await cached(templateStep), 'template.json'));
