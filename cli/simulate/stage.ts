import { randomUUID } from 'node:crypto';
import type { Client } from '../../shared/client/http.ts';
import type { DefinitionInput } from '../../shared/domain/definition.ts';
import { lifetimesMs, MINUTE_MS, SECOND_MS } from '../../shared/domain/limits.ts';
import type { Settings } from './settings.ts';

/** The experiment that a run takes place in, and the way into it. */
export interface Stage {
  url: string;
  experiment: string;
  code: string;
  /** With a user's number, the secret that they join with. */
  secret: string;
}

export const SURVEY = 'moment';
export const SCALE = { min: 1, max: 7 };
export const scaleNames = Array.from({ length: 18 }, (_, n) => `item${n + 1}`);

/** Room for starting up, and for a server whose clock differs from ours. */
const CODE_MARGIN_MS = 15 * MINUTE_MS;

function definitionFor({ users }: Settings): DefinitionInput {
  const scales = scaleNames.map((name) => ({ name, type: 'scale' as const, text: name, ...SCALE }));
  return {
    title: `Simulation of ${users.toLocaleString('en')} users`,
    timeline: { follows: true },
    surveys: [{ name: SURVEY, questions: [...scales, { name: 'note', type: 'text', text: 'Anything else?' }] }],
  };
}

/** Only the code lets anyone in, and it expires after the run. One message to everyone starts each timeline. */
export async function setStage(owner: Client, settings: Settings): Promise<Stage> {
  const { seconds, wait, lanes } = settings;
  const signal = AbortSignal.timeout(2 * lifetimesMs.request);
  const { id } = await owner.call('POST /v1/experiments', {
    query: { simulated: 'true' },
    body: definitionFor(settings),
    signal,
  });
  const input = { params: { id }, signal };
  await owner.call('POST /v1/experiments/{id}/publish', { ...input, body: { audience: 'invited' } });
  if (lanes) await owner.call('POST /v1/experiments/{id}/counting/rebuild', { ...input, body: { lanes } });
  await owner.call('POST /v1/experiments/{id}/messages', { ...input, body: { id: 'welcome', text: 'Welcome.' } });

  const expiresAt = new Date(Date.now() + (seconds + 2 * wait) * SECOND_MS + CODE_MARGIN_MS).toISOString();
  const { items } = await owner.call('POST /v1/experiments/{id}/codes', {
    ...input,
    body: { kind: 'shared', expiresAt },
  });
  return { url: owner.url, experiment: id, code: items[0]?.code ?? '', secret: randomUUID() };
}
