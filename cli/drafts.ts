import * as z from 'zod';
import type { Client } from '../shared/client/http.ts';
import { Definition } from '../shared/domain/definition.ts';

interface Draft {
  definition: Definition;
  /** The newest published version; 0 until the first. */
  version: number;
  /** Makes a later call fail if someone else has changed the draft since. */
  headers: { 'if-match': string };
}

export async function readDraft(client: Client, id: string): Promise<Draft> {
  const { body, headers } = await client.exchange('GET /v1/experiments/{id}', { params: { id } });
  return {
    definition: z.object(Definition.shape).parse(body),
    version: body.version,
    headers: { 'if-match': headers.get('etag') ?? '' },
  };
}
