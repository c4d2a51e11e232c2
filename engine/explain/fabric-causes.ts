// Why two ports are not in one fabric: VSANs, ISLs that fail to join, and cables in the wrong place.

import { isIsl, linkSettings } from '../fabric/cabling.ts';
import { fabricName, fabricOf } from '../fabric/domains.ts';
import { mergeZoning } from '../fabric/zone-merge.ts';
import type { Action } from '../lab/actions.ts';
import { cached } from '../lab/groups.ts';
import type { Device, Domain, Fabric, Link, NPort, Port } from '../runtime/state.ts';
import { need, type World } from '../runtime/world.ts';
import { cause } from './cause.ts';
import { fcoeCause, inactiveVsan, linkCause, portsOf } from './link-causes.ts';
import { revealDevice, revealFabric, revealPort } from './reveal.ts';
import type { Cause } from './types.ts';
import type { ZoneIndex } from './zone-index.ts';

/** The cabled way between two switches that has the fewest links that do not work. */
export function cabledWay(
  world: World,
  [from, to]: [Device, Device],
  counts: (link: Link) => boolean,
  works: (link: Link) => boolean,
): Port[] | undefined {
  const ways = new Map<Device, Port[]>();
  const queue: [Device, Port[]][] = [[from, []]];
  for (let next = queue.shift(); next && !ways.has(to); next = queue.shift()) {
    const [device, way] = next;
    if (ways.has(device)) continue;
    ways.set(device, way);
    for (const port of portsOf(world, device).filter((each) => counts(world.link(each)))) {
      const step: [Device, Port[]] = [world.peer(port).device, [...way, port]];
      if (works(world.link(port))) queue.unshift(step);
      else queue.push(step);
    }
  }
  return ways.get(to);
}

/** The smaller side is the one to renumber, since its devices must log in again. */
function domainConflict(world: World, port: Port, sides: Domain[]): Cause | undefined {
  const [few = [], many = []] = sides
    .map((side) => fabricOf(world, side).domains)
    .sort((a, b) => a.length - b.length || need(b[0]).index - need(a[0]).index);
  const clash = few === many ? undefined : few.find(({ id }) => many.some((other) => other.id === id));
  if (!clash) return undefined;
  const rival = need(many.find(({ id }) => id === clash.id)).switch;
  const taken = new Set([...world.state.domains.values()].map(({ id }) => id));
  let domain = 1;
  while (taken.has(domain)) domain++;
  const { name } = clash.switch;
  return cause('domain-conflict', port, {
    text: `The ISL from ${port.id} to ${port.peer} is segmented: ${rival.name} and ${name} both have domain ID ${clash.id}, and neither can give way.`,
    fix: `Give ${name} a free domain ID, such as ${domain}. Its devices log in again.`,
    actions: [{ do: 'set-device', device: name, domain }],
    reveal: [
      revealPort(world, port, 'isolation'),
      ...sides.map((side) => revealFabric(world, side, 'domains')),
    ],
    also: [rival, clash.switch],
  });
}

/** Domain IDs are compared first, so a zone conflict may be waiting behind a clash. */
export function segmentCauses(world: World, link: Link, vsan: number): Cause[] {
  const outage = link.segmented.get(vsan);
  if (!outage) return [];
  const [port] = link.ends;
  const sides = link.ends.map(({ device }) => need(world.state.domains.get(`${device.name}:${vsan}`)));
  const [near, far] = [need(sides[0]), need(sides[1])];
  const clash = domainConflict(world, port, sides);
  const merge = mergeZoning(world, near, far);
  const reveal = [
    revealPort(world, port, 'isolation'),
    ...sides.map((side) => revealFabric(world, side, 'defined')),
  ];
  const isl = `The ISL from ${port.id} to ${port.peer}`;
  const causes = clash ? [clash] : [];
  if ('problem' in merge)
    causes.push(
      cause('zone-conflict', port, {
        text: `${isl} ${clash ? 'would still segment' : 'is segmented'}, because its two sides cannot merge their zoning: ${merge.problem}.`,
        fix: 'Make the two sides agree, or clear the zoning of one, and then reset the link.',
        reveal,
      }),
    );
  if (causes.length > 0) return causes;
  return [
    cause(outage.kind, port, {
      text: `${isl} is segmented by a conflict that has since been mended (${outage.reason}). An ISL tries again only when it is reset.`,
      fix: `Reset the link: disable ${port.id} and enable it.`,
      actions: [{ do: 'reset-link', port: port.id }],
      reveal,
    }),
  ];
}

/** Why an ISL does not join the fabrics of a VSAN. */
function islCause(world: World, port: Port, vsan: number): Cause | undefined {
  const link = world.link(port);
  const { vsans } = linkSettings(world, link);
  const plain = linkCause(world, port) ?? segmentCauses(world, link, vsan)[0] ?? fcoeCause(world, port, vsan);
  if (plain) return plain;
  if (vsans && !vsans.includes(vsan))
    return cause('vsan-not-on-trunk', link.ends[0], {
      text: `The ISL from ${link.ends[0].id} to ${link.ends[1].id} does not allow VSAN ${vsan}; it allows ${vsans.join(', ') || 'none'}.`,
      fix: `Add VSAN ${vsan} to the trunk’s allowed list.`,
      actions: [{ do: 'set-link', port: link.ends[0].id, vsans: [...vsans, vsan] }],
      reveal: [revealPort(world, port, 'trunk')],
    });
  return link.ends.map((end) => inactiveVsan(world, end, vsan)).find(Boolean);
}

function wrongVsan(index: ZoneIndex, ends: [NPort, NPort], fabrics: [Fabric, Fabric]): Cause {
  const { world } = index;
  const vsanOf = (side: number): number => need(fabrics[side]?.domains[0]).vsan;
  // The port that its own VSAN has no zone for is the one out of place; failing that, the one left in VSAN 1.
  const lost = ends.map((end, side) => (index.expectedIn(end) ? 2 : Number(vsanOf(side) === 1)));
  const side = need(lost[1]) > need(lost[0]) ? 1 : 0;
  const port = world.peer(ends[side].port);
  const vsan = vsanOf(1 - side);
  return cause('wrong-vsan', port, {
    text: `${ends[side].port.id} is on ${port.id}, in VSAN ${vsanOf(side)}, but ${need(ends[1 - side]).port.id} is in VSAN ${vsan}. Nothing crosses between VSANs.`,
    fix: `Put ${port.id} in VSAN ${vsan}.`,
    actions: [{ do: 'set-port', port: port.id, vsan }],
    reveal: [revealPort(world, port, 'vsan')],
  });
}

function crossed(index: ZoneIndex, end: NPort, here: Fabric, there: Fabric): Cause {
  const { world } = index;
  const { port } = end;
  const twin = portsOf(world, port.device)
    .flatMap(({ nPorts }) => nPorts.map((id) => need(world.state.nPorts.get(id))))
    .find((each) => index.fabricOf(each) === there && index.expectedIn(each) === here)?.port;
  const [a, b] = twin && twin.index < port.index ? [twin, port] : [port, twin];
  const swap: Action[] = b
    ? [
        {
          do: 'edit-lab',
          label: 'Swap two cables',
          links: { [a.id]: { ends: [a.id, b.peer] }, [b.id]: { ends: [b.id, a.peer] } },
        },
      ]
    : [];
  return cause('crossed-cables', a, {
    text: b
      ? `The cables of ${port.device.name} are crossed: ${a.id} goes to ${a.peer} and ${b.id} to ${b.peer}, and each is zoned in the other’s fabric.`
      : `${port.id} is cabled to ${port.peer}, but its zones are in the fabric of ${fabricName(world, there)}.`,
    fix: b ? 'Swap the two cables.' : `Move its cable to the fabric of ${fabricName(world, there)}.`,
    actions: swap,
    reveal: [
      ...[here, there].map(({ domains }) => revealFabric(world, need(domains[0]), 'members')),
      revealDevice(world, port.device, 'identity', 'fcp'),
    ],
    also: b ? [b] : [],
  });
}

/** For two ports in different fabrics. */
export function apartCause(index: ZoneIndex, ends: [NPort, NPort], fabrics: [Fabric, Fabric]): Cause {
  const { world } = index;
  const [near, far] = [need(fabrics[0].domains[0]), need(fabrics[1].domains[0])];
  const [way] = cached(index.waysBetween, `${near.key} ${far.key}`, () => [
    cabledWay(
      world,
      [near.switch, far.switch],
      (link) => isIsl(world, link),
      ({ joined }) => joined.has(near.vsan),
    ),
  ]);
  if (way && near.vsan !== far.vsan) return wrongVsan(index, ends, fabrics);
  const gap = way?.find((port) => !world.link(port).joined.has(near.vsan));
  const broken = gap && islCause(world, gap, near.vsan);
  if (broken) return broken;
  for (const [side, other] of [
    [0, 1],
    [1, 0],
  ] as const)
    if (!way && index.expectedIn(ends[side]) === fabrics[other])
      return crossed(index, ends[side], fabrics[side], fabrics[other]);
  const [{ port }, { port: target }] = ends;
  return cause('separate-fabrics', port, {
    text: `${port.id} is in the fabric of ${fabricName(world, fabrics[0])} and ${target.id} in that of ${fabricName(world, fabrics[1])}. No working ISL joins them.`,
    fix: `Cable a port of ${target.device.name} to the fabric of ${fabricName(world, fabrics[0])}.`,
    reveal: [revealFabric(world, near, 'domains'), revealFabric(world, near, 'logins')],
    also: [target.device],
  });
}
