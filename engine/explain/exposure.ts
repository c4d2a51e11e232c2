// Zoning that lets too much talk.
import { fabricName } from '../fabric/domains.ts';
import { defaultZoneInForce, zoneAccess } from '../fabric/name-server.ts';
import { allMembers } from '../lab/zone-database.ts';
import { listed } from '../runtime/phrases.ts';
import type { Fabric, NPort } from '../runtime/state.ts';
import { need } from '../runtime/world.ts';
import { cause } from './cause.ts';
import { revealFabric } from './reveal.ts';
import type { Cause } from './types.ts';
import { type ZoneIndex, zoningOf } from './zone-index.ts';

const hostsOf = (ends: NPort[]): string[] => [
  ...new Set(ends.filter(({ role }) => role === 'initiator').map(({ port }) => port.device.name)),
];

function openDefaultZone(index: ZoneIndex, fabric: Fabric): Cause[] {
  const { world } = index;
  const domain = need(fabric.domains[0]);
  if (defaultZoneInForce(domain) === 'deny') return [];
  const unzoned = [...world.state.nPorts.values()].filter(
    (end) =>
      !end.ip &&
      end.protocols.length > 0 &&
      index.fabricOf(end) === fabric &&
      index.zonesNaming(end, fabric, 'effective').length === 0,
  );
  const hosts = hostsOf(unzoned);
  const { defined, effective } = zoningOf(fabric);
  // One host alone in a fabric that was never zoned is exposed to nobody.
  const exposed =
    hosts.length > 1 || (hosts.length > 0 && !effective && Object.keys(defined.zones).length > 0);
  const devices = [...new Set(unzoned.map(({ port }) => port.device.name))];
  const effect =
    devices.length > 1
      ? `${listed(devices)} all see each other`
      : 'any ports left out of the zones would see each other';
  return [
    cause('default-zone-open', domain.switch, {
      text: `The default zone is open in the fabric of ${fabricName(world, fabric)}: ${effect}. Only masking keeps a host from another’s volumes.`,
      fix: 'Zone each initiator with its own targets, activate that, and close the default zone.',
      reveal: [revealFabric(world, domain, 'default')],
      also: [...fabric.domains.map((each) => each.switch), ...hosts],
      severity: exposed ? 'fault' : 'risk',
    }),
  ];
}

function sharedZones(index: ZoneIndex, fabric: Fabric): Cause[] {
  const { world } = index;
  const domain = need(fabric.domains[0]);
  return Object.entries(index.copy(fabric, 'effective').zones).flatMap(([name, zone]) => {
    const initiators = allMembers(zone)
      .flatMap((member) => index.portsNamed(fabric, member))
      .filter(({ role }) => role === 'initiator');
    if (hostsOf(initiators).length < 2) return [];
    const access = zoneAccess(world, fabric);
    // Peer and smart zones hold many initiators and keep them apart.
    const hosts = hostsOf(
      initiators.filter((a) =>
        initiators.some((b) => a.port.device !== b.port.device && access.meetIn(name, a, b)),
      ),
    );
    if (hosts.length === 0) return [];
    return cause('multi-initiator-zone', domain.switch, {
      text: `Zone ${name} lets ${listed(hosts)} see each other and each other’s targets.`,
      fix: `Split ${name} into one zone for each initiator, or make it a peer or smart zone.`,
      reveal: [revealFabric(world, domain, 'active')],
      also: [name, ...fabric.domains.map((each) => each.switch), ...hosts],
    });
  });
}

export function exposureCauses(index: ZoneIndex): Cause[] {
  return [...index.world.state.fabrics.values()].flatMap((fabric) => [
    ...openDefaultZone(index, fabric),
    ...sharedZones(index, fabric),
  ]);
}
