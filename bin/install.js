// This runs before anything is installed, on Node 20, so it is plain JavaScript and uses only Node's own modules.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');
const packagesIn = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {});

const wanted = packagesIn(join(root, 'package-lock.json'));
const installed = packagesIn(join(root, 'node_modules/.package-lock.json'));
const { dependencies, devDependencies } = wanted[''] ?? {};
const paths = Object.keys({ ...dependencies, ...devDependencies }).map((name) => `node_modules/${name}`);

if (paths.some((path) => installed[path]?.version !== wanted[path].version)) {
  console.error("Installing Daybook's dependencies.");
  // npm is a script on Windows, so it needs a shell. Its output goes to stderr, as a command's own is on stdout.
  const { status } = spawnSync('npm install --include=dev --no-audit --no-fund --loglevel=error', {
    cwd: root,
    shell: true,
    stdio: ['ignore', 2, 2],
  });
  if (status !== 0) process.exit(status ?? 1);
}
