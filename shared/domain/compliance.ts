import type { Definition } from './definition.ts';
import { eventDay } from './event.ts';
import { DAY_MS, SECOND_MS } from './limits.ts';
import { oncePerObject } from './memoize.ts';
import { isAnswer, type SurveyResponse } from './response.ts';
import { type Prompt, promptsBetween, type Subject } from './schedule/prompts.ts';
import { canReplyTo, earliestAnswer } from './schedule/replies.ts';
import { promptKey } from './schedule/slot.ts';
import { type Counts, noCounts, sumTallies, type Tally, toTally } from './tally.ts';

const eventStatuses = ['answered', 'late', 'repeat', 'unscheduled', 'self_report', 'missed', 'empty'] as const;
export type EventStatus = (typeof eventStatuses)[number];

interface Outcome<R extends SurveyResponse = SurveyResponse> {
  response: R;
  status: EventStatus;
  /** The computed prompt that it names, if there is one. */
  prompt?: Prompt;
}

export interface Compliance<R extends SurveyResponse = SurveyResponse> {
  /** For the responses that fall in the range, in the order given. */
  outcomes: Outcome<R>[];
  /** The missed prompts for which no miss was uploaded. */
  misses: Prompt[];
  /** Oldest first, without the days on which nothing happened. */
  days: (Tally & { day: string })[];
  total: Tally;
  /** Before this moment, the passing of time alone changes none of the above. */
  steadyUntilMs: number;
}

interface Range {
  nowMs: number;
  /** The participant's own calendar dates, as `YYYY-MM-DD`; `to` is not included. */
  from?: string;
  to?: string;
}

/** A prompt, computed or taken from a client, with the events that name it. */
interface Case {
  day: string;
  scheduledMs: number;
  prompt?: Prompt;
  outcomes: Outcome[];
}

/** How far ahead to look for the next prompt. */
const LOOKAHEAD_MS = DAY_MS;

const hasSchedules = oncePerObject(({ surveys }: Definition) => surveys.some(({ schedules }) => schedules.length > 0));

/**
 * Matches one person's responses to their prompts. A client may write a prompt's time with another offset, so for a
 * range the responses should reach a day beyond it on both sides, and `responseLookbackMs` before that.
 */
export function assessCompliance<R extends SurveyResponse>(subject: Subject<R>, range: Range): Compliance<R> {
  const { nowMs, from, to } = range;
  const inRange = (day: string): boolean => (!from || day >= from) && (!to || day < to);
  const fromMs = from ? Date.parse(from) - DAY_MS : -Infinity;
  const toMs = Math.min(nowMs + LOOKAHEAD_MS, to ? Date.parse(to) + DAY_MS : Infinity);
  const prompts = promptsBetween(subject, fromMs, toMs);
  const begun = prompts.filter(({ scheduledMs }) => scheduledMs <= nowMs);
  const { cases, outcomes } = matchResponses(subject, begun);

  const countsByDay = new Map<string, Counts>();
  const countsOn = (day: string): Counts => {
    const counts = countsByDay.get(day) ?? noCounts();
    countsByDay.set(day, counts);
    return counts;
  };

  const misses: Prompt[] = [];
  for (const item of cases) {
    if (!inRange(item.day)) continue;
    const missed = settle(item, nowMs, countsOn(item.day));
    if (missed && item.prompt && !item.outcomes.some(({ status }) => status === 'missed')) misses.push(item.prompt);
  }

  const outcomesInRange = outcomes.filter((outcome) => inRange(dayOf(outcome)));
  for (const outcome of outcomesInRange) {
    if (outcome.status === 'self_report') countsOn(dayOf(outcome)).selfReports++;
    if (outcome.status === 'unscheduled') countsOn(dayOf(outcome)).unscheduled++;
  }

  const days = [...countsByDay.keys()].sort().map((day) => ({ day, ...toTally(countsOn(day)) }));
  return { outcomes: outcomesInRange, misses, days, total: sumTallies(days), steadyUntilMs: nextTurn(prompts, nowMs) };
}

/** The first moment after now at which a prompt opens or is past its deadline, or the end of the lookahead. */
function nextTurn(prompts: Prompt[], nowMs: number): number {
  return prompts.reduce((soonestMs, { scheduledMs, deadlineMs }) => {
    const turnMs = scheduledMs > nowMs ? scheduledMs : deadlineMs + 1;
    return turnMs > nowMs ? Math.min(soonestMs, turnMs) : soonestMs;
  }, nowMs + LOOKAHEAD_MS);
}

function dayOf({ prompt, response }: Outcome): string {
  return eventDay(prompt ?? response);
}

/**
 * Tells the prompts that a client scheduled itself, which are taken as given. Naming an old version that had no
 * schedules does not make one: the version in force at the time must have none either.
 */
function clientScheduling({ study, join }: Subject): (version: number, scheduledMs: number) => boolean {
  if (join.scheduling === 'client') return () => true;
  const unscheduled = study.versions.filter(({ definition }) => !hasSchedules(definition));
  const numbers = new Set(unscheduled.map(({ version }) => version));
  const versionAt = (ms: number): number =>
    study.versions.findLast(({ publishedAt }) => Date.parse(publishedAt) <= ms)?.version ?? 1;
  return (version, scheduledMs) => numbers.has(version) && numbers.has(versionAt(scheduledMs));
}

/** Events that join a case start as repeats; `settle` promotes the one that counts. */
function matchResponses<R extends SurveyResponse>(
  subject: Subject<R>,
  prompts: Prompt[],
): { cases: Iterable<Case>; outcomes: Outcome<R>[] } {
  const cases = new Map<string, Case>();
  for (const prompt of prompts) {
    const { survey, scheduledMs } = prompt;
    cases.set(promptKey(survey, scheduledMs), { day: eventDay(prompt), scheduledMs, prompt, outcomes: [] });
  }
  const isClientsOwn = clientScheduling(subject);

  const outcomes = subject.responses.map((response): Outcome<R> => {
    const unlessEmpty = (status: EventStatus): EventStatus => (response.flag === 'empty' ? 'empty' : status);
    if (response.scheduledAt === undefined) return { response, status: unlessEmpty('self_report') };

    const scheduledMs = Date.parse(response.scheduledAt);
    const key = promptKey(response.survey, scheduledMs);
    const item = cases.get(key) ?? { day: eventDay(response), scheduledMs, outcomes: [] };
    const belongs = item.prompt ? canReplyTo(response, scheduledMs) : isClientsOwn(response.version, scheduledMs);
    if (!belongs) return { response, status: unlessEmpty('unscheduled') };

    const outcome = { response, status: unlessEmpty('repeat'), prompt: item.prompt };
    item.outcomes.push(outcome);
    cases.set(key, item);
    return outcome;
  });
  return { cases: cases.values(), outcomes };
}

/** Counts one prompt, once: the earliest answer decides, and beats a miss. Says whether the prompt was missed. */
function settle({ prompt, scheduledMs, outcomes }: Case, nowMs: number, counts: Counts): boolean {
  const deadlineMs = prompt?.deadlineMs ?? Infinity;
  const first = earliestAnswer(outcomes.map(({ response }) => response));
  const answer = outcomes.find(({ response }) => response === first?.response);
  if (first && answer) {
    if (prompt?.voluntary) {
      answer.status = 'self_report';
      return false;
    }
    if (first.answeredMs <= deadlineMs) {
      answer.status = 'answered';
      counts.answered++;
      counts.delaySeconds += (first.answeredMs - scheduledMs) / SECOND_MS;
      return false;
    }
    answer.status = 'late';
    counts.late++;
  }

  const uploadedMiss = outcomes.find(({ response, status }) => status === 'repeat' && !isAnswer(response));
  if (prompt && (prompt.voluntary || prompt.interruptedMs !== undefined)) {
    if (uploadedMiss) uploadedMiss.status = 'unscheduled';
    return false;
  }
  if (prompt && outcomes.length === 0 && nowMs <= deadlineMs) {
    counts.open++;
    return false;
  }
  if (uploadedMiss) uploadedMiss.status = 'missed';
  counts.missed++;
  return true;
}
