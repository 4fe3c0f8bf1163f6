import pMap from 'p-map';

const PHONES = 8;
const BATCHES_PER_PHONE = 10;
/** What Paco's apps send at a time. */
const EVENTS_PER_BATCH = 50;
const INPUTS = Array.from({ length: 10 }, (_, n) => ({ name: `item${n}`, responseType: 'likert' }));

type Call = <Answer>(path: string, body?: unknown) => Promise<Answer>;

interface Rates {
  uploadedPerSecond: number;
  downloadedPerSecond: number;
}

function clientOf(url: string, token?: string): Call {
  const headers = {
    pacoProtocol: '4',
    'content-type': 'application/json',
    ...(token && { authorization: `Bearer ${token}` }),
  };
  return async (path, body) => {
    const response = await fetch(url + path, { method: body ? 'POST' : 'GET', headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    return response.json();
  };
}

async function signIn(url: string, name: string): Promise<Call> {
  const { token } = await clientOf(url)<{ token: string }>('/dev/token', { email: `paco-${name}@example.org` });
  return clientOf(url, token);
}

function batchOf(experimentId: number, batch: number): object[] {
  return Array.from({ length: EVENTS_PER_BATCH }, (_, n) => ({
    experimentId,
    experimentGroupName: 'daily',
    responseTime: `2026/03/${10 + batch} 12:${10 + n}:00+0100`,
    responses: INPUTS.map(({ name }, input) => ({ name, answer: `${1 + ((n + input) % 5)}` })),
  }));
}

/** Events a second through Paco's protocol, up from several phones at once and then down to one script. */
export async function measurePaco(url: string): Promise<Rates> {
  const owner = await signIn(url, 'owner');
  const experiment = { title: 'Benchmark', published: true, groups: [{ name: 'daily', inputs: INPUTS }] };
  const [{ experimentId }] = await owner<[{ experimentId: number }]>('/experiments', experiment);
  const phones = await Promise.all(Array.from({ length: PHONES }, (_, n) => signIn(url, `phone${n}`)));
  const total = PHONES * BATCHES_PER_PHONE * EVENTS_PER_BATCH;
  const perSecond = (sinceMs: number): number => total / ((performance.now() - sinceMs) / 1000);

  const uploadMs = performance.now();
  await pMap(phones, async (phone) => {
    for (let batch = 0; batch < BATCHES_PER_PHONE; batch++) await phone('/events', batchOf(experimentId, batch));
  });
  const uploadedPerSecond = perSecond(uploadMs);

  const downloadMs = performance.now();
  let downloaded = 0;
  for (let cursor: string | undefined = ''; cursor !== undefined; ) {
    const page: { events: unknown[]; cursor?: string } = await owner(
      `/events?json&q=experimentId=${experimentId}&cursor=${cursor}`,
    );
    downloaded += page.events.length;
    cursor = page.cursor;
  }
  const downloadedPerSecond = perSecond(downloadMs);
  if (downloaded !== total) throw new Error(`${total} events went up, and ${downloaded} came down`);
  return { uploadedPerSecond, downloadedPerSecond };
}
