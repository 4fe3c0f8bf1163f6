import { Box, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** A button beside what it is for. */
export function ActionRow({ title, text, children }: { title: string; text: string; children: ReactNode }): ReactNode {
  return (
    <Group justify="space-between" gap="xs">
      <Box flex="1 1 16rem">
        <Text size="sm" fw={600}>
          {title}
        </Text>
        <Text size="sm" c="dimmed">
          {text}
        </Text>
      </Box>
      {children}
    </Group>
  );
}
