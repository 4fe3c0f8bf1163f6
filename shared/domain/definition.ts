import * as z from 'zod';
import { Label, Wording } from './definition/fields.ts';
import { Duration } from './definition/schedule.ts';
import { Survey } from './definition/survey.ts';
import { limits } from './limits.ts';

export type { Choice, Question, QuestionType } from './definition/question.ts';
export type { Duration, Repeat, Schedule, ScheduleOf, Step } from './definition/schedule.ts';
export type { Survey } from './definition/survey.ts';

function nestsWithin(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return depth > 0 && Object.values(value).every((child) => nestsWithin(child, depth - 1));
}

const Extensions = z
  .record(z.string().max(limits.nameCharacters), z.unknown())
  .refine((value) => nestsWithin(value, limits.extensionDepth), `must nest at most ${limits.extensionDepth} deep`);

/** The shape of an experiment as researchers write it. `checkDefinition` holds the rules that span fields. */
export const Definition = z.strictObject({
  title: z.string().max(limits.titleCharacters).regex(/\S/, 'must not be blank'),
  description: Wording.default('').describe('Shown before joining, and in the list of public experiments.'),
  consent: Wording.default('').describe('What is collected, and why. People agree to it when they join.'),
  contact: z
    .strictObject({
      name: Label.optional(),
      organization: Label.optional(),
      email: z.email().max(limits.labelCharacters).optional(),
      phone: Label.optional(),
    })
    .optional()
    .describe('Whom participants can ask.'),
  duration: Duration.optional(),
  participantsSee: z
    .strictObject({
      progress: z.boolean().default(true).describe('How many of their prompts they have answered.'),
      charts: z.boolean().default(false).describe('Charts of their own answers, which may sway later answers.'),
    })
    .prefault({})
    .describe('What the app shows participants of their own data. They can always download it.'),
  timeline: z
    .strictObject({
      follows: z.boolean().default(false).describe('Whether participants may follow one another, and post.'),
      postCharacters: z.int().min(1).max(limits.messageCharacters).default(limits.defaultPostCharacters),
    })
    .prefault({}),
  surveys: z.array(Survey).max(limits.surveys).default([]),
  extensions: Extensions.optional().describe(
    'By protocol adapter: what only its clients use. It is kept and handed back, and never run.',
  ),
});

export type Definition = z.output<typeof Definition>;
export type DefinitionInput = z.input<typeof Definition>;
