import * as z from 'zod';
import { limits } from '../../domain/limits.ts';
import { Link } from './common.ts';
import type { Endpoints } from './endpoint.ts';

/** What phones and browsers record. None of them can hold a script, as SVG or HTML could. */
export const mediaTypes = [
  'image/jpeg',
  'image/png',
  'image/webp',
  'image/heic',
  'audio/mp4',
  'audio/mpeg',
  'audio/aac',
  'audio/ogg',
  'audio/webm',
  'audio/wav',
  'audio/3gpp',
] as const;

export const mediaEndpoints = {
  'PUT /v1/experiments/{id}/media/{media}': {
    summary: 'Get a form for uploading a photo or a recording',
    description:
      'The client chooses the id, and gives it as the answer. Post `fields`, then `file`, to `url` as ' +
      'multipart/form-data before uploading the event. With no `upload`, a file with this id is stored already.',
    access: 'events.write',
    body: z.strictObject({ contentType: z.enum(mediaTypes), bytes: z.int().min(1).max(limits.mediaBytes) }),
    returns: z.object({ upload: z.object({ url: z.string(), fields: z.record(z.string(), z.string()) }).optional() }),
    rate: 'uploads',
  },
  'GET /v1/experiments/{id}/participants/{participant}/media/{media}': {
    summary: 'Get a link to a photo or a recording',
    access: 'events.read',
    returns: Link.extend({ contentType: z.string(), bytes: z.int() }),
  },
} satisfies Endpoints;
