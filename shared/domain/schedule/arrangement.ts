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

/** Works backwards, counting for each minute the ways to place all later prompts. No blocks means no way at all. */
function weighBlocks({ count, gap, windows, latest }: Layout): Block[] {
  const open: number[] = [];
  for (const { start, length } of windows) {
    for (let minute = start; minute < start + length; minute++) open.push(minute);
  }
  const edge = (block: number): number => Math.ceil((block * open.length) / count);

  const blocks: Block[] = [];
  for (let block = count - 1; block >= 0; block--) {
    const next = blocks[0];
    const minutes = Int32Array.from(open.slice(edge(block), edge(block + 1)));
    const waysFrom = new Float64Array(minutes.length);
    const ways = minutes.reduceRight((sum, minute, index) => {
      waysFrom[index] = sum + (next ? shareNotBefore(next, minute + gap) : Number(minute <= latest));
      return waysFrom[index];
    }, 0);
    if (ways === 0) return [];
    blocks.unshift({ minutes, shareFrom: waysFrom.map((part) => part / ways) });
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

export function canArrange(layout: Layout): boolean {
  return blocksOf(layout).length > 0;
}

/**
 * Draws a minute in each block, such that every arrangement that keeps the gap is equally likely. Drawing blindly and
 * retrying would give up on tight schedules. It gives nothing if the layout cannot be met.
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
