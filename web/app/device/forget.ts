import type { Transaction } from './database.ts';

/** Removes everything that this device holds under a pseudonym, sent or not. */
export async function forgetParticipant(transaction: Transaction, participant: string): Promise<void> {
  await transaction.objectStore('studies').delete(participant);
  for (const name of ['drafts', 'outbox', 'media'] as const) await deleteOwn(transaction, name, participant);
}

export async function deleteOwn(
  transaction: Transaction,
  name: 'drafts' | 'outbox' | 'media',
  participant: string,
): Promise<void> {
  const store = transaction.objectStore(name);
  const keys = await store.index('participant').getAllKeys(participant);
  await Promise.all(keys.map((key) => store.delete(key)));
}
