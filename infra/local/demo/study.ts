import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import type { DefinitionInput } from '../../../shared/domain/definition.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../shared/domain/limits.ts';
import { formatInZone } from '../../../shared/domain/schedule/zone.ts';
import type { ImportedPerson } from '../../../shared/protocol/api/imports.ts';

const PEOPLE = 24;
const DAYS = 14;
const PROMPT_HOURS = [9, 14, 20];
const company = ['Alone', 'Family', 'Friends', 'Colleagues'];

export const demoStudy = {
  title: 'Demo: mood through the day',
  consent:
    'This is a demonstration. Your answers stay on the machine that runs it, and you can erase them at any time.',
  surveys: [
    {
      name: 'checkin',
      title: 'Check-in',
      selfReport: true,
      schedules: [{ type: 'fixed', times: PROMPT_HOURS.map((hour) => `${String(hour).padStart(2, '0')}:00`) }],
      questions: [
        {
          name: 'mood',
          type: 'scale',
          text: 'How do you feel right now?',
          min: 1,
          max: 7,
          minLabel: 'Very bad',
          maxLabel: 'Very good',
        },
        { name: 'energy', type: 'slider', text: 'How much energy do you have?', minLabel: 'None', maxLabel: 'Plenty' },
        { name: 'company', type: 'choice', text: 'Who are you with?', choices: company },
        { name: 'trouble', type: 'text', text: 'What is on your mind?', showIf: 'mood <= 2' },
      ],
    },
  ],
} satisfies DefinitionInput;

/** Made-up people with two weeks of answers up to `nowMs`. Their moods rise at weekends, and a few of them drop out. */
export function demoPeople(nowMs: number, timeZone: string): ImportedPerson[] {
  const generator = xoroshiro128plus(1);
  const between = (low: number, high: number): number => low + uniformFloat64(generator) * (high - low);
  const around = (middle: number, spread: number, min: number, max: number): number =>
    Math.min(max, Math.max(min, Math.round(middle + between(-spread, spread) + between(-spread, spread))));
  const time = (ms: number): string => formatInZone(ms, timeZone);
  const todayMs = Date.parse(time(nowMs).replace(/T[\d:.]+/, 'T00:00:00'));

  return Array.from({ length: PEOPLE }, (_, index) => {
    const usualMood = between(3.2, 5.2);
    const diligence = between(0.65, 1);
    const joinedMs = todayMs - (DAYS - (index % 3)) * DAY_MS;
    const quitsMs = index % 8 === 7 ? todayMs - between(2, 6) * DAY_MS : nowMs;

    const events: ImportedPerson['events'] = [];
    for (let dayMs = joinedMs; dayMs <= todayMs; dayMs += DAY_MS) {
      const isWeekend = [0, 6].includes(new Date(time(dayMs + DAY_MS / 2).slice(0, 10)).getUTCDay());
      for (const hour of PROMPT_HOURS) {
        const promptMs = dayMs + hour * HOUR_MS;
        const answerMs = promptMs + Math.round(between(1, 20)) * MINUTE_MS;
        if (answerMs > nowMs) break;
        const mood = around(usualMood + (isWeekend ? 0.8 : 0), 1.2, 1, 7);
        const answers = {
          mood,
          energy: around(30 + 6 * mood - 2 * Math.abs(hour - 12), 15, 0, 100),
          company: company[Math.floor(between(0, isWeekend ? 3 : 4))] ?? '',
        };
        const isAnswered = promptMs < quitsMs && between(0, 1) < diligence;
        events.push({
          id: `demo-${events.length}`,
          survey: 'checkin',
          scheduledAt: time(promptMs),
          ...(isAnswered && { answeredAt: time(answerMs), answers }),
        });
      }
    }
    return { label: `demo-${index + 1}`, joinedAt: time(joinedMs), events };
  });
}
