// Reads and writes a switch's settings. What has physics is a lab key; the rest is in the device's `config`.
import { portSpec } from '../../catalog/catalog.ts';
import { hasVsan, ownVsans } from '../../fabric/vsans.ts';
import type { ActionOf } from '../../lab/actions.ts';
import {
  DEFAULT_VSAN,
  type Device as DeviceSettings,
  type Link,
  type PortSettings,
} from '../../lab/schema.ts';
import type { Device, Port, Switch } from '../../runtime/state.ts';
import { need } from '../../runtime/world.ts';
import type { Place, Shell } from '../dialect.ts';
import { ascending } from './ranges.ts';

/** A switch in its lab, with or without a console. */
export type Site = Pick<Place, 'world' | 'device'>;

export const MOST_VSAN = 4093;
export const ISOLATED_VSAN = 4094;
export const MOST_VLAN = 4094;

export function switchOf({ world, device }: Site): Switch {
  return world.device(device.name, 'switch');
}

export function npvByDefault(site: Site): boolean {
  return switchOf(site).model.role === 'interconnect';
}

export function hasFibreChannel({ model }: Device): boolean {
  return model.kind === 'switch' && model.role !== 'bridge';
}

export function hasEthernet({ model }: Device): boolean {
  return model.ethernet !== undefined;
}

export function hasFcoe(device: Device): boolean {
  return hasFibreChannel(device) && hasEthernet(device);
}

export function isEthernet({ device }: Site, port: string): boolean {
  return portSpec(device.model, port).speedsGbps.ethernet.length > 0;
}

export function deviceSettings({ world, device }: Site): DeviceSettings {
  return need(world.state.lab.devices[device.name]);
}

export function configOf(site: Site): Record<string, string> {
  return deviceSettings(site).config ?? {};
}

export function portId({ device }: Site, port: string): string {
  return `${device.name}:${port}`;
}

export function portSettings(site: Site, port: string): PortSettings {
  return site.world.state.lab.ports[portId(site, port)] ?? {};
}

/** Undefined for a port without a cable. */
export function cabled(site: Site, port: string): Port | undefined {
  return site.world.state.ports.get(portId(site, port));
}

export function linkOf(site: Site, port: string): Link | undefined {
  return site.world.state.lab.links[cabled(site, port)?.link ?? -1];
}

export function vsanOf(site: Site, port: string): number {
  return portSettings(site, port).vsan ?? DEFAULT_VSAN;
}

/** Its own VSANs, and the lab's that have reached it over an ISL. */
export function switchVsans({ world, device }: Site): number[] {
  const { lab, domains } = world.state;
  const reached = [...domains.values()].flatMap((domain) =>
    domain.switch === device && hasVsan(lab, device.name, domain.vsan) ? domain.vsan : [],
  );
  return ascending([DEFAULT_VSAN, ...ownVsans(lab, device.name), ...reached]);
}

export function knownVsan(shell: Shell, text: string): number {
  const vsan = Number(text);
  return switchVsans(shell).includes(vsan) ? vsan : shell.fail(`vsan ${vsan}:vsan not present`);
}

export function defaultVsanName(vsan: number): string {
  return `VSAN${String(vsan).padStart(4, '0')}`;
}

export function vsanName(site: Site, vsan: number): string {
  return configOf(site)[`vsan ${vsan} name`] ?? defaultVsanName(vsan);
}

export function hostname(site: Site): string {
  return configOf(site).switchname ?? site.device.name;
}

/** Only what differs, so that a line pasted again leaves no trace. */
function differences<Changes extends object>(now: object, changes: Changes): Changes | undefined {
  const held = now as Record<string, unknown>;
  const entries = Object.entries(changes).filter(
    ([key, value]) => value !== undefined && JSON.stringify(held[key] ?? null) !== JSON.stringify(value),
  );
  return entries.length > 0 ? (Object.fromEntries(entries) as Changes) : undefined;
}

type Changes<Name extends 'set-port' | 'set-link' | 'set-device'> = Omit<
  ActionOf<Name>,
  'do' | 'port' | 'device'
>;

export function setConfig(shell: Shell, changes: Record<string, string | null>): void {
  const config = differences(configOf(shell), changes);
  if (config) shell.act({ do: 'edit-lab', devices: { [shell.device.name]: { config } } });
}

export function setPort(shell: Shell, port: string, changes: Changes<'set-port'>): void {
  const changed = differences(portSettings(shell, port), changes);
  if (changed) shell.act({ do: 'set-port', port: portId(shell, port), ...changed });
}

export function setLink(shell: Shell, port: string, changes: Changes<'set-link'>): void {
  const changed = differences(linkOf(shell, port) ?? {}, changes);
  if (changed) shell.act({ do: 'set-link', port: portId(shell, port), ...changed });
}

export function setDevice(shell: Shell, changes: Changes<'set-device'>): void {
  const changed = differences(deviceSettings(shell), changes);
  if (changed) shell.act({ do: 'set-device', device: shell.device.name, ...changed });
}

/** True when the answer is yes, or `terminal dont-ask` is on. */
export function confirm(shell: Shell, warning: string): boolean {
  const { dontAsk, replaying } = terminalOf(shell);
  if (dontAsk || replaying) return true;
  return /^y(es)?$/i.test(shell.ask(`${warning} Do you want to continue? (y/n) [n] `).trim());
}

/** It is `replaying` from a saved configuration's `version` line to the end of that configuration session. */
export function terminalOf(place: Place): { dontAsk: boolean; replaying: boolean } {
  return place.memory('terminal', () => ({ dontAsk: false, replaying: false }));
}
