import { Group, Paper, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Survey } from '../../../shared/domain/definition.ts';
import { at, type Field, itemsOf } from './field.ts';
import { TextField } from './inputs.tsx';
import { AddButton, ItemControls } from './list-controls.tsx';
import { ConditionField } from './question-fields.tsx';

export function FeedbackList({ field }: { field: Field<Survey> }): ReactNode {
  const list = at(field, 'feedback');
  return (
    <>
      {itemsOf(list).map((feedback, index) => (
        <Paper key={feedback.path} withBorder radius="md" p="md" role="group" aria-label={`Feedback ${index + 1}`}>
          <Stack gap="sm">
            <TextField
              kind="long"
              label="Text"
              description="A question’s name in curly brackets stands for its answer."
              field={at(feedback, 'text')}
            />
            <ConditionField label="Show only if" field={at(feedback, 'showIf')} questions={field.value.questions} />
            <Group justify="flex-end">
              <ItemControls list={list} index={index} name={`feedback ${index + 1}`} onMove={() => undefined} />
            </Group>
          </Stack>
        </Paper>
      ))}
      <AddButton onClick={() => list.set([...list.value, { text: 'Thank you.' }])}>Add feedback</AddButton>
    </>
  );
}
