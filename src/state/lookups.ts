import { group } from 'd3';
import { deviceStates } from '../../engine/drawing/device-states.ts';
import { modelOf } from '../../engine/drawing/lookups.ts';
import type { Lab } from '../../engine/lab/schema.ts';
import { type Figures, TRAFFIC, type Traffic } from '../../engine/runtime/figures.ts';
import type { LabView, LinkView, MigrationView, WorkloadView } from '../../engine/runtime/view.ts';

export * from '../../engine/drawing/lookups.ts';

/** A device's cabled ports, in the order of its model. */
export function portsOf({ lab, ports }: LabView, device: string): string[] {
  return (modelOf(lab, device)?.ports ?? []).map((name) => `${device}:${name}`).filter((id) => ports[id]);
}

export function hasVsans(lab: Lab, device: string): boolean {
  const model = modelOf(lab, device);
  return model?.kind === 'switch' && model.family === 'nxos';
}

/** The ports that carry a path's end: an N_Port's, or each member of an IP interface's port channel. */
export function portsOfEnd({ nPorts, interfaces }: LabView, end: string): string[] {
  const port = nPorts[end]?.port;
  return port ? [port] : (interfaces[end]?.members ?? []);
}

/** The kinds of traffic that a lab can have. */
export function trafficIn({ volumes, lan }: Lab): Traffic[] {
  const used = new Set<string>(Object.values(volumes).map(({ protocol }) => protocol));
  return TRAFFIC.filter((kind) => (kind === 'lan' ? Object.keys(lan).length > 0 : used.has(kind)));
}

export function linkAt(view: LabView, port: string): LinkView | undefined {
  return view.links[view.ports[port]?.link ?? -1];
}

export function isPulled(view: LabView, port: string): boolean {
  return view.lab.links[view.ports[port]?.link ?? -1]?.down ?? false;
}

export function activeMigrations(view: LabView): MigrationView[] {
  return view.migrations.filter(
    ({ phase }) => phase === 'preparing' || phase === 'copying' || phase === 'switching',
  );
}

/**
 * Many components ask about a sample, so it is summed once. By view too: a component that has yet to draw again asks
 * about a new sample with its old view.
 */
function oncePerSample<Sums>(sumUp: (view: LabView, sample: Figures) => Sums): typeof sumUp {
  const byView = new WeakMap<LabView, WeakMap<Figures, Sums>>();
  return (view, sample) => {
    const bySample = byView.get(view) ?? new WeakMap<Figures, Sums>();
    const sums = bySample.get(sample) ?? sumUp(view, sample);
    byView.set(view, bySample.set(sample, sums));
    return sums;
  };
}

export const deviceStatesOf = oncePerSample(deviceStates);

export const volumeRatesOf = oncePerSample(({ paths }, { flows }) => {
  const rates = new Map<string, { iops: number; mbPerSec: number }>();
  for (const { id, volume } of paths) {
    const { iops = 0, mbPerSec = 0 } = flows[id] ?? {};
    const sum = rates.get(volume) ?? { iops: 0, mbPerSec: 0 };
    rates.set(volume, { iops: sum.iops + iops, mbPerSec: sum.mbPerSec + mbPerSec });
  }
  return rates;
});

/** The device that has changed its name between two states of a lab: by a rename, or by its undoing. */
export function renamedDevice(before: Lab, after: Lab): { from: string; to: string } | undefined {
  if (before.devices === after.devices) return undefined;
  const only = (one: Lab, other: Lab): string[] =>
    Object.keys(one.devices).filter((name) => !Object.hasOwn(other.devices, name));
  const [[from, ...gone], [to, ...come]] = [only(before, after), only(after, before)];
  if (!from || !to || gone.length + come.length > 0) return undefined;
  return before.devices[from]?.model === after.devices[to]?.model ? { from, to } : undefined;
}

const byVolume = new WeakMap<LabView['workloads'], Map<string, WorkloadView[]>>();

export function workloadsByVolume({ workloads }: LabView): Map<string, WorkloadView[]> {
  const index = byVolume.get(workloads) ?? group(Object.values(workloads), ({ volume }) => volume);
  byVolume.set(workloads, index);
  return index;
}
