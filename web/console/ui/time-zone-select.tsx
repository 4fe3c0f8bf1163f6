import { NativeSelect, type NativeSelectProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { localTimeZone } from './format.ts';

const timeZones = [...new Set(['UTC', localTimeZone, ...Intl.supportedValuesOf('timeZone')])];

/** With a `placeholder`, choosing none is allowed. */
export function TimeZoneSelect({ placeholder, ...props }: NativeSelectProps & { placeholder?: string }): ReactNode {
  const none = placeholder ? [{ value: '', label: placeholder }] : [];
  return <NativeSelect label="Time zone" data={[...none, ...timeZones]} {...props} />;
}
