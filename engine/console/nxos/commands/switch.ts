// Settings of the whole switch: its name, features, domain ID and answers to congestion.

import { isIsl } from '../../../fabric/cabling.ts';
import type { Port } from '../../../runtime/state.ts';
import type { Args, Command, Shell } from '../../dialect.ts';
import { reconfigure } from '../holds.ts';
import {
  configOf,
  confirm,
  deviceSettings,
  hasEthernet,
  hasFcoe,
  hasFibreChannel,
  knownVsan,
  npvByDefault,
  type Site,
  setConfig,
  setDevice,
  setPort,
} from '../settings.ts';

const GLOBAL = ['config'];
const FC_ONLY = { modes: GLOBAL, offered: hasFibreChannel };
const PENDING_DOMAIN = 'fcdomain domain';

export interface DomainRequest {
  id?: number;
  insistent: boolean;
}

/** What has been typed, and waits for `fcdomain restart`. */
export function pendingDomain(site: Site): DomainRequest | undefined {
  const [id, kind] = configOf(site)[PENDING_DOMAIN]?.split(' ') ?? [];
  return id === undefined ? undefined : { id: Number(id) || undefined, insistent: kind === 'static' };
}

export function runningDomain(site: Site): DomainRequest {
  const { domain, insistentDomain = false } = deviceSettings(site);
  return { id: domain, insistent: insistentDomain };
}

export function needFullSwitch(shell: Shell): void {
  if (shell.world.isNpv(shell.device))
    shell.fail(
      'This command is not available in NPV mode; use it on the core switch, or try "show npv flogi-table"',
    );
}

function requestDomain(shell: Shell, args: Args): void {
  needFullSwitch(shell);
  knownVsan(shell, args.get('vsan'));
  const id = args.has('no') ? 0 : Number(args.get('id'));
  const insistent = args.has('static') && !args.has('no');
  if (insistent && id === 0) shell.fail('ERROR: a static domain ID is from 1 to 239');
  const running = runningDomain(shell);
  const same = (running.id ?? 0) === id && running.insistent === insistent;
  setConfig(shell, { [PENDING_DOMAIN]: same ? null : `${id} ${insistent ? 'static' : 'preferred'}` });
}

function restart(shell: Shell, args: Args): void {
  needFullSwitch(shell);
  const { world, device } = shell;
  const vsan = knownVsan(shell, args.get('vsan'));
  const disruptive = args.has('disruptive');
  const pending = pendingDomain(shell);
  // Only a disruptive restart gives up a working ID for one that is merely preferred.
  if (pending && (disruptive || pending.insistent)) {
    setDevice(shell, { domain: pending.id ?? null, insistentDomain: pending.insistent || null });
    setConfig(shell, { [PENDING_DOMAIN]: null });
  }
  const { id, insistent } = runningDomain(shell);
  const misnumbered = id !== undefined && world.state.domains.get(`${device.name}:${vsan}`)?.id !== id;
  const affected = (port: Port): boolean => {
    const link = world.link(port);
    if (misnumbered && (disruptive || insistent)) return true;
    return isIsl(world, link) && (link.segmented.has(vsan) || (disruptive && link.joined.has(vsan)));
  };
  for (const port of device.ports.map((each) => world.port(each)))
    if (world.link(port).phase === 'up' && affected(port)) shell.act({ do: 'reset-link', port: port.id });
}

function setNpv(shell: Shell, args: Args): void {
  const npv = !args.has('no');
  if (npv === shell.world.isNpv(shell.device)) return;
  if (!confirm(shell, 'Changing the mode restarts every port, and an NPV switch has no zoning.')) return;

  reconfigure(shell, () => setDevice(shell, { npv: npv === npvByDefault(shell) ? null : npv }));
}

function toggle(feature: 'fcoe' | 'lldp'): Command['run'] {
  return (shell, args) =>
    reconfigure(shell, () =>
      setConfig(shell, { [`feature ${feature}`]: args.has('no') ? 'disabled' : null }),
    );
}

function isolate(shell: Shell, args: Args): void {
  const { world, device } = shell;
  knownVsan(shell, args.get('vsan'));
  const wwpn = args.get('pwwn').toLowerCase();
  const nPort = [...world.state.nPorts.values()].find((each) => !each.ip && each.wwpn === wwpn);
  const edges = nPort ? [nPort.port, ...nPort.uplinks].map((port) => world.peer(port)) : [];
  const edge =
    edges.find((port) => port.device === device) ??
    shell.fail(`ERROR: ${wwpn} is not attached to this switch`);
  setPort(shell, edge.name, { quarantined: !args.has('no') || null });
}

export const switchCommands: Command[] = [
  {
    syntax: '{{switchname|hostname} <name:label>|no {switchname|hostname}}',
    help: 'Sets the name in the prompt. The lab’s name for the switch stays.',
    modes: GLOBAL,
    immediate: true,
    run: (shell, args) => {
      const name = args.find('name') ?? shell.device.name;
      setConfig(shell, { switchname: name === shell.device.name ? null : name });
    },
  },
  {
    syntax: '[no] feature npiv',
    help: 'Lets a port accept more than one login, as virtual ports and NPV switches need.',
    ...FC_ONLY,
    run: (shell, args) => setDevice(shell, { npiv: args.has('no') ? false : null }),
  },
  {
    syntax: '[no] feature npv',
    help: 'Makes it an edge switch with no domain, which passes logins to its core.',
    ...FC_ONLY,
    run: setNpv,
  },
  {
    syntax: '[no] feature fcoe',
    help: 'Turns every vfc on or off.',
    modes: GLOBAL,
    offered: hasFcoe,
    run: toggle('fcoe'),
  },
  {
    syntax: '[no] feature lldp',
    help: 'Turns LLDP, and with it DCBX, on or off for every port.',
    modes: GLOBAL,
    offered: hasEthernet,
    run: toggle('lldp'),
  },
  {
    syntax: 'feature {fport-channel-trunk|lacp|vpc|fpm}',
    help: 'Is accepted: these are always on here.',
    modes: GLOBAL,
    immediate: true,
    run: () => undefined,
  },
  {
    syntax: '[no] fcdomain domain <id:domain-id> {static|preferred} vsan <vsan:vsan-id>',
    help: 'Asks for a domain ID at the next restart. A switch has one for all its VSANs here.',
    ...FC_ONLY,
    run: requestDomain,
  },
  {
    syntax: 'fcdomain restart [disruptive] vsan <vsan:vsan-id>',
    help: 'Takes up a static domain ID and retries isolated ISLs. A preferred ID needs `disruptive`.',
    ...FC_ONLY,
    run: restart,
  },
  {
    syntax: '[no] system timeout congestion-drop {default|<ms>} {logical-type {edge|core}|mode {f|e}}',
    help: 'Sets how long a frame may wait for a device’s port, or for an ISL, before it is dropped.',
    ...FC_ONLY,
    run: (shell, args) => {
      const ms = args.has('no') ? null : Number(args.find('ms')) || null;
      setDevice(shell, args.has('edge') || args.has('f') ? { edgeHoldMs: ms } : { holdMs: ms });
    },
  },
  {
    syntax: '[no] congestion-isolation include pwwn <pwwn:port-name> vsan <vsan:vsan-id>',
    help: 'Moves the frames for a slow device’s port to a low-priority virtual link on ISLs.',
    ...FC_ONLY,
    run: isolate,
  },
];
