import * as z from 'zod';
import { limits } from '../limits.ts';
import { ConditionText, Label, Minutes, SurveyName, Wording } from './fields.ts';
import { Question } from './question.ts';
import { Duration, Schedule } from './schedule.ts';

const HOUR_IN_MINUTES = 60;
const WEEK_IN_MINUTES = 7 * 24 * HOUR_IN_MINUTES;

const Feedback = z.strictObject({
  text: Wording.min(1).describe('`{name}` stands for the answer to that question.'),
  showIf: ConditionText.optional().describe("A condition on this survey's answers."),
});

const SurveyAsWritten = z.strictObject({
  name: SurveyName.describe('Names the survey in events, metrics and reports.'),
  title: z.string().max(limits.titleCharacters).optional().describe('What participants see; the name by default.'),
  selfReport: z
    .boolean()
    .optional()
    .describe('Whether it may be answered at any time. By default, only if it has no schedule.'),
  schedules: z.array(Schedule).max(limits.schedulesPerSurvey).default([]),
  duration: Duration.optional(),
  expiresAfterMinutes: Minutes.optional().describe(
    'How long a prompt stays open. An hour by default, or a week for a survey that is only offered on joining.',
  ),
  graceMinutes: z
    .int()
    .min(0)
    .max(limits.graceMinutes)
    .default(5)
    .describe('How long after the expiry an answer still counts, so that someone who started in time can finish.'),
  remindAfterMinutes: z
    .array(Minutes)
    .max(limits.reminders)
    .default([])
    .describe('When to remind someone who has not answered, counted from the prompt.'),
  notification: Label.optional().describe('The text of its notifications, which a locked phone may show.'),
  questions: z.array(Question).max(limits.questions),
  feedback: z
    .array(Feedback)
    .max(limits.feedbackTexts)
    .default([])
    .describe('Shown after answering: every entry whose condition holds, in order.'),
});

const SurveyWithDefaults = SurveyAsWritten.required({ selfReport: true, expiresAfterMinutes: true });

function applyDefaults(survey: z.output<typeof SurveyAsWritten>): z.input<typeof SurveyWithDefaults> {
  const { schedules } = survey;
  const onlyOnJoin = schedules.length > 0 && schedules.every(({ type }) => type === 'onJoin');
  return {
    ...survey,
    selfReport: survey.selfReport ?? schedules.length === 0,
    expiresAfterMinutes: survey.expiresAfterMinutes ?? (onlyOnJoin ? WEEK_IN_MINUTES : HOUR_IN_MINUTES),
  };
}

export const Survey = SurveyAsWritten.transform(applyDefaults).pipe(SurveyWithDefaults);

export type Survey = z.output<typeof Survey>;
