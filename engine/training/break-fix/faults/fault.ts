// What a fault is made of.
import type { CauseKind } from '../../../explain/types.ts';
import type { Action, ActionOf } from '../../../lab/actions.ts';
import { applyToLab } from '../../../lab/apply.ts';
import type { Lab } from '../../../lab/schema.ts';
import type { SymptomKind } from '../standing.ts';
import type { Survey } from '../survey.ts';
import type { Look } from './looks.ts';

/** Among a planting's places, this says that it adds a heavy workload. A ticket has one at most. */
export const JOB = ':job';

/** One variant of a fault, at one place in a lab. */
export interface Planting {
  variant: string;
  /** What an explainer should call it. */
  kind: CauseKind;
  /** Where it is. No two faults of a ticket share one of these. */
  at: string[];
  /** Changes that are no fault, but that it needs in order to show. The healthy lab is measured with them. */
  background?: { actions: Action[]; note?: string };
  /** Done to the lab file. */
  plant?: Action[] | ((lab: Lab) => Lab);
  /** Done once the hosts have logged in. */
  live?: Omit<ActionOf<'edit-lab'>, 'do'>;
  /** For a fault whose point is that others suffer: the host that it is planted on, which never complains. */
  culprit?: string;
  /** The symptoms that last, where others come and go. */
  feltAs?: SymptomKind[];
  fix: Action[];
  cause: string;
  remedy: string;
  /** The short way to find it. */
  looks: Look[];
}

export interface Fault {
  id: string;
  title: string;
  /** Plain enough for an easy ticket. */
  easy?: boolean;
  /** What a lab must have. */
  needs: string;
  /** The first hint. */
  nudge: string;
  /** Everywhere it might go. A trial decides whether it shows there. */
  places(survey: Survey): Planting[];
}

export function withActions(lab: Lab, actions: Action[]): Lab {
  return actions.reduce(applyToLab, lab);
}

/** With its last hexadecimal digit off by one. */
export function mistyped(name: string): string {
  return name.replace(/[\da-f](?=[^\da-f]*$)/i, (digit) => (Number.parseInt(digit, 16) ^ 1).toString(16));
}
