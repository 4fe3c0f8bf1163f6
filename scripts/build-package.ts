// Builds `dist/`, which is what the npm package holds. Node does not run TypeScript from under node_modules, and the
// installed package has no build tools, so it brings compiled sources, the bundles, the pages and the template.
import { execFileSync } from 'node:child_process';
import { cp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { projectRoot } from '../infra/build/cache.ts';
import { artifactNames, build } from '../infra/build/steps.ts';

const dist = join(projectRoot, 'dist');

async function buildPackage(): Promise<void> {
  await rm(dist, { recursive: true, force: true });
  const tsc = join(projectRoot, 'node_modules/typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '--project', join(import.meta.dirname, 'tsconfig.package.json')], {
    stdio: 'inherit',
  });

  // The compiler leaves out what it does not compile, such as the .proto file and the code generated from it.
  for (const folder of ['cli', 'shared']) {
    const filter = (file: string): boolean => !/(?<!\.d)\.ts$/.test(file);
    await cp(join(projectRoot, folder), join(dist, folder), { recursive: true, filter });
  }
  for (const name of artifactNames) {
    await cp(await build(name), join(dist, 'artifacts', name), { recursive: true });
  }
}

// An install from git runs only `prepare`, but npm also runs that after an install in the checkout, which needs no dist/.
const { npm_command: command = '', npm_config_local_prefix: project } = process.env;
if (!(['install', 'ci'].includes(command) && project === projectRoot)) await buildPackage();
