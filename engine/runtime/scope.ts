// What a change may concern, so that a change to a large lab costs no more than the same change to a small one.
// Syncing what already matches does nothing, so a scope may be too wide, but never too narrow.
import { changedKeys } from '../lab/edit.ts';
import type { Lab } from '../lab/schema.ts';
import type { Device, Disk, Link, Session } from './state.ts';
import type { World } from './world.ts';

export class Scope {
  /** In the lab's order, on which the order of simultaneous events depends. */
  readonly links: Link[];
  private readonly devices: Set<Device>;

  /** Takes in the links of the devices, and whatever is at their other ends. */
  constructor(world: World, changed: Iterable<Device>) {
    const centres = new Set(changed);
    // What happens behind an NPV switch or an extender depends on the switch above it.
    for (const device of centres) {
      if (device.kind !== 'switch') continue;
      for (const id of device.ports) {
        const neighbour = world.peer(world.port(id)).device;
        if (world.isNpv(neighbour)) centres.add(neighbour);
      }
    }
    this.links = world.state.links.filter(({ ends }) => ends.some(({ device }) => centres.has(device)));
    this.devices = centres;
    for (const { ends } of this.links) for (const { device } of ends) this.devices.add(device);
  }

  static around(world: World, links: Link[]): Scope {
    return new Scope(
      world,
      links.flatMap(({ ends }) => ends.map(({ device }) => device)),
    );
  }

  has(device: Device): boolean {
    return this.devices.has(device);
  }

  hasSession({ initiator, target }: Session): boolean {
    return this.has(initiator.port.device) || this.has(target.port.device);
  }

  hasDisk({ host, volume }: Disk): boolean {
    return this.has(host) || this.has(volume.array);
  }
}

/** The links that came, went or changed, and the rest of their bundles. */
function changedLinks({ links: before }: Lab, { links: now }: Lab): Lab['links'] {
  if (before === now) return [];
  const [old, fresh] = [new Set(before), new Set(now)];
  const changed = [...now.filter((link) => !old.has(link)), ...before.filter((link) => !fresh.has(link))];
  const bundles = new Set(changed.flatMap(({ bundle }) => bundle ?? []));
  return [...changed, ...now.filter(({ bundle }) => bundle !== undefined && bundles.has(bundle))];
}

function changedDevices(before: Lab, now: Lab): (string | undefined)[] {
  const ports = [
    ...changedKeys(before.ports, now.ports),
    ...changedLinks(before, now).flatMap(({ ends }) => ends),
  ];
  return [
    ...changedKeys(before.devices, now.devices),
    ...ports.map((id) => id.slice(0, id.indexOf(':'))),
    ...changedKeys(before.volumes, now.volumes).flatMap((name) =>
      [before, now].map((lab) => lab.volumes[name]?.array),
    ),
    ...changedKeys(before.vms, now.vms).map((name) => now.vms[name]?.host),
    ...changedKeys(before.workloads, now.workloads).map((name) => {
      const { host, vm = '' } = now.workloads[name] ?? {};
      return host ?? now.vms[vm]?.host;
    }),
  ];
}

/** What has changed since the engine was last brought into line with the lab. At power-on, everything. */
export function unsyncedScope(world: World): Scope {
  const { synced, lab, devices } = world.state;
  const names = synced ? changedDevices(synced, lab) : [...devices.keys()];
  return new Scope(
    world,
    names.flatMap((name) => devices.get(name ?? '') ?? []),
  );
}
