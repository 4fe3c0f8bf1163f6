import { EVENT_TIMES } from '../counting/range.ts';
import type { Summary, Value } from '../counting/summary.ts';
import type { Span } from '../stream/spans.ts';
import type { Item, Key } from './item.ts';
import { type Lane, lanePartition } from './lanes.ts';
import type { Table } from './table.ts';

export const levels = ['day', 'hour', 'minute'] as const;
export type Level = (typeof levels)[number];

/** The counts of one panel of one survey's columns, for the pilots or for everyone else. */
export interface Tree {
  pilot: boolean;
  survey: string;
  panel: number;
}

/** One event's values in one panel, after its time in minutes since 1970. It does not say whose they are. */
export type Sample = [minute: number, ...values: (Value | null)[]];

/** Starts as a list of samples. Once that is too long it keeps only summaries, and the level below takes the samples. */
export type Node = { entry: number } & ({ samples: Sample[] } | { summaries: (Summary | null)[] });

/** A node's place within a tree. Hours and minutes belong to a day, because people in two zones share an hour. */
export interface Place {
  level: Level;
  startMs: number;
  /** The participants' own date. */
  day: string;
}

const timeKey = (ms: number): string =>
  new Date(Math.min(Math.max(ms, EVENT_TIMES.from), EVENT_TIMES.to)).toISOString().slice(0, 'YYYY-MM-DDTHH:MM'.length);

const levelPrefix = ({ pilot, survey, panel }: Tree, level: Level): string =>
  `${pilot ? 'PILOTS' : 'NODE'}#${encodeURIComponent(survey)}#${panel}#${level}#`;

export function nodeKey(lane: Lane, tree: Tree, { level, startMs, day }: Place): Key {
  return { pk: lanePartition(lane), sk: `${levelPrefix(tree, level)}${timeKey(startMs)}#${day}#${lane.index}` };
}

export function readNodes(table: Table, keys: Key[]): Promise<(Item<Node> | undefined)[]> {
  return table.readMany<Node>(keys);
}

/** Does nothing if the node has changed since it was read. */
export async function replaceNode(table: Table, key: Key, node: Node, expected: string | undefined): Promise<void> {
  await table.replace(key, node, expected);
}

export interface FoundNode extends Omit<Place, 'level'> {
  lane: string;
  node: Node;
}

/** The nodes of one level that start within the span, from all lanes of one partition, in order of time. */
export async function* nodesIn(
  table: Table,
  { partition, tree, level }: { partition: string; tree: Tree; level: Level },
  { from, to }: Span,
): AsyncGenerator<FoundNode[]> {
  const prefix = levelPrefix(tree, level);
  for await (const page of table.pages<Node>({ pk: partition, prefix, from: timeKey(from), to: timeKey(to) })) {
    yield page.map(({ position, value }) => {
      const [start, day = '', lane = ''] = position.slice(prefix.length).split('#');
      return { startMs: Date.parse(`${start}Z`), day, lane, node: value };
    });
  }
}
