import type { LabView } from '../../engine/runtime/view.ts';
import { deviceOf } from './lookups.ts';

export type SelectionKind = 'device' | 'port' | 'link' | 'volume' | 'vm' | 'workload';

export interface Selection {
  kind: SelectionKind;
  /** A name; for a port its id, and for a link the id of its first end. */
  id: string;
}

export function sameSelection(a: Selection | null, b: Selection | null): boolean {
  return a?.kind === b?.kind && a?.id === b?.id;
}

/** The thing that an event's subject names. */
export function selectionOf({ lab, ports, nPorts, interfaces }: LabView, subject: string): Selection | null {
  if (Object.hasOwn(nPorts, subject)) return { kind: 'port', id: nPorts[subject]?.port ?? subject };
  if (Object.hasOwn(interfaces, subject)) return { kind: 'port', id: interfaces[subject]?.port ?? subject };
  const tables = {
    port: ports,
    device: lab.devices,
    vm: lab.vms,
    volume: lab.volumes,
    workload: lab.workloads,
  };
  const found = Object.entries(tables).find(([, table]) => Object.hasOwn(table, subject));
  if (found) return { kind: found[0] as SelectionKind, id: subject };
  const sender = Object.hasOwn(lab.lan, subject) && lab.lan[subject]?.from;
  return sender ? { kind: 'device', id: deviceOf(sender) } : null;
}
