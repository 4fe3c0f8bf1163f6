import { ActionIcon, Group, SegmentedControl } from '@mantine/core';
import { IconChevronLeft, IconChevronRight, IconZoomIn, IconZoomOut } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Range, View } from './view.ts';

const presets = [
  { value: '60', label: 'Hour' },
  { value: '1440', label: 'Day' },
  { value: '10080', label: 'Week' },
  { value: 'all', label: 'All' },
];

/** How far each end of the span moves, in widths of the span. */
const moves = [
  { label: 'Earlier', icon: IconChevronLeft, from: -0.5, to: -0.5 },
  { label: 'Zoom out', icon: IconZoomOut, from: -0.5, to: 0.5 },
  { label: 'Zoom in', icon: IconZoomIn, from: 0.25, to: -0.25 },
  { label: 'Later', icon: IconChevronRight, from: 0.5, to: 0.5 },
];

interface RangeControlsProps {
  range: Range;
  view: View;
  onChange: (range: Range) => void;
}

export function RangeControls({ range, view: { span, zoomTo }, onChange }: RangeControlsProps): ReactNode {
  const width = span.to - span.from;
  return (
    <Group gap="xs">
      <SegmentedControl
        size="xs"
        aria-label="Range"
        data={presets}
        value={range.kind === 'last' ? String(range.minutes) : range.kind}
        onChange={(value) => onChange(value === 'all' ? { kind: 'all' } : { kind: 'last', minutes: Number(value) })}
      />
      <ActionIcon.Group>
        {moves.map(({ label, icon: Picture, from, to }) => (
          <ActionIcon
            key={label}
            variant="default"
            size={30}
            aria-label={label}
            title={label}
            onClick={() => zoomTo({ from: span.from + from * width, to: span.to + to * width })}
          >
            <Picture size={16} />
          </ActionIcon>
        ))}
      </ActionIcon.Group>
    </Group>
  );
}
