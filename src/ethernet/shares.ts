import { sum } from 'd3';
import type { TrafficClass } from '../../engine/lab/fields.ts';
import type { PortFigures } from '../../engine/runtime/figures.ts';
import type { EtsClass } from '../../engine/runtime/view.ts';

/** Whole percentages that add up to 100. */
export type Shares = Partial<Record<TrafficClass, number>>;

/** FCoE always has a class; these travel in `other` until given one. */
export const SEPARABLE = ['iscsi', 'nfs', 'smb', 'lan'] as const;
export type Separable = (typeof SEPARABLE)[number];

export const CLASS_LABELS: Record<TrafficClass, string> = {
  fcoe: 'FCoE',
  iscsi: 'iSCSI',
  nfs: 'NFS',
  smb: 'SMB',
  lan: 'LAN',
  other: 'Other',
};

/** Divides a whole number by weight; the largest remainders get the odd points. */
function divide(total: number, weights: [string, number][]): Shares {
  const all = sum(weights, ([, weight]) => weight);
  const parts = weights.map(([name, weight]) => {
    const exact = total * (all > 0 ? weight / all : 1 / weights.length);
    return { name, whole: Math.floor(exact), rest: exact % 1 };
  });
  const odd = total - sum(parts, ({ whole }) => whole);
  for (const part of parts.toSorted((a, b) => b.rest - a.rest).slice(0, odd)) part.whole++;
  return Object.fromEntries(parts.map(({ name, whole }) => [name, whole]));
}

/** A lab file may hold fractions, or a share for a class that carries nothing. */
export function sharesOf(classes: readonly EtsClass[]): Shares {
  return divide(
    100,
    classes.map(({ name, percent }) => [name, percent]),
  );
}

/** Sets one class's share. The others keep their proportions. */
export function withShare(shares: Shares, name: TrafficClass, percent: number): Shares {
  const others = Object.entries(shares).filter(([other]) => other !== name);
  return { ...shares, ...divide(100 - percent, others), [name]: percent };
}

/** A protocol leaves `other` with its even part of that share; the last to leave takes it all. */
export function withOwnClass(shares: Shares, protocol: Separable): Shares {
  const { other = 0, ...rest } = shares;
  const sharers = SEPARABLE.filter((each) => shares[each] === undefined).length;
  const own = Math.round(other / sharers);
  return sharers > 1 ? { ...rest, [protocol]: own, other: other - own } : { ...rest, [protocol]: other };
}

export function withoutOwnClass(shares: Shares, protocol: Separable): Shares {
  const { [protocol]: own = 0, other = 0, ...rest } = shares;
  return { ...rest, other: other + own };
}

export function actualPercent({ carries }: EtsClass, port: PortFigures): number {
  return sum(carries, (traffic) => port.utilizationPercentByProtocol[traffic]);
}
