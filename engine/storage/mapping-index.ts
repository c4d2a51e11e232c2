// Who is mapped to what, indexed so that a login to an array of thousands of volumes looks only at its own.
import { hostNqn, iqnOf } from '../fabric/identity.ts';
import { addTo } from '../lab/groups.ts';
import type { Lab } from '../lab/schema.ts';
import type { NPort } from '../runtime/state.ts';
import type { World } from '../runtime/world.ts';

interface MappingIndex {
  /** The devices that it was made with. */
  devices: Lab['devices'];
  byHost: Map<string, Set<string>>;
  /** By a host group's member, in lower case. */
  byMember: Map<string, string[]>;
}

/** A lab is never changed in place, so an index holds for as long as its volumes and devices do. */
const indexes = new WeakMap<Lab['volumes'], MappingIndex>();

/** The members of the host groups that a volume is mapped to, in lower case. */
function groupMembers({ volumes, devices }: Lab, volume: string): string[] {
  const { array = '', groups = {} } = volumes[volume] ?? {};
  const members = Object.keys(groups).flatMap(
    (group) => devices[array]?.hostGroups?.[group]?.initiators ?? [],
  );
  return members.map((member) => member.toLowerCase());
}

function indexOf(lab: Lab): MappingIndex {
  const known = indexes.get(lab.volumes);
  if (known?.devices === lab.devices) return known;
  const index: MappingIndex = { devices: lab.devices, byHost: new Map(), byMember: new Map() };
  for (const [name, { hosts = [], groups }] of Object.entries(lab.volumes)) {
    for (const host of hosts) index.byHost.set(host, (index.byHost.get(host) ?? new Set<string>()).add(name));
    if (groups) for (const member of groupMembers(lab, name)) addTo(index.byMember, member, name);
  }
  indexes.set(lab.volumes, index);
  return index;
}

export function isMappedByName(lab: Lab, volume: string, host: string): boolean {
  return indexOf(lab).byHost.get(host)?.has(volume) ?? false;
}

const knownNames = new WeakMap<NPort, string[]>();

/** Whatever a host group might call the initiator, in lower case. A change to any of it makes the port anew. */
function memberNames(world: World, initiator: NPort): string[] {
  const { id, port, wwpn } = initiator;
  const names =
    knownNames.get(initiator) ??
    [id, port.id, wwpn, hostNqn(world, port.device), iqnOf(world, port.device)].map((name) =>
      name.toLowerCase(),
    );
  knownNames.set(initiator, names);
  return names;
}

/** Every volume that is mapped to the initiator, of any array and protocol, and perhaps a few that are not. */
export function candidateVolumes(world: World, initiator: NPort): Iterable<string> {
  const { byHost, byMember } = indexOf(world.state.lab);
  const named = byHost.get(initiator.port.device.name) ?? [];
  if (byMember.size === 0) return named;
  return new Set([...named, ...memberNames(world, initiator).flatMap((name) => byMember.get(name) ?? [])]);
}

const knownInitiators = new WeakMap<World, { version: unknown[]; byName: Map<string, Ranked[]> }>();

interface Ranked {
  initiator: NPort;
  rank: number;
}

/** Every initiator in the volume's groups, and perhaps a few that are not, in the order in which they were made. */
export function candidateInitiators(world: World, volume: string): NPort[] {
  const { lab, links, nPorts } = world.state;
  // Ports come and go only with their links.
  const version = [links, nPorts.size];
  let known = knownInitiators.get(world);
  if (!known?.version.every((part, at) => part === version[at])) {
    known = { version, byName: new Map() };
    for (const [rank, initiator] of [...nPorts.values()].entries()) {
      if (initiator.role !== 'initiator') continue;
      const ranked = { initiator, rank };
      for (const name of memberNames(world, initiator)) addTo(known.byName, name, ranked);
    }
    knownInitiators.set(world, known);
  }
  const { byName } = known;
  const found = new Set(groupMembers(lab, volume).flatMap((member) => byName.get(member) ?? []));
  return [...found].sort((a, b) => a.rank - b.rank).map(({ initiator }) => initiator);
}
