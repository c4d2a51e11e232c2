import { greatest } from 'd3';
import type { Figures } from '../../engine/runtime/figures.ts';
import type { EthernetView, LabView } from '../../engine/runtime/view.ts';
import { deviceOf, modelOf } from '../state/lookups.ts';
import type { Selection } from '../state/selection.ts';

export const hasEthernet = ({ links }: LabView): boolean => links.some(({ medium }) => medium === 'ethernet');

/** A link and a direction are named by the port that sends. */
export function senders({ links }: LabView): string[] {
  return links.flatMap(({ medium, ends }) => (medium === 'ethernet' ? ends : []));
}

const endsOf = ({ ports }: LabView, sender: string): string[] => [sender, ports[sender]?.peer ?? sender];

export const directionLabel = (view: LabView, sender: string): string => endsOf(view, sender).join(' → ');

export function sendersAt(view: LabView, device: string | undefined): string[] {
  return senders(view).filter((id) => endsOf(view, id).some((end) => deviceOf(end) === device));
}

/** The device that a selected thing is, or belongs to. */
export function deviceFor({ lab, workloads }: LabView, selection: Selection | null): string | undefined {
  if (!selection) return undefined;
  const { kind, id } = selection;
  const owners: Partial<Record<Selection['kind'], string>> = {
    device: id,
    vm: lab.vms[id]?.host,
    workload: workloads[id]?.host,
    volume: lab.volumes[id]?.array,
  };
  return owners[kind];
}

/** The directions that a selection stands for; all of them when it has nothing to do with Ethernet. */
export function sendersFor(view: LabView, selection: Selection | null): string[] {
  if (selection?.kind === 'port' && view.ports[selection.id]?.ethernet) return [selection.id];
  if (selection?.kind === 'link' && view.ports[selection.id]?.ethernet) return endsOf(view, selection.id);
  const own = sendersAt(view, deviceFor(view, selection));
  return own.length > 0 ? own : senders(view);
}

/** How much busier another must be to take the place of the one on show, so that near ties don't flicker. */
const LEAD = { ratio: 1.5, points: 1 };

export function busiest(ids: string[], sample: Figures | null, shown?: string): string | undefined {
  const load = (id: string): number => sample?.ports[id]?.utilizationPercent ?? 0;
  const top = greatest(ids, load);
  if (top === undefined || shown === undefined || !ids.includes(shown)) return top;
  return load(top) > load(shown) * LEAD.ratio + LEAD.points ? top : shown;
}

/** The end of a direction's link that is on a device of this kind, the sender first. */
export function endOn(view: LabView, sender: string, kind: 'host' | 'switch'): string | undefined {
  return endsOf(view, sender).find((end) => modelOf(view.lab, deviceOf(end))?.kind === kind);
}

/** A switch's settings, which all of its Ethernet ports have in common. */
export function settingsOf({ ports }: LabView, device: string): EthernetView | undefined {
  return Object.values(ports).find((port) => port.device === device && port.ethernet)?.ethernet;
}
