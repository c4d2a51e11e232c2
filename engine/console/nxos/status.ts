// The state of an interface, in NX-OS's words.

import { allowsVlan, fcoeProblem } from '../../ethernet/fcoe.ts';
import { isIsl } from '../../fabric/cabling.ts';
import { uplinkProblem } from '../../fabric/npv.ts';
import type { Outage } from '../../fabric/outage.ts';
import { hasVsan, isSuspended } from '../../fabric/vsans.ts';
import { fcoeVlan } from '../../lab/fields.ts';
import type { Port } from '../../runtime/state.ts';
import { holdOn, isOff, isShut, naturalMode } from './holds.ts';
import { type Interface, isLan, keyOf } from './interfaces.ts';
import { linkValue } from './link-settings.ts';
import { cabled, configOf, linkOf, portSettings, type Site, switchVsans, vsanOf } from './settings.ts';

export interface Status {
  /** As `show interface brief` has it. */
  word: string;
  /** Absent while it is up. */
  reason?: string;
}

const SHUT: Status = { word: 'down', reason: 'Administratively down' };
const NOT_CONNECTED: Status = { word: 'notConnected', reason: 'Link failure or not-connected' };

export function isolationReason(outage: Outage | undefined): string {
  if (outage?.kind === 'domain-conflict') return 'Isolation due to domain overlap';
  return outage?.kind === 'zone-conflict'
    ? 'Isolation due to zone merge failure'
    : 'Isolation due to no common vsans with peer on trunk';
}

function isTrunk(site: Site, port: Port): boolean {
  const { world } = site;
  const { model } = world.peer(port).device;
  return isIsl(world, world.link(port)) && model.kind === 'switch' && model.family === 'nxos';
}

/** A switch cannot tell why the far end gives no light, so that is all "not connected". */
function darkStatus({ world }: Site, port: Port): Status {
  const link = world.link(port);
  const { kind, reason } = port.outage ?? {};
  if (link.phase === 'training') return { word: 'init', reason: 'Initializing' };
  if (kind === 'speed') return { word: 'errDisabled', reason: `Speed mismatch: ${reason}` };
  if (kind === 'npiv-off') return { word: 'errDisabled', reason: 'NPIV is not enabled in upstream switch' };
  if (kind === 'both-npv') return { word: 'errDisabled', reason: 'Both ends are in NPV mode' };
  const noUplink = kind === 'no-uplink' && world.isNpv(port.device);
  return noUplink && link.medium === 'fc'
    ? { word: 'down', reason: 'NPV upstream port not available' }
    : NOT_CONNECTED;
}

function heldStatus(reason: string): Status {
  return { word: reason === 'Inactive' ? 'inactive' : 'errDisabled', reason };
}

function portStatus(site: Site, name: string): Status {
  if (isShut(site, name, 'link')) return SHUT;
  if (portSettings(site, name).unlicensed)
    return { word: 'licenseNotAv', reason: 'Port license not available' };
  const hold = isOff(site, name, 'link') && holdOn(site, name, 'link');
  if (hold) return heldStatus(hold);
  const port = cabled(site, name);
  if (!port) return NOT_CONNECTED;
  if (port.state === 'segmented') return { word: 'isolated', reason: isolationReason(port.outage) };
  if (port.state !== 'online') return darkStatus(site, port);
  return { word: site.world.link(port).medium === 'fc' && isTrunk(site, port) ? 'trunking' : 'up' };
}

function vfcStatus(site: Site, name: string): Status {
  const { world } = site;
  if (isShut(site, name, 'fcoe')) return SHUT;
  const hold = isOff(site, name, 'fcoe') && holdOn(site, name, 'fcoe');
  if (hold) return heldStatus(hold);
  const port = cabled(site, name);
  if (port?.state !== 'online') return { word: 'down', reason: 'Ethernet interface is down' };
  const link = world.link(port);
  const vsan = vsanOf(site, name);
  if (link.joined.size > 0) return { word: 'trunking' };
  const [segmented] = link.segmented.values();
  if (segmented) return { word: 'isolated', reason: isolationReason(segmented) };
  if (!allowsVlan(world, link, fcoeVlan(vsan)))
    return heldStatus(`FCoE VLAN ${fcoeVlan(vsan)} is not allowed on the trunk`);
  if (link.ends.some((end) => world.settings(end).dcbx === false))
    return heldStatus('DCX No Peer: LLDP is off at one end');
  const problem = link.carriesFc
    ? (fcoeProblem(world, link, vsan) ?? uplinkProblem(world, link)?.reason)
    : 'the peer has no FCoE';
  return problem ? { word: 'init', reason: `Waiting for FIP: ${problem}` } : { word: 'trunking' };
}

export function statusOf(site: Site, { kind, name, ports }: Interface): Status {
  const members = ports.map((port) => (kind === 'vfc' ? vfcStatus(site, port) : portStatus(site, port)));
  const best = members.find(({ reason }) => reason === undefined);
  const [first] = members;
  if (best) return best;
  if (kind === 'vfc' && !first)
    return configOf(site)[keyOf(name, 'state')] === 'up' ? { word: 'down', reason: 'Not bound' } : SHUT;
  const agreed = first && members.every(({ reason }) => reason === first.reason) && first !== NOT_CONNECTED;
  return first && (agreed || kind !== 'port-channel')
    ? first
    : { word: 'noOperMembers', reason: 'No operational members' };
}

export function headline(site: Site, each: Interface): string {
  const { word, reason } = statusOf(site, each);
  return `${each.name} is ${reason ? `down (${reason})` : word}`;
}

export function livePorts(site: Site, { ports }: Interface): Port[] {
  return ports.flatMap((port) => cabled(site, port) ?? []);
}

/** Of the members that are up. */
export function speedGbps(site: Site, each: Interface): number {
  const up = livePorts(site, each).filter(({ state }) => state === 'online');
  return up.reduce((sum, port) => sum + (site.world.link(port).gbps ?? 0), 0);
}

export function adminMode(site: Site, { kind, name, ports: [port = name] }: Interface): string {
  const typed = configOf(site)[keyOf(kind === 'vfc' ? name : port, 'mode')];
  const fixed = kind === 'vfc' || site.world.isNpv(site.device);
  return typed ?? (fixed ? (naturalMode(site, port) ?? 'F') : 'auto');
}

export function operMode(site: Site, each: Interface): string | undefined {
  const { word, reason } = statusOf(site, each);
  const mode = reason ? undefined : each.ports.map((port) => naturalMode(site, port)).find(Boolean);
  return mode && (word === 'trunking' ? `T${mode}` : mode);
}

/** Each VSAN that the trunk allows, and why it is down, if it is. */
export function trunkVsans(site: Site, each: Interface): { vsan: number; problem?: string }[] {
  const { world, device } = site;
  const { lab } = world.state;
  const ports = livePorts(site, each).filter((port) => isTrunk(site, port));
  const [port] = ports;
  if (!port || isLan(site, each)) return [];
  const allowed = linkValue(site, each, 'vsans');
  const far = world.peer(port).device.name;
  const problemIn = (vsan: number): string | undefined => {
    const links = ports.map((member) => world.link(member));
    if (links.some(({ joined }) => joined.has(vsan))) return undefined;
    const segmented = links.map((link) => link.segmented.get(vsan)).find(Boolean);
    if (segmented) return isolationReason(segmented);
    if (links.every(({ phase }) => phase !== 'up')) return 'Link is down';
    if (isSuspended(lab, device.name, vsan)) return 'Vsan is suspended';
    if (!hasVsan(lab, far, vsan) || isSuspended(lab, far, vsan))
      return 'Isolation due to vsan not configured on peer';
    return linkOf(site, port.name)?.vlans ? 'FCoE VLAN is not allowed on the trunk' : 'Initializing';
  };
  return switchVsans(site)
    .filter((vsan) => allowed?.includes(vsan) ?? true)
    .map((vsan) => ({ vsan, problem: problemIn(vsan) }));
}
