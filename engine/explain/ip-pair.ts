// The Ethernet counterpart of a fabric's steps: link, VLAN, route and MTU.

import { mtuOf } from '../ethernet/dcb.ts';
import { allowsVlan } from '../ethernet/fcoe.ts';
import { canReach } from '../ethernet/forwarding.ts';
import { interfaceView, vlanOf, workingPorts } from '../ethernet/interfaces.ts';
import { linkSettings, switchesOf } from '../fabric/cabling.ts';
import { cached } from '../lab/groups.ts';
import { listed } from '../runtime/phrases.ts';
import type { Device, Link, NPort, Port } from '../runtime/state.ts';
import { need, type World } from '../runtime/world.ts';
import { cause } from './cause.ts';
import { cabledWay } from './fabric-causes.ts';
import { endLinkCause, linkCause, portsOf, switchEnd } from './link-causes.ts';
import { linkStep, type Outcome, type Pair } from './pair.ts';
import { at, revealDevice, revealPort } from './reveal.ts';
import type { Cause } from './types.ts';
import { MEANT } from './zone-causes.ts';

const ICMP_AND_IP_BYTES = 28;
const isTrunk = (link: Link): boolean => link.medium === 'ethernet' && switchesOf(link) !== undefined;

/** What is known of the bridged network at one revision. Thousands of pairs share a few routes. */
interface Bridged {
  revision: number;
  trunks: Map<string, Port[]>;
  hops: Map<string, Map<Device, number>>;
}

const known = new WeakMap<World, Bridged>();

function bridged(world: World): Bridged {
  const { revision } = world.state;
  if (known.get(world)?.revision !== revision)
    known.set(world, { revision, trunks: new Map(), hops: new Map() });
  return need(known.get(world));
}

function forwardingTrunks(world: World, device: Device, vlan: number): Port[] {
  return cached(bridged(world).trunks, `${vlan} ${device.name}`, () =>
    portsOf(world, device).filter((port) => {
      const link = world.link(port);
      return isTrunk(link) && link.phase === 'up' && !link.blocked && allowsVlan(world, link, vlan);
    }),
  );
}

function hopsTo(world: World, edges: Device[], vlan: number): Map<Device, number> {
  return cached(bridged(world).hops, [vlan, ...edges.map(({ name }) => name)].join(':'), () => {
    const hops = new Map(edges.map((device) => [device, 0]));
    for (const [device, count] of hops)
      for (const { device: next } of forwardingTrunks(world, device, vlan).map((port) => world.peer(port)))
        if (!hops.has(next)) hops.set(next, count + 1);
    return hops;
  });
}

/** Every port that may send a packet on its way, as `portsBetween` gives for Fibre Channel. */
export function ipPortsBetween(world: World, from: NPort, to: NPort): Port[] {
  const vlan = vlanOf(world, from);
  const last = workingPorts(world, to).map((port) => world.peer(port));
  const hops = hopsTo(
    world,
    last.map(({ device }) => device),
    vlan,
  );
  const ports = new Set(workingPorts(world, from));
  for (const port of ports) {
    const { device } = world.peer(port);
    const left = hops.get(device) ?? -1;
    const next =
      left === 0
        ? last.filter((each) => each.device === device)
        : forwardingTrunks(world, device, vlan).filter(
            (each) => hops.get(world.peer(each).device) === left - 1,
          );
    for (const each of next) ports.add(each);
  }
  return [...ports];
}

function notCarried(world: World, anEnd: Port, vlan: number): Cause | undefined {
  const link = world.link(anEnd);
  if (allowsVlan(world, link, vlan)) return undefined;
  const port = switchEnd(world, anEnd);
  const { vlans = [] } = linkSettings(world, link);
  return cause('vlan-not-carried', port, {
    text: `The link from ${port.id} to ${port.peer} does not carry VLAN ${vlan}; it carries ${vlans.join(', ') || 'none'}.`,
    fix: `Allow VLAN ${vlan} on the link.`,
    actions: [{ do: 'set-link', port: port.id, vlans: [...vlans, vlan] }],
    reveal: [revealPort(world, port, 'trunk')],
  });
}

function endVlanCause(world: World, end: NPort): Cause | undefined {
  const causes = end.members.map((port) => notCarried(world, port, vlanOf(world, end)));
  return causes.every(Boolean) ? causes[0] : undefined;
}

function vlanStep(world: World, from: NPort, to: NPort): Outcome {
  const [near, far] = [vlanOf(world, from), vlanOf(world, to)];
  if (near === far) return endVlanCause(world, from) ?? `${from.id} and ${to.id} are both in VLAN ${near}.`;
  return cause('wrong-vlan', from.port, {
    text: `${from.id} is in VLAN ${near} and ${to.id} in VLAN ${far}, and nothing routes between them.`,
    fix: `Put ${from.id} in VLAN ${far}.`,
    actions: from.ip?.vnic === undefined ? [{ do: 'set-port', port: from.port.id, vlan: far }] : [],
    reveal: [from, to].map(({ port }) => revealDevice(world, port.device, 'identity', 'nfs')),
    also: [to.port],
  });
}

function routeCause(world: World, from: NPort, to: NPort): Cause | undefined {
  const far = endLinkCause(world, to) ?? endVlanCause(world, to);
  if (far) return far;
  const vlan = vlanOf(world, from);
  const works = (link: Link): boolean => link.phase !== 'down' && allowsVlan(world, link, vlan);
  const way = cabledWay(world, [world.peer(from.port).device, world.peer(to.port).device], isTrunk, works);
  if (way) return way.map((port) => linkCause(world, port) ?? notCarried(world, port, vlan)).find(Boolean);
  return cause('separate-fabrics', from.port, {
    text: `No Ethernet links join the switches of ${from.id} and ${to.id}.`,
    fix: 'Cable the two to one network.',
    reveal: [revealPort(world, from.port, 'state')],
    also: [to.port],
  });
}

function mtuStep(world: World, from: NPort, to: NPort, switches: Device[]): Outcome {
  const [host, array] = [from.port.device, to.port.device];
  const mtu = Math.min(mtuOf(world, host), mtuOf(world, array));
  // An extender takes its parent's MTU, so a switch with a setting of its own is named first.
  const isOwn = ({ name }: Device): number => Number(world.state.lab.devices[name]?.mtu !== undefined);
  const [small] = switches.filter((each) => mtuOf(world, each) < mtu).sort((a, b) => isOwn(b) - isOwn(a));
  if (!small) {
    const uneven =
      mtuOf(world, host) === mtuOf(world, array) ? '' : ` The ends’ MTUs differ, so TCP uses the smaller.`;
    return `Packets of ${mtu} bytes fit every switch on the way.${uneven}`;
  }
  const ping = `-s ${mtu - ICMP_AND_IP_BYTES} -c 1 ${interfaceView(world, to).address}`;
  return cause('mtu-mismatch', small, {
    text: `${host.name} and ${array.name} send packets of ${mtu} bytes, but the MTU of ${small.name} is ${mtuOf(world, small)}. Small packets pass, so connections open and then hang.`,
    fix: `Raise the MTU of ${small.name} to 9216.`,
    actions: [{ do: 'set-device', device: small.name, mtu: 9216 }],
    reveal: [
      at(world, host, {
        linux: [`ping -M do ${ping}`],
        esxi: [`vmkping -d ${ping}`],
        plain: ['show device'],
      }),
      at(world, small, { nxos: ['show queuing'], plain: ['show device'] }),
    ],
    also: [host, array],
  });
}

export function ipPair(world: World, from: NPort, to: NPort): Pair {
  const steps: Pair['steps'] = { link: linkStep(world, from), vlan: vlanStep(world, from, to) };
  if (vlanOf(world, from) !== vlanOf(world, to)) return { steps, meant: -1 };
  if (canReach(world, from, to)) {
    const switches = [...new Set(ipPortsBetween(world, from, to).map(({ device }) => device))].filter(
      ({ kind }) => kind === 'switch',
    );
    steps.route = `${from.id} reaches ${to.id} through ${listed(switches.map(({ name }) => name))}.`;
    return { steps: { ...steps, mtu: mtuStep(world, from, to, switches) }, meant: MEANT.surely };
  }
  steps.route = routeCause(world, from, to);
  if (steps.route?.kind === 'separate-fabrics') return { steps, meant: -0.5 };
  // Every Ethernet port has an untagged interface, which a link kept for FCoE rightly leaves out.
  const unused = [from, to].some((end) => vlanOf(world, need(end)) === 1 && endVlanCause(world, end));
  return { steps, meant: unused ? MEANT.no : MEANT.surely };
}
