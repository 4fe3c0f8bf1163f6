import type { Question, QuestionType } from '../../../../shared/domain/definition.ts';
import type { Answer } from '../../../../shared/domain/event.ts';
import type { SurveyFiles } from '../files.ts';

export interface FieldProps<Type extends QuestionType = QuestionType> {
  question: Extract<Question, { type: Type }>;
  answer: Answer | undefined;
  /** The id of the element that holds the question's text. */
  labelId: string;
  files: SurveyFiles;
  onAnswer(answer: Answer | undefined): void;
  /** While an answer is on its way, such as a recording, the form must not move on. */
  onBusy(isBusy: boolean): void;
  onError(message: string): void;
}
