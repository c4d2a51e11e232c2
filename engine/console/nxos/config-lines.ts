// The commands that give a setting its value, for both the running configuration and the mouse's equivalents.
import type { PortSettings } from '../../lab/schema.ts';
import { lineMbPerSec } from './commands/interface.ts';
import type { DomainRequest } from './commands/switch.ts';
import type { LinkValues } from './link-settings.ts';
import { writeRanges } from './ranges.ts';
import { cabled, type Site, vsanOf } from './settings.ts';

/** Null is the default; a key that is absent gives no line. */
export type LinkChanges = { [Key in keyof LinkValues]?: LinkValues[Key] | null };

export function indented(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

export function linkLines(lan: boolean, { gbps, credits, vsans, vlans }: LinkChanges): string[] {
  const lines: string[] = [];
  if (gbps !== undefined) lines.push(`${lan ? '' : 'switchport '}speed ${gbps ? gbps * 1000 : 'auto'}`);
  if (credits !== undefined) lines.push(`switchport fcrxbbcredit ${credits ?? 'default'}`);
  if (vsans?.length === 0) lines.push('no switchport trunk allowed vsan all');
  else if (vsans !== undefined)
    lines.push(`switchport trunk allowed vsan ${vsans ? writeRanges(vsans) : 'all'}`);
  if (vlans !== undefined)
    lines.push(`switchport trunk allowed vlan ${vlans ? writeRanges(vlans) || 'none' : 'all'}`);
  return lines;
}

export function ingressLine(
  site: Site,
  port: string,
  limit: PortSettings['ingressLimitMbPerSec'] | null,
): string {
  if (typeof limit !== 'number')
    return limit ? 'switchport ingress-rate dynamic' : 'no switchport ingress-rate';
  const percent = Math.min(100, (100 * limit) / lineMbPerSec(site, port));
  return `switchport ingress-rate ${Number(percent.toPrecision(10))}`;
}

/** None for a port without a device, since the command names one. */
export function isolationLines(site: Site, port: string): string[] {
  const live = cabled(site, port);
  const wwpn = live && site.world.state.nPorts.get(live.peer)?.wwpn;
  return wwpn ? [`congestion-isolation include pwwn ${wwpn} vsan ${vsanOf(site, port)}`] : [];
}

export function domainLine({ id = 0, insistent }: DomainRequest, vsan: number): string {
  return `fcdomain domain ${id} ${insistent ? 'static' : 'preferred'} vsan ${vsan}`;
}

export function timeoutLines(times: { holdMs?: number | null; edgeHoldMs?: number | null }): string[] {
  return Object.entries({ core: times.holdMs, edge: times.edgeHoldMs }).flatMap(([type, ms]) =>
    ms === undefined ? [] : `system timeout congestion-drop ${ms ?? 'default'} logical-type ${type}`,
  );
}
