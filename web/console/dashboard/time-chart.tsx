import { Box, Center, ColorSwatch, Group, Skeleton, Text } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';
import type uPlot from 'uplot';
import { formatDay, formatMoment } from '../ui/format.ts';
import { createPlot, type Picture, plotData } from './plot.ts';
import { localDay, type View } from './view.ts';

export interface LegendEntry {
  label: string;
  value: string;
  color?: string;
}

interface TimeChartProps {
  /** What it shows, for a screen reader, which also gets the legend's figures. */
  label: string;
  /** Undefined while it loads. */
  picture: Picture | undefined;
  view: View;
  height: number;
  /** The figures of the bucket under the pointer, or with none, of the whole range. */
  legend: (index: number | undefined) => LegendEntry[];
}

function Canvas(
  props: Pick<TimeChartProps, 'label' | 'view' | 'height'> & {
    picture: Picture;
    onHover: (index: number | undefined) => void;
  },
): ReactNode {
  const { label, picture, view, height } = props;
  const { ref, width } = useElementSize<HTMLDivElement>();
  const host = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(undefined);
  const latest = useRef(props);
  useLayoutEffect(() => {
    latest.current = props;
  });

  useEffect(() => {
    if (!host.current) return;
    const created = createPlot(host.current, latest.current.picture, () => ({
      ...latest.current.view,
      onHover: latest.current.onHover,
    }));
    plot.current = created;
    return () => created.destroy();
  }, []);
  useEffect(() => {
    if (width > 0) plot.current?.setSize({ width, height });
  }, [width, height]);
  useEffect(() => plot.current?.setData(plotData(picture, view.step)), [picture, view]);

  return (
    <Box ref={ref} pos="relative" h={height} role="img" aria-label={label}>
      <Box ref={host} pos="absolute" inset={0} style={{ overflow: 'hidden' }} />
      {picture.starts.length === 0 && (
        <Center pos="absolute" inset={0} fz="sm" c="dimmed" style={{ pointerEvents: 'none' }}>
          No answers in this range
        </Center>
      )}
    </Box>
  );
}

export function TimeChart({ picture, legend, ...chart }: TimeChartProps): ReactNode {
  const [pointedAt, onHover] = useState<number>();
  if (!picture) return <Skeleton height={chart.height + 24} role="status" aria-label="Loading" />;

  const start = pointedAt === undefined ? undefined : picture.starts[pointedAt];
  const design = JSON.stringify([picture.kind, picture.bounds, picture.series.map(({ color }) => color)]);
  return (
    <div>
      <Box pos="relative">
        <Canvas key={design} {...chart} picture={picture} onHover={onHover} />
        {start !== undefined && (
          <Text
            pos="absolute"
            top={-8}
            right={16}
            px={6}
            size="xs"
            c="white"
            bg="gray.9"
            bdrs="sm"
            style={{ pointerEvents: 'none' }}
          >
            {chart.view.step === 'day' ? formatDay(localDay(start)) : formatMoment(start)}
          </Text>
        )}
      </Box>
      <Group gap="0.15rem 0.8rem" mt={4} mih={20}>
        {legend(start === undefined ? undefined : pointedAt).map(({ label, value, color }) => (
          <Group key={`${label} ${color}`} gap={5} wrap="nowrap" maw="100%">
            {color && <ColorSwatch color={color} size={9} radius={2} withShadow={false} />}
            <Text size="xs" c="dimmed" truncate>
              {label}
            </Text>
            <Text size="xs" fw={600}>
              {value}
            </Text>
          </Group>
        ))}
      </Group>
    </div>
  );
}
