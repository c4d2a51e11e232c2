import { RefreshCw, Wrench } from 'lucide-react';
import { create } from 'zustand';
import type { LabView } from '../../engine/runtime/view.ts';
import { sendAction } from '../state/engine.ts';
import { isExamOn } from '../state/exam-cover.ts';
import { linkAt } from '../state/lookups.ts';
import type { Selection } from '../state/selection.ts';
import type { Command } from './command.ts';
import type { Fault } from './fault-rule.ts';
import { faultsOffered } from './find-faults.ts';

/** The fault whose amount is being asked for. */
export const useFaultPrompt = create<{ fault: Fault | null }>(() => ({ fault: null }));

export function repairCommand({ repair }: Fault): Command {
  return { label: repair.label, icon: Wrench, run: () => sendAction(repair.action) };
}

function causeCommand(fault: Fault): Command {
  const { label, icon, amount, barred } = fault;
  return {
    label: amount ? `${label}…` : label,
    icon,
    enabled: () => !barred,
    run: () => (amount ? useFaultPrompt.setState({ fault }) : sendAction(fault.cause(0))),
  };
}

function resetLinkCommand(view: LabView, port: string): Command {
  return {
    label: 'Reset link',
    icon: RefreshCw,
    enabled: () => linkAt(view, port)?.state !== 'down',
    run: () => sendAction({ do: 'reset-link', port }),
  };
}

/**
 * A thing's faults, grouped by where they strike. One that is in force gives way to its undo.
 * An exam offers every repair, needed or not, so that the menu gives nothing away.
 */
export function faultCommandGroups(view: LabView, selection: Selection): Command[][] {
  const groups = new Map<string, Command[]>();
  for (const fault of faultsOffered(view, selection)) {
    const { kind, id } = fault.at;
    const key = selection.kind === 'device' ? '' : `${kind} ${id}`;
    groups.set(key, [
      ...(groups.get(key) ?? []),
      fault.inForce || isExamOn(view) ? repairCommand(fault) : causeCommand(fault),
      ...(kind === 'link' && !groups.has(key) ? [resetLinkCommand(view, id)] : []),
    ]);
  }
  return [...groups.values()];
}
