// The zone databases that the switches hold at power-on.

import type { Zone } from '../lab/fields.ts';
import { addTo } from '../lab/groups.ts';
import { DEFAULT_VSAN } from '../lab/schema.ts';
import { canonicalMember } from '../lab/zone-access.ts';
import {
  type DefinedZoning,
  type DeviceAliasing,
  databaseFrom,
  withEdits,
  type ZoneDatabase,
  zoneParts,
} from '../lab/zone-database.ts';
import type { Domain } from '../runtime/state.ts';
import { need, type World } from '../runtime/world.ts';
import { isIsl, switchesOf } from './cabling.ts';
import { domainsBySwitch, mergedAliasing, withAliasing } from './device-aliases.ts';
import { carriedVsans, domainOf, homeDomain, labVsans } from './domains.ts';
import { spellingIn } from './member-wwpns.ts';
import { uplinkChains } from './npv.ts';
import { holdsNoZoning } from './zone-merge.ts';
import { zoneSubject } from './zone-subject.ts';

/** The configuration that a lab's short-form zones go into, unless another is already effective. */
const SHORT_FORM_CONFIG = 'lab_cfg';

/** Each domain's group of domains that cables join, whether or not those cables will come up. */
function cabledGroups(world: World): Map<Domain, Domain[]> {
  const groups = new Map<Domain, Domain[]>();
  const groupOf = (domain: Domain): Domain[] => groups.get(domain) ?? [domain];
  const vsans = labVsans(world);
  for (const link of world.state.links.filter((each) => isIsl(world, each))) {
    const [near, far] = need(switchesOf(link));
    for (const vsan of carriedVsans(world, link, vsans)) {
      const sides = new Set([near, far].map((end) => groupOf(domainOf(world, end, vsan))));
      if (sides.size === 1) continue;
      const joined = [...new Set([...sides].flat())];
      for (const domain of joined) groups.set(domain, joined);
    }
  }
  for (const domain of world.state.domains.values()) groups.set(domain, groupOf(domain));
  return groups;
}

function domainsByMember(world: World): Map<string, Domain[]> {
  const byMember = new Map<string, Domain[]>();
  for (const nPort of world.state.nPorts.values()) {
    const edge = world.peer(nPort.port);
    const chains = world.isNpv(edge.device) ? uplinkChains(world, edge) : [[]];
    const domains = chains.flatMap(
      (uplinks) => homeDomain(world, uplinks.length > 0 ? { ...nPort, uplinks } : nPort) ?? [],
    );
    for (const member of zoneSubject(world, nPort).answersTo)
      for (const domain of domains) addTo(byMember, member, domain);
  }
  return byMember;
}

function withZones(database: ZoneDatabase, zones: Record<string, Zone>): ZoneDatabase {
  const { defined, saved, effective } = database;
  const config = effective?.config ?? SHORT_FORM_CONFIG;
  const extended = (tables: DefinedZoning): DefinedZoning => {
    const names = [...new Set([...(tables.configs[config] ?? []), ...Object.keys(zones)])];
    return withEdits(tables, { zones, configs: { [config]: names } });
  };
  return {
    ...database,
    defined: extended(defined),
    saved: extended(saved),
    effective: { config, zones: { ...effective?.zones, ...zones } },
  };
}

function placeShortFormZones(world: World): void {
  const byMember = domainsByMember(world);
  const groups = cabledGroups(world);
  const zonesByGroup = new Map<Domain[], Record<string, Zone>>();
  for (const [name, zone] of Object.entries(world.state.lab.zones)) {
    const { members, principals } = zoneParts(zone);
    const domains = [...members, ...principals].flatMap(
      (member) => byMember.get(canonicalMember(member)) ?? [],
    );
    // A zone with no cabled member has no fabric of its own, and must not vanish.
    const homes = domains.length > 0 ? domains.map((domain) => need(groups.get(domain))) : groups.values();
    for (const group of new Set(homes))
      zonesByGroup.set(group, Object.assign(zonesByGroup.get(group) ?? {}, { [name]: zone }));
  }
  for (const [group, zones] of zonesByGroup) {
    const stocked = group.filter(({ zoning }) => !holdsNoZoning(zoning));
    const extended = new Map<ZoneDatabase, ZoneDatabase>();
    for (const domain of stocked.length > 0 ? stocked : group) {
      if (!extended.has(domain.zoning)) extended.set(domain.zoning, withZones(domain.zoning, zones));
      domain.zoning = need(extended.get(domain.zoning));
    }
  }
}

/** Entries for different VSANs of one switch may each hold some of its device-aliases. */
export function shareDeviceAliases(world: World): void {
  for (const domains of domainsBySwitch(world).values()) {
    const aliasing = domains
      .map(({ zoning }): DeviceAliasing => zoning)
      .reduce((all, each) => mergedAliasing(all, each, spellingIn(world)), {});
    if (Object.keys(aliasing).length === 0) continue;
    for (const domain of domains) domain.zoning = withAliasing(domain.zoning, aliasing);
  }
}

export function loadZoning(world: World): void {
  for (const entry of world.state.lab.zoning) {
    const database = databaseFrom(entry);
    for (const name of entry.switches)
      domainOf(world, world.device(name, 'switch'), entry.vsan ?? DEFAULT_VSAN).zoning = database;
  }
  shareDeviceAliases(world);
  placeShortFormZones(world);
}
