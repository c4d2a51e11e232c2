// What an action does to each array, in steps that a console has a command for.

import type { Action } from '../../lab/actions.ts';
import { applyToLab } from '../../lab/apply.ts';
import { changedKeys } from '../../lab/edit.ts';
import { DEFAULT_MTU, type Lab, type Volume } from '../../lab/schema.ts';
import type { Device, StorageArray } from '../../runtime/state.ts';
import type { World } from '../../runtime/world.ts';
import type { Equivalent } from '../dialect.ts';
import { familyOf, type Group, groupsOf } from './host-groups.ts';

type OnVolume = { name: string; volume: Volume };

export type Change =
  | ({ kind: 'create' | 'delete' | 'resize' | 'offline' | 'online' | 'add-space' } & OnVolume)
  | ({ kind: 'move'; node: number } & OnVolume)
  | ({ kind: 'map' | 'unmap'; group: Group } & OnVolume)
  | ({ kind: 'export' | 'unexport'; host: string } & OnVolume)
  | { kind: 'create-group' | 'delete-group'; group: Group }
  | { kind: 'add-initiator' | 'remove-initiator'; group: Group; initiator: string }
  | { kind: 'takeover' | 'giveback'; node: number }
  | { kind: 'port'; port: string; enabled: boolean }
  | { kind: 'mtu'; bytes: number };

/** An array refuses to delete what is mapped, or to map one LUN twice to an initiator. */
const ORDER: Change['kind'][] = ['unmap', 'delete-group', 'delete', 'create', 'create-group'];

function volumeChanges(world: World, name: string, before?: Volume, after?: Volume): Change[] {
  if (!after) return before ? [{ kind: 'delete', name, volume: before }] : [];
  const on = { name, volume: after };
  const changes: Change[] = before ? [] : [{ kind: 'create', ...on }];
  if (before && before.gib !== after.gib) changes.push({ kind: 'resize', ...on });
  if (before?.full && !after.full) changes.push({ kind: 'add-space', ...on });
  if (!before?.offline !== !after.offline)
    changes.push({ kind: after.offline ? 'offline' : 'online', ...on });
  const node = after.node ?? world.state.volumes.get(name)?.defaultNode;
  if (before?.node !== after.node && node) changes.push({ kind: 'move', node, ...on });
  if (familyOf(after.protocol)) return changes;
  const [had, has] = [before?.hosts ?? [], after.hosts ?? []];
  for (const host of had) if (!has.includes(host)) changes.push({ kind: 'unexport', host, ...on });
  for (const host of has) if (!had.includes(host)) changes.push({ kind: 'export', host, ...on });
  return changes;
}

function groupChanges(world: World, array: StorageArray, lab: Lab): Change[] {
  const [before, after] = [groupsOf(world, array), groupsOf(world, array, lab)];
  const keyOf = ({ name, family }: Group): string => `${family} ${name}`;
  const byKey = (groups: Group[]): Map<string, Group> =>
    new Map(groups.toReversed().map((group) => [keyOf(group), group]));
  const [old, fresh] = [byKey(before), byKey(after)];
  const changes: Change[] = [];
  const compare = (from: Lab, group: Group, other: Group | undefined, kind: 'map' | 'unmap'): void => {
    const step = kind === 'map' ? 'add-initiator' : 'remove-initiator';
    for (const initiator of group.initiators)
      if (other && !other.initiators.includes(initiator)) changes.push({ kind: step, group, initiator });
    for (const name of group.maps.keys()) {
      const volume = from.volumes[name];
      if (volume && !other?.maps.has(name)) changes.push({ kind, name, volume, group });
    }
  };
  for (const group of before) {
    const next = fresh.get(keyOf(group));
    compare(world.state.lab, group, next, 'unmap');
    if (!next) changes.push({ kind: 'delete-group', group });
  }
  for (const group of after) {
    const last = old.get(keyOf(group));
    if (!last) changes.push({ kind: 'create-group', group });
    compare(lab, group, last, 'map');
  }
  return changes;
}

const changedArrays = new WeakMap<
  Lab['volumes'],
  { before: Lab['volumes']; arrays: Set<string | undefined> }
>();

/** Asked once for each array, and a lab may have hundreds. */
function arraysWithChangedVolumes({ volumes: before }: Lab, { volumes }: Lab): Set<string | undefined> {
  const known = changedArrays.get(volumes);
  if (known?.before === before) return known.arrays;
  const arrays = new Set(
    changedKeys(before, volumes).flatMap((name) => [before[name]?.array, volumes[name]?.array]),
  );
  changedArrays.set(volumes, { before, arrays });
  return arrays;
}

function changesTo(world: World, device: Device, lab: Lab): Change[] {
  const before = world.state.lab;
  const [was, is] = [before.devices[device.name], lab.devices[device.name]];
  if (!was || !is) return [];
  const changes: Change[] = [];
  for (const name of device.model.ports) {
    const id = `${device.name}:${name}`;
    const enabled = !lab.ports[id]?.disabled;
    if (enabled !== !before.ports[id]?.disabled) changes.push({ kind: 'port', port: name, enabled });
  }
  if (was.mtu !== is.mtu) changes.push({ kind: 'mtu', bytes: is.mtu ?? DEFAULT_MTU });
  if (device.kind !== 'array') return changes;
  if (was.failedNode && !is.failedNode) changes.push({ kind: 'giveback', node: was.failedNode });
  if (is.failedNode && !was.failedNode) changes.push({ kind: 'takeover', node: is.failedNode });
  if (was.hostGroups === is.hostGroups && !arraysWithChangedVolumes(before, lab).has(device.name))
    return changes;
  const own = (volume: Volume | undefined): Volume | undefined =>
    volume?.array === device.name ? volume : undefined;
  for (const name of Object.keys({ ...before.volumes, ...lab.volumes }))
    changes.push(...volumeChanges(world, name, own(before.volumes[name]), own(lab.volumes[name])));
  changes.push(...groupChanges(world, device, lab));
  const rank = ({ kind }: Change): number => (ORDER.includes(kind) ? ORDER.indexOf(kind) : ORDER.length);
  return changes.sort((a, b) => rank(a) - rank(b));
}

const VERBS: Partial<Record<Change['kind'], string>> = {
  create: 'Create',
  delete: 'Delete',
  resize: 'Resize',
  move: 'Move',
  'add-space': 'Add space to',
  'create-group': 'Create',
  'delete-group': 'Delete',
};

function describe(change: Change): string | undefined {
  const { kind } = change;
  if (!('name' in change))
    return 'group' in change ? `${VERBS[kind] ?? 'Change'} host group ${change.group.name}` : undefined;
  const user = 'group' in change ? change.group.name : 'host' in change ? change.host : undefined;
  if (user)
    return kind.startsWith('un') ? `Unmap ${change.name} from ${user}` : `Map ${change.name} to ${user}`;
  if (kind === 'online' || kind === 'offline')
    return `${kind === 'online' ? 'Bring' : 'Take'} ${change.name} ${kind}`;
  return `${VERBS[kind]} ${change.name}`;
}

/** For the log and Undo, when the action does just one thing to the array. */
export function labelOf(world: World, array: Device, action: Action): string | undefined {
  const [only, ...others] = changesTo(world, array, applyToLab(world.state.lab, action));
  return only && others.length === 0 ? describe(only)?.slice(0, 200) : undefined;
}

export function equivalentsBy(
  world: World,
  action: Action,
  speaks: (device: Device) => boolean,
  linesFor: (device: Device, change: Change) => string[],
): Equivalent[] {
  const lab = applyToLab(world.state.lab, action);
  if (lab === world.state.lab) return [];
  return [...world.state.devices.values()].filter(speaks).flatMap((device) => {
    const lines = changesTo(world, device, lab).flatMap((change) => linesFor(device, change));
    return lines.length > 0 ? [{ device: device.name, lines }] : [];
  });
}
