// The Fibre Channel links between two switches, taken together: what may cross them, and what does.
import { switchesOf } from '../../fabric/cabling.ts';
import { addTo, cached } from '../../lab/groups.ts';
import type { Figures } from '../../runtime/figures.ts';
import { counted, grouped, listed } from '../../runtime/phrases.ts';
import type { Domain, Link, Port } from '../../runtime/state.ts';
import { need, type World } from '../../runtime/world.ts';
import type { ExpectedPath } from './expected-paths.ts';
import type { Finding } from './findings.ts';
import { linkThing } from './things.ts';

/** The usual rule of thumb for host bandwidth to ISL bandwidth. */
const MOST_FAN_IN = 7;
const SATURATED_PERCENT = 90;

interface Span {
  name: string;
  links: Link[];
  /** The largest share of each port's traffic that may cross. */
  hosts: Map<Port, number>;
  targets: Set<Port>;
}

const spanName = ({ ends }: Link): string =>
  ends
    .map(({ device }) => device.name)
    .sort()
    .join(' and ');

/** Each link's share of the traffic between two domains, which every switch spreads over its equal-cost ways. */
function routeShares(world: World, from: Domain, to: Domain): Map<Link, number> {
  const shares = new Map<Link, number>();
  let front = new Map([[from, 1]]);
  while (front.size > 0) {
    const next = new Map<Domain, number>();
    for (const [domain, share] of front) {
      const ports = (domain.nextPorts.get(to.index) ?? []).map((id) => world.port(id));
      for (const port of ports) {
        const far = need(world.state.domains.get(`${world.peer(port).device.name}:${domain.vsan}`));
        shares.set(world.link(port), (shares.get(world.link(port)) ?? 0) + share / ports.length);
        next.set(far, (next.get(far) ?? 0) + share / ports.length);
      }
    }
    front = next;
  }
  return shares;
}

function spansOf(world: World, paths: ExpectedPath[]): Span[] {
  const byName = new Map<string, Link[]>();
  for (const link of world.state.links) {
    const native = link.medium === 'fc' && link.ends[0].state === 'online';
    if (switchesOf(link) && (native || link.joined.size > 0)) addTo(byName, spanName(link), link);
  }
  const spans = [...byName].map(
    ([name, links]): Span => ({ name, links, hosts: new Map(), targets: new Set() }),
  );
  const spanOf = new Map(spans.flatMap((span) => span.links.map((link) => [link, span] as const)));
  const routes = new Map<string, Map<Span | undefined, number>>();
  for (const { initiator, target } of paths) {
    const [from, to] = [initiator.login?.domain, target.login?.domain];
    if (!from || !to) continue;
    const crossed = cached(routes, `${from.key} ${to.key}`, () => {
      const shares = new Map<Span | undefined, number>();
      for (const [link, share] of routeShares(world, from, to))
        shares.set(spanOf.get(link), (shares.get(spanOf.get(link)) ?? 0) + share);
      return shares;
    });
    const uplinks = initiator.uplinks.map((port) => [spanOf.get(world.link(port)), 1] as const);
    for (const [span, share] of [...crossed, ...uplinks]) {
      span?.hosts.set(initiator.port, Math.max(share, span.hosts.get(initiator.port) ?? 0));
      span?.targets.add(target.port);
    }
  }
  return spans;
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function busiestPercent({ links }: Span, figures: Figures): number {
  const ports = links.flatMap(({ ends }) => ends);
  const fromOneSide = ({ device }: Port): number =>
    sum(
      ports.map((port) => (port.device === device ? (figures.ports[port.id]?.utilizationPercent ?? 0) : 0)),
    );
  return Math.max(...need(links[0]).ends.map(fromOneSide)) / links.length;
}

function spanFindings(world: World, span: Span, figures?: Figures): Finding[] {
  const { name, links, hosts, targets } = span;
  const things = links.map(linkThing);
  const gbps = (port: Port): number => world.link(port).gbps ?? 0;
  const speeds = links.map((link) => link.gbps ?? 0);
  const capacity = sum(speeds);
  const ratio = sum([...hosts].map(([port, share]) => gbps(port) * share)) / capacity;
  const percent = figures && busiestPercent(span, figures);
  const fanIn = `${Math.round(ratio * 10) / 10}:1`;
  const fix = 'Add ISLs, use faster ones, or move busy hosts to their array’s switch.';
  const found: Finding[] = [];
  if (percent !== undefined && percent >= SATURATED_PERCENT) {
    const text = `The ${grouped(capacity)}G between ${name} is ${Math.round(percent)}% busy, with a fan-in of ${fanIn}.`;
    found.push({ rule: 'isl-saturated', severity: 'warning', things, text, fix });
  }
  if (ratio > MOST_FAN_IN) {
    const arraysFaster = sum([...targets].map(gbps)) > capacity;
    const text = [
      `${counted(hosts.size, 'host port')} share ${grouped(capacity)}G between ${name}: a fan-in of ${fanIn}, where ${MOST_FAN_IN}:1 is the usual limit.`,
      arraysFaster ? '' : ' The array ports would fill first.',
      percent === undefined ? '' : ` It is ${Math.round(percent)}% busy.`,
    ].join('');
    found.push({
      rule: 'isl-oversubscribed',
      severity: arraysFaster ? 'warning' : 'note',
      things,
      text,
      fix,
    });
  }
  const distinct = [...new Set(speeds)].sort((a, b) => a - b);
  if (distinct.length > 1) {
    const text = `The links between ${name} run at ${listed(distinct.map((each) => `${each}G`))}. They cannot share a bundle, and traffic does not spread over them by speed.`;
    found.push({
      rule: 'speed-mismatch',
      severity: 'warning',
      things,
      text,
      fix: 'Run them all at one speed.',
    });
  }
  return found;
}

export function islFindings(world: World, paths: ExpectedPath[], figures?: Figures): Finding[] {
  return spansOf(world, paths).flatMap((span) => spanFindings(world, span, figures));
}
