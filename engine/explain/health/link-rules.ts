// Links that are down, split, short of credits, or ill matched in speed or MTU.

import { mtuOf } from '../../ethernet/dcb.ts';
import { vlanOf, workingPorts } from '../../ethernet/interfaces.ts';
import { linkMeters } from '../../fabric/cabling.ts';
import type { OutageKind } from '../../fabric/outage.ts';
import { addTo, cached } from '../../lab/groups.ts';
import { creditsNeeded } from '../../runtime/build-view.ts';
import { grouped, listed } from '../../runtime/phrases.ts';
import type { Device, Link, Port } from '../../runtime/state.ts';
import { need, type World } from '../../runtime/world.ts';
import type { ExpectedPath } from './expected-paths.ts';
import type { Finding } from './findings.ts';
import { SwitchGraph, vlanLinks } from './switch-graph.ts';
import { linkName, linkThing, thingsOf } from './things.ts';

/** One generation of Fibre Channel, and two. */
const NOTABLE_SPEED_RATIO = 2;
const RISKY_SPEED_RATIO = 4;
/** A shortfall of a credit or so on a short link is rounding. */
const ENOUGH_CREDIT_SHARE = 0.9;

const CURES: Partial<Record<OutageKind, string>> = {
  'domain-conflict': 'Give one of the switches another domain ID',
  'zone-conflict': 'Make the two zone databases agree',
};

function outage(link: Link): Finding[] {
  const things = [linkThing(link)];
  const [port] = link.ends;
  if (link.segmented.size > 0 || port.state === 'segmented') {
    const [why = port.outage] = link.segmented.values();
    const cure = (why && CURES[why.kind]) ?? 'Allow a VSAN that both switches have';
    const text = `ISL ${linkName(link)} is segmented: ${why?.reason}.`;
    return [{ rule: 'segmented-isl', severity: 'error', things, text, fix: `${cure}, then reset the link.` }];
  }
  if (link.phase !== 'down') return [];
  const text = `Link ${linkName(link)} is down: ${port.outage?.reason}.`;
  if (link.gbps)
    return [{ rule: 'link-down', severity: 'warning', things, text, fix: 'Mend that, or remove the cable.' }];
  const fix = 'Let the link negotiate, or use ports that share a speed.';
  return [{ rule: 'no-common-speed', severity: 'error', things, text, fix }];
}

function credits(world: World, link: Link): Finding[] {
  if (link.medium !== 'fc' || !link.gbps) return [];
  const needed = creditsNeeded(world, link);
  const granted = Math.min(...link.ends.map(({ txCredits }) => txCredits));
  const perChannel = Math.floor(granted / link.dataChannels);
  if (perChannel >= needed * ENOUGH_CREDIT_SHARE) return [];
  const short = granted < needed * ENOUGH_CREDIT_SHARE;
  const share = (count: number): string => `about ${Math.round((100 * count) / needed)}% of its rate`;
  const effect = short
    ? `has ${granted}, so it can carry ${share(granted)}`
    : `splits its ${granted} among ${link.dataChannels} channels, so one flow can reach ${share(perChannel)}`;
  return [
    {
      rule: 'too-few-credits',
      severity: short ? 'warning' : 'note',
      things: [linkThing(link)],
      text: `Link ${linkName(link)} needs ${needed} credits for ${grouped(linkMeters(world, link))} m at ${link.gbps}G, but ${effect}.`,
      fix: `Give the link at least ${needed} credits, and more if its frames are small.`,
    },
  ];
}

export function linkFindings(world: World): Finding[] {
  return world.state.links.flatMap((link) => [...outage(link), ...credits(world, link)]);
}

/** A fast target can send a slow host more than its link takes, and the rest waits in the fabric. */
export function slowHostFindings(world: World, paths: ExpectedPath[]): Finding[] {
  const gbps = (port: Port): number => world.link(port).gbps ?? 0;
  const fastest = new Map<Port, Port>();
  for (const { initiator, target } of paths) {
    if (initiator.ip || gbps(target.port) < NOTABLE_SPEED_RATIO * gbps(initiator.port)) continue;
    if (gbps(target.port) > gbps(fastest.get(initiator.port) ?? initiator.port))
      fastest.set(initiator.port, target.port);
  }
  const alike = new Map<string, Port[]>();
  for (const [port, target] of fastest)
    addTo(alike, `${gbps(port)} ${gbps(target)} ${target.device.name}`, port);
  return [...alike.values()].map((ports): Finding => {
    const first = need(ports[0]);
    const target = need(fastest.get(first));
    const ids = ports.map(({ id }) => id);
    const [run, are] = ids.length > 1 ? ['run', 'are'] : ['runs', 'is'];
    return {
      rule: 'speed-mismatch',
      severity: gbps(target) >= RISKY_SPEED_RATIO * gbps(first) ? 'warning' : 'note',
      things: [...thingsOf('port', ids), ...thingsOf('device', [target.device.name])],
      text: `${listed(ids)} ${run} at ${gbps(first)}G but ${are} zoned to ${target.device.name} at ${gbps(target)}G, so large reads can back up into the fabric.`,
      fix: 'Match the speeds, or limit the host’s reads with a lower queue depth or a congestion mode.',
    };
  });
}

/** The ends agree on the smaller of their MTUs, so only a switch that is smaller than both does harm. */
export function mtuFindings(world: World, paths: ExpectedPath[]): Finding[] {
  const graphs = new Map<number, SwitchGraph>();
  const tooSmall = new Map<Device, { hosts: Set<string>; arrays: Set<string>; bytes: number }>();
  for (const { initiator, target } of paths.filter((path) => path.initiator.ip)) {
    const vlan = vlanOf(world, initiator);
    const graph = cached(
      graphs,
      vlan,
      () => new SwitchGraph(vlanLinks(world, vlan).filter((link) => !link.blocked)),
    );
    const [near = [], far = []] = [initiator, target].map((end) =>
      workingPorts(world, end).map((port) => world.peer(port).device),
    );
    const [host, array] = [initiator.port.device, target.port.device];
    const bytes = Math.min(mtuOf(world, host), mtuOf(world, array));
    for (const element of near.flatMap((from) => far.flatMap((to) => graph.route(from, to) ?? []))) {
      if ('ends' in element || mtuOf(world, element) >= bytes) continue;
      const entry = cached(tooSmall, element, () => ({
        hosts: new Set<string>(),
        arrays: new Set<string>(),
        bytes,
      }));
      entry.hosts.add(host.name);
      entry.arrays.add(array.name);
      entry.bytes = Math.max(entry.bytes, bytes);
    }
  }
  return [...tooSmall].map(([device, { hosts, arrays, bytes }]) => ({
    rule: 'mtu-mismatch',
    severity: 'error',
    things: thingsOf('device', [device.name, ...hosts, ...arrays]),
    text: `${device.name} has an MTU of ${mtuOf(world, device)}, but ${listed([...hosts])} ${hosts.size > 1 ? 'use' : 'uses'} ${bytes} with ${listed([...arrays])}. Connections open, then hang on large packets.`,
    fix: `Raise the MTU of ${device.name} to ${bytes}, or lower that of the hosts.`,
  }));
}
