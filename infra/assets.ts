import { join } from 'node:path';
import { Code } from 'aws-cdk-lib/aws-lambda';
import { Source } from 'aws-cdk-lib/aws-s3-deployment';
import { artifact } from './build/artifacts.ts';
import type { DaybookAssets } from './daybook.ts';

/** The same bundles and pages that `npm start` serves. */
export async function builtAssets(): Promise<DaybookAssets> {
  const [functions, pages] = await Promise.all([artifact('functions'), artifact('pages')]);
  return { code: (name) => Code.fromAsset(join(functions, name)), pages: Source.asset(pages) };
}
