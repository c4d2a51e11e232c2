// Which devices of a large lab are drawn as one.
import { groups, range } from 'd3-array';
import type { DeviceKind } from '../catalog/model.ts';
import type { Lab } from '../lab/schema.ts';
import type { Tiers } from './columns.ts';
import { formatCount } from './format.ts';
import { modelOf } from './lookups.ts';

export interface Group {
  /** No device can have it as a name. */
  id: string;
  kind: DeviceKind;
  /** Its devices, in the order of the lab. */
  members: string[];
  /** What opening it shows: devices, and smaller groups. */
  parts: Part[];
}

export type Part = Group | string;

/** Devices with the same key belong together. */
type Key = (device: string) => unknown;

/** A lab within both is drawn device by device, and cable by cable. */
const MOST_UNGROUPED = { inColumn: 12, links: 120 };
const MOST_IN_COLUMN = 6;
const MOST_PARTS = 64;
/** Groups start open in a lab with no more devices in them than this. */
const MOST_SHOWN_AT_FIRST = 20;

export const idOf = (part: Part): string => (typeof part === 'string' ? part : part.id);
export const membersOf = (part: Part): string[] => (typeof part === 'string' ? [part] : part.members);

const split = (devices: string[], key: Key): string[][] => groups(devices, key).map(([, some]) => some);
const setKey = (names: string[]): string => [...new Set(names)].sort().join(' ');

function runsOf(devices: string[]): string[][] {
  const count = Math.min(MOST_PARTS, Math.ceil(devices.length / MOST_PARTS));
  const size = Math.ceil(devices.length / count);
  return range(0, devices.length, size).map((start) => devices.slice(start, start + size));
}

function partOf(lab: Lab, members: string[], cabledAlike: Key, depth = 0): Part {
  const [first = ''] = members;
  if (members.length === 1) return first;
  const alike = split(members, cabledAlike);
  const tells = alike.length > 1 && alike.length <= MOST_PARTS;
  const parts =
    members.length <= MOST_PARTS
      ? members
      : (tells ? alike : runsOf(members)).map((some) => partOf(lab, some, cabledAlike, depth + 1));
  const kind = modelOf(lab, first)?.kind ?? 'host';
  return { id: `${depth}:${first}`, kind, members, parts };
}

/**
 * What stands in the columns of a large lab, or undefined for a small one. Each column is split as finely as leaves it
 * short: switches by where they lead, and then hosts and arrays by the switches that they hang on. A device with a
 * position of its own stays out of groups.
 */
export function groupDevices(lab: Lab, { neighbours, columns, fabrics }: Tiers): Part[] | undefined {
  const names = Object.keys(lab.devices);
  const isPlaced = (name: string): boolean => lab.devices[name]?.position !== undefined;
  const columnOf = (name: string): number => columns.get(name) ?? 0;
  const loose = split(
    names.filter((name) => !isPlaced(name)),
    columnOf,
  );
  const crowded = loose.some(({ length }) => length > MOST_UNGROUPED.inColumn);
  if (!crowded && (lab.links.length <= MOST_UNGROUPED.links || loose.length === 0)) return undefined;

  const around = (name: string): string[] => neighbours.get(name) ?? [];
  const isSwitch = (name: string): boolean => fabrics.has(name);
  const onward = (name: string): string[] => around(name).filter((next) => columnOf(next) > columnOf(name));
  const holders = new Map<string, Part>(names.filter(isPlaced).map((name) => [name, name]));
  const gather = (column: string[], keys: [alike: Key, ...coarser: Key[]]): void => {
    const choices = [(name: string) => name, ...keys].map((key) => split(column, key));
    for (const members of choices.find(({ length }) => length <= MOST_IN_COLUMN) ?? [column]) {
      const part = partOf(lab, members, keys[0]);
      for (const name of members) holders.set(name, part);
    }
  };
  for (const column of loose.filter(([first = '']) => isSwitch(first))) {
    gather(column, [
      (name) => `${fabrics.get(name)} ${setKey(onward(name))}`,
      (name) => `${fabrics.get(name)} ${around(name).every(isSwitch)}`,
      (name) => fabrics.get(name),
    ]);
  }
  for (const column of loose.filter(([first = '']) => !isSwitch(first))) {
    gather(column, [
      (name) => setKey(around(name)),
      (name) => setKey(around(name).map((next) => idOf(holders.get(next) ?? next))),
      (name) => setKey(around(name).map((next) => String(fabrics.get(next)))),
    ]);
  }
  return [...new Set(names.map((name) => holders.get(name) ?? name))];
}

/** Every group among the parts and inside them, each before those that it holds. */
export function groupsIn(parts: Part[]): Group[] {
  return parts.flatMap((part) => (typeof part === 'string' ? [] : [part, ...groupsIn(part.parts)]));
}

export function openAtFirst(parts: Part[]): Set<string> {
  const all = groupsIn(parts);
  const few = all.flatMap(({ members }) => members).length <= MOST_SHOWN_AT_FIRST;
  return new Set(few ? all.map(idOf) : []);
}

const PLURALS: Record<DeviceKind, string> = { host: 'hosts', switch: 'switches', array: 'arrays' };

export const titleOf = ({ members, kind }: Group): string =>
  `${formatCount(members.length)} ${PLURALS[kind]}`;
export const spanOf = ({ members }: Group): string => `${members[0]} … ${members.at(-1)}`;
