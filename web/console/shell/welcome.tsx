import { Anchor, Button, Center, Paper, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useAction } from '../api/queries.ts';
import { signIn } from '../api/session.ts';
import { Failure } from '../ui/states.tsx';
import { Brand } from './frame.tsx';

export function Welcome({ error }: { error: Error | null }): ReactNode {
  const start = useAction(async () => (await signIn()).start(), { showsError: true });
  return (
    <Center component="main" mih="100dvh" p="md">
      <Paper withBorder p={{ base: 'lg', xs: 40 }} maw="28rem">
        <Stack gap="lg">
          <Brand />
          <div>
            <Title>Study daily life as it happens</Title>
            <Text c="dimmed" mt="xs">
              Design an experiment, prompt people on their phones, watch the answers arrive, and export data that is
              ready to analyse.
            </Text>
          </div>
          <Failure error={start.error ?? error} title="You are not signed in" />
          <Button size="md" loading={start.isPending} onClick={() => start.mutate()}>
            Sign in
          </Button>
          <Text size="sm" c="dimmed">
            Taking part? Open the link that you were given, or go to the{' '}
            <Anchor href="/app/" underline="always" inherit>
              participants’ app
            </Anchor>
            .
          </Text>
        </Stack>
      </Paper>
    </Center>
  );
}
