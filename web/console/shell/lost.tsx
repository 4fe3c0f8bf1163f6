import { Button } from '@mantine/core';
import { Component, type ReactNode } from 'react';
import { Link } from 'wouter';
import { Page } from '../ui/page.tsx';

export function Lost({ children }: { children?: ReactNode }): ReactNode {
  return (
    <Page title="Nothing here" description={children ?? 'This page does not exist, or your role does not include it.'}>
      <Button component={Link} href="~/" variant="default" w="fit-content">
        All experiments
      </Button>
    </Page>
  );
}

/** Catches a page that fails to draw, or whose script is gone because Daybook was updated meanwhile. */
export class CrashGuard extends Component<{ children: ReactNode }, { hasCrashed: boolean }> {
  override state = { hasCrashed: false };

  static getDerivedStateFromError(): { hasCrashed: boolean } {
    return { hasCrashed: true };
  }

  override render(): ReactNode {
    if (!this.state.hasCrashed) return this.props.children;
    return (
      <Page title="This page could not be shown" description="Reload it. Unsaved edits to a draft are kept.">
        <Button w="fit-content" onClick={() => location.reload()}>
          Reload
        </Button>
      </Page>
    );
  }
}
