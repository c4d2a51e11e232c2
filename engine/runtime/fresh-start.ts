import type { LabEvent } from './figures.ts';

/** Whether the fabric was built anew at this event, so that what came before it is no baseline for what follows. */
export function isFreshStart({ kind, text }: LabEvent): boolean {
  return kind === 'action' && /^(Go to step \d+|Resume from the saved state)$/.test(text);
}
