// The running configuration, in an order in which it can be pasted back.

import { vpcPeerOf } from '../../drawing/lookups.ts';
import { isSuspended } from '../../fabric/vsans.ts';
import { fcoeVlan } from '../../lab/fields.ts';
import { DEFAULT_VSAN } from '../../lab/schema.ts';
import type { Place } from '../dialect.ts';
import { LLDP_WAYS, lldpWays } from './commands/ethernet.ts';
import { pendingDomain, runningDomain } from './commands/switch.ts';
import { switchVlans } from './commands/vfc.ts';
import {
  domainLine,
  indented,
  ingressLine,
  isolationLines,
  linkLines,
  timeoutLines,
} from './config-lines.ts';
import { featureOn, hasFcoeVlan, isShut } from './holds.ts';
import {
  allInterfaces,
  channelNumbers,
  type Interface,
  isLan,
  keyOf,
  longName,
  numberOf,
  vfcNumbers,
} from './interfaces.ts';
import { linkValue } from './link-settings.ts';
import {
  POLICY_TYPES,
  policyInService,
  policyLines,
  policyNames,
  readPolicy,
  servicePolicyLine,
} from './policies.ts';
import {
  cabled,
  configOf,
  defaultVsanName,
  deviceSettings,
  hasEthernet,
  hasFcoe,
  hasFibreChannel,
  hostname,
  isEthernet,
  npvByDefault,
  portSettings,
  type Site,
  switchOf,
  switchVsans,
  vsanName,
} from './settings.ts';
import { interfaceVsan } from './show/interface.ts';
import { zoningConfigLines } from './zoning/index.ts';

/** The release whose commands and layouts the console follows. */
export const VERSION = '9.4(1)';

const negated = (on: boolean, line: string): string => (on ? line : `no ${line}`);

export function features(site: Site): [name: string, on: boolean][] {
  const { world, device } = site;
  const all: [string, boolean, boolean][] = [
    ['npv', hasFibreChannel(device), world.isNpv(device)],
    ['npiv', hasFibreChannel(device), deviceSettings(site).npiv !== false],
    ['fcoe', hasFcoe(device), featureOn(site, 'fcoe')],
    ['lldp', hasEthernet(device), featureOn(site, 'lldp')],
    ['vpc', vpcPeerOf(world.state.lab, device.name) !== undefined, true],
  ];
  return all.flatMap(([name, offered, on]): [string, boolean][] => (offered ? [[name, on]] : []));
}

function systemLines(site: Site): string[] {
  const shown = features(site).filter(([name, on]) => on || name !== 'npv' || npvByDefault(site));
  const name = hostname(site);
  return [
    ...shown.map(([feature, on]) => negated(on, `feature ${feature}`)),
    ...(/^[\w.-]{1,63}$/.test(name) ? [`switchname ${name}`] : []),
    ...(hasFibreChannel(site.device) ? timeoutLines(deviceSettings(site)) : []),
  ];
}

function vsanLines(site: Site): string[] {
  const lines = switchVsans(site).flatMap((vsan) => {
    const name = vsanName(site, vsan) === defaultVsanName(vsan) ? '' : ` name "${vsanName(site, vsan)}"`;
    const suspended = isSuspended(site.world.state.lab, site.device.name, vsan);
    return [
      ...(name || vsan !== DEFAULT_VSAN ? [`vsan ${vsan}${name}`] : []),
      ...(suspended ? [`vsan ${vsan} suspend`] : []),
    ];
  });
  return lines.length > 0 ? ['vsan database', ...indented(lines)] : [];
}

/** A real configuration is read at boot, and so needs no restart line. */
function domainLines(site: Site): string[] {
  if (!site.world.isFullSwitch(site.device)) return [];
  const vsan = switchVsans(site).at(-1) ?? DEFAULT_VSAN;
  const [running, pending] = [runningDomain(site), pendingDomain(site)];
  const id = running.id ?? (running.insistent ? switchOf(site).defaultDomainId : undefined);
  return [
    ...(id === undefined
      ? []
      : [domainLine({ ...running, id }, vsan), `fcdomain restart disruptive vsan ${vsan}`]),
    ...(pending ? [domainLine(pending, vsan)] : []),
  ];
}

function vlanLines(site: Site): string[] {
  const vsans = hasFcoe(site.device) ? switchVsans(site) : [];
  const unmapped = vsans.map(fcoeVlan).filter((vlan) => configOf(site)[`vlan ${vlan} fcoe`] === 'none');
  const vlans = switchVlans(site);
  const block = (vlan: number): string[] => {
    const vsan = vsans.find((each) => fcoeVlan(each) === vlan && hasFcoeVlan(site, each));
    const name = configOf(site)[`vlan ${vlan} name`];
    const fcoe = vsan === undefined ? (unmapped.includes(vlan) ? ['no fcoe'] : []) : [`fcoe vsan ${vsan}`];
    return [`vlan ${vlan}`, ...indented([...fcoe, ...(name ? [`name ${name}`] : [])])];
  };
  return [
    ...unmapped.filter((vlan) => !vlans.includes(vlan)).map((vlan) => `no vlan ${vlan}`),
    ...vlans.flatMap(block),
  ];
}

function qosLines(site: Site): string[] {
  const served = POLICY_TYPES.flatMap((type) => {
    const name = policyInService(site, type);
    return name === undefined ? [] : servicePolicyLine(type, name);
  });
  return [
    ...POLICY_TYPES.flatMap((type) =>
      policyNames(site, type).flatMap((name) => policyLines(type, name, readPolicy(site, type, name))),
    ),
    ...(served.length > 0 ? ['system qos', ...indented(served)] : []),
  ];
}

function portLines(site: Site, port: string): string[] {
  const { ingressLimitMbPerSec: limit, pfc, unlicensed } = portSettings(site, port);
  const channel = channelNumbers(site).get(port);
  const lan = isEthernet(site, port);
  const ways = lldpWays(site, port);
  return [
    ...(limit === undefined ? [] : [ingressLine(site, port, limit)]),
    ...(pfc === false ? ['priority-flow-control mode off'] : []),
    ...LLDP_WAYS.filter((way) => !ways.includes(way)).map((way) => `no lldp ${way}`),
    ...(channel === undefined ? [] : [`channel-group ${channel} ${lan ? 'mode active' : 'force'}`]),
    ...(unlicensed ? ['no port-license'] : lan ? [] : ['port-license acquire']),
    negated(isShut(site, port, 'link'), 'shutdown'),
  ];
}

function vfcLines(site: Site, { name, ports }: Interface): string[] {
  const [first] = ports;
  if (first === undefined) return [negated(configOf(site)[keyOf(name, 'state')] !== 'up', 'shutdown')];
  const bound = ports.length > 1 ? `port-channel${channelNumbers(site).get(first)}` : longName(first);
  return [
    `bind interface ${bound}`,
    ...linkLines(false, { vsans: linkValue(site, { kind: 'vfc', name, ports }, 'vsans') }),
    negated(isShut(site, first, 'fcoe'), 'shutdown'),
  ];
}

export function interfaceLines(site: Site, each: Interface): string[] {
  const { kind, name, ports } = each;
  const lan = isLan(site, each);
  const config = configOf(site);
  const [description, mode] = [config[keyOf(name, 'description')], config[keyOf(name, 'mode')]];
  const allowed = lan ? { vlans: linkValue(site, each, 'vlans') } : { vsans: linkValue(site, each, 'vsans') };
  const own =
    kind === 'port-channel' && ports.length > 0
      ? {}
      : { gbps: linkValue(site, each, 'gbps'), credits: linkValue(site, each, 'credits') };
  const lines = [
    ...(description
      ? [
          `${lan ? '' : 'switchport '}description ${description.includes(' ;') ? `"${description}"` : description}`,
        ]
      : []),
    ...(mode ? [`switchport mode ${mode}`] : []),
    ...(kind === 'vfc' ? vfcLines(site, each) : linkLines(lan, { ...own, ...allowed })),
    ...(kind === 'fc' || kind === 'ethernet' ? ports.flatMap((port) => portLines(site, port)) : []),
  ];
  return ['', `interface ${name}`, ...indented(lines)];
}

/** The vfcs that a lab starts with, where they have since gone. */
function removedVfcLines(site: Site): string[] {
  if (!hasFcoe(site.device)) return [];
  const numbers = vfcNumbers(site);
  return site.device.model.ports.flatMap((port) => {
    const live = isEthernet(site, port) && cabled(site, port);
    const number = numberOf({ name: port });
    return live && site.world.link(live).carriesFc && numbers.get(port) !== number
      ? `no interface vfc${number}`
      : [];
  });
}

function membershipLines(site: Site, interfaces: Interface[]): string[] {
  const lines = interfaces
    .filter((each) => !isLan(site, each) && (each.kind !== 'port-channel' || each.ports.length === 0))
    .flatMap((each) =>
      interfaceVsan(site, each) === DEFAULT_VSAN
        ? []
        : `vsan ${interfaceVsan(site, each)} interface ${each.name}`,
    );
  return lines.length > 0 ? ['', 'vsan database', ...indented(lines)] : [];
}

export function vsanSection(site: Site): string[] {
  return [...vsanLines(site), ...membershipLines(site, allInterfaces(site))];
}

export function runningConfig(place: Place): string[] {
  const { world, device } = place;
  const interfaces = allInterfaces(place);
  const of = (...kinds: Interface['kind'][]): string[] =>
    interfaces.filter(({ kind }) => kinds.includes(kind)).flatMap((each) => interfaceLines(place, each));
  return [
    `version ${VERSION}`,
    ...systemLines(place),
    ...(hasFibreChannel(device) ? [...vsanLines(place), ...domainLines(place)] : []),
    ...(hasEthernet(device) ? [...vlanLines(place), ...qosLines(place)] : []),
    ...of('port-channel'),
    ...of('fc', 'ethernet'),
    ...removedVfcLines(place),
    ...of('vfc'),
    ...membershipLines(place, interfaces),
    ...device.model.ports
      .filter((port) => portSettings(place, port).quarantined)
      .flatMap((port) => isolationLines(place, port)),
    ...(world.isFullSwitch(device) ? ['', ...zoningConfigLines(place)] : []),
  ];
}
