import { type Action, actionSchema } from './actions.ts';
import { InputError } from './problems.ts';
import type { Lab } from './schema.ts';

export function parseAction(_lab: Lab, data: unknown): Action {
  const result = actionSchema.safeParse(data);
  if (result.success) return result.data;
  throw new InputError(result.error.issues.map(({ message, path }) => ({ message, path: path.map(String) })));
}
