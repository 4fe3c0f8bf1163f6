import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { holds, parseCondition } from '../../shared/domain/conditions.ts';

const cases = JSON.parse(readFileSync(join(process.env.DAYBOOK_REAL_DATA, 'paco/condition-cases.json'), 'utf8'));

it.each(cases)('finds $expression to be $expected for $answers', ({ expression, answers, expected }) => {
  expect(holds(parseCondition(expression), answers)).toBe(expected);
});
