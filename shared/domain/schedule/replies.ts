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
    this.#byPrompt ??= groupByPrompt(this.#responses);
    return this.#byPrompt.get(promptKey(survey, scheduledMs)) ?? [];
  }

  firstAnswerTo(survey: string, scheduledMs: number): Answered | undefined {
    return earliestAnswer(this.to(survey, scheduledMs).filter((response) => canReplyTo(response, scheduledMs)));
  }
}

/** Not `Map.groupBy`, which older phones that take Web Push lack. */
function groupByPrompt(responses: SurveyResponse[]): Map<string, SurveyResponse[]> {
  const groups = new Map<string, SurveyResponse[]>();
  for (const response of responses) {
    if (response.scheduledAt === undefined) continue;
    const key = promptKey(response.survey, Date.parse(response.scheduledAt));
    const group = groups.get(key) ?? [];
    group.push(response);
    groups.set(key, group);
  }
  return groups;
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
