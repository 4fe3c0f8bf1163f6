import jsep from 'jsep';
import { type Answer, type Answers, answerTo } from './event.ts';
import { limits } from './limits.ts';

const comparators = ['==', '!=', '<', '<=', '>', '>=', 'contains'] as const;
type Comparator = (typeof comparators)[number];

export type Operand = { name: string } | { value: number | string | boolean };

export interface Comparison {
  kind: 'compare';
  comparator: Comparator;
  left: Operand;
  right: Operand;
}

/** A condition's smallest parts: the ones that name questions. */
export type Test = Comparison | { kind: 'answered'; name: string };

export type Condition = Test | { kind: 'not'; part: Condition } | { kind: 'and' | 'or'; parts: Condition[] };

export class ConditionError extends Error {
  override readonly name = 'ConditionError';
}

const precedence = { or: 1, and: 2, comparison: 6 };
jsep.addBinaryOp('or', precedence.or);
jsep.addBinaryOp('and', precedence.and);
jsep.addBinaryOp('=', precedence.comparison);
jsep.addBinaryOp('contains', precedence.comparison);
jsep.addUnaryOp('not');

/** Turns text into a tree that can only compare answers. Nothing in it is ever run as code. */
export function parseCondition(text: string): Condition {
  if (text.length > limits.conditionCharacters) {
    throw new ConditionError(`is longer than ${limits.conditionCharacters} characters`);
  }
  if (bracketDepth(text) > limits.conditionDepth) throw tooDeep();
  return toCondition(syntaxTree(text), 0);
}

function tooDeep(): ConditionError {
  return new ConditionError(`nests more than ${limits.conditionDepth} deep`);
}

function bracketDepth(text: string): number {
  let depth = 0;
  let deepest = 0;
  for (const character of text) {
    if (character === '(' || character === '[') deepest = Math.max(deepest, ++depth);
    if (character === ')' || character === ']') depth--;
  }
  return deepest;
}

function syntaxTree(text: string): jsep.Expression {
  try {
    return jsep(text);
  } catch (cause) {
    throw new ConditionError(`cannot be read: ${(cause as Error).message}`, { cause });
  }
}

function toCondition(expression: jsep.Expression, negations: number): Condition {
  if (negations > limits.conditionDepth) throw tooDeep();
  const node = expression as jsep.CoreExpression;
  if (node.type === 'Identifier') return { kind: 'answered', name: node.name };
  if (isNegation(node)) return { kind: 'not', part: toCondition(node.argument, negations + 1) };
  if (node.type !== 'BinaryExpression') {
    throw new ConditionError('must be comparisons such as worry >= 4, joined by and, or, not and parentheses');
  }

  const { operator, left, right } = node;
  const parts = (): Condition[] => [toCondition(left, negations), toCondition(right, negations)];
  if (operator === 'and' || operator === '&&') return { kind: 'and', parts: parts() };
  if (operator === 'or' || operator === '||') return { kind: 'or', parts: parts() };

  // jsep binds `not` tightest, but people who write `not mood > 3` mean the whole comparison.
  if (isNegation(left)) return { kind: 'not', part: toCondition({ ...node, left: left.argument }, negations + 1) };
  const comparator = operator === '=' ? '==' : comparators.find((known) => known === operator);
  if (!comparator)
    throw new ConditionError(`uses ${operator}, which is not one of ${comparators.join(' ')} and or not`);
  return { kind: 'compare', comparator, left: toOperand(left), right: toOperand(right) };
}

function isNegation(node: jsep.Expression): node is jsep.UnaryExpression & { operator: 'not' | '!' } {
  return node.type === 'UnaryExpression' && (node.operator === 'not' || node.operator === '!');
}

function toOperand(expression: jsep.Expression): Operand {
  const node = expression as jsep.CoreExpression;
  if (node.type === 'Identifier') return { name: node.name };
  if (node.type === 'Literal' && typeof node.value !== 'object') return { value: node.value };
  if (node.type === 'UnaryExpression' && node.operator === '-' && typeof node.argument.value === 'number') {
    return { value: -node.argument.value };
  }
  throw new ConditionError('can only compare question names, numbers, quoted text, true and false');
}

export function testsIn(condition: Condition): Test[] {
  if (condition.kind === 'not') return testsIn(condition.part);
  return 'parts' in condition ? condition.parts.flatMap(testsIn) : [condition];
}

export function holds(condition: Condition, answers: Answers): boolean {
  switch (condition.kind) {
    case 'and':
      return condition.parts.every((part) => holds(part, answers));
    case 'or':
      return condition.parts.some((part) => holds(part, answers));
    case 'not':
      return !holds(condition.part, answers);
    case 'answered': {
      const answer = answerTo(answers, condition.name);
      return !isBlank(answer) && answer !== false;
    }
    case 'compare': {
      const left = operandValue(condition.left, answers);
      const right = operandValue(condition.right, answers);
      return left !== undefined && right !== undefined && compare(condition.comparator, left, right);
    }
  }
}

/** Empty text and an empty list of picks say nothing, so they count as unanswered. */
export function isBlank(answer: unknown): boolean {
  return answer === undefined || answer === '' || (Array.isArray(answer) && answer.length === 0);
}

function operandValue(operand: Operand, answers: Answers): Answer | undefined {
  if ('value' in operand) return operand.value;
  const answer = answerTo(answers, operand.name);
  return isBlank(answer) ? undefined : answer;
}

function compare(comparator: Comparator, left: Answer, right: Answer): boolean {
  if (comparator === '==') return matches(left, right);
  if (comparator === '!=') return !matches(left, right);
  if (comparator === 'contains') {
    const isText = typeof left === 'string' && typeof right === 'string';
    return isText ? left.toLowerCase().includes(right.toLowerCase()) : matches(left, right);
  }

  const [a, b] = [onlyPick(left), onlyPick(right)];
  if (typeof a !== typeof b || typeof a === 'object') return false;
  return { '<': a < b, '<=': a <= b, '>': a > b, '>=': a >= b }[comparator];
}

/** A multiple choice matches each of its picks. */
function matches(left: Answer, right: Answer): boolean {
  if (Array.isArray(left)) return left.some((pick) => matches(pick, right));
  return Array.isArray(right) ? matches(right, left) : left === right;
}

function onlyPick(answer: Answer): Answer {
  return Array.isArray(answer) && answer.length === 1 ? (answer[0] ?? answer) : answer;
}
