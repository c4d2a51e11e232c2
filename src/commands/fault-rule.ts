import type { LucideIcon } from 'lucide-react';
import type { DeviceKind } from '../../engine/catalog/model.ts';
import type { Action } from '../../engine/lab/actions.ts';
import type { LabView } from '../../engine/runtime/view.ts';
import type { Selection } from '../state/selection.ts';

/** How bad a fault is. The user is asked, and `usual` is the suggestion. */
export interface Amount {
  label: string;
  help: string;
  unit?: string;
  min: number;
  max: number;
  whole?: boolean;
  usual: number;
  /** Its value now, if it can be changed while the fault is in force. */
  present?: number;
}

/** One thing that can go wrong at one place. */
export interface Fault {
  at: Selection;
  icon: LucideIcon;
  /** The command that causes it. */
  label: string;
  amount?: Amount;
  cause: (amount: number) => Action;
  /** Whether it can't be caused just now. */
  barred?: boolean;
  inForce: boolean;
  /** In force because the lab is built that way: its menu can undo it, but it is not listed as a fault. */
  byDesign?: boolean;
  /** What it is called while it is in force. */
  state: string;
  repair: { label: string; verb: string; action: Action };
}

export type Site = 'link' | 'port' | 'device' | 'volume';

export interface FaultRule {
  site: Site;
  /** For a port or device, the kinds of device; any when absent. */
  kinds?: DeviceKind[];
  /** A port's fault that its device's menu offers too, if that is a host. */
  ofHost?: boolean;
  at: (view: LabView, id: string) => Omit<Fault, 'at'>[];
}

export const repair = (verb: string, rest: string, action: Action): Fault['repair'] => ({
  verb,
  label: `${verb} ${rest}`,
  action,
});
