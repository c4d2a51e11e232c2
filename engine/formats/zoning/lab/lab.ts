// A runnable lab from captured zoning, on which a change can be rehearsed.

import { parseLab } from '../../../lab/read.ts';
import { DEFAULT_VSAN, FORMAT_VERSION, type Lab, type ZoningEntry } from '../../../lab/schema.ts';
import { grouped, listed } from '../../../lab/wording.ts';
import { ZoneAccess, type ZoneSubject } from '../../../lab/zone-access.ts';
import { entryOf } from '../../../lab/zone-database.ts';
import type { ImportedFabric, ImportedZone, ZoningDialect, ZoningImport } from '../../result.ts';
import { enforcedAsDefined, fitted, type Note, notebook, TITLES, withoutUndefined } from '../fit.ts';
import { labTables, labZone } from '../lab-zones.ts';
import { aliasExpander, mapValues, memberKind, replaceMembers } from '../members.ts';
import { type FoundDevice, groupDevices, namer } from './devices.ts';
import { type FoundPort, findPorts, settleRoles, writtenOutZones } from './ports.ts';
import { cable } from './switches.ts';

/** Beyond these a lab opens slowly and runs far behind real time. All of the zoning is kept regardless. */
const MOST_PORTS = 1000;
const MOST_WORKLOADS = 500;
const WORKLOAD = { blockBytes: 8192, readPercent: 70, outstanding: 2, rateIops: 100 };
const VOLUME_GIB = 100;
const SPEEDS_GBPS = [8, 16, 32] as const;
const GATHERED_CONFIG = 'imported';

type Parts = Pick<Lab, 'devices' | 'links' | 'ports' | 'zoning' | 'volumes' | 'workloads'>;

/** A file that says nothing of what is enforced still has to give a lab in which something runs. */
function activated(fabric: ImportedFabric, guess: Note): ImportedFabric {
  const { effective, zones, configs, aliases, name } = fabric;
  if (effective !== undefined || Object.keys(zones).length === 0) return fabric;
  const largest = Object.entries(configs).sort(([, a], [, b]) => b.length - a.length)[0];
  const [config, names] = largest ?? [GATHERED_CONFIG, Object.keys(zones)];
  guess(
    `The file does not say what ${name} enforces, so ${config}${largest ? '' : ', a new configuration of all its zones,'} is active.`,
  );
  const expand = aliasExpander(aliases);
  const enforced = names.map((zone) => [
    zone,
    replaceMembers(entryOf(zones, zone) ?? { members: [] }, expand),
  ]);
  return {
    ...fabric,
    configs: { ...configs, [config]: names },
    effective: { config, zones: Object.fromEntries(enforced) },
  };
}

function zoningEntry(fabric: ImportedFabric, dialect: ZoningDialect, switches: string[]): ZoningEntry {
  const { effective, vsan, defaultZone, mode } = fabric;
  const tables = Object.entries(labTables(fabric, dialect)).filter(
    ([, value]) => typeof value !== 'object' || Object.keys(value).length > 0,
  );
  const entry: ZoningEntry = { switches, ...(vsan && { vsan }), ...Object.fromEntries(tables) };
  if (effective) {
    const zones = mapValues(effective.zones, (zone) => labZone(zone, dialect));
    entry.effective = enforcedAsDefined(fabric) ? effective.config : { config: effective.config, zones };
  }
  return { ...entry, ...(defaultZone === 'allow' && { defaultZone }), ...(mode && { mode }) };
}

/** Each WWPN once: where it is logged in, or else in the first fabric that zones it. */
function portsOf(fabrics: ImportedFabric[], guess: Note): FoundPort[] {
  const found = fabrics.flatMap((fabric, index) => {
    const zones = writtenOutZones(fabric);
    const zoned = new Set(zones.flatMap(({ members }) => members));
    const ports = findPorts(fabric, zones);
    settleRoles(ports, zones);
    return [...new Set(ports.values())].map((port) => ({
      port,
      id: memberKind(port.key) === 'wwn' ? port.key : `${index} ${port.key}`,
      claim: port.login ? 2 : Number(zoned.has(port.key)),
    }));
  });
  const best = new Map<string, (typeof found)[number]>();
  for (const each of found) if (each.claim > (best.get(each.id)?.claim ?? -1)) best.set(each.id, each);
  const ports = found.filter((each) => best.get(each.id) === each).map(({ port }) => port);
  if (ports.length > MOST_PORTS)
    guess(
      `Only the first ${grouped(MOST_PORTS)} of the file's ${grouped(ports.length)} ports are cabled. All of its zoning is kept.`,
    );
  return ports.slice(0, MOST_PORTS);
}

/** A member that names a switch port has to follow the device that was moved from it. */
function following(fabric: ImportedFabric, moves: Map<string, string>): ImportedFabric {
  const move = (member: string): string[] => [moves.get(member) ?? member];
  const zoneTable = (zones: Record<string, ImportedZone>): Record<string, ImportedZone> =>
    mapValues(zones, (zone) => replaceMembers(zone, move));
  const { aliases, zones, effective } = fabric;
  return {
    ...fabric,
    aliases: mapValues(aliases, (members) => members.flatMap(move)),
    zones: zoneTable(zones),
    ...(effective && { effective: { ...effective, zones: zoneTable(effective.zones) } }),
  };
}

function isLoggedOut({ fabric, key, login }: FoundPort): boolean {
  return !login && fabric.loggedOut.includes(key);
}

/** The VSANs of one switch share its hardware. */
function addSite(
  parts: Parts,
  fabrics: ImportedFabric[],
  ports: [string, FoundPort][],
  context: Context,
): void {
  const { dialect, uniqueName, guess } = context;
  const { switches, isls, places } = cable(fabrics, ports, dialect, uniqueName, guess);
  for (const { name, model, domain } of switches) parts.devices[name] = { model, ...(domain && { domain }) };
  parts.links.push(...isls.map((ends) => ({ ends })));
  const moves = new Map<string, string>();
  for (const [id, port] of ports) {
    const place = places.get(id) ?? '';
    const gbps = SPEEDS_GBPS.find((speed) => speed === port.login?.gbps);
    parts.links.push({ ends: [id, place], ...(gbps && { gbps }), ...(isLoggedOut(port) && { down: true }) });
    if (memberKind(port.key) === 'wwn') parts.ports[id] = { wwpn: port.key };
    const { vsan = DEFAULT_VSAN } = port.fabric;
    if (vsan !== DEFAULT_VSAN) parts.ports[place] = { vsan };
    const [home, index] = place.split(':');
    const now = `${switches.find(({ name }) => name === home)?.domain},${index}`;
    for (const member of port.answersTo) {
      if (memberKind(member) !== 'domain-index' || member === now) continue;
      moves.set(member, id);
      guess(`The member ${member} is rewritten as ${id}, which is not on that switch port here.`);
    }
  }
  const names = switches.map(({ name }) => name);
  for (const fabric of fabrics) parts.zoning.push(zoningEntry(following(fabric, moves), dialect, names));
}

function addWorkloads(
  parts: Parts,
  fabrics: ImportedFabric[],
  devices: FoundDevice[],
  { dialect, guess }: Context,
): void {
  const pairs = new Map<string, { host: string; array: string }>();
  const deviceOf = (id: string): string => id.slice(0, id.indexOf(':'));
  for (const fabric of fabrics) {
    const subjects = devices.flatMap(({ role, ports }): ZoneSubject[] =>
      [...ports]
        .filter(([, port]) => port.fabric === fabric && !isLoggedOut(port))
        .map(([id, { answersTo }]) => ({ id, role, answersTo })),
    );
    const zones = mapValues(fabric.effective?.zones ?? {}, (zone) => labZone(zone, dialect));
    const open = fabric.defaultZone === 'allow' && (dialect === 'nxos' || !fabric.effective);
    const access = new ZoneAccess(zones, open ? 'allow' : 'deny', subjects);
    const targets = new Set(subjects.filter(({ role }) => role === 'target').map(({ id }) => id));
    for (const subject of subjects.filter(({ role }) => role === 'initiator')) {
      const host = deviceOf(subject.id);
      for (const array of access
        .peers(subject)
        .filter((id) => targets.has(id))
        .map(deviceOf))
        pairs.set(`${host} ${array}`, { host, array });
    }
  }
  const uniqueName = namer();
  for (const { host, array } of [...pairs.values()].slice(0, MOST_WORKLOADS)) {
    const volume = uniqueName(`${host}_${array}`);
    parts.volumes[volume] = { array, protocol: 'fcp', gib: VOLUME_GIB, hosts: [host] };
    parts.workloads[volume] = { host, volume, ...WORKLOAD };
  }
  if (pairs.size === 0) guess('No host is zoned to an array, so there are no volumes or workloads.');
  else
    guess(
      `Zoning says nothing of storage, so arrays are ideal, and each host runs ${WORKLOAD.rateIops} IOPS on a ${VOLUME_GIB} GiB LUN of every array that it is zoned to.`,
    );
  if (pairs.size > MOST_WORKLOADS)
    guess(
      `Only the first ${MOST_WORKLOADS} of ${grouped(pairs.size)} pairs of a host and an array have a workload.`,
    );
}

interface Context {
  dialect: ZoningDialect;
  uniqueName: (wanted: string) => string;
  guess: Note;
}

/** `guesses` lists all that the lab holds and the file does not say. */
export function labFromZoning(
  imported: ZoningImport,
  name = 'Imported fabric',
): { lab: Lab; guesses: string[] } {
  const { note: guess, notes } = notebook();
  const dialect = imported.format;
  const context = { dialect, guess, uniqueName: namer() };
  const sentence: Note = (text) =>
    guess(`${text.replace(/^(?:the|alias) /, (word) => word.charAt(0).toUpperCase() + word.slice(1))}.`);
  const fabrics = imported.fabrics.map((fabric) =>
    activated(withoutUndefined(fitted(fabric, dialect, { dialect, lab: true }, sentence), sentence), guess),
  );
  const devices = groupDevices(portsOf(fabrics, guess), context.uniqueName, guess);
  const ports = devices.flatMap((device) => [...device.ports]);
  const parts: Parts = { devices: {}, links: [], ports: {}, zoning: [], volumes: {}, workloads: {} };
  for (const device of devices) parts.devices[device.name] = { model: device.model };
  const sites = new Map<unknown, ImportedFabric[]>();
  for (const fabric of fabrics) {
    const key = dialect === 'nxos' ? fabric.switches[0]?.name : fabric;
    sites.set(key, [...(sites.get(key) ?? []), fabric]);
  }
  for (const site of sites.values())
    addSite(
      parts,
      site,
      ports.filter(([, { fabric }]) => site.includes(fabric)),
      context,
    );
  const pulled = ports.filter(([, port]) => isLoggedOut(port)).map(([id]) => id);
  if (pulled.length > 0)
    guess(`The file shows no login for ${listed(pulled, 'and')}, so the cable is pulled.`);
  addWorkloads(parts, fabrics, devices, context);
  const description = `Built from ${TITLES[dialect]} zoning. The WWPNs and zones are the file's; devices, volumes and workloads stand in for the real ones.`;
  const lab = parseLab({
    fabriclab: FORMAT_VERSION,
    name: name.slice(0, 200) || undefined,
    description,
    ...parts,
  });
  return { lab, guesses: notes() };
}
