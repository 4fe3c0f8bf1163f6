export const pushStatuses = ['sending', 'sent', 'undeliverable'] as const;

/** `unsubscribed`: the browser has dropped its subscription. `unavailable`: the push service did not answer, or was busy. */
export const pushFailures = ['unsubscribed', 'refused', 'unavailable'] as const;
export type PushFailure = (typeof pushFailures)[number];

/** What became of one notification. */
export interface Delivery {
  status: (typeof pushStatuses)[number];
  failure?: PushFailure;
  attemptedAt: string;
  attempts: number;
  /** Random, and names the attempt that may send it. */
  claim: string;
  /** When it may be tried again. Absent once it is settled. */
  retryMs?: number;
}

/** A notification of a prompt, or a reminder of one. */
export interface PromptPush {
  kind: 'prompt' | 'reminder';
  survey: string;
  scheduledAt: string;
  dueMs: number;
}

/** A browser's push subscription. */
export interface Device {
  id: string;
  endpoint: string;
  keys: { p256dh: string; auth: string };
  subscribedAt: string;
}

const ANY_SUBDOMAIN = 'https://*.';

/** The endpoint comes from a client, so without this anyone could make the server call any address. */
export function isKnownPushService(endpoint: string, origins: string[]): boolean {
  const url = URL.parse(endpoint);
  if (!url || url.username || url.password || !endpoint.startsWith(`${url.origin}/`)) return false;
  return origins.some((origin) =>
    origin.startsWith(ANY_SUBDOMAIN)
      ? url.protocol === 'https:' && url.host.endsWith(`.${origin.slice(ANY_SUBDOMAIN.length)}`)
      : url.origin === origin,
  );
}
