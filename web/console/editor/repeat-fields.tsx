import { Checkbox, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Repeat } from '../../../shared/domain/definition.ts';
import { weekdays } from '../../../shared/domain/schedule/calendar.ts';
import { inWords } from '../ui/format.ts';
import { at, type Field } from './field.ts';
import { GroupErrors, NumberField, NumbersField, Row, SelectField } from './inputs.tsx';

type Weekday = (typeof weekdays)[number];

const kinds: { [Type in Repeat['type']]: { label: string; start: Extract<Repeat, { type: Type }> } } = {
  daily: { label: 'Daily', start: { type: 'daily', every: 1 } },
  weekdays: { label: 'Monday to Friday', start: { type: 'weekdays' } },
  weekly: { label: 'On chosen weekdays', start: { type: 'weekly', every: 1, days: ['mon'] } },
  monthly: { label: 'Monthly, by date', start: { type: 'monthly', every: 1, day: 1 } },
  nthWeekday: { label: 'Monthly, by weekday', start: { type: 'nthWeekday', every: 1, nth: 1, weekday: 'mon' } },
  studyDays: { label: 'On given study days', start: { type: 'studyDays', days: [1] } },
};

const periods = { daily: 'days', weekly: 'weeks', monthly: 'months', nthWeekday: 'months' };
const weekdayNames = Object.fromEntries(weekdays.map((day) => [day, inWords(day)])) as Record<Weekday, string>;

function WeekdayChecks({ field }: { field: Field<Weekday[]> }): ReactNode {
  const set = (chosen: string[]): void => field.set(weekdays.filter((day) => chosen.includes(day)));
  return (
    <>
      <Checkbox.Group label="Weekdays" value={field.value} onChange={set}>
        <Group mt={4}>
          {weekdays.map((day) => (
            <Checkbox key={day} value={day} label={weekdayNames[day]} />
          ))}
        </Group>
      </Checkbox.Group>
      <GroupErrors field={field} />
    </>
  );
}

export function RepeatFields({ field }: { field: Field<Repeat> }): ReactNode {
  const { value } = field;
  const type = { ...at(field, 'type'), set: (next: Repeat['type']): void => field.set(kinds[next].start) };
  return (
    <>
      <Row>
        <SelectField label="Repeats" field={type} options={kinds} />
        {'every' in value && (
          <NumberField label={`Every how many ${periods[value.type]}`} field={at({ ...field, value }, 'every')} />
        )}
        {value.type === 'monthly' && <NumberField label="Day of the month" field={at({ ...field, value }, 'day')} />}
        {value.type === 'nthWeekday' && (
          <>
            <NumberField
              label="Which one"
              description="1 is the first, 5 the last."
              field={at({ ...field, value }, 'nth')}
            />
            <SelectField label="Weekday" field={at({ ...field, value }, 'weekday')} options={weekdayNames} />
          </>
        )}
        {value.type === 'studyDays' && (
          <NumbersField label="Study days" description="Such as 1, 7, 14." field={at({ ...field, value }, 'days')} />
        )}
      </Row>
      {value.type === 'weekly' && <WeekdayChecks field={at({ ...field, value }, 'days')} />}
      <GroupErrors field={field} />
    </>
  );
}
