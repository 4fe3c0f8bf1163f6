import { Alert, List } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { type Fault, FileError } from '../../../shared/import/file-error.ts';
import { inWords } from './format.ts';
import { Failure } from './states.tsx';

/** The error's own message names a flag of the command. Here, each option is a field of that name. */
function describe({ line, column, message, fix }: Fault): string {
  const place = [line && `Line ${line}`, column && `column ${column}`].filter(Boolean).join(', ');
  return [place && `${place}:`, message, fix && `Settle it under “${inWords(fix.option)}”.`].filter(Boolean).join(' ');
}

export function FileFailure({ error }: { error: Error | null }): ReactNode {
  if (!(error instanceof FileError)) return <Failure error={error} />;
  return (
    <Alert color="red" title="This cannot be read as it is, and nothing was stored" icon={<IconAlertTriangle />}>
      <List size="sm" className="wording">
        {error.faults.map(describe).map((text) => (
          <List.Item key={text}>{text}</List.Item>
        ))}
      </List>
    </Alert>
  );
}
