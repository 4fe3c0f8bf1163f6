import { App } from 'aws-cdk-lib';
import { builtAssets } from './assets.ts';
import { addStack } from './stack.ts';

addStack(new App(), await builtAssets());
