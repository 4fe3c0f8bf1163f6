import pMap from 'p-map';
import { DAY_MS, MINUTE_MS } from '../domain/limits.ts';
import { Problem } from '../domain/problem.ts';
import type { Epoch } from '../store/counting.ts';
import { lanePartitions } from '../store/lanes.ts';
import { type FoundNode, type Level, levels, nodesIn, type Tree } from '../store/nodes.ts';
import type { Table } from '../store/table.ts';
import { contains, type Span } from '../stream/spans.ts';
import type { Slot } from './layout.ts';
import { ceilTo, floorTo } from './range.ts';
import { addSummary, addValue, type Summary } from './summary.ts';

const PARALLEL_TREES = 16;

interface Reading {
  surveys: string[];
  pilots: boolean[];
  column: Slot;
  step: Level;
  span: Span;
  limit: number;
}

/** Summaries by the start of their bucket. */
export class Summaries extends Map<number, Summary> {
  readonly #limit: number;

  constructor(limit: number) {
    super();
    this.#limit = limit;
  }

  at(startMs: number): Summary {
    const summary = this.get(startMs) ?? { count: 0 };
    if (this.set(startMs, summary).size > this.#limit) throw tooManyPoints(this.#limit);
    return summary;
  }
}

export function tooManyPoints(limit: number): Problem {
  const advice = 'Narrow it with from and to, or take a longer step.';
  return new Problem('limit_exceeded', `The answer would hold more than ${limit} points. ${advice}`);
}

/** One column, added up over lanes. They are added in a fixed order, so equal counts give equal digits. */
export async function readSummaries(table: Table, epoch: Epoch, reading: Reading): Promise<Summaries> {
  const { panel } = reading.column;
  const trees = reading.surveys.flatMap((survey) => reading.pilots.map((pilot) => ({ pilot, survey, panel })));
  const sources = trees.flatMap((tree) => lanePartitions(epoch).map((partition) => ({ partition, tree })));
  const parts = await pMap(sources, (source) => readTree(table, source, reading), { concurrency: PARALLEL_TREES });

  const total = new Summaries(reading.limit);
  for (const part of parts) for (const [startMs, summary] of part) addSummary(total.at(startMs), summary);
  return total;
}

/**
 * From days down to the step. A node counts only if the one above it was seen to have passed its samples on: the fold
 * writes from below, so for a moment they are in both.
 */
async function readTree(
  table: Table,
  source: { partition: string; tree: Tree },
  { column, step, span, limit }: Reading,
): Promise<Summaries> {
  const { slot } = column;
  const summaries = new Summaries(limit);
  let above: { level: Level; divided: Set<string> } | undefined;

  for (const level of levels) {
    const divided = new Set<string>();
    for await (const page of nodesIn(table, { ...source, level }, spanOfNodes(level, step, span))) {
      for (const found of page) {
        const { node, startMs } = found;
        if (above && !above.divided.has(nameAt(above.level, found))) continue;
        if ('samples' in node) {
          for (const sample of node.samples) {
            const value = sample[1 + slot] ?? null;
            const bucketMs = step === 'day' ? startMs : floorTo(step, sample[0] * MINUTE_MS);
            if (value !== null && contains(span, bucketMs)) addValue(summaries.at(bucketMs), value);
          }
          continue;
        }
        const summary = node.summaries[slot];
        if (summary && level !== step) divided.add(nameAt(level, found));
        else if (summary && contains(span, startMs)) addSummary(summaries.at(startMs), summary);
      }
    }
    if (divided.size === 0) break;
    above = { level, divided };
  }
  return summaries;
}

/** Names the node of that level which is, or lies above, the one found. */
function nameAt(level: Level, { lane, day, startMs }: FoundNode): string {
  return `${lane} ${day} ${level === 'day' ? '' : floorTo(level, startMs)}`;
}

/** An instant can fall on the participant's day before or after its day in UTC. */
function spanOfNodes(level: Level, step: Level, { from, to }: Span): Span {
  const margin = level === 'day' && step !== 'day' ? DAY_MS : 0;
  return { from: floorTo(level, from) - margin, to: ceilTo(level, to) + margin };
}
