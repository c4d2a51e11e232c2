import type { LabView, PathView } from '../../engine/runtime/view.ts';
import { deviceOf, modelOf } from '../state/lookups.ts';
import type { Selection } from '../state/selection.ts';
import { PROTOCOL_STYLES } from '../theme/palette.ts';
import { portsOfEnd } from './path-ends.ts';

export interface FlowScope {
  label: string;
  includes: (path: PathView) => boolean;
}

/** Each word must begin a word of the state, or occur in a name or the protocol. */
export function matchesQuery(
  { initiator, target, volume, protocol, state }: PathView,
  query: string,
): boolean {
  const text = `${initiator} ${target} ${volume} ${PROTOCOL_STYLES[protocol].label}`.toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word) || state.startsWith(word));
}

/** The flows that belong to a selected thing. The view has no routes, so an ISL has no scope of its own. */
export function scopeOf(view: LabView, selection: Selection | null): FlowScope | undefined {
  if (!selection) return undefined;
  const { kind, id } = selection;
  // A flow's two end ports, and the switch ports that they are cabled to.
  const portsOf = ({ initiator, target }: PathView): string[] =>
    [initiator, target]
      .flatMap((end) => portsOfEnd(view, end))
      .flatMap((port) => [port, view.ports[port]?.peer ?? port]);
  const onDisk = (host: string | undefined, volume: string | undefined): FlowScope => ({
    label: `${host} to ${volume}`,
    includes: (path) => path.host === host && path.volume === volume,
  });
  const isSwitch = (device: string): boolean => modelOf(view.lab, device)?.kind === 'switch';
  switch (kind) {
    case 'volume':
      return { label: id, includes: ({ volume }) => volume === id };
    case 'workload':
      return onDisk(view.workloads[id]?.host, view.workloads[id]?.volume);
    case 'vm':
      return onDisk(view.lab.vms[id]?.host, view.lab.vms[id]?.datastore);
    case 'device':
      return {
        label: isSwitch(id) ? `ends on ${id}` : id,
        includes: (path) => portsOf(path).some((port) => deviceOf(port) === id),
      };
    case 'port':
    case 'link':
      if ([id, view.ports[id]?.peer ?? id].map(deviceOf).every(isSwitch)) return undefined;
      return { label: id, includes: (path) => portsOf(path).includes(id) };
    default:
      return undefined;
  }
}
