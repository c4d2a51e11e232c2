import { extent, groups, mean } from 'd3';
import type { ReactElement } from 'react';
import type { LinkView } from '../../engine/runtime/view.ts';
import { headingAt } from './curve.ts';
import type { Cable } from './scene.ts';

const OVERHANG = 10;

/** The usual sign for a trunk or port channel: a loop round its members. */
export function BundleLoops({ cables, links }: { cables: Cable[]; links: LinkView[] }): ReactElement[] {
  return groups(cables, (_, index) => links[index]?.bundle?.name).flatMap(([name, members]) => {
    if (name === undefined) return [];
    const middles = members.map(({ curve }) => headingAt(curve, curve.length / 2));
    const upright = members[0]?.ends[0].dx === 0;
    const [low = 0, high = 0] = extent(middles, ({ x, y }) => (upright ? x : y));
    const across = mean(middles, ({ x, y }) => (upright ? y : x));
    const [middle, reach] = [(low + high) / 2, (high - low) / 2 + OVERHANG];
    const shape = upright
      ? { cx: middle, cy: across, rx: reach, ry: 6 }
      : { cx: across, cy: middle, rx: 6, ry: reach };
    return <ellipse key={name} className="topo-bundle" aria-label={`bundle ${name}`} {...shape} />;
  });
}
