import { seededRandom } from '../../shared/domain/schedule/seeded-random.ts';
import type { Settings } from './settings.ts';

/** This share of users never acts, and as many always do. The rest are spread evenly in between. */
const EXTREME_SHARE = 0.1;
export const MEAN_PROBABILITY = 0.5;

/** Of the Pareto distribution of followers: two thirds of users have one, and one in a thousand has a hundred. */
const FOLLOWER_TAIL = 1.5;

/** A number in [0, 1) that the seed and the subject decide. Traits are computed from these, and so take no memory. */
export function draw({ seed }: Settings, subject: string): number {
  return seededRandom(`${seed} ${subject}`)();
}

export function probabilityOf(settings: Settings, user: number): number {
  const stretched = (draw(settings, `${user} probability`) - EXTREME_SHARE) / (1 - 2 * EXTREME_SHARE);
  return Math.min(1, Math.max(0, stretched));
}

/** Users are numbered round a circle, and are followed by those who come next. */
export function followersOf(settings: Settings, user: number): number[] {
  const drawn = Math.floor((1 - draw(settings, `${user} followers`)) ** (-1 / FOLLOWER_TAIL));
  const length = Math.min(drawn, settings.followers, settings.users - 1);
  return Array.from({ length }, (_, n) => (user + 1 + n) % settings.users);
}
