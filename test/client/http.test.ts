import { afterEach, expect, it, jest } from '@jest/globals';
import { Client } from '../../shared/client/index.ts';
import { Problem } from '../../shared/domain/problem.ts';

const client = new Client({ url: 'http://127.0.0.1' });

afterEach(() => {
  jest.restoreAllMocks();
});

it.each(['', '.', '..'])('does not let the id "%s" turn a call into another', async (member) => {
  const fetching = jest.spyOn(globalThis, 'fetch').mockResolvedValue(new Response());

  const removing = client.call('DELETE /v1/experiments/{id}/members/{member}', { params: { id: 'study', member } });

  await expect(removing).rejects.toThrow(`member: "${member}" is not an id.`);
  expect(fetching).not.toHaveBeenCalled();
});

it('stops waiting for a rate limit to pass when the call is aborted', async () => {
  const controller = new AbortController();
  const problem = new Problem('rate_limited', 'Wait.', { retryAfterSeconds: 3_600 });
  jest.spyOn(globalThis, 'fetch').mockImplementation(async () => {
    setImmediate(() => controller.abort('no longer wanted'));
    return Response.json(problem, { status: 429, headers: { 'content-type': 'application/problem+json' } });
  });

  await expect(client.call('GET /v1/me', { signal: controller.signal })).rejects.toBe('no longer wanted');
});
