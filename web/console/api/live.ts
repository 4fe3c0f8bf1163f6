import { useThrottledCallback } from '@mantine/hooks';
import { useEffect, useEffectEvent, useRef, useState, useSyncExternalStore } from 'react';
import { type Input, Stream } from '../../../shared/client/index.ts';
import type { Bucket } from '../../../shared/protocol/api/metrics.ts';
import { useExperiment } from './experiment.ts';
import { client } from './session.ts';

export type LiveQuery = NonNullable<Input<'GET /v1/experiments/{id}/metrics'>['query']>;

export interface LiveMetric {
  /** Undefined until the first answer is complete. */
  buckets?: Bucket[];
  error?: Error;
}

/** However busy the experiment is, a list is read again at most this often. */
const ACTIVITY_PAUSE_MS = 3_000;

/** Reading compliance costs in proportion to the people shown, so a long list rests longer. */
const PAUSE_PER_PERSON_MS = 300;

export const stream = new Stream(client);

export function useStreamState(): Stream['state'] {
  return useSyncExternalStore(
    (changed) => stream.onState(changed),
    () => stream.state,
  );
}

/** Another query changes the subscription, so the server sends only what is new and the old buckets stay meanwhile. */
export function useMetric(query: LiveQuery): LiveMetric {
  const { id: experiment } = useExperiment().params;
  const [metric, setMetric] = useState<LiveMetric>({});
  const subscription = useRef<ReturnType<Stream['subscribe']>>(undefined);
  const wanted = JSON.stringify({ experiment, ...query });

  useEffect(() => {
    if (subscription.current) return subscription.current.change(JSON.parse(wanted));
    subscription.current = stream.subscribe(JSON.parse(wanted), {
      onUpdate: ({ buckets }) => setMetric({ buckets }),
      onError(error) {
        subscription.current = undefined;
        setMetric({ error });
      },
    });
  }, [wanted]);

  useEffect(
    () => () => {
      subscription.current?.close();
      subscription.current = undefined;
    },
    [],
  );
  return metric;
}

/** Reads `query` again when anyone's events or join change, or only those of `participant`. */
export function useRefreshOnActivity(
  query: { refetch(): unknown },
  { participant, people = 1 }: { participant?: string; people?: number },
): void {
  const { id } = useExperiment().params;
  const pauseMs = Math.max(ACTIVITY_PAUSE_MS, people * PAUSE_PER_PERSON_MS);
  const refresh = useThrottledCallback(() => void query.refetch(), pauseMs);
  const onUpdate = useEffectEvent(({ participants }: { participants?: string[] }): void => {
    if (!participant || !participants || participants.includes(participant)) refresh();
  });
  useEffect(() => {
    // Whatever ends the watch, such as a lost role, fails the query too, which shows the cause.
    const watch = stream.watchActivity(id, { onUpdate: (activity) => onUpdate(activity), onError: () => onUpdate({}) });
    return () => watch.close();
  }, [id]);
}
