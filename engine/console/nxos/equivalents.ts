// The commands that do what the mouse has just done to a port, a link or a switch.

import { consoleOf } from '../../catalog/consoles.ts';
import type { Action, ActionOf } from '../../lab/actions.ts';
import { fcoeVlan } from '../../lab/fields.ts';
import { DEFAULT_ETS, DEFAULT_MTU, DEFAULT_VSAN } from '../../lab/schema.ts';
import type { Device } from '../../runtime/state.ts';
import type { World } from '../../runtime/world.ts';
import type { Equivalent } from '../dialect.ts';
import { runningDomain } from './commands/switch.ts';
import {
  domainLine,
  indented,
  ingressLine,
  isolationLines,
  linkLines,
  timeoutLines,
} from './config-lines.ts';
import { hasFcoeVlan } from './holds.ts';
import { channelNumbers, longName, numberOf, portChannels, vfcNumbers } from './interfaces.ts';
import {
  CLASSES,
  className,
  labPolicyName,
  type Policy,
  policyInService,
  policyLines,
  readPolicy,
  servicePolicyLine,
} from './policies.ts';
import { numbersFrom } from './ranges.ts';
import {
  deviceSettings,
  hasFcoe,
  hasFibreChannel,
  isEthernet,
  linkOf,
  npvByDefault,
  portSettings,
  type Site,
  switchOf,
  switchVsans,
} from './settings.ts';

function siteOf(world: World, name: string): Site | undefined {
  const device = world.state.devices.get(name);
  return device && consoleOf(device.model) === 'nxos' ? { world, device } : undefined;
}

function session({ device }: Site, lines: string[], asks = false): Equivalent[] {
  if (lines.length === 0) return [];
  const body = ['configure terminal', ...lines, 'end'];
  return [
    { device: device.name, lines: asks ? ['terminal dont-ask', ...body, 'no terminal dont-ask'] : body },
  ];
}

function block(name: string | undefined, lines: string[]): string[] {
  return name !== undefined && lines.length > 0 ? [`interface ${longName(name)}`, ...indented(lines)] : [];
}

function vfcOf(site: Site, port: string): string | undefined {
  const number = vfcNumbers(site).get(port);
  return number === undefined ? undefined : `vfc${number}`;
}

/** A line for a setting that the action names. */
function when<Value>(value: Value | undefined, lines: (value: Value) => string | string[]): string[] {
  return value === undefined ? [] : [lines(value)].flat();
}

function createVsanLines(site: Site, vsan: number): string[] {
  const isNew = !switchVsans(site).includes(vsan);
  const unmapped = hasFcoe(site.device) && (isNew || !hasFcoeVlan(site, vsan));
  return [
    ...(isNew ? ['vsan database', `  vsan ${vsan}`] : []),
    ...(unmapped ? [`vlan ${fcoeVlan(vsan)}`, `  fcoe vsan ${vsan}`] : []),
  ];
}

/** The mouse gives a new VSAN to every switch; by hand it is typed on each that ISLs lead to. */
function spreadVsan({ world, device }: Site, vsan: number): Equivalent[] {
  const reached = new Set<Device>([device]);
  for (const each of reached) {
    for (const port of each.ports.map((id) => world.port(id))) {
      const far = world.peer(port).device;
      if (world.link(port).carriesFc && world.isFullSwitch(far) && siteOf(world, far.name)) reached.add(far);
    }
  }
  const others = [...reached].slice(1).map((other) => ({ world, device: other }));
  return others.flatMap((other) =>
    switchVsans(other).includes(vsan) ? [] : session(other, createVsanLines(other, vsan)),
  );
}

function portEquivalents(world: World, action: ActionOf<'set-port'>): Equivalent[] {
  const [name = '', port = ''] = action.port.split(':');
  const site = siteOf(world, name);
  if (!site) return [];
  const vfc = vfcOf(site, port);
  const member = isEthernet(site, port) ? vfc : port;
  const vsan = action.vsan === undefined || member === undefined ? undefined : (action.vsan ?? DEFAULT_VSAN);
  const lines = [
    ...when(vsan, (to) => [
      ...createVsanLines(site, to),
      'vsan database',
      `  vsan ${to} interface ${member}`,
    ]),
    ...block(port, [
      ...when(action.unlicensed, (off) => (off ? 'no port-license' : 'port-license acquire')),
      ...when(action.ingressLimitMbPerSec, (limit) => ingressLine(site, port, limit)),
      ...when(action.pfc, (on) => `priority-flow-control mode ${on === false ? 'off' : 'auto'}`),
      ...when(action.dcbx, (on) =>
        ['transmit', 'receive'].map((way) => `${on === false ? 'no ' : ''}lldp ${way}`),
      ),
      ...when(action.disabled, (off) => (off ? 'shutdown' : 'no shutdown')),
    ]),
    ...block(
      vfc,
      when(action.fcoe, (on) => (on === false ? 'shutdown' : 'no shutdown')),
    ),
    ...when(action.quarantined, (on) => isolationLines(site, port).map((line) => (on ? line : `no ${line}`))),
  ];
  const merged = lines.filter((line, at) => line !== 'vsan database' || lines[at - 2] !== line);
  return [
    ...(vsan === undefined ? [] : spreadVsan(site, vsan)),
    ...session(site, merged, vsan !== undefined),
  ];
}

function channelLines(site: Site, port: string, bundle: string | null): string[] {
  const mate = site.device.model.ports.find(
    (each) => bundle !== null && linkOf(site, each)?.bundle === bundle,
  );
  const taken = portChannels(site).map(numberOf);
  const wanted = Number(/^po([1-9]\d{0,2})$/.exec(bundle ?? '')?.[1] ?? 1);
  const number =
    channelNumbers(site).get(mate ?? '') ??
    numbersFrom(wanted, wanted + taken.length).find((each) => !taken.includes(each));
  const lan = isEthernet(site, port);
  const line =
    bundle === null ? 'no channel-group' : `channel-group ${number} ${lan ? 'mode active' : 'force'}`;
  return lan || portSettings(site, port).disabled ? [line] : [line, 'no shutdown'];
}

function endsOf(world: World, id: string): { site: Site; port: string }[] {
  const port = world.state.ports.get(id);
  return (port ? [port, world.peer(port)] : []).flatMap(({ device, name }) => {
    const site = siteOf(world, device.name);
    return site ? { site, port: name } : [];
  });
}

function linkEquivalents(world: World, action: ActionOf<'set-link'>): Equivalent[] {
  const { gbps, credits, vsans, vlans, bundle } = action;
  return endsOf(world, action.port).flatMap(({ site, port }) => {
    const lan = isEthernet(site, port);
    const own = [
      ...linkLines(lan, lan ? { gbps, vlans } : { gbps, credits, vsans }),
      ...when(bundle, (name) => channelLines(site, port, name)),
    ];
    return session(site, [...block(port, own), ...block(vfcOf(site, port), linkLines(false, { vsans }))]);
  });
}

/** Shares are lowered before others are raised, since a policy in service may never pass 100. */
function queuingLines(site: Site, { ets, strictPriority }: ActionOf<'set-device'>): string[] {
  if (ets === undefined && strictPriority === undefined) return [];
  const settings = deviceSettings(site);
  const inService = policyInService(site, 'queuing');
  const name = inService ?? labPolicyName('queuing');
  const before = readPolicy(site, 'queuing', name);
  const after: Policy = {
    shares: (ets === undefined ? settings.ets : ets) ?? DEFAULT_ETS,
    priority: (strictPriority === undefined ? settings.strictPriority : strictPriority) ?? undefined,
  };
  const rise = (each: (typeof CLASSES)[number]): number =>
    (after.shares[each] ?? 0) - (before.shares[each] ?? 0);
  const inClass = (each: (typeof CLASSES)[number], line: string): string[] => [
    `class type queuing ${className(each)}`,
    `  ${line}`,
  ];
  const changed = CLASSES.filter((each) => after.shares[each] !== before.shares[each]).sort(
    (a, b) => rise(a) - rise(b),
  );
  const moved = before.priority !== after.priority;
  const lines = [
    ...changed.flatMap((each) =>
      inClass(
        each,
        after.shares[each] === undefined ? 'no bandwidth' : `bandwidth percent ${after.shares[each]}`,
      ),
    ),
    ...(moved && before.priority ? inClass(before.priority, 'no priority') : []),
    ...(moved && after.priority ? inClass(after.priority, 'priority') : []),
  ];
  return [
    `policy-map type queuing ${name}`,
    ...indented(lines),
    'system qos',
    `  ${servicePolicyLine('queuing', name)}`,
  ];
}

function mtuLines(site: Site, mtu: number | null): string[] {
  const name = policyInService(site, 'network-qos') ?? labPolicyName('network-qos');
  return [
    ...policyLines('network-qos', name, { shares: {}, mtu: mtu ?? DEFAULT_MTU }),
    'system qos',
    `  ${servicePolicyLine('network-qos', name)}`,
  ];
}

function domainLines(site: Site, { domain, insistentDomain }: ActionOf<'set-device'>): string[] {
  if ((domain === undefined && insistentDomain === undefined) || !site.world.isFullSwitch(site.device))
    return [];
  const running = runningDomain(site);
  const insistent = insistentDomain === undefined ? running.insistent : insistentDomain === true;
  const id =
    (domain === undefined ? running.id : domain) ?? (insistent ? switchOf(site).defaultDomainId : undefined);
  const vsan = switchVsans(site).at(-1) ?? DEFAULT_VSAN;
  return [domainLine({ id, insistent }, vsan), `fcdomain restart disruptive vsan ${vsan}`];
}

function deviceEquivalents(world: World, action: ActionOf<'set-device'>): Equivalent[] {
  const site = siteOf(world, action.device);
  if (!site) return [];

  const fibreChannel = [
    ...domainLines(site, action),
    ...when(action.npiv, (on) => `${on === false ? 'no ' : ''}feature npiv`),
    ...when(action.npv, (on) => `${(on ?? npvByDefault(site)) ? '' : 'no '}feature npv`),
    ...timeoutLines(action),
  ];
  const lines = [
    ...(hasFibreChannel(site.device) ? fibreChannel : []),
    ...queuingLines(site, action),
    ...when(action.mtu, (mtu) => mtuLines(site, mtu)),
  ];
  return session(site, lines, action.npv !== undefined);
}

export function switchEquivalents(world: World, action: Action): Equivalent[] {
  if (action.do === 'set-port') return portEquivalents(world, action);
  if (action.do === 'set-link') return linkEquivalents(world, action);
  if (action.do === 'set-device') return deviceEquivalents(world, action);
  const [end] = action.do === 'reset-link' ? endsOf(world, action.port) : [];
  return end ? session(end.site, block(end.port, ['shutdown', 'no shutdown'])) : [];
}
