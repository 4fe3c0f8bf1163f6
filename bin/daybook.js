#!/usr/bin/env node
// Starts the `daybook` command on Node 24, which Lambda runs too. On an older Node it uses the one that npm installed.
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { constants } from 'node:os';
import { join } from 'node:path';
import { followParent } from './follow-parent.js';

const NODE_MAJOR = 24;

if (process.env.npm_lifecycle_event || process.env.DAYBOOK_RELAUNCHED) followParent();

const isCheckout = existsSync(join(import.meta.dirname, '../cli/main.ts'));
if (isCheckout) await import('./install.js');

if (Number.parseInt(process.versions.node, 10) < NODE_MAJOR) relaunch();
else await import(isCheckout ? '../cli/main.ts' : '../dist/cli/main.js');

function relaunch() {
  const require = createRequire(import.meta.url);
  const node = join(require.resolve('node/package.json'), '..', require('node/package.json').bin.node);
  if (!existsSync(node)) {
    console.error(
      `Daybook needs Node ${NODE_MAJOR}. Install it, or allow the install script of the npm package "node".`,
    );
    process.exit(1);
  }
  const child = spawn(node, process.argv.slice(1), {
    stdio: 'inherit',
    env: { ...process.env, DAYBOOK_RELAUNCHED: '1' },
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => child.kill(signal));
  child.on('exit', (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
}
