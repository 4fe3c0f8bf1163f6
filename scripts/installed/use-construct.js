// Runs in a project that has installed Daybook and the CDK.
import { App, Stack } from 'aws-cdk-lib';
import { Template } from 'aws-cdk-lib/assertions';
import { builtAssets, Daybook } from 'daybook/cdk';

const stack = new Stack(new App(), 'Studies');
new Daybook(stack, 'Daybook', { assets: await builtAssets(), settings: { creators: ['@lab.example.org'] } });

Template.fromStack(stack).hasResourceProperties('AWS::Lambda::Function', {
  Environment: { Variables: { CREATORS: '@lab.example.org' } },
});
console.log('The construct synthesized.');
