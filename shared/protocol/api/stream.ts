import * as z from 'zod';
import type { Endpoints } from './endpoint.ts';

export const streamEndpoints = {
  'POST /v1/stream/tickets': {
    summary: 'Get a ticket that opens one live socket',
    description: 'The socket has the rights of the token that asked for the ticket, for as long as that token lasts.',
    access: 'signed-in',
    returns: z.object({
      url: z.string().describe("The socket's address, with the ticket in it."),
      expiresAt: z.string().describe('Connect before this time.'),
    }),
    status: 201,
    rate: 'subscriptions',
  },
} satisfies Endpoints;
