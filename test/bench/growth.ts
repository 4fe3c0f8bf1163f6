import { elapsedMs, inTurn, median, print } from './measure.ts';
import { describeSize, type Size, seededStudy } from './seed.ts';
import type { Server } from './server.ts';
import { FIRST_DAY, joinPeople, nthEvent } from './workload.ts';

const WARM_UP = 40;
const SAMPLES = 40;
const MAX_GROWTH = 1.3;

type Requests = Record<string, (n: number) => Promise<unknown>>;

/** Requests whose answers are the same size in every study. */
async function requestsOn(server: Server, size: Size): Promise<Requests> {
  const study = await seededStudy(server, size);
  const [phone] = await joinPeople(study, 1);
  const get = (path: string) => () => server.send(study.owner.token, study.path + path);
  const { items } = JSON.parse(await get('/events?limit=1')());
  const days = `from=${FIRST_DAY}&to=2023-01-14`;
  return {
    'An upload': (n) =>
      server.send(phone.token, `${study.path}/events`, JSON.stringify({ events: [nthEvent(100 + n)] })),
    'A page of 100 events': get('/events?from=2023-01-05T00:00:00Z'),
    "A page of one person's events": get(`/events?limit=50&participant=${items[0].participant}`),
    'A page of compliance': get('/compliance?limit=20'),
    'A metric, 12 days by day': get(`/metrics?metric=daytime.q3&step=day&${days}`),
    'A metric, 12 days by hour': get(`/metrics?metric=daytime.q3&step=hour&${days}`),
  };
}

/** Times the same requests on a study and on one with ten times the data, by turns, so that noise hits both alike. */
export async function benchGrowth(server: Server, small: Size, large: Size): Promise<void> {
  const pair = [await requestsOn(server, small), await requestsOn(server, large)];
  console.log(`From ${describeSize(small)} to ${describeSize(large)}:`);
  for (const name of Object.keys(pair[0])) {
    const samples = await inTurn(WARM_UP + SAMPLES, async (n) => {
      if (n === 0) await server.idle();
      return inTurn(2, (which) => elapsedMs(() => pair[which][name](n)));
    });
    const [before, after] = [0, 1].map((which) => median(samples.slice(WARM_UP).map((sample) => sample[which])));
    print(
      `  ${name}`,
      after / before,
      'times',
      { atMost: MAX_GROWTH },
      `${before.toFixed(1)} to ${after.toFixed(1)} ms`,
    );
  }
}

export async function benchPage(server: Server, size: Size): Promise<void> {
  const { owner, path } = await seededStudy(server, size);
  await server.idle();
  let cursor = '';
  const samples = await inTurn(WARM_UP + SAMPLES, () =>
    elapsedMs(async () => {
      ({ cursor } = JSON.parse(await server.send(owner.token, `${path}/events?cursor=${cursor}`)));
    }),
  );
  print(`A page of 100 out of ${describeSize(size)}`, median(samples.slice(WARM_UP)), 'ms', { atMost: 16.8 });
}
