import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { artifact } from '../../infra/build/artifacts.ts';
import { readBlueprint } from '../../infra/local/blueprint.ts';

const template = JSON.parse(readFileSync(process.env.DAYBOOK_TEST_TEMPLATE, 'utf8'));
const { functions } = readBlueprint(template, { queueOrigin: 'http://127.0.0.1', variables: {} });
const bundleOf = async (name) => join(await artifact('functions'), name, 'index.mjs');

/** Runs a script beside a function's `handler`, in a new process with only the variables that Lambda would give it. */
async function runWithBundle(name, script) {
  const { environment } = functions.find((plan) => plan.name === name);
  const source = `const { handler } = await import(${JSON.stringify(await bundleOf(name))}); ${script}`;
  const env = {
    ...environment,
    AWS_REGION: 'us-east-1',
    AWS_ENDPOINT_URL: 'http://127.0.0.1:9',
    AWS_EC2_METADATA_DISABLED: 'true',
  };
  return execFileSync(process.execPath, ['--input-type=module', '--eval', source], {
    env,
    encoding: 'utf8',
    stdio: 'pipe',
  });
}

it.each(functions.map(({ name }) => name))(
  '%s loads as Lambda would load it, and holds no local sign-in',
  async (name) => {
    expect(await runWithBundle(name, 'console.log(typeof handler)')).toBe('function\n');
    expect(readFileSync(await bundleOf(name), 'utf8').includes('/dev/token')).toBe(false);
  },
);

it('records a failure under the very metric that the errors alarm watches', async () => {
  const alarm = Object.values(template.Resources).find(
    ({ Properties }) => Properties?.MetricName === 'Errors',
  ).Properties;

  const line = await runWithBundle(
    'chores',
    `await handler({ Records: [{ messageId: '1', body: 'not JSON' }] }, { getRemainingTimeInMillis: () => 60000 });`,
  );

  const [{ Name, Value }] = alarm.Dimensions;
  expect(JSON.parse(line)).toMatchObject({
    _aws: { CloudWatchMetrics: [{ Namespace: alarm.Namespace, Dimensions: [[Name]] }] },
    [Name]: Value,
    Errors: 1,
  });
});
