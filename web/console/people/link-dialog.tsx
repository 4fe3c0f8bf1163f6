import { Button, Modal, QRCode, Stack, Text } from '@mantine/core';
import { type ReactNode, useRef } from 'react';
import type { CodeView } from '../../../shared/protocol/api/codes.ts';
import { CopyField } from '../ui/copy-field.tsx';
import { formatMoment } from '../ui/format.ts';
import { saveFile } from '../ui/save-file.ts';

const purposes: Record<CodeView['kind'], { title: string; text: string }> = {
  shared: { title: 'Join link', text: 'Anyone who has this link can join, with no account.' },
  single: { title: 'Join link', text: 'This link admits one person, with no account.' },
  recovery: {
    title: 'Recovery link',
    text: 'Give this only to the participant. It works once, and moves them to the phone that opens it.',
  },
};

export const absoluteLink = ({ link }: CodeView): string => new URL(link, location.origin).href;

export function LinkDialog({ code, close }: { code: CodeView | undefined; close: () => void }): ReactNode {
  const picture = useRef<HTMLDivElement>(null);
  if (!code) return null;
  function savePicture(): void {
    const svg = picture.current?.querySelector('svg');
    if (svg) saveFile('qr-code.svg', new XMLSerializer().serializeToString(svg));
  }
  const { title, text } = purposes[code.kind];
  return (
    <Modal opened onClose={close} title={code.label ? `${title}: ${code.label}` : title}>
      <Stack align="center">
        <Text size="sm">
          {text} {code.expiresAt && `It ends on ${formatMoment(code.expiresAt)}.`}
        </Text>
        <QRCode ref={picture} value={absoluteLink(code)} size={240} role="img" aria-label="The link as a QR code" />
        <Button variant="subtle" size="xs" onClick={savePicture}>
          Download the QR code
        </Button>
        <CopyField label="Link" value={absoluteLink(code)} />
      </Stack>
    </Modal>
  );
}
