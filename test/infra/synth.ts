import { readFileSync } from 'node:fs';
import { App, type Stack } from 'aws-cdk-lib';
import { Code } from 'aws-cdk-lib/aws-lambda';
import { Source } from 'aws-cdk-lib/aws-s3-deployment';
import { addStack } from '../../infra/stack.ts';

/** The stack that `cdk deploy` would deploy with these settings, with empty code in place of the bundles. */
export function stackWith(settings: unknown): Stack {
  const { context } = JSON.parse(readFileSync('cdk.json', 'utf8'));
  const app = new App({ context: { ...context, daybook: settings, 'aws:cdk:disable-asset-staging': true } });
  return addStack(app, { code: (name) => Code.fromInline(`// ${name}`), pages: Source.data('index.html', '') });
}
