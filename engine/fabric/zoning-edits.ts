// Keeps the zone databases whole through edits to the lab, and decides how they are saved.

import { CATALOG } from '../catalog/catalog.ts';
import { addTo } from '../lab/groups.ts';
import { type Rename, renamedInZoning } from '../lab/rename.ts';
import { DEFAULT_VSAN, type Lab, type ZoningEntry } from '../lab/schema.ts';
import { canonicalMember } from '../lab/zone-access.ts';
import { databaseFrom, type ZoneDatabase, zoneParts } from '../lab/zone-database.ts';
import type { World } from '../runtime/world.ts';
import { switchesOf } from './cabling.ts';
import { domainOf, fabricOf } from './domains.ts';
import { shareDeviceAliases } from './initial-zoning.ts';
import { isBlank } from './zone-merge.ts';
import { zoneSubject } from './zone-subject.ts';
import { zoningEntries } from './zoning.ts';

/** By domain. The databases are never changed, only replaced, so this is a full copy. */
export type ZoningCopy = Map<string, ZoneDatabase>;

export function copyZoning(world: World): ZoningCopy {
  return new Map([...world.state.domains].map(([key, { zoning }]) => [key, zoning]));
}

/** Switches that are one fabric now, but were not then, get one database. */
export function restoreZoning(world: World, copy: ZoningCopy): void {
  for (const [key, zoning] of copy) {
    const [name = '', vsan] = key.split(':');
    const owner = world.state.devices.get(name);
    const hasVsan =
      owner?.kind === 'switch' && (Number(vsan) === DEFAULT_VSAN || owner.model.family === 'nxos');
    if (hasVsan) domainOf(world, owner, Number(vsan)).zoning = zoning;
  }
  for (const { domains } of world.state.fabrics.values()) {
    const databases = domains.map(({ key }) => copy.get(key) ?? databaseFrom());
    const shared = databases.find((each) => !isBlank(each)) ?? databaseFrom();
    for (const domain of domains) domain.zoning = shared;
  }
}

export function replaceZoning(world: World, entries: ZoningEntry[]): void {
  for (const entry of entries) {
    const database = databaseFrom(entry);
    for (const name of entry.switches) {
      const first = domainOf(world, world.device(name, 'switch'), entry.vsan ?? DEFAULT_VSAN);
      for (const domain of fabricOf(world, first).domains) domain.zoning = database;
    }
  }
  if (entries.length > 0) shareDeviceAliases(world);
}

/** Rewrites every text in plain data, to any number of others; a lone value takes the first. */
function rewriteTexts<Data>(data: Data, rewrite: (text: string) => string[]): Data {
  if (Array.isArray(data))
    return data.flatMap((item) =>
      typeof item === 'string' ? rewrite(item) : [rewriteTexts(item, rewrite)],
    ) as Data;
  if (typeof data !== 'object' || data === null) return data;
  const entries = Object.entries(data).flatMap(([key, value]) =>
    rewrite(key).flatMap((each) =>
      (typeof value === 'string' ? rewrite(value).slice(0, 1) : [rewriteTexts(value, rewrite)]).map(
        (item) => [each, item],
      ),
    ),
  );
  return Object.fromEntries(entries) as Data;
}

function namesMissingPort(member: string, before: Lab, lab: Lab): boolean {
  const [, device = '', port = '', virtual] = /^([^:]+):([^:/]+)(?:\/([^:]+))?$/.exec(member) ?? [];
  const old = Object.hasOwn(before.devices, device) ? before.devices[device] : undefined;
  if (!old || CATALOG[old.model].kind === 'switch') return false;
  const id = `${device}:${port}`;
  const sameLogins =
    JSON.stringify(lab.ports[id]?.virtualPorts) === JSON.stringify(before.ports[id]?.virtualPorts);
  const model = lab.devices[device]?.model;
  if (!model || CATALOG[model].kind === 'switch' || !CATALOG[model].ports.includes(port)) return true;
  return (
    virtual !== undefined && (model !== old.model || !sameLogins) && !lab.ports[id]?.virtualPorts?.[virtual]
  );
}

function mayLosePorts(before: Lab, lab: Lab): boolean {
  const remodelled = Object.entries(before.devices).some(
    ([name, { model }]) => lab.devices[name]?.model !== model,
  );
  return remodelled || lab.ports !== before.ports;
}

/** A real zone keeps the WWPNs of hardware that has been taken away. Call before its ports go. */
export function zoningWithoutLostPorts(world: World, before: Lab): ZoningCopy {
  const { lab, nPorts } = world.state;
  const wwpns = (member: string): string[] =>
    namesMissingPort(member, before, lab)
      ? [...nPorts.values()].flatMap(({ id, port, wwpn }) =>
          wwpn && [id, port.id].includes(member) ? wwpn : [],
        )
      : [member];
  const rewritten = new Map<ZoneDatabase, ZoneDatabase>();
  const copy = copyZoning(world);
  if (!mayLosePorts(before, lab)) return copy;
  for (const [key, zoning] of copy) {
    if (!rewritten.has(zoning)) rewritten.set(zoning, rewriteTexts(zoning, wwpns));
    copy.set(key, rewritten.get(zoning) ?? zoning);
  }
  return copy;
}

/** Switches that shared a database still do. */
export function renamedZoning(world: World, rename: Rename): ZoningCopy {
  const renamed = new Map<ZoneDatabase, ZoneDatabase>();
  const entries = [...world.state.domains.values()].map(({ switch: { name }, vsan, zoning }) => {
    const database = renamed.get(zoning) ?? renamedInZoning(zoning, rename);
    renamed.set(zoning, database);
    return [`${name === rename.from ? rename.to : name}:${vsan}`, database] as const;
  });
  return new Map(entries);
}

/** All that decides where a lab's own `zones` and `zoning` land, and what they say. */
function zoningAndCabling(world: World, { zones }: Lab): string {
  const holders = new Map<string, string[]>();
  for (const { switches, ...rest } of zoningEntries(world)) {
    const database = JSON.stringify(rest);
    for (const name of switches) addTo(holders, database, name);
  }
  const databases = [...holders].map(([database, switches]) => `${switches.sort().join(':')}${database}`);
  const members = new Set(
    Object.values(zones)
      .map(zoneParts)
      .flatMap((zone) => [...zone.members, ...zone.principals].map(canonicalMember)),
  );
  const homes = [...world.state.nPorts.values()]
    .filter((nPort) => zoneSubject(world, nPort).answersTo.some((each) => members.has(each)))
    .map(({ id, port }) => `${id} ${world.peer(port).device.name}`);
  const isls = world.state.links.flatMap(
    (link) =>
      (members.size > 0 &&
        switchesOf(link)
          ?.map(({ name }) => name)
          .join(' ')) ||
      [],
  );
  return JSON.stringify([databases.sort(), homes.sort(), [...new Set(isls)].sort()]);
}

/** Call before the user's change. */
export function noteZoningEdit(world: World, before: Lab): void {
  world.state.zoningBefore ??= zoningAndCabling(world, before);
}

/** The lab's own way of writing its zoning is kept for as long as it says the same. */
export function withLiveZoning(world: World, lab: Lab): Lab {
  const { zoningBefore } = world.state;
  if (zoningBefore === undefined || zoningBefore === zoningAndCabling(world, lab)) return lab;
  return { ...lab, zones: {}, zoning: zoningEntries(world) };
}
