import type { ReactNode } from 'react';
import type { Duration } from '../../../shared/domain/definition.ts';
import { at, type Field, optionalGroup } from './field.ts';
import { GroupErrors, NumberField, Row, TextField } from './inputs.tsx';

export function DurationFields({ field }: { field: Field<Duration | undefined> }): ReactNode {
  const duration = optionalGroup(field);
  return (
    <>
      <Row>
        <NumberField optional label="Days with prompts" placeholder="No end" field={at(duration, 'days')} />
        <NumberField
          optional
          label="From study day"
          placeholder="1, the day of joining"
          field={at(duration, 'firstDay')}
        />
      </Row>
      <Row>
        <TextField optional kind="date" label="Not before" field={at(duration, 'startDate')} />
        <TextField optional kind="date" label="Not after" field={at(duration, 'endDate')} />
      </Row>
      <GroupErrors field={field} />
    </>
  );
}
