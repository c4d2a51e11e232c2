import type { Dialect } from '../console/dialect.ts';
import { dialectNamed } from '../console/dialects.ts';
import type { ConsoleState } from '../console/session.ts';
import { InputError } from '../lab/problems.ts';
import type { Simulation } from '../runtime/simulation.ts';
import type { PromptState } from './line-editor.ts';

export type ConsoleStatus = ConsoleState & PromptState;

export function dialectAt({ dialect }: ConsoleState): Dialect {
  return dialectNamed(dialect);
}

/** Undefined if the lab has no such device, or no longer has. */
export function statusOf(simulation: Simulation, device: string): ConsoleStatus | undefined {
  try {
    const state = simulation.consoleState(device);
    // The shells that take abbreviations, NX-OS and ONTAP, are the ones that answer a question mark at once.
    return { ...state, helpsAtOnce: dialectAt(state).abbreviates ?? false };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
