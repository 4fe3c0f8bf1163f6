import type { Definition, Question } from '../definition.ts';
import type { Version } from '../experiment.ts';
import type { FieldError } from '../problem.ts';
import { valueKind } from './condition.ts';

interface Column {
  name: string;
  type: string;
  where: string;
}

function columnType(question: Question): string {
  return 'choices' in question ? `${question.type} whose value is ${valueKind(question)}` : question.type;
}

/**
 * A question's name is one column of every report, so it has one type across surveys and versions. It has one
 * spelling too, because imports and statistics packages ignore letter case.
 */
export function* checkColumns(definition: Definition, earlierVersions: Version[]): Generator<FieldError> {
  const columns = new Map<string, Column>();
  const claim = (question: Question, where: string): Column => {
    const key = question.name.toLowerCase();
    const column = columns.get(key) ?? { name: question.name, type: columnType(question), where };
    columns.set(key, column);
    return column;
  };

  for (const { version, definition: earlier } of earlierVersions) {
    for (const question of earlier.surveys.flatMap(({ questions }) => questions)) claim(question, `version ${version}`);
  }
  for (const [surveyPosition, survey] of definition.surveys.entries()) {
    for (const [position, question] of survey.questions.entries()) {
      const { name, type, where } = claim(question, `the survey ${survey.name}`);
      const at = `surveys[${surveyPosition}].questions[${position}]`;
      if (name !== question.name) {
        yield { path: `${at}.name`, message: `differs only in letter case from ${name} in ${where}` };
      } else if (type !== columnType(question)) {
        const message = `${name} is a ${type} in ${where}, and a name keeps one type; give this question a new name`;
        yield { path: `${at}.type`, message };
      }
    }
  }
}
