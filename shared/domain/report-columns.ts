/** A report's own columns, in order. No question may take one of these names, in any letter case. */
export const reportColumns = [
  'participant',
  'survey',
  'version',
  'status',
  'scheduled_at',
  'answered_at',
  'study_day',
  'prompt_number',
  'prompt_status',
  'event_id',
  'received_at',
  'delay_seconds',
  'is_pilot',
  'not_shown',
  'unfit_answers',
] as const;
