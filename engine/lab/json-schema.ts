import { z } from 'zod';
import { labSchema } from './schema.ts';

/** The shape of a lab file, for editors. It can't see references, which only reading the lab checks. */
export function labJsonSchema(): object {
  return { title: 'Fabric Lab lab file', ...z.toJSONSchema(labSchema, { io: 'input', target: 'draft-7' }) };
}
