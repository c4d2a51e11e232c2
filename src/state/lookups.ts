import { group } from 'd3';
import { deviceOf, modelOf } from '../../engine/drawing/lookups.ts';
import type { Lab } from '../../engine/lab/schema.ts';
import { type Figures, TRAFFIC, type Traffic as TrafficKind } from '../../engine/runtime/figures.ts';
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
export function trafficIn({ volumes, lan }: Lab): TrafficKind[] {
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

export interface Traffic {
  /** For a switch, what it forwards; for a host or array, both directions together. */
  deviceMbPerSec: Map<string, number>;
  volumes: Map<string, { iops: number; mbPerSec: number }>;
}

/** By view too: a component that has yet to draw again asks about a new sample with its old view. */
const trafficByView = new WeakMap<LabView, WeakMap<Figures, Traffic>>();

/** A sample's rates by device and by volume. Many components ask, so it is summed once. */
export function trafficOf(view: LabView, sample: Figures): Traffic {
  const trafficBySample = trafficByView.get(view) ?? new WeakMap<Figures, Traffic>();
  trafficByView.set(view, trafficBySample);
  const known = trafficBySample.get(sample);
  if (known) return known;
  const traffic: Traffic = { deviceMbPerSec: new Map(), volumes: new Map() };
  for (const [id, { txMbPerSec, rxMbPerSec }] of Object.entries(sample.ports)) {
    const device = deviceOf(id);
    const mbPerSec = txMbPerSec + (modelOf(view.lab, device)?.kind === 'switch' ? 0 : rxMbPerSec);
    traffic.deviceMbPerSec.set(device, (traffic.deviceMbPerSec.get(device) ?? 0) + mbPerSec);
  }
  for (const { id, volume } of view.paths) {
    const { iops = 0, mbPerSec = 0 } = sample.flows[id] ?? {};
    const sum = traffic.volumes.get(volume) ?? { iops: 0, mbPerSec: 0 };
    traffic.volumes.set(volume, { iops: sum.iops + iops, mbPerSec: sum.mbPerSec + mbPerSec });
  }
  trafficBySample.set(sample, traffic);
  return traffic;
}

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
