import { ApiError } from '../../shared/client/http.ts';
import type { Step, Trial } from './trial.ts';

/** A call that is sent again, because its answer was lost, finds its own work done. */
function unless(status: number): (error: unknown) => void {
  return (error) => {
    if (!(error instanceof ApiError && error.status === status)) throw error;
  };
}

const erase: Step = {
  name: 'erase',
  hint: "The guest's made-up data goes when the experiment is purged.",
  async run({ owner, params: { id } }, signal) {
    // From the list, since a join may have been made by a call that then failed.
    for await (const { participant } of owner.list('GET /v1/experiments/{id}/participants', {
      params: { id },
      signal,
    })) {
      await owner.call('DELETE /v1/experiments/{id}/participants/{participant}', {
        params: { id, participant },
        signal,
      });
    }
    return 'No participant is left.';
  },
};

const revoke: Step = {
  name: 'revoke',
  hint: "The guest's token was never shown or saved, so nobody can use it.",
  async run({ guest }, signal) {
    for (const { id: token } of (await guest.call('GET /v1/tokens', { signal })).items) {
      await guest.call('DELETE /v1/tokens/{token}', { params: { token }, signal }).catch(unless(401));
    }
    return "Revoked the guest's token.";
  },
};

const remove: Step = {
  name: 'delete',
  hint: 'In the console, delete the experiment whose title starts with "Daybook doctor".',
  async run(trial, signal) {
    const id = trial.params.id || (await findByTitle(trial, signal));
    if (!id) return 'No experiment was made.';
    await trial.owner.call('DELETE /v1/experiments/{id}', { params: { id }, signal }).catch(unless(404));
    return `Deleted the experiment ${id}.`;
  },
};

async function findByTitle({ owner, title }: Trial, signal: AbortSignal): Promise<string | undefined> {
  for await (const each of owner.list('GET /v1/experiments', { signal })) if (each.title === title) return each.id;
  return undefined;
}

/** The steps that take back whatever the trial has made. */
export function cleanUpSteps({ title, params, participant }: Trial): Step[] {
  return [params.id && erase, participant && revoke, title && remove].flatMap((step) => step || []);
}
