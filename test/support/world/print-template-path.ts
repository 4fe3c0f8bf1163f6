import { join } from 'node:path';
import { artifact } from '../../../infra/build/artifacts.ts';

console.log(join(await artifact('template'), 'template.json'));
