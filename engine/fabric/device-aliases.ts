// NX-OS device-aliases: one database for all the VSANs of all the switches that ISLs join.

import type { ActionOf } from '../lab/actions.ts';
import type { Zone } from '../lab/fields.ts';
import { addTo } from '../lab/groups.ts';
import { refuse } from '../lab/problems.ts';
import { canonicalMember, isLocation } from '../lab/zone-access.ts';
import {
  type DefinedZoning,
  type DeviceAliasing,
  type EffectiveZoning,
  entryOf,
  mapMembers,
  type ZoneDatabase,
} from '../lab/zone-database.ts';
import type { Domain } from '../runtime/state.ts';
import type { World } from '../runtime/world.ts';
import { otherSpellings, type Spelling } from './member-wwpns.ts';
import { type Drafter, draftOf } from './zone-drafts.ts';

type Aliases = Record<string, string>;
type Edit = Pick<ActionOf<'edit-zoning'>, 'deviceAliases' | 'renameDeviceAliases' | 'deviceAliasMode'>;

const namesByMember = new WeakMap<Aliases, Map<string, string>>();

function reverse(aliases: Aliases): Map<string, string> {
  const index =
    namesByMember.get(aliases) ??
    new Map(Object.entries(aliases).map(([name, member]) => [canonicalMember(member), name]));
  namesByMember.set(aliases, index);
  return index;
}

export function deviceAliasNamed(aliases: Aliases | undefined, member: string): string | undefined {
  return aliases && reverse(aliases).get(member);
}

export function domainsBySwitch(world: World): Map<string, Domain[]> {
  const bySwitch = new Map<string, Domain[]>();
  for (const domain of world.state.domains.values()) addTo(bySwitch, domain.switch.name, domain);
  return bySwitch;
}

/** Every domain, in any VSAN, of the switches that this one can reach. */
function connectedDomains(world: World, switchName: string): Domain[] {
  const bySwitch = domainsBySwitch(world);
  const names = new Set([switchName]);
  const fabrics = new Set<string>();
  for (const name of names) {
    for (const { fabric } of bySwitch.get(name) ?? []) {
      if (fabrics.has(fabric)) continue;
      fabrics.add(fabric);
      for (const other of world.state.fabrics.get(fabric)?.domains ?? []) names.add(other.switch.name);
    }
  }
  return [...names].flatMap((name) => bySwitch.get(name) ?? []);
}

function aliasingOf(source: DeviceAliasing): DeviceAliasing {
  const { deviceAliases, deviceAliasMode, pendingDeviceAliases } = source;
  return {
    ...(deviceAliases && { deviceAliases }),
    ...(deviceAliasMode && { deviceAliasMode }),
    ...(pendingDeviceAliases && { pendingDeviceAliases }),
  };
}

export function withAliasing(database: ZoneDatabase, aliasing: DeviceAliasing): ZoneDatabase {
  const { deviceAliases, deviceAliasMode, pendingDeviceAliases, ...rest } = database;
  return { ...rest, ...aliasingOf(aliasing) };
}

/** A VSAN that came into use later has no copy yet, so any of the switch's may hold it. */
export function aliasingAt(world: World, switchName: string): DeviceAliasing {
  for (const { switch: owner, zoning } of world.state.domains.values()) {
    if (owner.name !== switchName) continue;
    const { pendingDeviceAliases: session, ...settled } = aliasingOf(zoning);
    const reaches = (holder: string): boolean =>
      holder === switchName ||
      connectedDomains(world, switchName).some((each) => each.switch.name === holder);
    if (session && reaches(session.switch)) return { ...settled, pendingDeviceAliases: session };
    if (Object.keys(settled).length > 0) return settled;
  }
  return {};
}

export function editsDeviceAliases({ deviceAliases, renameDeviceAliases, deviceAliasMode }: Edit): boolean {
  return (deviceAliases ?? renameDeviceAliases ?? deviceAliasMode) !== undefined;
}

export function checkDeviceAliasEdit(world: World, aliasing: DeviceAliasing, edit: Edit): void {
  const aliases = aliasing.pendingDeviceAliases?.aliases ?? aliasing.deviceAliases ?? {};
  const changes = edit.deviceAliases ?? {};
  const taken = new Map<string, string>();
  for (const [name, text] of Object.entries(changes)) {
    if (text === null) continue;
    const member = canonicalMember(text);
    if (!member.includes(':') || isLocation(member))
      refuse(`device-alias ${name} must be one WWPN or one port`);
    const spellings = otherSpellings(world, member);
    const old = spellings.map((each) => deviceAliasNamed(aliases, each)).find(Boolean);
    const holder = taken.get(member) ?? (old === undefined || Object.hasOwn(changes, old) ? undefined : old);
    if (holder !== undefined) refuse(`${member} already has the device-alias ${holder}`);
    for (const each of spellings) taken.set(each, name);
  }
  const newNames = new Set(Object.keys(changes));
  for (const [from, to] of Object.entries(edit.renameDeviceAliases ?? {})) {
    if (!Object.hasOwn(aliases, from)) refuse(`there is no device-alias ${from}`);
    if (Object.hasOwn(aliases, to) || newNames.has(to)) refuse(`there is already a device-alias ${to}`);
    newNames.add(to);
  }
}

export function withDeviceAliasEdit(
  aliasing: DeviceAliasing,
  edit: Edit & { switch: string },
  drafter: Drafter,
): DeviceAliasing {
  const open = aliasing.pendingDeviceAliases;
  const aliases = draftOf(open?.aliases ?? aliasing.deviceAliases ?? {}, drafter, !open);
  const session = { switch: edit.switch, ...open, aliases };
  const index = reverse(aliases);
  const put = (name: string, member: string | null): void => {
    const old = canonicalMember(entryOf(aliases, name) ?? '');
    if (index.get(old) === name) index.delete(old);
    if (member === null) return void delete aliases[name];
    aliases[name] = canonicalMember(member);
    index.set(canonicalMember(member), name);
  };
  for (const [from, to] of Object.entries(edit.renameDeviceAliases ?? {})) {
    put(to, aliases[from] ?? null);
    put(from, null);
    const original = Object.entries(session.renamed ?? {}).find(([, name]) => name === from)?.[0] ?? from;
    session.renamed = { ...session.renamed, [original]: to };
  }
  for (const [name, member] of Object.entries(edit.deviceAliases ?? {})) put(name, member);
  if (edit.deviceAliasMode) session.mode = edit.deviceAliasMode;
  return { ...aliasing, pendingDeviceAliases: session };
}

/** Zones follow a rename, the active ones too. */
function withRenames(database: ZoneDatabase, renamed: Aliases): ZoneDatabase {
  const rename = (member: string): string[] => [
    Object.hasOwn(database.defined.aliases, member) ? member : (entryOf(renamed, member) ?? member),
  ];
  const inTable = <T extends Zone>(table: Record<string, T>): Record<string, T> =>
    Object.fromEntries(Object.entries(table).map(([name, zone]) => [name, mapMembers(zone, rename) as T]));
  const inDefined = ({ aliases, zones, configs }: DefinedZoning): DefinedZoning => ({
    aliases: inTable(aliases),
    zones: inTable(zones),
    configs,
  });
  const inCopy = (copy: EffectiveZoning): EffectiveZoning => ({ ...copy, zones: inTable(copy.zones) });
  const { defined, saved, effective, transaction } = database;
  return {
    ...database,
    defined: inDefined(defined),
    saved: inDefined(saved),
    effective: effective && inCopy(effective),
    ...(transaction?.effective && {
      transaction: { ...transaction, effective: inCopy(transaction.effective) },
    }),
  };
}

/** Gives every connected VSAN the device-aliases; with `commit`, as their session leaves them. */
export function distributeAliasing(
  world: World,
  from: string,
  aliasing: DeviceAliasing,
  commit: boolean,
): void {
  const session = commit ? aliasing.pendingDeviceAliases : undefined;
  const settled = session && {
    deviceAliases: Object.keys(session.aliases).length > 0 ? session.aliases : undefined,
    deviceAliasMode: session.mode ?? aliasing.deviceAliasMode,
  };
  const updated = new Map<ZoneDatabase, ZoneDatabase>();
  for (const domain of connectedDomains(world, from)) {
    const { zoning } = domain;
    domain.zoning =
      updated.get(zoning) ??
      withAliasing(session?.renamed ? withRenames(zoning, session.renamed) : zoning, settled ?? aliasing);
    updated.set(zoning, domain.zoning);
  }
}

/** Where two fabrics disagree on a name or a WWPN, the first one's entry stays. */
export function mergedAliasing(a: DeviceAliasing, b: DeviceAliasing, spell: Spelling): DeviceAliasing {
  const both = { ...aliasingOf(b), ...aliasingOf(a) };
  const [mine, theirs] = [a.deviceAliases, b.deviceAliases];
  if (!mine || !theirs || mine === theirs) return both;
  const taken = new Set(Object.values(mine).map((member) => spell(member).join()));
  const added = Object.entries(theirs).filter(
    ([name, member]) => !Object.hasOwn(mine, name) && !taken.has(spell(member).join()),
  );
  return { ...both, deviceAliases: { ...mine, ...Object.fromEntries(added) } };
}
