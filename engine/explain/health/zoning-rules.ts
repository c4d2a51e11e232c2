// What is untidy or unsafe in each fabric's zone database.

import { fabricName, homeDomain } from '../../fabric/domains.ts';
import { type Spelling, spellingIn } from '../../fabric/member-wwpns.ts';
import { defaultZoneInForce } from '../../fabric/name-server.ts';
import { zoneContent } from '../../fabric/zone-merge.ts';
import { danglingNames } from '../../fabric/zone-references.ts';
import { zoneSubject } from '../../fabric/zone-subject.ts';
import { databaseAt } from '../../fabric/zoning.ts';
import type { Zone } from '../../lab/fields.ts';
import { addTo } from '../../lab/groups.ts';
import { canonicalMember } from '../../lab/zone-access.ts';
import {
  allMembers,
  committed,
  effectiveCopy,
  entryOf,
  type ZoneDatabase,
  zoneParts,
} from '../../lab/zone-database.ts';
import { listed } from '../../runtime/phrases.ts';
import type { Domain, NPort } from '../../runtime/state.ts';
import { need, type World } from '../../runtime/world.ts';
import type { Finding, Rule, Severity, Thing } from './findings.ts';
import { thingsOf } from './things.ts';

interface Scope {
  principal: Domain;
  name: string;
  database: ZoneDatabase;
  spell: Spelling;
  /** The N_Ports that a member stands for, in this fabric and in the others. */
  here(member: string): NPort[];
  elsewhere(member: string): NPort[];
  thing(kind: Thing['kind'], id: string): Thing;
}

function finding(rule: Rule, severity: Severity, things: Thing[], text: string, fix: string): Finding {
  return { rule, severity, things, text, fix };
}

function defaultZone({ principal, name, database }: Scope): Finding[] {
  if (database.defaultZone !== 'allow') return [];
  const things: Thing[] = [{ kind: 'fabric', id: principal.fabric }];
  const inForce = defaultZoneInForce(principal) === 'allow';
  const effect = inForce
    ? 'so all ports that are in no active zone can reach each other'
    : 'which would let every port reach every other if the configuration were disabled';
  const text = `The default zone of ${name} is open, ${effect}.`;
  const fix = inForce ? 'Zone what must talk, then close the default zone.' : 'Close the default zone.';
  return [finding('default-zone-open', inForce ? 'warning' : 'note', things, text, fix)];
}

function sharedZone({ name, here, thing }: Scope, zoneName: string, zone: Zone): Finding[] {
  const { members, principals, smart } = zoneParts(zone);
  if (smart || principals.length > 0) return [];
  const initiators = members.flatMap(here).filter(({ role }) => role === 'initiator');
  const ports = [...new Set(initiators.map(({ port }) => port.id))];
  if (ports.length < 2) return [];
  const text = `Zone ${zoneName} of ${name} holds ${ports.length} initiators, ${listed(ports)}, which can reach and disturb each other.`;
  const fix = 'Make a zone for each initiator, or make this a peer or smart zone.';
  const things = [thing('zone', zoneName), ...thingsOf('port', ports)];
  return [finding('multi-initiator-zone', 'warning', things, text, fix)];
}

/** A lab's short-form zone is copied whole to each fabric that it touches, and works in each. */
function worksElsewhere({ elsewhere }: Scope, zoneName: string, member: string): boolean {
  return elsewhere(member).some(({ login, role }) => {
    const twin = entryOf(login?.domain.zoning.effective?.zones, zoneName);
    const members = twin ? allMembers(twin) : [];
    const isPartner = (other: NPort): boolean =>
      other.role !== role && other.login?.domain.fabric === login?.domain.fabric;
    return members.includes(member) && members.some((each) => elsewhere(each).some(isPartner));
  });
}

function offlineMembers(scope: Scope): Finding[] {
  const { name, database, here, elsewhere, thing } = scope;
  const holders = new Map<string, string[]>();
  for (const [zoneName, zone] of Object.entries(database.effective?.zones ?? {}))
    for (const member of allMembers(zone))
      if (!here(member).some(({ login }) => login) && !worksElsewhere(scope, zoneName, member))
        addTo(holders, member, zoneName);
  return [...holders].map(([member, zones]) => {
    const [local, remote] = [here(member)[0], elsewhere(member)[0]];
    const owner = local ?? remote;
    const label = owner && owner.id !== member ? `${member} (${owner.id})` : member;
    const [why, fix] = local
      ? ['is not logged in', 'Bring the port online, or remove the member.']
      : remote
        ? ['is in another fabric', 'Check its cable, its VSAN and the ISLs, or remove the member.']
        : ['matches no cabled port', 'Correct the member if it is mistyped, or remove it.'];
    const things = [
      ...zones.map((zone) => thing('zone', zone)),
      ...thingsOf('port', owner ? [owner.port.id] : []),
    ];
    const text = `${label}, in ${zones.length > 1 ? 'zones' : 'zone'} ${listed(zones)} of ${name}, ${why}.`;
    return finding('offline-member', 'warning', things, text, fix);
  });
}

function notEffective({ name, database, thing, spell }: Scope): Finding[] {
  const { defined, effective } = committed(database);
  const report = (things: Thing[], text: string, fix: string): Finding[] => [
    finding('defined-not-effective', 'warning', things, text, fix),
  ];
  if (!effective) {
    const configs = Object.keys(defined.configs);
    if (configs.length === 0) return [];
    const things = configs.map((config) => thing('config', config));
    return report(
      things,
      `${name} defines ${listed(configs)}, but none is active.`,
      'Activate a configuration.',
    );
  }
  const { config } = effective;
  if (!entryOf(defined.configs, config)) {
    const text = `${name} enforces ${config}, which is no longer defined.`;
    return report([thing('config', config)], text, 'Define it again, or activate another configuration.');
  }
  const { zones } = effectiveCopy(defined, config);
  const meaningOf = (zone: Zone | undefined): string => (zone ? zoneContent(zone, spell) : '');
  const differing = Object.keys({ ...zones, ...effective.zones }).filter(
    (zone) => meaningOf(entryOf(zones, zone)) !== meaningOf(entryOf(effective.zones, zone)),
  );
  if (differing.length === 0) return [];
  return report(
    [thing('config', config), ...differing.map((zone) => thing('zone', zone))],
    `${config} as saved on ${name} differs from what is enforced, in ${listed(differing)}. The next activation will enforce that too.`,
    `Activate ${config} if the changes are meant, or take them back.`,
  );
}

function transactions({ principal, name, database }: Scope, seen: Set<string>): Finding[] {
  const open = (holder: string, what: string): Finding =>
    finding(
      'open-transaction',
      'warning',
      [{ kind: 'fabric', id: principal.fabric }, ...thingsOf('device', [holder])],
      `${holder} holds an open ${what}. Its changes are neither saved nor enforced.`,
      'Commit it, or discard it.',
    );
  const { transaction, pendingDeviceAliases: session } = database;
  const found = transaction ? [open(transaction.switch, `zoning transaction in ${name}`)] : [];
  if (session && !seen.has(session.switch)) found.push(open(session.switch, 'device-alias session'));
  if (session) seen.add(session.switch);
  return found;
}

function leftovers({ name, database, thing }: Scope): Finding[] {
  const { aliases, zones, configs } = database.defined;
  const usedZones = new Set([
    ...Object.values(configs).flat(),
    ...Object.keys(database.effective?.zones ?? {}),
  ]);
  const usedAliases = new Set(Object.values(zones).flatMap(allMembers));
  const found: Finding[] = [];
  const add = (
    rule: Rule,
    severity: Severity,
    kind: 'zone' | 'alias',
    id: string,
    what: string,
    fix: string,
  ): void => {
    const text = `${kind === 'zone' ? 'Zone' : 'Alias'} ${id} of ${name} ${what}.`;
    found.push(finding(rule, severity, [thing(kind, id)], text, `${fix}, or delete it.`));
  };
  for (const [id, zone] of Object.entries(zones)) {
    const members = new Set(allMembers(zone).flatMap((member) => entryOf(aliases, member) ?? member));
    const what = members.size === 0 ? 'has no members' : 'has only one member, so it joins nothing';
    if (members.size < 2) add('empty-zone', 'warning', 'zone', id, what, 'Give it an initiator and a target');
    if (!usedZones.has(id))
      add('unused-zone', 'note', 'zone', id, 'is in no configuration', 'Add it to one and activate that');
  }
  for (const [id, members] of Object.entries(aliases)) {
    const used = usedAliases.has(id);
    if (members.length === 0)
      add('empty-alias', used ? 'warning' : 'note', 'alias', id, 'has no members', 'Give it a member');
    if (!used) add('unused-alias', 'note', 'alias', id, 'is in no zone', 'Use it in a zone');
  }
  for (const { kind, name: missing, holder } of danglingNames(database)) {
    const things = [thing(kind === 'zone' ? 'config' : 'zone', holder)];
    const text = `${holder} of ${name} names the ${kind} ${missing}, which is not defined.`;
    found.push(finding('undefined-name', 'warning', things, text, `Define the ${kind}, or remove the name.`));
  }
  return found;
}

export function zoningFindings(world: World): Finding[] {
  const byMember = new Map<string, { nPort: NPort; fabric?: string }[]>();
  for (const nPort of world.state.nPorts.values()) {
    if (nPort.ip) continue;
    const place = { nPort, fabric: homeDomain(world, nPort)?.fabric };
    for (const member of zoneSubject(world, nPort).answersTo) addTo(byMember, member, place);
  }
  const sessions = new Set<string>();
  return [...world.state.fabrics.values()].flatMap((fabric) => {
    const principal = need(fabric.domains[0]);
    if (!world.isFullSwitch(principal.switch)) return [];
    const matching = (member: string, inside: boolean): NPort[] =>
      (byMember.get(canonicalMember(member)) ?? []).flatMap((each) =>
        ((each.fabric ?? fabric.id) === fabric.id) === inside ? each.nPort : [],
      );
    const scope: Scope = {
      principal,
      name: fabricName(world, fabric),
      database: databaseAt(world, principal.switch.name, principal.vsan),
      spell: spellingIn(world),
      here: (member) => matching(member, true),
      // Domain and port numbers repeat from fabric to fabric.
      elsewhere: (member) => (/^\d+\s*,|^fcid |domain-id/.test(member) ? [] : matching(member, false)),
      thing: (kind, id) => ({ kind, id, fabric: fabric.id }),
    };
    const enforced = Object.entries(scope.database.effective?.zones ?? {});
    return [
      ...defaultZone(scope),
      ...enforced.flatMap(([name, zone]) => sharedZone(scope, name, zone)),
      ...offlineMembers(scope),
      ...notEffective(scope),
      ...transactions(scope, sessions),
      ...leftovers(scope),
    ];
  });
}
