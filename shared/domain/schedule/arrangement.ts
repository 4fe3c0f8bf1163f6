import { LRUCache } from 'lru-cache';

/** What a random schedule asks of one period. All times are minutes after its first window opens. */
export interface Layout {
  count: number;
  gap: number;
  windows: { start: number; length: number }[];
  /** No prompt comes after this, so that the gap also holds until the next period's first. */
  latest: number;
}

/** One of the equal parts of the windows, laid end to end. It gets one prompt. */
interface Block {
  minutes: Int32Array;
  /** For each minute, the share of valid arrangements that put this block's prompt at that minute or later. */
  shareFrom: Float64Array;
}

const blocksByLayout = new LRUCache<string, Block[], Layout>({
  maxSize: 1_000_000,
  sizeCalculation: (blocks) => blocks.reduce((size, { minutes }) => size + minutes.length, 100),
  memoMethod: (_key, _stale, { context }) => weighBlocks(context),
});

function blocksOf(layout: Layout): Block[] {
  const { count, gap, latest, windows } = layout;
  const key = `${count} ${gap} ${latest} ${windows.map(({ start, length }) => `${start}+${length}`)}`;
  return blocksByLayout.memo(key, { context: layout });
}

/** The position, among all the windows' minutes, at which a block starts. */
function blockEdges({ count, windows }: Layout): (block: number) => number {
  const openMinutes = windows.reduce((sum, { length }) => sum + length, 0);
  return (block) => Math.ceil((block * openMinutes) / count);
}

/** Works backwards, counting for each minute the ways to place all later prompts. */
function weighBlocks(layout: Layout): Block[] {
  const { count, gap, windows, latest } = layout;
  const edge = blockEdges(layout);
  const open = new Int32Array(edge(count));
  let position = 0;
  for (const { start, length } of windows) {
    for (let minute = start; minute < start + length; minute++) open[position++] = minute;
  }

  const blocks: Block[] = [];
  for (let block = count - 1; block >= 0; block--) {
    const next = blocks[0];
    const minutes = open.subarray(edge(block), edge(block + 1));
    const shareFrom = new Float64Array(minutes.length);
    let ways = 0;
    for (let index = minutes.length - 1; index >= 0; index--) {
      const minute = minutes[index] as number;
      ways += next ? shareNotBefore(next, minute + gap) : Number(minute <= latest);
      shareFrom[index] = ways;
    }
    for (let index = 0; index < minutes.length; index++) (shareFrom[index] as number) /= ways;
    blocks.unshift({ minutes, shareFrom });
  }
  return blocks;
}

function shareNotBefore({ minutes, shareFrom }: Block, earliest: number): number {
  return shareFrom[countWhile(minutes, (minute) => minute < earliest)] ?? 0;
}

/** How many leading values pass a test that holds up to some point and never after it. */
function countWhile(values: Int32Array | Float64Array, passes: (value: number) => boolean): number {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(values[middle] as number)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** If any arrangement fits, so does the one that puts every prompt as early as it can go. */
export function canArrange(layout: Layout): boolean {
  const { count, gap, windows, latest } = layout;
  const edge = blockEdges(layout);
  let [placed, earliest, position] = [0, 0, 0];
  for (const { start, length } of windows) {
    for (; placed < count; placed++) {
      const offset = Math.max(0, edge(placed) - position, earliest - start);
      if (offset >= length) break;
      if (position + offset >= edge(placed + 1) || start + offset > latest) return false;
      earliest = start + offset + gap;
    }
    position += length;
  }
  return placed === count;
}

/**
 * Draws a minute in each block, such that every arrangement that keeps the gap is equally likely. Drawing blindly and
 * retrying would give up on tight schedules. The layout must pass `canArrange`.
 */
export function arrange(layout: Layout, random: () => number): number[] {
  let earliest = 0;
  return blocksOf(layout).map((block) => {
    const target = random() * shareNotBefore(block, earliest);
    const minute = block.minutes[countWhile(block.shareFrom, (share) => share > target) - 1] as number;
    earliest = minute + layout.gap;
    return minute;
  });
}
