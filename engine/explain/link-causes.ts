// Why a link is down, and why a port whose link is up has no fabric login.
import { allowsVlan } from '../ethernet/fcoe.ts';
import { linkSettings, portVsan, switchesOf } from '../fabric/cabling.ts';
import { npivRefused } from '../fabric/login.ts';
import { isExtender, isUplink, uplinkChains, uplinkProblem } from '../fabric/npv.ts';
import { hasVsan, isSuspended } from '../fabric/vsans.ts';
import type { Action } from '../lab/actions.ts';
import { fcoeVlan } from '../lab/fields.ts';
import type { Device, NPort, Port } from '../runtime/state.ts';
import { need, type World } from '../runtime/world.ts';
import { portNode } from '../storage/access.ts';
import { cause } from './cause.ts';
import { at, revealPort } from './reveal.ts';
import type { Cause } from './types.ts';

export function portsOf(world: World, device: Device): Port[] {
  return device.ports.map((id) => world.port(id));
}

/** The end of a port's link at which an admin would look: a switch's, if it has one. */
export function switchEnd(world: World, anEnd: Port): Port {
  return world.link(anEnd).ends.find(({ device }) => device.kind === 'switch') ?? anEnd;
}

export function inactiveVsan(world: World, port: Port, vsan: number): Cause | undefined {
  const { lab } = world.state;
  const { device } = port;
  const suspended = isSuspended(lab, device.name, vsan);
  if (device.kind !== 'switch' || (!suspended && hasVsan(lab, device.name, vsan))) return undefined;
  const input = `configure terminal\nvsan database\n${suspended ? `no vsan ${vsan} suspend` : `vsan ${vsan}`}\nend`;
  return cause('vsan-inactive', device, {
    text: `VSAN ${vsan} ${suspended ? 'is suspended' : 'does not exist'} on ${device.name}, so ${port.id} cannot carry it.`,
    fix: `${suspended ? 'Resume' : 'Create'} VSAN ${vsan} on ${device.name}.`,
    actions: [{ do: 'console', device: device.name, input }],
    reveal: [at(world, device, { nxos: ['show vsan'] })],
    also: [port],
  });
}

function ownTrouble(world: World, port: Port): Cause | undefined {
  const { device, id } = port;
  const { failed, failedNode } = need(world.state.lab.devices[device.name]);
  const settings = world.settings(port);
  const down = (
    kind: Cause['kind'],
    about: Port | Device,
    text: string,
    fix: string,
    action: Action,
  ): Cause =>
    cause(kind, about, {
      text,
      fix,
      actions: [action],
      reveal: [revealPort(world, port, 'state')],
      also: [port],
    });
  const { name } = device;
  if (failed)
    return down('hardware-failed', device, `${name} has failed.`, `Restore ${name}.`, {
      do: 'restore-switch',
      switch: name,
    });
  if (settings.failed)
    return down('hardware-failed', port, `The adapter of ${id} has failed.`, 'Restore the adapter.', {
      do: 'restore-hba',
      port: id,
    });
  if (device.kind === 'array' && portNode(device, port) === failedNode) {
    const text = `Node ${failedNode} of ${name} has been taken over, so its ports are down.`;
    return down('hardware-failed', device, text, 'Give the node back.', {
      do: 'giveback',
      array: name,
      node: failedNode,
    });
  }
  // A switch holds down the ports of a VSAN that is not active.
  if (settings.disabled)
    return (
      inactiveVsan(world, port, portVsan(world, port)) ??
      down(
        'port-disabled',
        port,
        `${id} is disabled, so its link to ${port.peer} is down.`,
        `Enable ${id}.`,
        { do: 'set-port', port: id, disabled: false },
      )
    );
  if (settings.unlicensed)
    return down(
      'port-unlicensed',
      port,
      `${id} has no port licence, so its link to ${port.peer} stays down.`,
      `Give ${id} a licence.`,
      { do: 'set-port', port: id, unlicensed: false },
    );
  return undefined;
}

function wrongSpeed(world: World, port: Port): Cause {
  const link = world.link(port);
  const { gbps } = linkSettings(world, link);
  const speeds = link.ends.map(({ id, spec }) => `${id} runs at ${spec.speedsGbps[link.medium].join(', ')}G`);
  const why = gbps === undefined ? 'has no speed that both ends share' : `is fixed at ${gbps}G`;
  return cause('wrong-speed', port, {
    text: `The link from ${port.id} to ${port.peer} ${why}, and stays down: ${speeds.join('; ')}.`,
    fix: gbps === undefined ? 'Cable it to a port that shares a speed.' : 'Let the link negotiate its speed.',
    actions: gbps === undefined ? [] : [{ do: 'set-link', port: port.id, gbps: null }],
    reveal: [revealPort(world, port, 'state')],
  });
}

function npivOff(world: World, core: Device, effect: string, below: Port): Cause {
  const edge = world.isNpv(below.device)
    ? at(world, below.device, { fos: ['ag --show'], nxos: ['show npv status'] })
    : [];
  return cause('npiv-off', core, {
    text: `NPIV is off on ${core.name}, so each of its ports takes one login only: ${effect}.`,
    fix: `Turn NPIV on at ${core.name}.`,
    actions: [{ do: 'set-device', device: core.name, npiv: true }],
    reveal: [at(world, core, { fos: ['portcfgshow'], nxos: ['show npiv status'] }), edge],
    also: [below],
  });
}

function refusedUplink(world: World, port: Port): Cause | undefined {
  const link = world.link(port);
  const problem = link.carriesFc ? uplinkProblem(world, link) : undefined;
  if (problem === undefined) return undefined;
  const core = link.ends.find(({ device }) => !world.isNpv(device));
  if (core) {
    const below = world.peer(core);
    return npivOff(
      world,
      core.device,
      `nothing behind the NPV switch ${below.device.name} can log in`,
      below,
    );
  }
  return cause('no-uplink', port.device, {
    text: `The link at ${port.id} carries no logins: ${problem.reason}.`,
    fix: 'Take the upper switch out of NPV mode.',
    reveal: [revealPort(world, port, 'state')],
  });
}

/** Whichever of the two ports disagrees with the rest of the NPV switch is the one in the wrong VSAN. */
function edgeVsan(world: World, edge: Port, uplink: Port): Cause {
  const core = world.peer(uplink);
  const served = portsOf(world, edge.device).filter(
    (port) => !isUplink(world, port) && world.link(port).carriesFc,
  );
  const alike = served.length > 1 && served.every((port) => portVsan(world, port) === portVsan(world, edge));
  const [wrong, right] = alike ? [core, edge] : [edge, core];
  const vsan = portVsan(world, right);
  return cause('wrong-vsan', wrong, {
    text: `${edge.id} is in VSAN ${portVsan(world, edge)}, but the uplink of ${edge.device.name} ends at ${core.id}, in VSAN ${portVsan(world, core)}.`,
    fix: `Put ${wrong.id} in VSAN ${vsan}.`,
    actions: [{ do: 'set-port', port: wrong.id, vsan }],
    reveal: [revealPort(world, uplink, 'vsan')],
    also: [right],
  });
}

/** Why a port of an NPV switch or an extender has no way up; undefined if it has one. */
function uplinkCause(world: World, edge: Port): Cause | undefined {
  if (!world.isNpv(edge.device)) return undefined;
  const vsan = portVsan(world, edge);
  const chains = uplinkChains(world, edge).map((chain) =>
    chain
      .map((port) => linkCause(world, port) ?? refusedUplink(world, port) ?? fcoeCause(world, port, vsan))
      .find(Boolean),
  );
  if (chains.length > 0) return chains.every(Boolean) ? chains[0] : undefined;
  const uplinkOf = (device: Device): Port | undefined =>
    portsOf(world, device).find((port) => isUplink(world, port) && world.link(port).carriesFc);
  const first = uplinkOf(edge.device);
  const top = first && world.isNpv(world.peer(first).device) ? uplinkOf(world.peer(first).device) : first;
  if (top) return edgeVsan(world, edge, top);
  return cause('no-uplink', edge.device, {
    text: `${edge.device.name} passes logins up to a full switch, and is cabled to none.`,
    fix: `Cable ${edge.device.name} to a switch that has NPIV on.`,
    reveal: [revealPort(world, edge, 'state')],
  });
}

/** Undefined while the link is up or training. */
export function linkCause(world: World, anEnd: Port): Cause | undefined {
  const link = world.link(anEnd);
  if (link.phase !== 'down') return undefined;
  const port = switchEnd(world, anEnd);
  const own = ownTrouble(world, link.ends[0]) ?? ownTrouble(world, link.ends[1]);
  if (own) return own;
  if (linkSettings(world, link).down)
    return cause('cable-pulled', port, {
      text: `The cable from ${port.id} to ${port.peer} is pulled.`,
      fix: 'Plug the cable in.',
      actions: [{ do: 'link-up', port: port.id }],
      reveal: [revealPort(world, port, 'state')],
    });
  if (!link.gbps) return wrongSpeed(world, port);
  if (switchesOf(link)) return refusedUplink(world, port);
  const extended = isExtender(port.device)
    ? portsOf(world, port.device).find((each) => isUplink(world, each))
    : undefined;
  return (extended && linkCause(world, extended)) ?? uplinkCause(world, port);
}

/** Why an Ethernet link's virtual Fibre Channel interface is down. */
export function fcoeCause(world: World, anEnd: Port, vsan: number): Cause | undefined {
  const link = world.link(anEnd);
  if (link.medium === 'fc') return undefined;
  const port = switchEnd(world, anEnd);
  const down = (kind: Cause['kind'], about: Port, why: string, fix: string, action: Action): Cause =>
    cause(kind, about, {
      text: `The vfc between ${port.id} and ${port.peer} is down, though Ethernet is up: ${why}.`,
      fix,
      actions: [action],
      reveal: [revealPort(world, port, 'fcoe'), kind === 'fcoe-vlan' ? revealPort(world, port, 'trunk') : []],
    });
  const shut = link.ends.find((end) => world.settings(end).fcoe === false);
  if (shut)
    return down('vfc-shut', shut, `it is shut down on ${shut.id}`, 'Bring the vfc up.', {
      do: 'set-port',
      port: shut.id,
      fcoe: true,
    });
  const mute = link.ends.find((end) => world.settings(end).dcbx === false);
  if (mute) {
    const why = `DCBX is off on ${mute.id}, so the ends agree on no lossless class`;
    return down('dcbx-off', mute, why, `Turn LLDP and DCBX on at ${mute.id}.`, {
      do: 'set-port',
      port: mute.id,
      dcbx: true,
    });
  }
  const vlan = fcoeVlan(vsan);
  if (allowsVlan(world, link, vlan)) return undefined;
  const vlans = [...(linkSettings(world, link).vlans ?? []), vlan];
  const why = `the link does not carry VLAN ${vlan}, the FCoE VLAN of VSAN ${vsan}`;
  return down('fcoe-vlan', port, why, `Allow VLAN ${vlan} on the link.`, {
    do: 'set-link',
    port: port.id,
    vlans,
  });
}

/** A port channel is down only when all its members are. */
export function endLinkCause(world: World, { members }: NPort): Cause | undefined {
  const causes = members.map((port) => linkCause(world, port));
  return causes.every(Boolean) ? causes[0] : undefined;
}

/** What would keep it from logging in, were its link up. */
export function loginCause(world: World, nPort: NPort): Cause | undefined {
  if (nPort.login?.registered) return undefined;
  const edge = world.peer(nPort.port);
  const overEthernet = nPort.members.map((port) => fcoeCause(world, port, portVsan(world, edge)));
  if (overEthernet.every(Boolean)) return overEthernet[0];
  if (npivRefused(world, nPort))
    return npivOff(world, edge.device, `the virtual port ${nPort.id} is refused`, nPort.port);
  return uplinkCause(world, edge);
}
