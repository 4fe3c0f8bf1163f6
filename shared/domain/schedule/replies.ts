import { isAnswer, type SurveyResponse } from '../response.ts';
import { promptKey } from './slot.ts';

export interface Answered {
  response: SurveyResponse;
  answeredMs: number;
}

/** One person's responses, looked up by the prompt that they name. */
export class Replies {
  readonly #responses: SurveyResponse[];
  #byPrompt?: Map<string, SurveyResponse[]>;

  constructor(responses: SurveyResponse[]) {
    this.#responses = responses;
  }

  /** Most schedules never ask, so the index is built on first use. */
  to(survey: string, scheduledMs: number): SurveyResponse[] {
    this.#byPrompt ??= Map.groupBy(
      this.#responses.filter(({ scheduledAt }) => scheduledAt !== undefined),
      (response) => promptKey(response.survey, Date.parse(response.scheduledAt ?? '')),
    );
    return this.#byPrompt.get(promptKey(survey, scheduledMs)) ?? [];
  }

  firstAnswerTo(survey: string, scheduledMs: number): Answered | undefined {
    return earliestAnswer(this.to(survey, scheduledMs).filter((response) => canReplyTo(response, scheduledMs)));
  }
}

/** Nobody can respond to a prompt before it is due. */
export function canReplyTo({ premature, answeredAt }: SurveyResponse, scheduledMs: number): boolean {
  return !premature && (answeredAt === undefined || Date.parse(answeredAt) >= scheduledMs);
}

export function earliestAnswer(responses: SurveyResponse[]): Answered | undefined {
  let earliest: Answered | undefined;
  for (const response of responses) {
    if (!isAnswer(response)) continue;
    const answeredMs = Date.parse(response.answeredAt);
    if (!earliest || answeredMs < earliest.answeredMs) earliest = { response, answeredMs };
  }
  return earliest;
}
