import type { DeviceKind } from '../../engine/catalog/model.ts';
import type { Lab } from '../../engine/lab/schema.ts';
import { deviceOf, devicesOfKind } from './lookups.ts';
import type { Selection } from './selection.ts';

export interface Thing {
  type: DeviceKind | 'volume' | 'vm' | 'workload' | 'lan' | 'link';
  label: string;
  selection: Selection;
}

/** All that can be selected in a lab, ports aside. */
export function thingsIn(lab: Lab): Thing[] {
  const named = (type: Thing['type'], kind: Selection['kind'], names: string[]): Thing[] =>
    names.map((id) => ({ type, label: id, selection: { kind, id } }));
  return [
    ...named('workload', 'workload', Object.keys(lab.workloads)),
    // A stream's controls are on its sender's page.
    ...Object.entries(lab.lan).map(
      ([label, { from }]): Thing => ({
        type: 'lan',
        label,
        selection: { kind: 'device', id: deviceOf(from) },
      }),
    ),
    ...named('vm', 'vm', Object.keys(lab.vms)),
    ...(['host', 'switch', 'array'] as const).flatMap((kind) =>
      named(kind, 'device', devicesOfKind(lab, kind)),
    ),
    ...named('volume', 'volume', Object.keys(lab.volumes)),
    ...lab.links.map(
      ({ ends }): Thing => ({
        type: 'link',
        label: ends.join(' – '),
        selection: { kind: 'link', id: ends[0] },
      }),
    ),
  ];
}
