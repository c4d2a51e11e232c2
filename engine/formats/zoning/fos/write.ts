// A zone database as a Fabric OS script.
import type { ImportedFabric } from '../../result.ts';
import type { Note } from '../fit.ts';
import { peerParts } from '../lab-zones.ts';
import { replaceMembers } from '../members.ts';

/** Keeps a command well within what the switch's shell takes on one line. */
const MEMBERS_PER_COMMAND = 12;

function inBatches(members: string[]): string[] {
  const count = Math.ceil(members.length / MEMBERS_PER_COMMAND);
  const batch = (index: number): string[] =>
    members.slice(index * MEMBERS_PER_COMMAND, (index + 1) * MEMBERS_PER_COMMAND);
  return Array.from({ length: count }, (_, index) => `"${batch(index).join('; ')}"`);
}

function define(kind: 'ali' | 'zone' | 'cfg', name: string, members: string[]): string[] {
  return inBatches(members).map(
    (list, index) => `${kind}${index === 0 ? 'create' : 'add'} "${name}", ${list}`,
  );
}

function definePeerZone(name: string, parts: { principals: string[]; members: string[] }): string[] {
  const [principals, members] = [inBatches(parts.principals), inBatches(parts.members)];
  const together = principals.length === 1 ? members.splice(0, 1) : [];
  const first = [`-principal ${principals[0]}`, ...together.map((list) => `-members ${list}`)];
  return [
    `zonecreate --peerzone "${name}" ${first.join(' ')}`,
    ...principals.slice(1).map((list) => `zoneadd --peerzone "${name}" -principal ${list}`),
    ...members.map((list) => `zoneadd --peerzone "${name}" -members ${list}`),
  ];
}

export function fosScript(fabric: ImportedFabric, note: Note): string[] {
  const empty = { alias: new Set<string>(), zone: new Set<string>(), configuration: new Set<string>() };
  const holdsSome = (noun: keyof typeof empty, name: string, members: string[]): boolean => {
    if (members.length > 0) return true;
    note(`${noun} ${name} is left out: Fabric OS has no empty ones`);
    empty[noun].add(name);
    return false;
  };
  const aliases = Object.entries(fabric.aliases).flatMap(([name, members]) =>
    holdsSome('alias', name, members) ? define('ali', name, members) : [],
  );
  const zones = Object.entries(fabric.zones).flatMap(([name, given]) => {
    const zone = replaceMembers(given, (member) => (empty.alias.has(member) ? [] : [member]));
    if (!holdsSome('zone', name, zone.members)) return [];
    const peer = peerParts(zone);
    if (zone.principals && !peer && zone.members.length - (zone.both?.length ?? 0) > 1)
      note(
        `zone ${name} becomes a plain zone, in which all members talk: its roles don't divide into principals and peers`,
      );
    return peer ? definePeerZone(name, peer) : define('zone', name, zone.members);
  });
  const configs = Object.entries(fabric.configs).flatMap(([name, given]) => {
    const members = given.filter((zone) => !empty.zone.has(zone));
    return holdsSome('configuration', name, members) ? define('cfg', name, members) : [];
  });
  const config = fabric.effective?.config;
  const enables = config !== undefined && !empty.configuration.has(config);
  if (enables && fabric.defaultZone === 'allow' && fabric.vsan !== undefined)
    note(
      'ports in no zone stop talking: Fabric OS ignores an open default zone while a configuration is enabled',
    );
  const access = fabric.defaultZone === 'allow' ? 'allaccess' : 'noaccess';
  return [
    ...aliases,
    ...zones,
    ...configs,
    ...(fabric.defaultZone ? [`defzone --${access}`, 'y'] : []),
    enables ? `cfgenable "${config}"` : 'cfgsave',
    'y',
  ];
}
