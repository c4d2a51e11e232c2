import { LIFS } from '../catalog/arrays.ts';
import type { Draft } from './check-shape.ts';
import { wwn, type Zone } from './fields.ts';
import type { Path } from './findings.ts';
import { own, type References } from './references.ts';
import { DEFAULT_VSAN, type ZoningEntry } from './schema.ts';
import { shown } from './wording.ts';
import { isLocation } from './zone-access.ts';

/** The aliases that members may name: these, none, or any (when only the running fabric knows them). */
export type Aliases = Record<string, unknown> | 'none' | 'any';
type Zones = Record<string, Draft<Zone> | null | undefined>;

const HIGHEST_DOMAIN = 239;
const FORMS = 'a member is a port (db1:p0), a WWPN or "domain,port"';

function checkPortMember(refs: References, member: string, path: Path): void {
  const [device = '', rest = ''] = member.split(':');
  if (refs.modelOf(device)?.kind === 'switch') {
    const message = `${shown(member)} is a switch port; zone the host or array port cabled to it, or write "domain,port"`;
    refs.findings.add(path, message);
    return;
  }
  const [portName, ...suffix] = rest.split('/');
  const port = refs.port(`${device}:${portName}`, path);
  if (!port || suffix.length === 0) return;
  const name = suffix.join('/');
  const declared = Object.keys(own(refs.lab.ports, port.id)?.virtualPorts ?? {});
  const names =
    port.model.kind === 'array' && port.model.lifs ? [...declared, ...Object.keys(LIFS)] : declared;
  if (names.includes(name)) return;
  const hint = refs.findings.hint(name, () => names, 'virtualPorts on it');
  refs.findings.add(path, `no virtual port ${shown(name)} on ${shown(port.id)}${hint}`);
}

function unknownMemberMessage(refs: References, member: string, aliases: Exclude<Aliases, 'any'>): string {
  const model = refs.modelOf(member);
  if (model && model.kind !== 'switch')
    return `${shown(member)} is a device; zone one of its ports, such as ${shown(`${member}:${model.ports[0]}`)}`;
  if (/^[0-9a-f]{16}$/i.test(member))
    return `write the WWPN with colons: ${member.replace(/..(?!$)/g, '$&:')}`;
  if (/^\d+$/.test(member))
    return `${shown(member)} is not a zone member; put "domain,port" in quotes, such as "1,4"`;
  if (aliases === 'none')
    return `${shown(member)} is not a zone member, and no alias can be used here; ${FORMS}`;
  return `no alias named ${shown(member)}${refs.findings.hint(member, () => Object.keys(aliases), `aliases; ${FORMS}`)}`;
}

function checkMember(refs: References, member: string, aliases: Aliases, path: Path): void {
  if (typeof aliases === 'object' && Object.hasOwn(aliases, member)) return;
  if (isLocation(member)) return;
  const colons = member.split(':').length - 1;
  const domain = /^(\d+)\s*,\s*\d+$/.exec(member)?.[1];
  if (colons === 1) checkPortMember(refs, member, path);
  else if (colons > 1) {
    if (!wwn.safeParse(member).success)
      refs.findings.add(
        path,
        `${shown(member)} is not a WWPN; write eight hex bytes, such as 10:00:00:10:9b:00:00:01`,
      );
  } else if (domain !== undefined) {
    if (Number(domain) < 1 || Number(domain) > HIGHEST_DOMAIN)
      refs.findings.add(path, `${shown(member)} names no domain; domain IDs run from 1 to ${HIGHEST_DOMAIN}`);
  } else if (aliases !== 'any') refs.findings.add(path, unknownMemberMessage(refs, member, aliases));
}

function checkMembers(
  refs: References,
  members: (string | undefined)[] | undefined,
  aliases: Aliases,
  path: Path,
): void {
  for (const [index, member] of (members ?? []).entries())
    if (member !== undefined) checkMember(refs, member, aliases, [...path, index]);
}

/** Checks zones, or aliases, which have the shape of plain zones. */
export function checkZones(refs: References, zones: Zones | undefined, aliases: Aliases, path: Path): void {
  for (const [name, zone] of Object.entries(zones ?? {})) {
    if (Array.isArray(zone)) checkMembers(refs, zone, aliases, [...path, name]);
    else if (zone) {
      checkMembers(refs, zone.members, aliases, [...path, name, 'members']);
      checkMembers(refs, zone.principals, aliases, [...path, name, 'principals']);
    }
  }
}

export function checkZoningSwitch(
  refs: References,
  name: string | undefined,
  vsan: number | undefined,
  path: Path,
): void {
  if (name === undefined || !refs.device(name, path, 'switch')) return;
  const model = refs.modelOf(name);
  const role = model?.kind === 'switch' ? model.role : undefined;
  if (role === 'bridge')
    refs.findings.add(
      path,
      `${shown(name)} is an Ethernet switch, which holds no zoning; name a Fibre Channel one`,
    );
  else if (own(refs.lab.devices, name)?.npv ?? role !== undefined)
    refs.findings.add(path, `${shown(name)} is an NPV switch, which holds no zoning; name its core switch`);
  else refs.vsan(vsan, name, path);
}

/** What a key holds: nothing when it is absent, and undefined when it was refused for its shape. */
function given(
  entry: Draft<ZoningEntry>,
  key: 'aliases' | 'zones' | 'configs',
): Record<string, unknown> | undefined {
  return key in entry ? entry[key] : {};
}

/** Those of every entry that shares a switch with this one, since they hold in all VSANs. */
function deviceAliasNames(refs: References, entry: Draft<ZoningEntry>): Record<string, unknown> {
  const related = (refs.lab.zoning ?? []).filter(
    (other) => other?.deviceAliases && other.switches?.some((name) => entry.switches?.includes(name)),
  );
  return Object.assign({}, ...related.map((other) => other?.deviceAliases));
}

export function checkDeviceAliases(
  refs: References,
  aliases: Record<string, string | null | undefined> | undefined,
  path: Path,
): void {
  const holders = new Map<string, string>();
  for (const [name, member] of Object.entries(aliases ?? {})) {
    if (typeof member !== 'string') continue;
    const holder = holders.get(member.toLowerCase());
    holders.set(member.toLowerCase(), name);
    if (holder !== undefined)
      refs.findings.add([...path, name], `${shown(member)} already has the device-alias ${shown(holder)}`);
    else if (!member.includes(':') || isLocation(member))
      refs.findings.add([...path, name], 'a device-alias is one WWPN or one port (db1:p0)');
    else checkMember(refs, member, 'none', [...path, name]);
  }
}

function checkPending(refs: References, entry: Draft<ZoningEntry>, path: Path): void {
  const { pending, pendingDeviceAliases: session } = entry;
  checkZoningSwitch(refs, pending?.switch, undefined, [...path, 'pending', 'switch']);
  checkZones(refs, pending?.aliases, 'any', [...path, 'pending', 'aliases']);
  checkZones(refs, pending?.zones, 'any', [...path, 'pending', 'zones']);
  checkZoningSwitch(refs, session?.switch, undefined, [...path, 'pendingDeviceAliases', 'switch']);
  checkDeviceAliases(refs, session?.aliases, [...path, 'pendingDeviceAliases', 'aliases']);
}

function checkDatabase(refs: References, entry: Draft<ZoningEntry>, path: Path): void {
  const checkName = (noun: string, name: string | undefined, known: object | undefined, at: Path): void => {
    if (name === undefined || !known || Object.hasOwn(known, name)) return;
    const hint = refs.findings.hint(name, () => Object.keys(known), `${noun}s in this zoning entry`);
    refs.findings.add(at, `no ${noun} named ${shown(name)}${hint}`);
  };
  const loose = entry.allowUndefined === true;
  const devices = deviceAliasNames(refs, entry);
  const deviceAliases: Aliases = loose ? 'any' : Object.keys(devices).length > 0 ? devices : 'none';
  const aliases = loose ? undefined : given(entry, 'aliases');
  checkZones(refs, entry.aliases, deviceAliases, [...path, 'aliases']);
  checkZones(refs, entry.zones, aliases ? { ...devices, ...aliases } : 'any', [...path, 'zones']);
  for (const [config, zones] of Object.entries(loose ? {} : (entry.configs ?? {}))) {
    for (const [index, zone] of (zones ?? []).entries())
      checkName('zone', zone, given(entry, 'zones'), [...path, 'configs', config, index]);
  }
  const at = [...path, 'effective'];
  if (typeof entry.effective === 'string')
    checkName('configuration', entry.effective, given(entry, 'configs'), at);
  else checkZones(refs, entry.effective?.zones, deviceAliases, [...at, 'zones']);
  checkDeviceAliases(refs, entry.deviceAliases, [...path, 'deviceAliases']);
  checkPending(refs, entry, path);
}

export function checkZoning(refs: References): void {
  checkZones(refs, refs.lab.zones, 'none', ['zones']);
  const seen = new Set<string>();
  for (const [index, entry] of (refs.lab.zoning ?? []).entries()) {
    if (!entry) continue;
    const vsan = 'vsan' in entry ? entry.vsan : DEFAULT_VSAN;
    for (const [position, name] of (entry.switches ?? []).entries()) {
      const path = ['zoning', index, 'switches', position];
      checkZoningSwitch(refs, name, vsan, path);
      if (name === undefined || vsan === undefined) continue;
      if (seen.has(`${name}:${vsan}`)) {
        const where = vsan === DEFAULT_VSAN ? '' : ` in VSAN ${vsan}`;
        refs.findings.add(
          path,
          `${shown(name)} already has a zone database${where}; list it in one zoning entry only`,
        );
      }
      seen.add(`${name}:${vsan}`);
    }
    checkDatabase(refs, entry, ['zoning', index]);
  }
}
