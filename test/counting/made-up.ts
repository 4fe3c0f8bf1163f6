import { seededRandom } from '../../shared/domain/schedule/seeded-random.ts';
import { anEvent } from '../support/studies.ts';

export function dice(seed) {
  const random = seededRandom(String(seed));
  const below = (limit) => Math.floor(random() * limit);
  return {
    below,
    chance: (probability) => random() < probability,
    pick: (values) => values[below(values.length)],
    shuffled: (values) =>
      values
        .map((value) => ({ value, order: random() }))
        .sort((a, b) => a.order - b.order)
        .map(({ value }) => value),
  };
}

/** Self-reports around midnight in three zones: some crowd into one minute, some into one hour, and some lie apart. */
export function someEvents({ below, pick }, count) {
  return Array.from({ length: count }, () => {
    const seconds = below(pick([60, 3_600, 3_600, 3 * 86_400]));
    const clock = new Date(Date.UTC(2026, 2, 14, 23, 30, seconds)).toISOString().slice(0, 19);
    const answers = { worry: 1 + below(5), hours: below(100_000) / 7 };
    if (below(5) === 0) delete answers[pick(['worry', 'hours'])];
    return anEvent({ answeredAt: clock + pick(['Z', 'Z', 'Z', '-04:00', '+05:45']), answers });
  });
}
