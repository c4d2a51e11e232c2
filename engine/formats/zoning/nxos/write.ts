// A zone database as an NX-OS script.
import type { ImportedFabric } from '../../result.ts';
import { rolesOf } from '../lab-zones.ts';
import { memberKind } from '../members.ts';

export function deviceAliasLines(fabrics: ImportedFabric[]): string[] {
  const lines = fabrics.flatMap(({ deviceAliases, aliases }) =>
    deviceAliases.map((name) => `  device-alias name ${name} pwwn ${aliases[name]?.[0]}`),
  );
  if (lines.length === 0) return [];
  // In basic mode the switch would store each as its pWWN, and the zones would lose the names.
  return [
    'device-alias mode enhanced',
    'device-alias database',
    ...new Set(lines),
    'exit',
    'device-alias commit',
  ];
}

export function vsanLines(fabric: ImportedFabric, vsan: number): string[] {
  const devices = new Set(fabric.deviceAliases);
  const fcaliases = new Map(Object.entries(fabric.aliases).filter(([name]) => !devices.has(name)));
  const typed = (member: string): string => {
    const kind = memberKind(member);
    if (kind === 'alias') return `${fcaliases.has(member) ? 'fcalias' : 'device-alias'} ${member}`;
    return kind === 'wwn' ? `pwwn ${member}` : member;
  };
  const block = (kind: string, name: string, members: string[]): string[] => [
    `${kind} name ${name} vsan ${vsan}`,
    ...members.map((member) => `  member ${member}`),
    'exit',
  ];
  const zones = Object.entries(fabric.zones);
  return [
    ...(vsan === 1 ? [] : ['vsan database', `  vsan ${vsan}`, 'exit']),
    ...(fabric.mode ? [`zone mode enhanced vsan ${vsan}`] : []),
    ...(zones.some(([, { principals }]) => principals) ? [`zone smart-zoning enable vsan ${vsan}`] : []),
    ...(fabric.defaultZone
      ? [`${fabric.defaultZone === 'deny' ? 'no ' : ''}zone default-zone permit vsan ${vsan}`]
      : []),
    ...[...fcaliases].flatMap(([name, members]) => block('fcalias', name, members.map(typed))),
    ...zones.flatMap(([name, zone]) => {
      const roles = rolesOf(zone);
      const tagged = (member: string): string =>
        roles ? `${typed(member)} ${roles.get(member)}` : typed(member);
      return block('zone', name, zone.members.map(tagged));
    }),
    ...Object.entries(fabric.configs).flatMap(([name, members]) => block('zoneset', name, members)),
    ...(fabric.effective ? [`zoneset activate name ${fabric.effective.config} vsan ${vsan}`] : []),
    `${fabric.mode ? '' : '! In enhanced zone mode, also type: '}zone commit vsan ${vsan}`,
  ];
}
