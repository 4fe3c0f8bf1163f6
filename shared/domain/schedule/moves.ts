import type { Definition, Schedule } from '../definition.ts';
import type { MovedSchedule } from '../join.ts';
import type { FieldError } from '../problem.ts';
import { whyUnmeetable } from './random.ts';

/** The schedule with a participant's own times, or the reason why they cannot have them. */
function tryMove(schedule: Schedule | undefined, { times, from, to }: MovedSchedule): Schedule | FieldError {
  if (!schedule) return { path: 'schedule', message: 'is not a schedule of this experiment' };
  if (!('movable' in schedule && schedule.movable)) return { path: 'schedule', message: 'may not be moved' };

  if (schedule.type === 'fixed') {
    const count = schedule.times.length;
    if (from ?? to) return { path: 'from', message: 'is for random schedules; this one takes times' };
    if (times?.length !== count || new Set(times).size !== count) {
      return { path: 'times', message: `must be ${count} different times` };
    }
    return { ...schedule, times };
  }

  if (times) return { path: 'times', message: 'is for fixed schedules; this one takes from and to' };
  const moved = { ...schedule, from: from ?? schedule.from, to: to ?? schedule.to };
  const reason = whyUnmeetable(moved);
  return reason ? { path: 'to', message: reason } : moved;
}

/** A move that a later version no longer allows is ignored. */
export function applyMove(schedule: Schedule, move: MovedSchedule | undefined): Schedule {
  const moved = move ? tryMove(schedule, move) : schedule;
  return 'type' in moved ? moved : schedule;
}

export function checkMoves(definition: Definition, moves: MovedSchedule[]): FieldError[] {
  const seen = new Set<Schedule | undefined>();
  return moves.flatMap((move, index) => {
    const schedule = definition.surveys.find(({ name }) => name === move.survey)?.schedules[move.schedule];
    if (schedule && seen.has(schedule)) return { path: `[${index}].schedule`, message: 'is moved twice' };
    seen.add(schedule);
    const moved = tryMove(schedule, move);
    return 'type' in moved ? [] : { path: `[${index}].${moved.path}`, message: moved.message };
  });
}
