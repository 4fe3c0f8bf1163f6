import { Button, Group, Modal, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { diffDefinitions } from '../../../shared/domain/diff.ts';
import { Changes } from './changes.tsx';
import { merge } from './merge.ts';
import type { Conflict } from './use-draft.ts';

export function ConflictDialog({ base, mine, theirs, resolve, postpone }: Conflict): ReactNode {
  return (
    <Modal opened size="lg" title="Someone else has saved this draft" onClose={postpone}>
      <Stack>
        <Text size="sm">Your edits are still here, and are not saved yet. This is what they changed:</Text>
        <Changes changes={diffDefinitions(base, theirs)} />
        <Text size="sm" c="dimmed">
          Combining keeps their changes and yours. Where you both changed the same thing, yours stands. You can look
          over the result before you save it.
        </Text>
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={() => resolve(theirs)}>
            Keep only theirs
          </Button>
          <Button variant="default" onClick={() => resolve(mine)}>
            Keep only mine
          </Button>
          <Button onClick={() => resolve(merge(base, mine, theirs))}>Combine both</Button>
        </Group>
      </Stack>
    </Modal>
  );
}
