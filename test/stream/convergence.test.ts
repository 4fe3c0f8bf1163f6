import { expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { runningExperiment } from '../support/studies.ts';
import { useWorld } from '../support/world.ts';
import { eventAt, eventually, minute, oneOff, settle, tappedStream, watch } from './support.ts';

const world = useWorld();

const MINUTES = 130;
const at = fc.nat(MINUTES);
const range = fc.record({ from: at.map(minute), to: at.map((n) => minute(n + 30)) }, { requiredKeys: [] });
const series = fc.constantFrom({ step: 'minute' }, { step: 'minute' }, { step: 'hour' }, { step: 'raw' });
const query = fc.tuple(series, range).map(([one, other]) => ({ ...one, ...other }));

const step = (weight, type, fields = {}) => ({ weight, arbitrary: fc.record({ type: fc.constant(type), ...fields }) });
const story = fc.array(
  fc.oneof(
    // Times are in no order, so most uploads are late ones.
    step(8, 'upload', { who: fc.nat(2), events: fc.array(fc.tuple(at, fc.nat(4)), { minLength: 1, maxLength: 6 }) }),
    step(5, 'change', { view: fc.nat(5), query }),
    step(2, 'replace', { view: fc.nat(5), query }),
    step(2, 'erase', { who: fc.nat(2) }),
    step(1, 'reconnect'),
  ),
  { minLength: 12, maxLength: 18 },
);

/** Treats each frame as the next fate says, until `calm`, which also lets go of those it held, last first. */
function disturb({ tap }, fates) {
  const held = [];
  let count = 0;
  const untouched = tap.inbound;
  tap.inbound = tap.outbound = (text, deliver) => {
    const fate = fates[count++ % fates.length];
    if (fate === 'pass' || fate === 'repeat') deliver(text);
    if (fate === 'delay' || fate === 'repeat') held.unshift(() => deliver(text));
    if (count % 5 === 0) for (const release of held.splice(0)) release();
  };
  return function calm() {
    tap.inbound = tap.outbound = untouched;
    for (const release of held.splice(0)) release();
  };
}

async function playOut({ steps, firstQueries, fates }, needsHeartbeat) {
  const study = await runningExperiment(world);
  const people = [await study.join(), await study.join(), await study.join()];
  const readers = [study.owner, await study.join()];
  people.push(readers[1]);
  const streams = readers.map((reader) => tappedStream(reader));
  const whole = (fields) => ({ experiment: study.id, metric: 'daytime.worry', ...fields });
  const views = firstQueries.map((fields, n) => ({ client: n < 4 ? 0 : 1, query: whole(fields) }));
  for (const view of views) view.seen = await watch(streams[view.client], view.query);
  const calms = streams.map((stream) => disturb(stream, fates));

  const actions = {
    upload: ({ who, events }) =>
      Promise.all([who, 3].map((n) => people[n].upload(events.map(([time, worry]) => eventAt(time, worry + 1))))),
    change({ view, query }) {
      views[view].query = whole(query);
      views[view].seen.change(views[view].query);
    },
    replace({ view, query }) {
      const seen = {};
      views[view].seen.close();
      views[view].query = whole(query);
      const onUpdate = ({ buckets }) => Object.assign(seen, { buckets });
      views[view].seen = Object.assign(seen, streams[views[view].client].subscribe(views[view].query, { onUpdate }));
    },
    async erase({ who }) {
      await study.erase(people[who].participant);
      people[who] = await study.join();
    },
    reconnect: () => world.dropSockets(),
  };
  for (const next of steps) {
    await actions[next.type](next);
    await settle(world);
    if (next.type === 'reconnect')
      await eventually(() => expect(streams.map(({ tap }) => tap.sockets.at(-1).readyState)).toEqual([1, 1]));
  }

  for (const calm of calms) calm();
  if (needsHeartbeat) {
    await settle(world);
    for (const stream of streams) stream.refresh();
  }
  const expected = await Promise.all(views.map(({ client, query }) => oneOff(readers[client], query)));
  await eventually(() => expect(views.map(({ seen }) => seen.buckets)).toEqual(expected));
  for (const stream of streams) stream.close();
}

it.each([
  ['reordered and repeated, with no heartbeat', ['pass', 'delay', 'repeat'], false],
  ['also dropped, after one heartbeat', ['pass', 'delay', 'repeat', 'drop'], true],
])(
  'ends equal to the one-off query when frames are %s',
  async (_, possible, needsHeartbeat) => {
    const firstQueries = fc.array(query, { minLength: 6, maxLength: 6 });
    const fates = fc.array(fc.constantFrom(...possible), { minLength: 7, maxLength: 11 });
    await fc.assert(
      fc.asyncProperty(fc.record({ steps: story, firstQueries, fates }), (drawn) => playOut(drawn, needsHeartbeat)),
      { seed: 20_270_314, numRuns: 5, endOnFailure: true },
    );
  },
  120_000,
);
