// An array's masking as its consoles show it: igroups and NVMe subsystems. A host that is named in a
// volume's `hosts` appears as a group of its own name, which becomes a real one when it is edited.

import { CATALOG } from '../../catalog/catalog.ts';
import { hostNqn, iqnOf } from '../../fabric/identity.ts';
import type { Protocol } from '../../lab/fields.ts';
import { addTo } from '../../lab/groups.ts';
import type { Lab, Volume } from '../../lab/schema.ts';
import { hashBelow } from '../../runtime/hash.ts';
import type { Host, NPort, StorageArray } from '../../runtime/state.ts';
import type { World } from '../../runtime/world.ts';
import { lunId } from '../../storage/masking.ts';

export type Family = 'scsi' | 'nvme';
export type GroupProtocol = 'fcp' | 'iscsi' | 'mixed' | 'nvme';

export interface Group {
  /** Its key in `hostGroups`. An igroup and a subsystem may share a name, but not a key. */
  key: string;
  name: string;
  family: Family;
  protocol: GroupProtocol;
  os: string;
  /** WWPNs, IQNs or NQNs. */
  initiators: string[];
  /** The lab's hosts among them. */
  hosts: string[];
  /** LUN or namespace IDs, by volume. */
  maps: Map<string, number>;
  /** The host whose entries in volumes' `hosts` it stands for. */
  standsFor?: string;
}

/** A name that can be typed as one word. */
export function plainName(name: string): string {
  const plain = name.replace(/[^\w.-]+/g, '_').replace(/^-/, '_');
  return plain === name ? name : `${plain}_${hashBelow(name, 4096).toString(16)}`;
}

export function familyOf(protocol: Protocol): Family | undefined {
  if (protocol === 'nvme-fc') return 'nvme';
  return protocol === 'fcp' || protocol === 'iscsi' ? 'scsi' : undefined;
}

export function freeKey(lab: Lab, array: StorageArray, name: string, family: Family): string {
  const taken = name in (lab.devices[array.name]?.hostGroups ?? {});
  return taken ? `${name} (${family})` : name;
}

/** What an initiator port calls itself in a protocol. */
export function addressOf(world: World, nPort: NPort, protocol: Protocol): string {
  if (protocol === 'nvme-fc') return hostNqn(world, nPort.port.device);
  return protocol === 'iscsi' ? iqnOf(world, nPort.port.device) : nPort.wwpn;
}

function addressesOf(world: World, nPorts: NPort[], protocol: GroupProtocol): string[] {
  const wanted: Protocol[] =
    protocol === 'mixed' ? ['fcp', 'iscsi'] : [protocol === 'nvme' ? 'nvme-fc' : protocol];
  const all = wanted.flatMap((each) =>
    nPorts.filter(({ protocols }) => protocols.includes(each)).map((nPort) => addressOf(world, nPort, each)),
  );
  return [...new Set(all)];
}

function initiatorsByHost(world: World): Map<string, NPort[]> {
  const byHost = new Map<string, NPort[]>();
  for (const device of world.state.devices.values()) if (device.kind === 'host') byHost.set(device.name, []);
  for (const nPort of world.state.nPorts.values()) byHost.get(nPort.port.device.name)?.push(nPort);
  return byHost;
}

export function hostAddresses(world: World, host: Host, protocol: GroupProtocol): string[] {
  if (protocol === 'nvme') return [hostNqn(world, host)];
  return addressesOf(world, initiatorsByHost(world).get(host.name) ?? [], protocol);
}

function osOf(lab: Lab, host: string | undefined): string {
  const device = lab.devices[host ?? ''];
  const model = device && CATALOG[device.model];
  return model?.kind === 'host' ? model.os : 'linux';
}

/** The array's volumes, under each of the names that `namesOf` gives. */
function volumesBy(
  lab: Lab,
  array: StorageArray,
  namesOf: (volume: Volume) => string[],
): Map<string, [string, Volume][]> {
  const index = new Map<string, [string, Volume][]>();
  for (const entry of Object.entries(lab.volumes))
    if (entry[1].array === array.name) for (const name of namesOf(entry[1])) addTo(index, name, entry);
  return index;
}

function declaredGroups(world: World, array: StorageArray, lab: Lab, byHost: Map<string, NPort[]>): Group[] {
  const declared = Object.entries(lab.devices[array.name]?.hostGroups ?? {});
  if (declared.length === 0) return [];
  const owners = new Map<string, string>();
  for (const [host, nPorts] of byHost) {
    owners.set(hostNqn(world, world.device(host, 'host')).toLowerCase(), host);
    for (const address of addressesOf(world, nPorts, 'mixed')) owners.set(address.toLowerCase(), host);
  }
  const volumes = volumesBy(lab, array, ({ groups = {} }) => Object.keys(groups));
  return declared.map(([key, group]) => {
    const mapped = volumes.get(key) ?? [];
    const nvme =
      group.initiators.some((each) => each.startsWith('nqn.')) ||
      mapped.some(([, volume]) => volume.protocol === 'nvme-fc');
    const protocol = group.protocol ?? (nvme ? 'nvme' : 'mixed');
    const initiators = group.initiators.flatMap((member) => {
      const ports = byHost.get(member.split(':')[0] ?? '');
      const named = ports?.filter(({ id, port }) => id === member || port.id === member) ?? [];
      if (named.length > 0) return addressesOf(world, named, protocol);
      return [member.startsWith('nqn.') ? member : member.toLowerCase()];
    });
    const hosts = [...new Set(initiators.flatMap((each) => owners.get(each.toLowerCase()) ?? []))];
    return {
      key,
      name: plainName(key.replace(/ \((scsi|nvme)\)$/, '')),
      family: protocol === 'nvme' ? 'nvme' : 'scsi',
      protocol,
      os: group.os ?? osOf(lab, hosts[0]),
      initiators: [...new Set(initiators)],
      hosts,
      maps: new Map(mapped.map(([name, { groups }]) => [name, groups?.[key] ?? 0])),
    };
  });
}

/** With `lab`, the groups as they would be in that version of the running lab. */
export function groupsOf(world: World, array: StorageArray, lab: Lab = world.state.lab): Group[] {
  const byHost = initiatorsByHost(world);
  const groups = new GroupList(declaredGroups(world, array, lab, byHost));
  for (const [host, volumes] of volumesBy(lab, array, ({ hosts = [] }) => hosts)) {
    if (!byHost.has(host)) continue;
    const nPorts = byHost.get(host) ?? [];
    for (const protocol of ['fcp', 'iscsi', 'nvme'] as const) {
      const carried = protocol === 'nvme' ? 'nvme-fc' : protocol;
      const own = volumes.filter(([, each]) => each.protocol === carried);
      if (own.length === 0) continue;
      const family = protocol === 'nvme' ? 'nvme' : 'scsi';
      const initiators =
        protocol === 'nvme'
          ? [hostNqn(world, world.device(host, 'host'))]
          : addressesOf(world, nPorts, protocol);
      const second = protocol === 'iscsi' && addressesOf(world, nPorts, 'fcp').length > 0;
      const name = `${plainName(host)}${second ? '_iscsi' : ''}`;
      const group = groupFor(groups, array, lab, { host, name, family, protocol, initiators });
      group.standsFor = host;
      for (const [name] of own) {
        const volume = world.state.volumes.get(name);
        if (!group.maps.has(name)) group.maps.set(name, (volume && lunId(world, volume, host)) ?? 0);
      }
    }
  }
  return groups.all;
}

class GroupList {
  readonly all: Group[] = [];
  private readonly names = new Set<string>();
  private readonly byHosts = new Map<string, Group[]>();

  constructor(groups: Group[]) {
    for (const group of groups) this.add(group);
  }

  add(group: Group): void {
    this.all.push(group);
    this.names.add(`${group.family} ${group.name}`);
    addTo(this.byHosts, `${group.family} ${group.hosts.join()}`, group);
  }

  has(family: Family, name: string): boolean {
    return this.names.has(`${family} ${name}`);
  }

  holdingOnly(family: Family, host: string): Group[] {
    return this.byHosts.get(`${family} ${host}`) ?? [];
  }
}

type Wanted = Pick<Group, 'name' | 'family' | 'protocol' | 'initiators'> & { host: string };

/** A group that holds just this host serves; otherwise one is added to the list. */
function groupFor(groups: GroupList, array: StorageArray, lab: Lab, { host, ...wanted }: Wanted): Group {
  const same = groups
    .holdingOnly(wanted.family, host)
    .find(({ initiators }) => wanted.initiators.every((each) => initiators.includes(each)));
  if (same) return same;
  let { name } = wanted;
  for (let count = 2; groups.has(wanted.family, name); count++) name = `${wanted.name}_${count}`;
  const key = freeKey(lab, array, name, wanted.family);
  const group = { ...wanted, key, name, os: osOf(lab, host), hosts: [host], maps: new Map() };
  groups.add(group);
  return group;
}
