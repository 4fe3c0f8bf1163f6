import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FunctionPool } from '../../infra/local/function-pool.ts';

const bundles = mkdtempSync(join(tmpdir(), 'daybook-'));
mkdirSync(join(bundles, 'api'));
writeFileSync(
  join(bundles, 'api/index.mjs'),
  `import { threadId } from 'node:worker_threads';
   export async function handler(event) {
     while (event === 'spin');
     return event === 'large' ? 'x'.repeat(7_000_000) : { threadId, env: process.env };
   }`,
);

let pool;
function startPool({ workers = 1, timeoutMs = 60_000 }) {
  const logs = [];
  const standIns = {
    tableOrigin: 'table',
    queuesAndBucketOrigin: 'bucket',
    credentials: { accessKeyId: 'a', secretAccessKey: 'b' },
  };
  const plan = { name: 'api', memoryMb: 128, timeoutMs, environment: { TABLE_NAME: 'daybook' } };
  pool = new FunctionPool(plan, { bundles, workers, standIns, log: { write: (_, lines) => logs.push(lines) } });
  return logs;
}
const call = async (event) => JSON.parse(await pool.execute(JSON.stringify(event)));

afterEach(() => pool.stop());
afterAll(() => rmSync(bundles, { recursive: true }));

it("gives a function its own variables and none of the user's", async () => {
  startPool({});

  const { env } = await call('look');

  expect(env).toMatchObject({
    TABLE_NAME: 'daybook',
    AWS_ENDPOINT_URL_DYNAMODB: 'table',
    AWS_EC2_METADATA_DISABLED: 'true',
  });
  expect(env).not.toHaveProperty('PATH');
});

it('spreads events over as many threads as there are workers, and no more', async () => {
  startPool({ workers: 3 });

  const results = await Promise.all(Array.from({ length: 12 }, () => call('look')));

  expect(new Set(results.map(({ threadId }) => threadId)).size).toBe(3);
});

it('stops a function that runs out of time, and says so', async () => {
  const logs = startPool({ timeoutMs: 500 });

  await expect(call('spin')).rejects.toThrow('api was stopped');

  expect(logs).toEqual([expect.stringContaining('timed out after 0.5 s')]);
});

it("fails a result over Lambda's 6 MB, and goes on", async () => {
  startPool({});

  await expect(call('large')).rejects.toThrow();

  expect(await call('look')).toHaveProperty('threadId');
});
