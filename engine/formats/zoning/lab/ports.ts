// Which ports a capture speaks of, and whether each is a host's or an array's.
import type { ImportedFabric, ImportedLogin, ImportedZone } from '../../result.ts';
import { aliasExpander, memberKind, replaceMembers } from '../members.ts';

export type PortRole = 'initiator' | 'target';

export interface FoundPort {
  fabric: ImportedFabric;
  /** Its WWPN, or "domain,index" when only its place is known. */
  key: string;
  /** The members that stand for it. */
  answersTo: string[];
  label?: string;
  login?: ImportedLogin;
  role?: PortRole;
  /** What the role was guessed from; absent when the capture states it. */
  reason?: string;
}

const TARGET_WWN = /^(?:5|2.:..:00:(?:a0:98|02:ac|c0:ff|11:0d|80:e5)|2.:..:d0:39:ea)/;
/** Virtual Connect, SAS-style HP adapters and others give hosts WWPNs that start with 5. */
const INITIATOR_WWN =
  /^(?:c0|5[01]:(?:01:43:8|06:0b:0|40:2e:c)|[12].:..:00:(?:00:c9|90:fa|10:9b|24:ff|1b:32|e0:8b|0e:1e|25:b5)|2.:..:(?:f4:e9:d4|34:80:0d))/;
const TARGET_NAME =
  /(?:^|[^a-z])(?:array|arr|stor|storage|stg|tgt|target|netapp|ontap|aff|fas|svm|lif|pure|vmax|pmax|powermax|powerstore|vnx|unity|3par|primera|alletra|nimble|svc|flashsystem|flash|vsp|hds|xiv|msa|eva|tape|lto|ct|ctl|ctrl|sp[ab])(?![a-z])/i;
const INITIATOR_NAME =
  /hba|esx|(?:^|[^a-z])(?:host|srv|server|init|aix|vios?|fcs|lpar|ucs|blade|sql|ora|db)(?![a-z])/i;

export function domainOf(login: ImportedLogin | undefined): number | undefined {
  const domain = Number.parseInt(login?.fcid?.slice(0, 2) ?? '', 16);
  return domain >= 1 && domain <= 239 ? domain : undefined;
}

/** Every zone, enforced ones first, with its aliases written out. */
export function writtenOutZones({ zones, aliases, effective }: ImportedFabric): ImportedZone[] {
  const expand = aliasExpander(aliases);
  const defined = Object.entries(zones).filter(([name]) => !Object.hasOwn(effective?.zones ?? {}, name));
  return [
    ...Object.values(effective?.zones ?? {}),
    ...defined.map(([, zone]) => replaceMembers(zone, expand)),
  ];
}

/** The ports by each member that stands for one, in the order of `writtenOutZones`. */
export function findPorts(fabric: ImportedFabric, zones: ImportedZone[]): Map<string, FoundPort> {
  const logins = new Map<string, ImportedLogin>();
  const placeOf = (login: ImportedLogin): string => `${domainOf(login)},${login.port}`;
  for (const login of fabric.logins) {
    logins.set(login.wwpn, login);
    if (!logins.has(placeOf(login))) logins.set(placeOf(login), login);
  }
  const ports = new Map<string, FoundPort>();
  const aliases = Object.entries(fabric.aliases).sort(([, a], [, b]) => a.length - b.length);
  const members = [
    ...zones.flatMap((zone) => zone.members),
    ...fabric.logins.map(({ wwpn }) => wwpn),
    ...aliases.flatMap(([, list]) => list),
  ];
  for (const member of members) {
    if (ports.has(member) || !['wwn', 'domain-index'].includes(memberKind(member))) continue;
    const login = logins.get(member);
    const key = login?.wwpn ?? member;
    const port = ports.get(key) ?? { fabric, key, answersTo: [key], login, role: login?.role };
    if (member !== key) port.answersTo.push(member);
    ports.set(key, port).set(member, port);
  }
  for (const [name, list] of aliases) {
    for (const port of list.flatMap((member) => ports.get(member) ?? [])) port.label ??= name;
  }
  for (const port of ports.values()) port.label ??= fabric.labels[port.key];
  return ports;
}

function roleFromItself({ key, label = '' }: FoundPort): [PortRole, string] | undefined {
  if (INITIATOR_WWN.test(key)) return ['initiator', 'the maker in its WWPN'];
  if (memberKind(key) === 'wwn' && TARGET_WWN.test(key)) return ['target', 'the form of its WWPN'];
  if (INITIATOR_NAME.test(label)) return ['initiator', 'its name'];
  if (TARGET_NAME.test(label)) return ['target', 'its name'];
  return key.startsWith('10:00:') ? ['initiator', 'the form of its WWPN'] : undefined;
}

function settle(port: FoundPort | undefined, role: PortRole, reason: string): void {
  if (port && !port.role) Object.assign(port, { role, reason });
}

/** A zone is there to join an initiator and a target, and targets are in more zones than initiators. */
function settleByZones(groups: FoundPort[][]): void {
  const zonesOf = new Map<FoundPort, FoundPort[][]>();
  for (const group of groups)
    for (const port of group)
      zonesOf
        .set(port, zonesOf.get(port) ?? [])
        .get(port)
        ?.push(group);
  const count = (port: FoundPort): number => zonesOf.get(port)?.length ?? 0;
  const reason = 'the zones that it is in';
  for (const guessing of [false, false, true]) {
    for (const group of groups) {
      const open = group.filter(({ role }) => !role);
      const roles = new Set(group.map(({ role }) => role));
      if (open.length === 0 || (open.length === group.length && !guessing)) continue;
      const busiest = open.reduce((best, port) => (count(port) >= count(best) ? port : best));
      if (open.length === group.length && open.length > 1) settle(busiest, 'target', reason);
      const lacksTarget = roles.has('initiator') && !roles.has('target');
      const initiators = group.filter(({ role }) => role === 'initiator').length;
      const targetLike = (port: FoundPort): boolean =>
        lacksTarget ||
        initiators === 1 ||
        (count(port) > 1 && count(port) === count(busiest) && !roles.has('target'));
      const first = open.find(({ role }) => !role);
      const needsInitiator = !roles.has('initiator');
      for (const port of open) {
        const isTarget =
          targetLike(port) &&
          !(needsInitiator && port === first && open.every((each) => count(each) === count(port)));
        settle(port, isTarget ? 'target' : 'initiator', reason);
      }
    }
  }
}

export function settleRoles(ports: Map<string, FoundPort>, zones: ImportedZone[]): void {
  for (const { members, principals, both = [] } of zones) {
    if (!principals) continue;
    const either = new Set(both);
    // Principals are usually the targets, but a peer zone works the other way round too.
    const hostLed = principals.some(
      (member) => ports.get(member)?.role === 'initiator' || INITIATOR_WWN.test(member),
    );
    const reason = 'its part in a peer or smart zone';
    for (const member of principals) settle(ports.get(member), hostLed ? 'initiator' : 'target', reason);
    for (const member of members)
      if (!either.has(member)) settle(ports.get(member), hostLed ? 'target' : 'initiator', reason);
  }
  for (const port of ports.values()) {
    const found = roleFromItself(port);
    if (found) settle(port, ...found);
  }
  settleByZones(
    zones.map(({ members }) => [...new Set(members.flatMap((member) => ports.get(member) ?? []))]),
  );
  for (const port of ports.values()) settle(port, 'initiator', 'the lack of any sign of an array');
}
