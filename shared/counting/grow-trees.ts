import { eventTime } from '../domain/event.ts';
import { MINUTE_MS } from '../domain/limits.ts';
import type { Item, Key } from '../store/item.ts';
import type { Lane } from '../store/lanes.ts';
import {
  type Level,
  levels,
  type Node,
  nodeKey,
  readNodes,
  replaceNode,
  type Sample,
  type Tree,
} from '../store/nodes.ts';
import type { Table } from '../store/table.ts';
import { JOINED, JOINS, KIND, type PanelValues } from './layout.ts';
import { inParallel } from './parallel.ts';
import { floorTo } from './range.ts';
import type { Entry } from './rows.ts';
import { addValue, bounded, type Summary } from './summary.ts';

/**
 * How long a node's samples may get, as JSON. Longer lists spare a sparse study the writes to the level below; shorter
 * ones are cheaper to rewrite and to read. A minute has no level below.
 */
const MAX_SAMPLE_CHARACTERS: Record<Level, number> = { day: 3_000, hour: 6_000, minute: 1_000 };

/** For this few samples, one read of all three levels costs less than a read for each. */
const MAX_SAMPLES_READ_AHEAD = 32;

/** Samples on their way to one node. */
interface Delivery {
  key: Key;
  tree: Tree;
  day: string;
  samples: Sample[];
}

interface Write {
  key: Key;
  node: Node;
  expected?: string;
}

/**
 * Adds an entry to the nodes that do not have it yet. Minutes are written before hours and hours before days, so a
 * node that has an entry vouches for all below it. A write that loses its race lost to someone with the same entry.
 */
export async function growTrees(table: Table, lane: Lane, number: number, entry: Entry): Promise<void> {
  const stored = new Map<string, Item<Node> | undefined>();
  const load = async (deliveries: Delivery[]): Promise<void> => {
    const keys = deliveries.map(({ key }) => key).filter(({ sk }) => !stored.has(sk));
    const items = await readNodes(table, keys);
    for (const [n, { sk }] of keys.entries()) stored.set(sk, items[n]);
  };

  let pending = deliveriesToDays(lane, entry);
  if (pending.flatMap(({ samples }) => samples).length <= MAX_SAMPLES_READ_AHEAD) {
    await load(levels.flatMap((level) => divide(lane, pending, level)));
  }

  const writesByLevel: Write[][] = [];
  for (const level of levels) {
    const deliveries = divide(lane, pending, level);
    await load(deliveries);
    const writes: Write[] = [];
    pending = [];
    for (const delivery of deliveries) {
      const item = stored.get(delivery.key.sk);
      if (item && item.value.entry >= number) continue;
      const { node, passedOn } = grow(item?.value, delivery.samples, { level, number });
      writes.push({ key: delivery.key, node, expected: item?.stamp });
      pending.push({ ...delivery, samples: passedOn });
    }
    writesByLevel.unshift(writes);
  }

  for (const writes of writesByLevel) {
    await inParallel(writes, ({ key, node, expected }) => replaceNode(table, key, node, expected));
  }
}

function grow(
  node: Node | undefined,
  added: Sample[],
  { level, number }: { level: Level; number: number },
): { node: Node; passedOn: Sample[] } {
  if (node && 'summaries' in node) {
    return { node: { entry: number, summaries: summarise(node.summaries, added) }, passedOn: added };
  }
  const samples = [...(node?.samples ?? []), ...added];
  return JSON.stringify(samples).length <= MAX_SAMPLE_CHARACTERS[level]
    ? { node: { entry: number, samples }, passedOn: [] }
    : { node: { entry: number, summaries: summarise([], samples) }, passedOn: samples };
}

function summarise(summaries: (Summary | null)[], samples: Sample[]): (Summary | null)[] {
  for (const [, ...values] of samples) {
    for (const [slot, value] of values.entries()) {
      if (value === null) continue;
      summaries[slot] ??= { count: 0 };
      addValue(summaries[slot], value);
    }
  }
  return summaries.map((summary) => summary && bounded(summary));
}

function deliveriesToDays(lane: Lane, entry: Entry): Delivery[] {
  const deliveries = new Map<string, Delivery>();
  const add = (pilot: boolean, survey: string, time: string, panels: PanelValues[]): void => {
    const day = time.slice(0, 10);
    const minute = Math.floor(Date.parse(time) / MINUTE_MS);
    for (const [panel, values] of panels) {
      const name = `${pilot} ${panel} ${day} ${survey}`;
      let delivery = deliveries.get(name);
      if (!delivery) {
        const tree = { pilot, survey, panel };
        const key = nodeKey(lane, tree, { level: 'day', startMs: Date.parse(day), day });
        delivery = { key, tree, day, samples: [] };
        deliveries.set(name, delivery);
      }
      delivery.samples.push([minute, ...values]);
    }
  };
  for (const { pilot, joinedAt, rows } of entry) {
    if (joinedAt) add(pilot, JOINS, joinedAt, [[KIND.panel, [JOINED]]]);
    for (const { response, panels } of rows) add(pilot, response.survey, eventTime(response), panels);
  }
  return [...deliveries.values()];
}

/** Shares out deliveries to days, or to the level above, among the nodes of a level. */
function divide(lane: Lane, deliveries: Delivery[], level: Level): Delivery[] {
  if (level === 'day') return deliveries;
  return deliveries.flatMap(({ tree, day, samples }) =>
    Array.from(
      Map.groupBy(samples, ([minute]) => floorTo(level, minute * MINUTE_MS)),
      ([startMs, group]) => ({ key: nodeKey(lane, tree, { level, startMs, day }), tree, day, samples: group }),
    ),
  );
}
