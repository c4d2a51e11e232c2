import type { SwitchModel } from '../catalog/model.ts';
import type { Zone } from '../lab/fields.ts';
import {
  committed,
  type DefinedZoning,
  type EffectiveZoning,
  editsBetween,
  entryOf,
  withEdits,
  type ZoneDatabase,
  zoneParts,
} from '../lab/zone-database.ts';
import type { Domain } from '../runtime/state.ts';
import type { World } from '../runtime/world.ts';
import { mergedAliasing, withAliasing } from './device-aliases.ts';
import { type Spelling, spellingIn } from './member-wwpns.ts';

const KINDS = { aliases: 'alias', zones: 'zone', configs: 'configuration' } as const;
type Section = keyof typeof KINDS;
const SECTIONS = Object.keys(KINDS) as Section[];

/** Equal for zones that a switch would take for the same. Member order does not matter, as in current releases. */
export function zoneContent(zone: Zone, spell: Spelling): string {
  const { members, principals, smart, roles } = zoneParts(zone);
  const sorted = (list: string[]): string[] => [...new Set(list)].sort();
  const tagged = members.flatMap((member) =>
    spell(member).map((each) => `${each} ${entryOf(roles, member) ?? 'both'}`),
  );
  return JSON.stringify([sorted(tagged), sorted(principals.flatMap(spell)), smart]);
}

function differingName(
  a: Record<string, Zone>,
  b: Record<string, Zone>,
  spell: Spelling,
): string | undefined {
  return Object.entries(a).find(([name, mine]) => {
    const theirs = entryOf(b, name);
    return theirs && theirs !== mine && zoneContent(theirs, spell) !== zoneContent(mine, spell);
  })?.[0];
}

export function sameEffective(a: EffectiveZoning, b: EffectiveZoning, spell: Spelling): boolean {
  const names = Object.keys(a.zones);
  const sameNames =
    names.length === Object.keys(b.zones).length && names.every((name) => Object.hasOwn(b.zones, name));
  return a.config === b.config && sameNames && differingName(a.zones, b.zones, spell) === undefined;
}

/** The two switches of an ISL. */
interface Sides {
  near: string;
  far: string;
  family: SwitchModel['family'];
  spell: Spelling;
}

function fosProblem(a: ZoneDatabase, b: ZoneDatabase, { near, far, spell }: Sides): string | undefined {
  if (a.effective && b.effective && !sameEffective(a.effective, b.effective, spell)) {
    const [mine, theirs] = [a.effective.zones, b.effective.zones];
    const zone =
      differingName(mine, theirs, spell) ??
      Object.keys({ ...mine, ...theirs }).find((name) => !mine[name] || !theirs[name]);
    return a.effective.config === b.effective.config
      ? `${near} and ${far} enforce versions of ${a.effective.config} that differ in zone ${zone}`
      : `${near} enforces ${a.effective.config} and ${far} enforces ${b.effective.config}`;
  }
  for (const section of SECTIONS) {
    const name = differingName(a.defined[section], b.defined[section], spell);
    if (name !== undefined) return `${KINDS[section]} ${name} has different members on ${near} and ${far}`;
    for (const other of SECTIONS.filter((each) => each !== section)) {
      const twice = Object.keys(a.defined[section]).find(
        (each) => b.defined[other][each] && !a.defined[other][each],
      );
      if (twice !== undefined)
        return `${twice} names one ${KINDS[section]} on ${near} and one ${KINDS[other]} on ${far}`;
    }
  }
  const shut = (db: ZoneDatabase): boolean =>
    !db.effective && db.defaultZone === 'deny' && !holdsNoZoning(db);
  const open = (db: ZoneDatabase): boolean => db.effective !== null && db.defaultZone === 'allow';
  if ((shut(a) && open(b)) || (shut(b) && open(a))) return `${near} and ${far} have different default zones`;
  return undefined;
}

/** NX-OS merges only the active zone sets, and their names need not match. */
function nxosProblem(a: ZoneDatabase, b: ZoneDatabase, { near, far, spell }: Sides): string | undefined {
  const name =
    a.effective && b.effective ? differingName(a.effective.zones, b.effective.zones, spell) : undefined;
  return name === undefined ? undefined : `active zone ${name} has different members on ${near} and ${far}`;
}

/** As it left the factory: it has no device-aliases, settings or transaction either. */
export function isBlank(database: ZoneDatabase): boolean {
  const { defined, saved, effective, defaultZone, ...more } = database;
  return holdsNoZoning(database) && Object.keys(more).length === 0;
}

/** Such a switch inherits everything, the default zone too. */
export function holdsNoZoning({ defined, effective, defaultZone }: ZoneDatabase): boolean {
  return (
    !effective &&
    defaultZone === 'deny' &&
    SECTIONS.every((section) => Object.keys(defined[section]).length === 0)
  );
}

function union(a: DefinedZoning, b: DefinedZoning): DefinedZoning {
  return {
    aliases: { ...b.aliases, ...a.aliases },
    zones: { ...b.zones, ...a.zones },
    configs: { ...b.configs, ...a.configs },
  };
}

function mergeCommitted(
  a: ZoneDatabase,
  b: ZoneDatabase,
  sides: Sides,
): { zoning: ZoneDatabase } | { problem: string } {
  if (a === b || holdsNoZoning(b)) return { zoning: a };
  if (holdsNoZoning(a)) return { zoning: b };
  const problem = (sides.family === 'fos' ? fosProblem : nxosProblem)(a, b, sides);
  if (problem !== undefined) return { problem };
  const config = a.effective?.config ?? b.effective?.config;
  const effective =
    config === undefined ? null : { config, zones: { ...b.effective?.zones, ...a.effective?.zones } };
  // So that activating the merged configuration again does not drop the other fabric's zones.
  const withMergedConfig = (defined: DefinedZoning): DefinedZoning => {
    if (!a.effective || !b.effective) return defined;
    const theirs = Object.keys(b.effective.zones).filter((name) => defined.zones[name]);
    const zones = [...new Set([...(defined.configs[a.effective.config] ?? []), ...theirs])];
    return { ...defined, configs: { ...defined.configs, [a.effective.config]: zones } };
  };
  const saved = withMergedConfig(union(a.saved, b.saved));
  return {
    zoning: {
      ...a,
      defined: saved,
      saved,
      effective,
      defaultZone: a.defaultZone === b.defaultZone ? a.defaultZone : 'deny',
    },
  };
}

/**
 * The database of two fabrics joined, or why they cannot be. Only what is committed is compared, and one
 * open transaction carries on over the result.
 */
export function mergeZoning(
  world: World,
  near: Domain,
  far: Domain,
): { zoning: ZoneDatabase } | { problem: string } {
  const [a, b] = [near.zoning, far.zoning];
  if (a === b) return { zoning: a };
  const family = near.switch.model.family === far.switch.model.family ? near.switch.model.family : 'fos';
  const spell = spellingIn(world);
  const merge = mergeCommitted(committed(a), committed(b), {
    near: near.switch.name,
    far: far.switch.name,
    family,
    spell,
  });
  if ('problem' in merge) return merge;
  const { mode, smartZoning, distributeFull } = { ...b, ...a };
  const settings = Object.entries({ mode, smartZoning, distributeFull }).filter(([, value]) => value);
  const zoning = withAliasing(
    { ...merge.zoning, ...Object.fromEntries(settings) },
    mergedAliasing(a, b, spell),
  );
  const { transaction, saved, defined } = a.transaction ? a : b;
  if (!transaction) return { zoning };
  return {
    zoning: { ...zoning, transaction, defined: withEdits(zoning.saved, editsBetween(saved, defined)) },
  };
}
