import { rollups } from 'd3';
import { type ReactElement, use } from 'react';
import type { LinkView } from '../../engine/runtime/view.ts';
import { useLabView } from '../state/document.ts';
import { formatMeters } from '../state/format.ts';
import { useLive } from '../state/live.ts';
import { portNameOf } from '../state/lookups.ts';
import { useView } from '../state/view.ts';
import { headingAt } from './curve.ts';
import { CABLE_WIDTHS, congestionLevel } from './encodings.ts';
import type { Cable, Socket } from './scene.ts';
import { useSelectable } from './selectable.ts';
import { TextScale } from './text-scale.ts';

const LONG_METERS = 1000;
const MOST_NOTED_CLIMB = 48;

function describe({ state, gbps, meters, bundle }: LinkView): string {
  return [state === 'up' ? `${gbps}G` : state, meters >= LONG_METERS && formatMeters(meters), bundle?.name]
    .filter(Boolean)
    .join(' · ');
}

export function CableLine({ cable, link }: { cable: Cable; link: LinkView }): ReactElement {
  const width = link.state === 'up' && link.gbps ? CABLE_WIDTHS[link.gbps] : 2;
  const { path } = cable.curve;
  const related = useView(({ selection }) =>
    cable.ends.some(({ port, card }) => selection?.id === (selection?.kind === 'device' ? card.name : port)),
  );
  return (
    <g
      className="topo-cable"
      data-state={link.state}
      data-related={related}
      {...useSelectable({ kind: 'link', id: link.ends[0] }, `link ${link.ends.join(' to ')}`)}
    >
      <title>{`${link.ends.join(' – ')}: ${link.reason ?? describe(link)}`}</title>
      <path className="topo-cable-casing" d={path} strokeWidth={width + 3} />
      <path className="topo-cable-halo" d={path} strokeWidth={width + 7} />
      <path className="topo-cable-line" d={path} strokeWidth={width} />
    </g>
  );
}

/** One fact a line, as the gap between two cards is narrow. */
function noteLines(texts: string[]): string[] {
  const counts = rollups(
    texts,
    ({ length }) => length,
    (text) => text,
  );
  return [
    ...new Set(counts.flatMap(([text, count]) => (count > 1 ? `${count} × ${text}` : text).split(' · '))),
  ];
}

/** Speed, length and bundle, written once above each run of like cables between two switches. */
export function CableNotes({ cables, links }: { cables: Cable[]; links: LinkView[] }): ReactElement {
  const notes = new Map<string, { x: number; y: number; upright: boolean; texts: string[] }>();
  for (const [index, { ends, curve }] of cables.entries()) {
    const link = links[index];
    if (!link || !(link.isl || link.meters >= LONG_METERS)) continue;
    const key = ends
      .map(({ card }) => card.name)
      .sort()
      .join(':');
    const upright = ends[0].dx === 0;
    const { x, y: middleY } = headingAt(curve, curve.length / 2);
    const steep = !upright && Math.abs(ends[0].y - ends[1].y) > MOST_NOTED_CLIMB;
    const y = upright || steep ? middleY : Math.min(ends[0].y, ends[1].y);
    const note = notes.get(key) ?? { x, y, upright, texts: [] };
    // On a steep cable the note lies across its neighbours, which only news is worth.
    if (steep && link.meters < LONG_METERS && link.state !== 'segmented') continue;
    notes.set(key, {
      ...note,
      x: Math.max(x, note.x),
      y: Math.min(y, note.y),
      texts: [...note.texts, describe(link)],
    });
  }
  return (
    <g className="topo-note" fontSize={10.5 * use(TextScale)}>
      {[...notes].flatMap(([key, { x, y, upright, texts }]) =>
        noteLines(texts).map((line, index, { length }) => (
          <text
            key={key + line}
            x={upright ? x + 12 : x}
            y={upright ? y : y - 15}
            dy={`${1.2 * (index - (length - 1) / (upright ? 2 : 1))}em`}
            textAnchor={upright ? 'start' : 'middle'}
          >
            {line}
          </text>
        )),
      )}
    </g>
  );
}

const RING_STEPS = 20;
const SEVERE = 0.5;

/** The ring fills clockwise with congestion, and gains a mark when it is severe. */
export function Ring({
  level,
  radius,
  offline,
}: {
  level: number;
  radius: number;
  offline?: boolean;
}): ReactElement {
  return (
    <>
      <circle className="topo-ring" r={radius} />
      {level > 0 && (
        <circle
          className="topo-ring-arc"
          data-severe={level >= SEVERE}
          r={radius + 0.5}
          pathLength={1}
          strokeDasharray={`${level} 1`}
          transform="rotate(-90)"
        />
      )}
      {level >= SEVERE && <path className="topo-ring-mark" d="M0,-2.4V0.2M0,2.3v0.01" />}
      {offline && <path className="topo-ring-mark" d="M-2,-2L2,2M2,-2L-2,2" />}
    </>
  );
}

export function PortRing({ socket }: { socket: Socket }): ReactElement {
  const { port, x, y, dx, card } = socket;
  const state = useLabView().ports[port]?.state;
  const level = useLive(({ readout }) => {
    const figures = readout?.ports[port];
    return figures ? Math.round(congestionLevel(figures) * RING_STEPS) / RING_STEPS : 0;
  });
  const far = use(TextScale) > 1;
  const inside = card.kind === 'switch';
  return (
    <g
      className="topo-port"
      transform={`translate(${x},${y})`}
      {...useSelectable({ kind: 'port', id: port }, `port ${port}`)}
    >
      <title>{`${port}: ${state}`}</title>
      <circle className="topo-port-halo" r={card.dense ? 7.5 : 10} />
      <Ring
        level={state === 'online' ? level : 0}
        radius={card.dense ? 4.5 : 5.5}
        offline={state !== 'online'}
      />
      {dx !== 0 && !far && (inside || !card.dense) && (
        <text
          x={dx * (inside ? -11 : 9)}
          y={inside ? 0 : -11}
          textAnchor={dx > 0 === inside ? 'end' : 'start'}
        >
          {portNameOf(port)}
        </text>
      )}
    </g>
  );
}
