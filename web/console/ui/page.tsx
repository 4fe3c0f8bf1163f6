import { Box, Group, Paper, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { type ReactNode, useEffect, useId, useRef } from 'react';

interface Headed {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

function Heading({ children, description, actions }: Omit<Headed, 'title'>): ReactNode {
  return (
    <Group justify="space-between" align="flex-start" gap="sm">
      <Box flex="1 1 14rem" miw={0}>
        {children}
        {description && (
          <Text c="dimmed" size="sm" mt={2} maw="46rem">
            {description}
          </Text>
        )}
      </Box>
      {actions && <Group gap="xs">{actions}</Group>}
    </Group>
  );
}

export function Page({ title, children, wide, ...heading }: Headed & { wide?: boolean }): ReactNode {
  const titleRef = useRef<HTMLHeadingElement>(null);
  useDocumentTitle(`${title} · Daybook`);
  // A change of route loads no document, so this is how a screen reader learns of the new page.
  useEffect(() => {
    titleRef.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, []);
  return (
    <Stack gap="lg" maw={wide ? '96rem' : '72rem'} mx="auto">
      <Heading {...heading}>
        <Title ref={titleRef} tabIndex={-1}>
          {title}
        </Title>
      </Heading>
      {children}
    </Stack>
  );
}

export function Panel({ title, children, ...heading }: Headed): ReactNode {
  const id = useId();
  return (
    <Paper component="section" aria-labelledby={id} withBorder p={{ base: 'md', sm: 'lg' }} miw={0}>
      <Stack>
        <Heading {...heading}>
          <Title order={2} id={id}>
            {title}
          </Title>
        </Heading>
        {children}
      </Stack>
    </Paper>
  );
}
