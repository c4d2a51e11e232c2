import { group } from 'd3-array';
import type { Medium } from '../catalog/model.ts';
import type { Figures } from '../runtime/figures.ts';
import type { LabView } from '../runtime/view.ts';
import { devicesOfKind, modelOf } from './lookups.ts';
import { heatOf, type PortMetric, valueIn } from './port-metrics.ts';

export interface PortRow {
  id: string;
  device: string;
  name: string;
  peer: string;
  onSwitch: boolean;
  medium: Medium;
}

/** Cabled ports by device: switches, arrays, then hosts, each in its panel's order. */
export function portRows({ lab, ports }: Pick<LabView, 'lab' | 'ports'>): PortRow[] {
  const byDevice = group(Object.entries(ports), ([, { device }]) => device);
  return (['switch', 'array', 'host'] as const).flatMap((kind) =>
    devicesOfKind(lab, kind).flatMap((device) => {
      const order = modelOf(lab, device)?.ports ?? [];
      return (byDevice.get(device) ?? [])
        .map(
          ([id, { name, peer, ethernet }]): PortRow => ({
            id,
            device,
            name,
            peer,
            onSwitch: kind === 'switch',
            medium: ethernet ? 'ethernet' : 'fc',
          }),
        )
        .sort((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
    }),
  );
}

const QUIET_HEAT = 0.1;

/** Whether the port stayed online and near the foot of the scale throughout. */
export function isQuiet(id: string, samples: Figures[], metric: PortMetric): boolean {
  const down = (samples.at(-1)?.ports[id]?.state ?? 'online') !== 'online';
  return !down && samples.every((sample) => heatOf(valueIn(sample, id, metric), metric) < QUIET_HEAT);
}
