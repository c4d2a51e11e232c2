import type { Zone } from './fields.ts';
import type { ZoningEntry } from './schema.ts';

export interface DefinedZoning {
  aliases: Record<string, string[]>;
  zones: Record<string, Zone>;
  configs: Record<string, string[]>;
}

/** The enforced copy of one configuration, with its aliases written out. */
export interface EffectiveZoning {
  config: string;
  zones: Record<string, Zone>;
}

export interface ZoneDatabase {
  defined: DefinedZoning;
  /** The defined database as it stood at the last activation: what reverting returns to. */
  saved: DefinedZoning;
  effective: EffectiveZoning | null;
  defaultZone: 'deny' | 'allow';
}

export interface ZoneParts {
  members: string[];
  principals: string[];
  smart: boolean;
}

export function zoneParts(zone: Zone): ZoneParts {
  if (Array.isArray(zone)) return { members: zone, principals: [], smart: false };
  return { members: zone.members, principals: zone.principals ?? [], smart: zone.smart ?? false };
}

/** The shortest way to write a zone. */
export function zoneFrom({ members, principals, smart }: ZoneParts): Zone {
  if (principals.length > 0) return { members, principals };
  return smart ? { members, smart } : members;
}

export function mapMembers(zone: Zone, expand: (member: string) => string[]): Zone {
  const { members, principals, smart } = zoneParts(zone);
  const expandAll = (list: string[]): string[] => [...new Set(list.flatMap(expand))];
  return zoneFrom({ members: expandAll(members), principals: expandAll(principals), smart });
}

/** What activating a configuration would enforce. Zones that it names but that are not defined are left out. */
export function effectiveCopy(defined: DefinedZoning, config: string): EffectiveZoning {
  const expand = (member: string): string[] =>
    (Object.hasOwn(defined.aliases, member) && defined.aliases[member]) || [member];
  const zones: Record<string, Zone> = {};
  for (const name of defined.configs[config] ?? []) {
    const zone = defined.zones[name];
    if (zone) zones[name] = mapMembers(zone, expand);
  }
  return { config, zones };
}

export function databaseFrom(entry: Omit<ZoningEntry, 'switches'> = {}): ZoneDatabase {
  const defined = { aliases: entry.aliases ?? {}, zones: entry.zones ?? {}, configs: entry.configs ?? {} };
  const effective =
    typeof entry.effective === 'string' ? effectiveCopy(defined, entry.effective) : entry.effective;
  return { defined, saved: defined, effective: effective ?? null, defaultZone: entry.defaultZone ?? 'deny' };
}
