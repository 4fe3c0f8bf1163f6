import { type App, Stack } from 'aws-cdk-lib';
import { Daybook, type DaybookAssets } from './daybook.ts';
import { checkWithNag } from './nag.ts';
import { parseSettings } from './settings.ts';

/** Adds the stack that `cdk deploy` deploys. Its settings are the context value `daybook`. */
export function addStack(app: App, assets: DaybookAssets): Stack {
  // It is an object in cdk.json, and text when given with `--context`.
  const context: unknown = app.node.tryGetContext('daybook') ?? {};
  const settings = parseSettings(typeof context === 'string' ? JSON.parse(context) : context);

  const stack = new Stack(app, `daybook-${settings.stage}`, {
    description: 'Daybook, for experience-sampling studies',
  });
  new Daybook(stack, 'Daybook', { assets, settings });
  checkWithNag(app);
  return stack;
}
