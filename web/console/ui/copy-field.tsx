import { Button, CopyButton, Group, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';

export function CopyField({ label, value }: { label: string; value: string }): ReactNode {
  return (
    <Group align="flex-end" gap="xs" wrap="nowrap" w="100%">
      <TextInput label={label} value={value} readOnly flex={1} onFocus={({ target }) => target.select()} />
      <CopyButton value={value}>
        {({ copied, copy }) => (
          <Button variant="default" onClick={copy} aria-live="polite">
            {copied ? 'Copied' : 'Copy'}
          </Button>
        )}
      </CopyButton>
    </Group>
  );
}
