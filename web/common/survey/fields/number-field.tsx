import { Button, Group, Text, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { FieldProps } from './props.ts';

/** Many keypads have only a decimal comma. One before exactly three digits may mark thousands, so it is refused. */
const NUMBER = /^-?(\d+\.?\d*|\.\d+|\d*,(?!\d{3}$)\d+)$/;

/** What is not a number stays as typed, so that the form refuses it instead of taking it for a skip. */
function toAnswer(text: string): number | string {
  return NUMBER.test(text) ? Number(text.replace(',', '.')) : text;
}

export function NumberField({ question, answer, labelId, onAnswer }: FieldProps<'number'>): ReactNode {
  const [typed, setTyped] = useState(String(answer ?? ''));
  const text = answer === undefined ? '' : typed;
  const type = (next: string): void => {
    setTyped(next);
    onAnswer(toAnswer(next.trim()));
  };

  return (
    <Group gap="xs" wrap="nowrap">
      <TextInput
        flex={1}
        size="xl"
        aria-labelledby={labelId}
        inputMode={question.integer ? 'numeric' : 'decimal'}
        autoComplete="off"
        value={text}
        onChange={(event) => type(event.currentTarget.value)}
      />
      {/* The iPhone's keypads have no minus. */}
      {(question.min ?? -1) < 0 && (
        <Button
          size="xl"
          px="md"
          variant="default"
          aria-label="Change the sign"
          onClick={() => type(text.startsWith('-') ? text.slice(1) : `-${text}`)}
        >
          ±
        </Button>
      )}
      {question.unit && <Text maw="35%">{question.unit}</Text>}
    </Group>
  );
}
