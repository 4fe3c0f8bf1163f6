import { functionSpecs } from '../functions.ts';
import { type BuildStep, projectRoot } from './cache.ts';

/** Each function as one file, `NAME/index.mjs`, with the SDK inside so that Lambda runs the versions that were tested. */
export const bundlesStep: BuildStep = {
  inputs: ['functions/**/*.*', 'shared/**/*.*', 'infra/functions.ts', 'infra/build/bundles.ts'],
  async build(folder: string): Promise<void> {
    const { build, stop } = await import('esbuild');
    await build({
      absWorkingDir: projectRoot,
      entryPoints: functionSpecs.map(([name]) => `functions/${name}/index.ts`),
      outbase: 'functions',
      outdir: folder,
      outExtension: { '.js': '.mjs' },
      bundle: true,
      platform: 'node',
      target: 'node24',
      format: 'esm',
      // The SDK's ES modules can be shaken down to the commands in use.
      mainFields: ['module', 'main'],
      // CommonJS dependencies still call `require` for Node's own modules.
      banner: {
        js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
      },
      // Names and lines are left as they are, so that a logged stack trace can be read.
      minifySyntax: true,
      logLevel: 'silent',
    }).finally(stop);
  },
};
