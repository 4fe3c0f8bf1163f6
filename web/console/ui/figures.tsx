import { Paper, SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';

export function Figures({ children }: { children: ReactNode }): ReactNode {
  return (
    <SimpleGrid component="dl" cols={{ base: 2, md: 4 }} spacing={{ base: 'xs', sm: 'md' }} m={0}>
      {children}
    </SimpleGrid>
  );
}

export function Figure({ label, value, note }: { label: string; value: string; note?: string }): ReactNode {
  return (
    <Paper withBorder px="md" py="sm">
      <Text component="dt" size="sm" c="dimmed" fw={500}>
        {label}
      </Text>
      <Text component="dd" fz={28} fw={620} lh={1.3} lts="-0.02em">
        {value}
      </Text>
      <Text component="dd" size="xs" c="dimmed">
        {note}
      </Text>
    </Paper>
  );
}
