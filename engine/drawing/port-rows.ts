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

const loudBySample = new WeakMap<Figures, Map<PortMetric, string[]>>();

/** A sample stays in the window for hundreds of redraws, so its thousands of ports are read once. */
function loudIn(sample: Figures, metric: PortMetric): string[] {
  const byMetric = loudBySample.get(sample) ?? new Map<PortMetric, string[]>();
  const loud =
    byMetric.get(metric) ??
    Object.keys(sample.ports).filter((id) => heatOf(valueIn(sample, id, metric), metric) >= QUIET_HEAT);
  loudBySample.set(sample, byMetric.set(metric, loud));
  return loud;
}

/** Gives the way to tell whether a port stayed online and near the foot of the scale throughout. */
export function quietIn(samples: Figures[], metric: PortMetric): (id: string) => boolean {
  const loud = new Set<string>();
  for (const sample of samples) for (const id of loudIn(sample, metric)) loud.add(id);
  const ports = samples.at(-1)?.ports ?? {};
  return (id) => !loud.has(id) && (ports[id]?.state ?? 'online') === 'online';
}
