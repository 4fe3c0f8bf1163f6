import { Badge } from '@mantine/core';
import { useNetwork } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { useStreamState } from '../api/live.ts';

const looks = {
  open: { color: 'teal', label: 'Live' },
  idle: { color: 'gray', label: 'Connecting' },
  connecting: { color: 'gray', label: 'Connecting' },
  reconnecting: { color: 'red', label: 'Offline: it will catch up' },
};

export function Connection(): ReactNode {
  const state = useStreamState();
  // The browser knows of a lost network at once, and the socket only when its heartbeat fails.
  const { color, label } = looks[useNetwork().online ? state : 'reconnecting'];
  return (
    <Badge role="status" variant="dot" size="lg" radius="xl" color={color}>
      {label}
    </Badge>
  );
}
