import { database } from './database.ts';
import { changeDevice } from './device.ts';
import { releaseMedia } from './media.ts';
import type { Draft } from './records.ts';

export function draftKeyOf(participant: string, survey: string, scheduledMs?: number): string {
  return [participant, survey, scheduledMs].join('/');
}

export async function readDraft(key: string): Promise<Draft | undefined> {
  return (await database()).get('drafts', key);
}

export async function listDrafts(participant: string): Promise<Draft[]> {
  return (await database()).getAllFromIndex('drafts', 'participant', participant);
}

/** Runs at every keystroke. It commits without waiting to hear back, so that a reload straight after is in time. */
export async function saveDraft(draft: Draft): Promise<void> {
  const transaction = (await database()).transaction('drafts', 'readwrite');
  const writing = transaction.store.put(draft);
  transaction.commit();
  await Promise.all([writing, transaction.done]);
}

export function discardDraft({ key, mediaIds }: Draft): Promise<void> {
  return changeDevice(async (transaction) => {
    await transaction.objectStore('drafts').delete(key);
    await releaseMedia(transaction, mediaIds);
  });
}
