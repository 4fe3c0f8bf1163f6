// The local runner as `npm start` runs it. It also tells the benchmark how to reach its table, and whether it is busy.
import { sdkEnvironment } from '../../../infra/local/function-pool.ts';
import { startLocal } from '../../../infra/local/start.ts';

const { url, stack } = await startLocal({ port: 0, data: process.argv[2], workers: Number(process.argv[3]) });
const environments = stack.blueprint.functions.map(({ name, environment }) => [
  name,
  { ...environment, ...sdkEnvironment(stack) },
]);

process.send({ url, environments: Object.fromEntries(environments) });
process.on('message', () => process.send(process.cpuUsage()));
process.on('disconnect', () => process.exit());
