import { parse } from 'yaml';
import type { DefinitionInput } from '../../../shared/domain/definition.ts';

const examples = import.meta.glob<string>('../../../examples/*.yaml', {
  query: '?raw',
  import: 'default',
  eager: true,
});

const blank: DefinitionInput = {
  title: 'Blank',
  surveys: [{ name: 'daily', questions: [] }],
};

export const templates: DefinitionInput[] = [blank, ...Object.values(examples).map((text) => parse(text))];
