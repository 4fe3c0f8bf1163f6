import * as z from 'zod';
import { limits } from '../../domain/limits.ts';
import { Time } from './common.ts';
import type { Endpoints } from './endpoint.ts';
import { EventInput } from './events.ts';

const isTexts = (value: unknown): boolean =>
  typeof value === 'object' &&
  value !== null &&
  !Array.isArray(value) &&
  Object.values(value).every((each) => typeof each === 'string');

export const EventToImport = EventInput.extend({
  // Passed on as it came, as `answers` is.
  unfit: z
    .custom<Record<string, string>>(isTexts, 'Expected an object of texts by name')
    .meta({
      type: 'object',
      description: 'What does not match the definition, as text. With it, `survey` may be any name.',
    })
    .optional(),
});
export type EventToImport = z.output<typeof EventToImport>;

const ImportedPerson = z.strictObject({
  label: z
    .string()
    .min(1)
    .max(limits.titleCharacters)
    .describe('Their id where the data comes from. Only owners see it, in the list of identities.'),
  joinedAt: Time.describe('Starts their study day 1. The earliest that was ever given stands.'),
  events: z.array(EventToImport).min(1).max(limits.eventsPerUpload),
});
export type ImportedPerson = z.output<typeof ImportedPerson>;

const ImportTotals = z.object({
  stored: z.int(),
  duplicates: z.int().describe('Events that were there already.'),
  erased: z.int().describe('Events that were left out, because their person has been erased.'),
});
export type ImportTotals = z.output<typeof ImportTotals>;

export const importEndpoints = {
  'POST /v1/experiments/{id}/imports': {
    summary: 'Import events that were collected elsewhere',
    description:
      'Each label gets a pseudonym, and keeps it. If any event does not fit, none is stored. After any failure, send the same batch again.',
    access: 'events.import',
    body: z.strictObject({
      people: z
        .array(ImportedPerson)
        .min(1)
        .max(limits.eventsPerUpload)
        .refine(
          (people) => people.reduce((sum, { events }) => sum + events.length, 0) <= limits.eventsPerUpload,
          `Expected at most ${limits.eventsPerUpload} events in all`,
        ),
    }),
    returns: ImportTotals,
    rate: 'uploads',
  },
} satisfies Endpoints;
