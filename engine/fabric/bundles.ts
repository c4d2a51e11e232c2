import { hasDcbx } from '../ethernet/fcoe.ts';
import * as wasm from '../runtime/generated/bindings.ts';
import type { Ref } from '../runtime/heap.ts';
import type { Port, Switch } from '../runtime/state.ts';
import { PS_PER_MS } from '../runtime/units.ts';
import { need, type World } from '../runtime/world.ts';
import { isIsl, newEgress } from './cabling.ts';

function bundleEgress(world: World, owner: Switch, port: Port, key: string): Ref<wasm.Egress> {
  const egress = owner.bundles.get(key) ?? newEgress(world, port);
  owner.bundles.set(key, egress);
  return egress;
}

function syncSwitchEgresses(world: World, owner: Switch): void {
  const { core } = world;
  const ports = owner.ports.map((id) => world.port(id));
  const all = [...ports.map(({ egress }) => need(egress)), ...owner.bundles.values()];
  const members = new Map(all.map((egress) => [egress, { ports: [] as number[], channel: [] as number[] }]));
  for (const port of ports) {
    const link = world.link(port);
    const way = link.bundle ? bundleEgress(world, owner, port, link.bundle.key) : need(port.egress);
    if (!members.has(way)) members.set(way, { ports: [], channel: [] });
    // A trunk's ports draw on one set of queues; a port channel's keep their own.
    const queues = link.bundle?.kind === 'trunk' ? way : need(port.egress);
    port.way = way;
    core.at(wasm.Port, port.ref).egress = queues;
    const holdMs = isIsl(world, link) ? owner.values.holdMs : owner.values.edgeHoldMs;
    core.set(wasm.Egress, queues, { dataLanes: link.dataChannels, holdPs: holdMs * PS_PER_MS });
    if (port.state !== 'online') continue;
    const sharing = need(members.get(queues)).ports;
    if (sharing.push(port.ref) === 1) core.at(wasm.Egress, queues).lead = port.ref;
    if (queues !== way && hasDcbx(world, link)) need(members.get(way)).channel.push(queues);
  }
  for (const [egress, { ports: up, channel }] of members) {
    const fields = core.at(wasm.Egress, egress);
    core.writeList(fields.ports, up);
    core.writeList(fields.channel, channel);
    core.call.refreshEgress(egress);
  }
}

/** Gives each switch port its queues, and each egress the ports that are online. */
export function syncEgresses(world: World, concerns: (owner: Switch) => boolean): void {
  for (const device of world.state.devices.values()) {
    if (device.kind !== 'switch') continue;
    if (concerns(device)) syncSwitchEgresses(world, device);
    // A refresh also moves a trunk on to its next member, which must not depend on how wide a scope is.
    else for (const egress of device.bundles.values()) world.core.call.refreshEgress(egress);
  }
}
