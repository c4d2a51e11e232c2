// The zone members that stand for an N_Port.
import type { ZoneSubject } from '../lab/zone-access.ts';
import { allMembers, type EffectiveZoning } from '../lab/zone-database.ts';
import type { Domain, NPort, Port } from '../runtime/state.ts';
import type { World } from '../runtime/world.ts';
import { aliasingAt, deviceAliasNamed } from './device-aliases.ts';
import { homeDomain, loginPort } from './domains.ts';
import { nodeWwn, serialOf, switchPortWwn } from './identity.ts';

/** Deriving WWNs is slow, and every change to a fabric asks for these again. */
const knownSockets = new WeakMap<Port, { serial: string; domainId: number; members: string[] }>();

function socketMembers(world: World, port: Port, domain: Domain): string[] {
  const serial = serialOf(world, port.device);
  const known = knownSockets.get(port);
  if (known?.serial === serial && known.domainId === domain.id) return known.members;
  const place = `interface ${port.name.toLowerCase()}`;
  const members = [
    `fwwn ${switchPortWwn(world, port)}`,
    `${place} swwn ${nodeWwn(world, domain.switch)}`,
    `${place} domain-id ${domain.id}`,
  ];
  knownSockets.set(port, { serial, domainId: domain.id, members });
  return members;
}

function nxosMembers(world: World, nPort: NPort, domain: Domain, own: string[]): string[] {
  const port = loginPort(world, nPort);
  if (!port) return [];
  const aliases = domain.zoning.deviceAliases ?? aliasingAt(world, domain.switch.name).deviceAliases;
  return [
    ...own.flatMap((member) => deviceAliasNamed(aliases, member) ?? []),
    ...(nPort.login ? [`fcid 0x${nPort.login.fcid}`] : []),
    ...socketMembers(world, port, domain),
  ];
}

export function zoneSubject(world: World, nPort: NPort): ZoneSubject {
  const edge = world.peer(nPort.port);
  const domain = homeDomain(world, nPort);
  const own = [nPort.wwpn, nPort.id, nPort.port.id];
  const socket = domain && !world.isNpv(edge.device) ? [`${domain.id},${edge.index}`] : [];
  const family =
    domain?.switch.model.family === 'nxos' ? nxosMembers(world, nPort, domain, own) : [nPort.wwnn];
  return { id: nPort.id, role: nPort.role, answersTo: [...new Set([...own, ...socket, ...family])] };
}

const namesAddresses = new WeakMap<EffectiveZoning, boolean>();

/** Whether a login, by giving out an FCID, may change who is zoned. */
export function zonesByAddress({ zoning: { effective } }: Domain): boolean {
  if (!effective) return false;
  const known =
    namesAddresses.get(effective) ??
    Object.values(effective.zones).some((zone) => allMembers(zone).some((member) => /^fcid /i.test(member)));
  namesAddresses.set(effective, known);
  return known;
}
