import { Box, Checkbox, Group, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Choice } from '../../../shared/domain/definition.ts';
import { at, type Field, itemsOf } from './field.ts';
import { GroupErrors, NumberField, TextField } from './inputs.tsx';
import { AddButton, ItemControls } from './list-controls.tsx';

function StoredValue({ field, label }: { field: Field<Choice['value']>; label: string }): ReactNode {
  const { value } = field;
  return typeof value === 'string' ? (
    <TextField label={label} field={{ ...field, value }} />
  ) : (
    <NumberField label={label} field={{ ...field, value }} />
  );
}

export function ChoicesEditor({ field }: { field: Field<Choice[]> }): ReactNode {
  const choices = field.value;
  const isNumbered = choices.every(({ value }) => typeof value !== 'string');
  const nextNumber = Math.max(0, ...choices.map(({ value }) => Number(value) || 0)) + 1;
  const storeNumbers = (numbered: boolean): void =>
    field.set(choices.map(({ label }, index) => ({ value: numbered ? index + 1 : label, label })));
  return (
    <Stack gap="xs">
      {itemsOf(field).map((choice, index) => (
        <Group key={choice.path} gap="xs" wrap="nowrap" align="flex-start">
          <Box flex={3}>
            <TextField label={`Choice ${index + 1}`} field={at(choice, 'label')} />
          </Box>
          <Box flex={isNumbered ? 1 : 2} miw="4.5rem">
            <StoredValue label={`Value ${index + 1}`} field={at(choice, 'value')} />
          </Box>
          <Box mt={28}>
            <ItemControls list={field} index={index} name={`choice ${index + 1}`} onMove={() => undefined} />
          </Box>
        </Group>
      ))}
      {[...itemsOf(field), field].map(({ path }) => (
        <GroupErrors key={path} field={{ path }} />
      ))}
      <Group justify="space-between">
        <AddButton onClick={() => field.set([...choices, { value: isNumbered ? nextNumber : '', label: '' }])}>
          Add choice
        </AddButton>
        <Checkbox
          label="Values are numbers"
          checked={isNumbered}
          onChange={({ target }) => storeNumbers(target.checked)}
        />
      </Group>
    </Stack>
  );
}
