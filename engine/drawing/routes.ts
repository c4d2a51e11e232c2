import { groups, range } from 'd3-array';
import type { Lab, Link } from '../lab/schema.ts';
import type { Tiers } from './columns.ts';
import { idOf, membersOf, type Part } from './groups.ts';
import { deviceOf } from './lookups.ts';

/** The links that one stroke stands for: one, a bundle's parallel members, or in a large lab all between two cards. */
export interface Route {
  members: number[];
  /** The cards at its ends. */
  ends: [string, string];
}

export function routesOf({ links }: Lab, parts: Part[] | undefined, compact: boolean): Route[] {
  const holders = new Map(
    parts?.flatMap((part) => membersOf(part).map((name) => [name, idOf(part)] as const)),
  );
  const endsOf = (index: number): [string, string] =>
    (links[index] as Link).ends.map((port) => holders.get(deviceOf(port)) ?? deviceOf(port)) as [
      string,
      string,
    ];
  return groups(range(links.length), (index) => {
    const { bundle } = links[index] as Link;
    if (parts) return endsOf(index).sort().join(' ');
    return compact && bundle !== undefined ? [bundle, ...endsOf(index)].join(':') : index;
  }).map(([, members]) => ({ members, ends: endsOf(members[0] ?? 0) }));
}

/** Gives the way to count the strokes that leave some devices by their busier side. */
export function portCounter(
  { links }: Lab,
  { columns }: Tiers,
  routes: Route[],
): (devices: string[]) => number {
  const leaving = new Map<string, { route: number; step: number }[]>();
  for (const [route, { members }] of routes.entries()) {
    for (const ends of members.map((index) => (links[index] as Link).ends.map(deviceOf))) {
      for (const [near = '', far = ''] of [ends, ends.toReversed()]) {
        if (!leaving.has(near)) leaving.set(near, []);
        leaving
          .get(near)
          ?.push({ route, step: Math.sign((columns.get(far) ?? 0) - (columns.get(near) ?? 0)) });
      }
    }
  }
  return (devices) => {
    const all = devices.flatMap((name) => leaving.get(name) ?? []);
    const toward = (way: number): number =>
      new Set(all.filter(({ step }) => step === way).map(({ route }) => route)).size;
    return Math.max(toward(-1), toward(1));
  };
}
