// Why zoning keeps two ports of one fabric apart.
import type { Action } from '../lab/actions.ts';
import { canonicalMember, isWwn } from '../lab/zone-access.ts';
import { allMembers, entryOf, mapMembers } from '../lab/zone-database.ts';
import { counted } from '../runtime/phrases.ts';
import type { Domain, Fabric, NPort } from '../runtime/state.ts';
import { need } from '../runtime/world.ts';
import { cause } from './cause.ts';
import { slips } from './near-miss.ts';
import { revealDevice, revealFabric } from './reveal.ts';
import type { Cause } from './types.ts';
import { type ZoneIndex, zoningOf } from './zone-index.ts';

/** How surely the state says that two ports were meant to talk. */
export const MEANT = { no: 0, perhaps: 1, likely: 2, surely: 3 } as const;

export interface ZoneFinding {
  cause: Cause;
  meant: number;
}

export interface ZonePair {
  index: ZoneIndex;
  fabric: Fabric;
  initiator: NPort;
  target: NPort;
}

/** An open transaction shows only at the switch that holds it. */
function consoleDomain({ fabric, initiator }: ZonePair): Domain {
  const holder = zoningOf(fabric).transaction?.switch ?? initiator.login?.domain.switch.name;
  return fabric.domains.find((each) => each.switch.name === holder) ?? need(fabric.domains[0]);
}

function place(pair: ZonePair): { switch: string; vsan?: number } {
  const { switch: owner, vsan } = consoleDomain(pair);
  return owner.model.family === 'nxos' ? { switch: owner.name, vsan } : { switch: owner.name };
}

const configWord = (pair: ZonePair): string => (place(pair).vsan ? 'zone set' : 'configuration');
const switchesIn = ({ fabric }: ZonePair): string[] => fabric.domains.map((each) => each.switch.name);

function wrongConfig(pair: ZonePair, zone: string, config: string, active: string): Cause {
  const domain = consoleDomain(pair);
  const word = configWord(pair);
  return cause('wrong-config-active', need(pair.fabric.domains[0]).switch, {
    text: `The active ${word} is ${active}, which lacks the zone ${zone} that joins ${pair.initiator.id} and ${pair.target.id}. That zone is in ${config}; only one ${word} is active at a time.`,
    fix: `Activate ${config}, after checking that it holds whatever is still needed from ${active}.`,
    actions: [{ do: 'activate-zoning', ...place(pair), config }],
    reveal: [revealFabric(pair.index.world, domain, 'changes')],
    also: [pair.initiator.port, zone, config, active, ...switchesIn(pair)],
  });
}

/** A defined zone would join them. */
function notEnforced(pair: ZonePair, zones: string[]): ZoneFinding {
  const { defined, saved, effective, transaction } = zoningOf(pair.fabric);
  const holders = Object.entries(defined.configs)
    .filter(([, held]) => zones.some((zone) => held.includes(zone)))
    .sort(([, a], [, b]) => b.length - a.length);
  const [holder, held] = holders.find(([name]) => name === effective?.config) ?? holders[0] ?? [];
  const zone = need(zones.find((each) => held?.includes(each)) ?? zones[0]);
  if (effective && holder !== undefined && holder !== effective.config)
    return { cause: wrongConfig(pair, zone, holder, effective.config), meant: MEANT.perhaps };
  const config = holder ?? effective?.config ?? Object.keys(defined.configs)[0] ?? 'main';
  const word = configWord(pair);
  const tables = ['zones', 'configs', 'aliases'] as const;
  const open =
    transaction && (transaction.effective || tables.some((table) => defined[table] !== saved[table]));
  const edited = entryOf(effective?.zones, zone) !== undefined;
  let why = edited
    ? `it was edited after ${config} was last activated, and the fabric enforces the older copy`
    : `${config} has not been activated since the zone was added`;
  if (!effective) why = `no ${word} is active`;
  if (holder === undefined) why = `it is in no ${word}`;
  const pending = open ? ` A zoning transaction is still open on ${transaction.switch}.` : '';
  const add: Action[] =
    holder === undefined ? [{ do: 'edit-zoning', ...place(pair), addZones: { [config]: [zone] } }] : [];
  const found = cause(open ? 'zone-uncommitted' : 'zone-not-activated', pair.initiator.port, {
    text: `Zone ${zone} would join ${pair.initiator.id} and ${pair.target.port.device.name}, but ${why}.${pending}`,
    fix: `${holder === undefined ? `Add ${zone} to ${config}, and activate` : 'Activate'} ${config}${open ? ', which commits the transaction' : ''}.`,
    actions: [...add, { do: 'activate-zoning', ...place(pair), config }],
    reveal: [revealFabric(pair.index.world, consoleDomain(pair), 'defined')],
    also: [pair.target.port, zone, config, ...switchesIn(pair)],
  });
  return { cause: found, meant: holder === undefined ? MEANT.perhaps : MEANT.surely };
}

/** What a member that stands for nothing in the fabric has to do with the port that the zone lacks. */
function mistake(
  { index, fabric }: ZonePair,
  member: string,
  end: NPort,
  alone: boolean,
): [string, number] | undefined {
  const { nPorts, ports } = index.world.state;
  const wwn = index.plain(fabric, member);
  const { device } = end.port;
  if (end.virtual && wwn === nPorts.get(end.port.id)?.wwpn)
    return [
      `the physical port ${end.port.id}, which does no I/O; its ${device.kind === 'array' ? 'LIF' : 'virtual port'} has a WWPN of its own`,
      MEANT.surely,
    ];
  if (wwn === end.wwnn)
    return [`the node name (WWNN) of ${device.name}, and this fabric zones by port name`, MEANT.likely];
  const siblings = device.ports.flatMap((id) =>
    need(ports.get(id)).nPorts.map((each) => need(nPorts.get(each))),
  );
  const twin = siblings.find((each) => [each.wwpn, each.id].includes(wwn));
  if (twin)
    return twin.port === end.port || index.expectedIn(twin)
      ? undefined
      : [`${twin.id}, which is in another fabric`, MEANT.perhaps];
  if (!isWwn(wwn)) return undefined;
  const wrong = slips(wwn, end.wwpn);
  if (wrong)
    return [
      `logged in nowhere, and ${counted(wrong, 'digit')} away from the right one`,
      MEANT.likely + 1 / (1 + wrong),
    ];
  // A member that is a slip for another of the device's ports has been accounted for.
  if (siblings.some((each) => slips(wwn, each.wwpn))) return undefined;
  return [
    `not logged in to this fabric, as after an adapter is replaced`,
    alone ? MEANT.perhaps : MEANT.no + 0.5,
  ];
}

/** Mends the member where it is written: in a device-alias, an alias or the zone. */
function replacement(pair: ZonePair, zone: string, member: string, wwpn: string): Action[] {
  const { defined, effective, deviceAliases } = zoningOf(pair.fabric);
  const edit = { do: 'edit-zoning', ...place(pair) } as const;
  if (entryOf(deviceAliases, member) !== undefined)
    return [{ ...edit, deviceAliases: { [member]: wwpn }, save: true }];
  const written = entryOf(defined.zones, zone);
  if (!written || !effective) return [];
  const isWrong = (each: string): boolean => canonicalMember(each) === canonicalMember(member);
  const mend = (each: string): string => (isWrong(each) ? wwpn : each);
  const alias = allMembers(written).find((each) => entryOf(defined.aliases, each)?.some(isWrong));
  const change =
    alias === undefined
      ? { zones: { [zone]: mapMembers(written, (each) => [mend(each)]) } }
      : { aliases: { [alias]: need(defined.aliases[alias]).map(mend) } };
  return [
    { ...edit, ...change },
    { do: 'activate-zoning', ...place(pair), config: effective.config },
  ];
}

function wrongMember(pair: ZonePair): ZoneFinding | undefined {
  const { index, fabric, initiator, target } = pair;
  const { zones } = index.copy(fabric, 'effective');
  let best: { zone: string; member: string; end: NPort; what: string; meant: number } | undefined;
  for (const [end, other] of [
    [initiator, target],
    [target, initiator],
  ] as const) {
    for (const zone of index.zonesWithStrays(other, fabric)) {
      const strays = index.strays(fabric, zone);
      const members = allMembers(need(zones[zone]));
      const alone = !members.some((each) =>
        index.portsNamed(fabric, each).some(({ role }) => role === end.role),
      );
      // A zone that has its initiator is somebody else's.
      if (!alone && end === initiator && !strays.some((each) => slips(index.plain(fabric, each), end.wwpn)))
        continue;
      for (const member of strays) {
        const [what, sureness = 0] = mistake(pair, member, end, alone) ?? [];
        const meant = sureness + (zone.includes(end.port.device.name) ? 0.1 : 0);
        if (what !== undefined && meant > (best?.meant ?? 0)) best = { zone, member, end, what, meant };
      }
    }
  }
  if (!best) return undefined;
  const { zone, member, end, what, meant } = best;
  const wwn = index.plain(fabric, member);
  const found = cause('zone-wrong-member', end.port, {
    text: `Zone ${zone} is active, but lacks ${end.id} (${end.wwpn}). Its member ${wwn === canonicalMember(member) ? wwn : `${member} (${wwn})`} is ${what}.`,
    fix: `Replace ${wwn} with ${end.wwpn}, and activate again.`,
    actions: replacement(pair, zone, member, end.wwpn),
    reveal: [
      revealFabric(index.world, consoleDomain(pair), 'members'),
      revealDevice(index.world, end.port.device, 'identity', 'fcp'),
    ],
    also: [initiator.port, target.port, zone, wwn, ...switchesIn(pair)],
  });
  return { cause: found, meant };
}

function notZoned(pair: ZonePair, why: string): Cause {
  const { index, fabric, initiator, target } = pair;
  const { defined, effective } = zoningOf(fabric);
  const config = effective?.config ?? Object.keys(defined.configs)[0] ?? 'main';
  let zone = `z_${initiator.id}_${target.id}`.replace(/\W/g, '_').slice(0, 60);
  while (entryOf(defined.zones, zone)) zone += '_';
  return cause('not-zoned', initiator.port, {
    text: why,
    fix: `Zone ${initiator.wwpn} with ${target.wwpn}, add the zone to ${config}, and activate it.`,
    actions: [
      {
        do: 'edit-zoning',
        ...place(pair),
        zones: { [zone]: [initiator.wwpn, target.wwpn] },
        addZones: { [config]: [zone] },
      },
      { do: 'activate-zoning', ...place(pair), config },
    ],
    reveal: [revealFabric(index.world, consoleDomain(pair), 'active')],
    also: [target.port, ...switchesIn(pair)],
  });
}

export function zoneFinding(pair: ZonePair): ZoneFinding {
  const { index, fabric, initiator, target } = pair;
  const names = `${initiator.id} and ${target.id}`;
  const [shared] = index.zonesJoining(initiator, target, fabric, 'effective');
  if (shared !== undefined) {
    const why = `Zone ${shared} holds both ${names}, but on the same side: its peer or smart zoning roles keep them apart.`;
    return { cause: notZoned(pair, why), meant: MEANT.perhaps };
  }
  const defined = index.zonesJoining(initiator, target, fabric, 'defined');
  if (defined.length > 0) return notEnforced(pair, defined);
  const wrong = wrongMember(pair);
  if (wrong) return wrong;
  if (!zoningOf(fabric).effective)
    return {
      cause: notZoned(pair, `No zone is active and the default zone is closed, so nothing joins ${names}.`),
      meant: MEANT.no,
    };
  const otherLif = index
    .targets(initiator)
    .find((peer) => peer.port === target.port && peer.protocols.length > 0);
  const note = otherLif ? ` It is zoned to ${otherLif.id}, but each protocol’s LIF has its own WWPN.` : '';
  return { cause: notZoned(pair, `No active zone joins ${names}.${note}`), meant: otherLif ? 0.5 : MEANT.no };
}
