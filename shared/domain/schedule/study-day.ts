import { parseDay } from './calendar.ts';
import { epochAt, epochsOf } from './epochs.ts';
import type { Enrolment } from './subject.ts';

/** Gives the study day of any time of one person's, by the date that the time itself shows. */
export function studyDays(enrolment: Enrolment): (time: string) => number {
  const epochs = epochsOf(enrolment);
  return (time) => {
    const epoch = epochs.length === 1 ? epochs[0] : epochAt(epochs, Date.parse(time));
    return parseDay(time) - (epoch?.dayOne ?? parseDay(enrolment.join.joinedAt)) + 1;
  };
}
