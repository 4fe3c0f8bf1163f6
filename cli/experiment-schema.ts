import * as z from 'zod';
import { Definition } from '../shared/domain/definition.ts';

/** For editors, which complete and check a file as it is written. Draft 7 is what they all know. */
export function experimentFileSchema(): object {
  const file = Definition.extend({ $schema: z.string().optional() }).meta({ title: 'A Daybook experiment' });
  return z.toJSONSchema(file, { io: 'input', target: 'draft-7' });
}
