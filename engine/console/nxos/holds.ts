// Configuration that keeps a port, its FCoE or its DCBX off although nobody shut it: a suspended VSAN, say. It acts
// through the same lab keys as `shutdown`, and `config` notes which of them the admin did not ask for.
import { isSuspended, vsanHistory } from '../../fabric/vsans.ts';
import { fcoeVlan } from '../../lab/fields.ts';
import type { Shell } from '../dialect.ts';
import { keyOf } from './interfaces.ts';
import {
  cabled,
  configOf,
  hasFcoe,
  ISOLATED_VSAN,
  isEthernet,
  portSettings,
  type Site,
  setConfig,
  setPort,
  vsanOf,
} from './settings.ts';

export type Service = 'link' | 'fcoe' | 'dcbx';

export function featureOn(site: Site, feature: 'fcoe' | 'lldp'): boolean {
  return configOf(site)[`feature ${feature}`] !== 'disabled';
}

/** A lab's own VSANs come with their FCoE VLAN. One created at the console has to be given it. */
export function hasFcoeVlan(site: Site, vsan: number): boolean {
  const typed = configOf(site)[`vlan ${fcoeVlan(vsan)} fcoe`];
  if (typed !== undefined) return typed === String(vsan);
  return vsanHistory(site.world.state.lab, site.device.name, vsan) === undefined;
}

/** Its VSAN was deleted, which leaves it in the isolated VSAN, 4094. */
function isOrphan(site: Site, port: string): boolean {
  return configOf(site)[keyOf(port, 'vsan')] === 'isolated' && portSettings(site, port).vsan === undefined;
}

export function shownVsan(site: Site, port: string): number {
  return isOrphan(site, port) ? ISOLATED_VSAN : vsanOf(site, port);
}

/** What the cable makes of a port. */
export function naturalMode(site: Site, port: string): 'E' | 'F' | 'NP' | undefined {
  const { world, device } = site;
  const live = cabled(site, port);
  const far = live && world.peer(live).device;
  if (!far) return undefined;
  if (!world.isFullSwitch(far)) return 'F';
  return world.isNpv(device) ? 'NP' : 'E';
}

function vsanHold(site: Site, port: string): string | undefined {
  // A trunk stays up for its other VSANs.
  if (naturalMode(site, port) === 'E') return undefined;
  const suspended = isSuspended(site.world.state.lab, site.device.name, vsanOf(site, port));
  return suspended || isOrphan(site, port) ? 'Inactive' : undefined;
}

/** Why the configuration keeps it off, as `show interface` words it. */
export function holdOn(site: Site, port: string, service: Service): string | undefined {
  const ethernet = isEthernet(site, port);
  if (service === 'dcbx') return ethernet && !featureOn(site, 'lldp') ? 'LLDP is disabled' : undefined;
  if (service === 'link') {
    if (ethernet) return undefined;
    const [mode, natural] = [configOf(site)[keyOf(port, 'mode')], naturalMode(site, port)];
    const misfit = mode && natural && natural !== (mode === 'Fx' ? 'F' : mode);
    return misfit ? `Port mode ${mode} does not suit what is attached` : vsanHold(site, port);
  }
  if (!ethernet || !hasFcoe(site.device) || !cabled(site, port)?.spec.fcoe) return undefined;
  if (!featureOn(site, 'fcoe')) return 'FCoE is disabled';
  if (configOf(site)[keyOf(port, 'vfc')] === 'none') return 'No vfc is bound';
  if (!hasFcoeVlan(site, vsanOf(site, port))) return 'VSAN not mapped to an FCoE enabled VLAN';
  return vsanHold(site, port);
}

export function isOff(site: Site, port: string, service: Service): boolean {
  const settings = portSettings(site, port);
  return service === 'link' ? settings.disabled === true : settings[service] === false;
}

export function isShut(site: Site, port: string, service: Service): boolean {
  if (!isOff(site, port, service)) return false;
  return configOf(site)[keyOf(port, `${service} held`)] === undefined || !holdOn(site, port, service);
}

export function setShut(shell: Shell, port: string, service: Service, shut: boolean): void {
  const held = !shut && holdOn(shell, port, service) !== undefined;
  setConfig(shell, { [keyOf(port, `${service} held`)]: held ? 'by configuration' : null });
  if (service === 'link') setPort(shell, port, { disabled: shut || held || null });
  else setPort(shell, port, { [service]: shut || held ? false : null });
}

/** Makes a change, then stops or releases whatever it has come to hold or ceased to. */
export function reconfigure(shell: Shell, change: () => void): void {
  const before = shell.device.model.ports.flatMap((port) =>
    (['link', 'fcoe', 'dcbx'] as const).map((service) => ({
      port,
      service,
      held: holdOn(shell, port, service) !== undefined,
      shut: isShut(shell, port, service),
    })),
  );
  change();
  for (const { port, service, held, shut } of before)
    if (held !== (holdOn(shell, port, service) !== undefined)) setShut(shell, port, service, shut);
}
