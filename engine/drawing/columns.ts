import type { Lab } from '../lab/schema.ts';
import { deviceOf, devicesOfKind, roleOf, vpcPeerOf } from './lookups.ts';

/** Each device's neighbours, once for each cable. */
export type Neighbours = Map<string, string[]>;

/** Where each device belongs, before anything is measured. */
export interface Tiers {
  neighbours: Neighbours;
  columns: Map<string, number>;
  /** For each switch. */
  fabrics: Map<string, number>;
}

function neighboursIn(lab: Lab): Neighbours {
  const neighbours: Neighbours = new Map(Object.keys(lab.devices).map((name) => [name, []]));
  for (const { ends } of lab.links) {
    neighbours.get(deviceOf(ends[0]))?.push(deviceOf(ends[1]));
    neighbours.get(deviceOf(ends[1]))?.push(deviceOf(ends[0]));
  }
  return neighbours;
}

/** Hops from the nearest of `starts`, through switches only. */
function hopsFrom(starts: string[], neighbours: Neighbours, switches: Set<string>): Map<string, number> {
  const hops = new Map(starts.map((name) => [name, 0]));
  for (const [name, count] of hops) {
    for (const next of neighbours.get(name) ?? []) {
      if (switches.has(next) && !hops.has(next)) hops.set(next, count + 1);
    }
  }
  return hops;
}

/**
 * Numbers the sets of switches that cables join, in the order of the lab. Ethernet-only switches join no two fabrics
 * into one: those that serve several get a fraction, which stands them between.
 */
function assignFabrics(lab: Lab, neighbours: Neighbours): Map<string, number> {
  const switches = devicesOfKind(lab, 'switch');
  const bridges = new Set(switches.filter((name) => roleOf(lab, name) === 'bridge'));
  const forwarders = new Set(switches.filter((name) => !bridges.has(name)));
  const fabrics = new Map<string, number>();
  for (const start of [...forwarders, ...bridges]) {
    if (fabrics.has(start)) continue;
    const members = [...hopsFrom([start], neighbours, bridges.has(start) ? bridges : forwarders).keys()];
    const served = new Set(
      members.flatMap((name) => neighbours.get(name) ?? []).flatMap((name) => fabrics.get(name) ?? []),
    );
    const between = Math.min(...served) + (served.size > 1 ? 0.5 : 0);
    for (const name of members) fabrics.set(name, served.size > 0 ? between : switches.indexOf(start));
  }
  return fabrics;
}

/** Hosts go first and arrays last. Between them, a switch stands by how much nearer it is to one than the other. */
function assignColumns(lab: Lab, neighbours: Neighbours): Map<string, number> {
  const hosts = devicesOfKind(lab, 'host');
  const arrays = devicesOfKind(lab, 'array');
  const switches = new Set(devicesOfKind(lab, 'switch'));
  const fromHosts = hopsFrom(hosts, neighbours, switches);
  const fromArrays = hopsFrom(arrays, neighbours, switches);
  const ownLean = (name: string): number => (fromHosts.get(name) ?? 0) - (fromArrays.get(name) ?? 0);
  // A vPC pair stands in one column, whichever of the two is named by the other.
  const lean = (name: string): number => Math.max(ownLean(name), ownLean(vpcPeerOf(lab, name) ?? name));

  const columns = new Map(hosts.map((name) => [name, 0]));
  let lastColumn = 0;
  for (const start of switches) {
    if (columns.has(start)) continue;
    const fabric = [...hopsFrom([start], neighbours, switches).keys()];
    const leans = [...new Set(fabric.map(lean))].sort((a, b) => a - b);
    for (const name of fabric) columns.set(name, 1 + leans.indexOf(lean(name)));
    lastColumn = Math.max(lastColumn, leans.length);
  }
  for (const name of arrays) columns.set(name, lastColumn + 1);
  return columns;
}

export function tiersOf(lab: Lab): Tiers {
  const neighbours = neighboursIn(lab);
  return { neighbours, columns: assignColumns(lab, neighbours), fabrics: assignFabrics(lab, neighbours) };
}
