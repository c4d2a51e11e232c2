// Data centre bridging: each port's classes and shares, its buffers, and priority flow control.

import { portVsan } from '../fabric/cabling.ts';
import { isExtender, isUplink, uplinkProblem } from '../fabric/npv.ts';
import { fcoeVlan, type TrafficClass } from '../lab/fields.ts';
import { DEFAULT_ETS, DEFAULT_MTU } from '../lab/schema.ts';
import { TRAFFIC, type Traffic } from '../runtime/figures.ts';
import * as wasm from '../runtime/generated/bindings.ts';
import type { Ref } from '../runtime/heap.ts';
import type { Scope } from '../runtime/scope.ts';
import type { Device, Port, Switch } from '../runtime/state.ts';
import type { EthernetView, EtsClass } from '../runtime/view.ts';
import { need, type World } from '../runtime/world.ts';
import { fcoeProblem, hasDcbx } from './fcoe.ts';

/** By lane. FCoE's is the engine's `FCOE_LANE`. */
const CLASSES: TrafficClass[] = ['other', 'fcoe', 'iscsi', 'nfs', 'smb', 'lan'];
/** A byte's cost to a class with the whole link; and the share that stands in for none, so that it is served last. */
const FULL_SHARE_COST = 1000;
const LEAST_PERCENT = 0.01;

/** An extender with no setting of its own takes its parent's. */
function settingsFrom(world: World, device: Device, key: 'ets' | 'mtu'): Device {
  if (!isExtender(device) || world.state.lab.devices[device.name]?.[key] !== undefined) return device;
  const uplink = device.ports.map((id) => world.port(id)).find((port) => isUplink(world, port));
  return uplink ? world.peer(uplink).device : device;
}

export function mtuOf(world: World, device: Device): number {
  return world.state.lab.devices[settingsFrom(world, device, 'mtu').name]?.mtu ?? DEFAULT_MTU;
}

/** The port itself on a switch, and its peer on an adapter. */
function switchEnd(world: World, port: Port): Port {
  return port.device.kind === 'switch' ? port : world.peer(port);
}

function classesOf(world: World, port: Port, source: Device): EtsClass[] {
  const { ets = DEFAULT_ETS, strictPriority } = need(world.state.lab.devices[source.name]);
  const shares: Partial<Record<TrafficClass, number>> = ets;
  // Without DCBX an adapter learns nothing, and has one queue.
  if (port.device.kind !== 'switch' && !hasDcbx(world, world.link(port))) {
    return [{ name: 'other', percent: 100, strict: false, carries: ['iscsi', 'nfs', 'smb', 'lan'] }];
  }
  const classOf = (traffic: Traffic): TrafficClass => {
    if (traffic === 'fcp' || traffic === 'nvme-fc') return 'fcoe';
    return shares[traffic] !== undefined || strictPriority === traffic ? traffic : 'other';
  };
  return [...CLASSES.slice(1), 'other' as const].flatMap((name) => {
    const carries = TRAFFIC.filter((traffic) => classOf(traffic) === name);
    return carries.length > 0
      ? [{ name, percent: shares[name] ?? 0, strict: name === strictPriority, carries }]
      : [];
  });
}

export function ethernetView(world: World, port: Port): EthernetView {
  const link = world.link(port);
  const source = settingsFrom(world, switchEnd(world, port).device, 'ets');
  const dcbx = hasDcbx(world, link);
  const pfc = dcbx && link.ends.every((end) => world.settings(end).pfc !== false);
  const vsan = portVsan(world, switchEnd(world, port));
  const problem = fcoeProblem(world, link, vsan) ?? uplinkProblem(world, link)?.reason;
  const fcoe = link.carriesFc ? { vlan: fcoeVlan(vsan), problem } : undefined;
  return {
    mtu: mtuOf(world, port.device),
    pfc,
    dcbx,
    classes: classesOf(world, port, source),
    etsFrom: source.name,
    fcoe,
  };
}

function syncPort(world: World, port: Port, { values }: Switch): void {
  const { core } = world;
  const { mtu, pfc, classes } = ethernetView(world, port);
  const fields = core.at(wasm.Port, port.ref);
  const lanes = core.readList<Ref<wasm.Lane>>(fields.lanes);
  let classMap = 0;
  for (const { name, percent, strict, carries } of classes) {
    const lane = CLASSES.indexOf(name);
    for (const traffic of carries) classMap |= lane << (4 * TRAFFIC.indexOf(traffic));
    core.at(wasm.Lane, need(lanes[lane])).cost = strict
      ? 0
      : Math.round((100 * FULL_SHARE_COST) / Math.max(LEAST_PERCENT, percent));
  }
  core.set(wasm.Port, port.ref, {
    classMap,
    mtuBytes: mtu,
    lossless: pfc,
    pauseBytes: values.pauseKib * 1024,
    resumeBytes: Math.min(values.resumeKib, values.pauseKib) * 1024,
    noDropBytes: (values.pauseKib + values.headroomKib) * 1024,
    lossyBytes: values.bufferKib * 1024,
    storming: world.settings(port).pauseStorm === true,
  });
  if (port.egress) core.call.setQcn(port.egress, world.state.lab.devices[port.device.name]?.qcn === true);
  core.call.reviewPause(port.ref);
}

/** An adapter's receive buffers, which matter only when it drains slowly, are taken to be like its switch's. */
export function syncDcb(world: World, scope: Scope): void {
  for (const link of scope.links.filter(({ medium }) => medium === 'ethernet')) {
    for (const port of link.ends)
      syncPort(world, port, world.device(switchEnd(world, port).device.name, 'switch'));
  }
}
