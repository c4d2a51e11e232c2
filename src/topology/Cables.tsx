import { rollups } from 'd3';
import { memo, type ReactElement, use } from 'react';
import type { Box } from '../../engine/drawing/boxes.ts';
import { headingAt } from '../../engine/drawing/curve.ts';
import { CABLE_WIDTHS } from '../../engine/drawing/encodings.ts';
import type { Stroke } from '../../engine/drawing/scene.ts';
import type { LinkView } from '../../engine/runtime/view.ts';
import { useLabPart } from '../state/document.ts';
import { formatMeters } from '../state/format.ts';
import { deviceOf } from '../state/lookups.ts';
import { useView } from '../state/view.ts';
import { listed } from './listed.ts';
import { useSelectable } from './selectable.ts';
import { TextScale } from './text-scale.ts';

const LONG_METERS = 1000;
const MOST_NOTED_CLIMB = 48;

const COMPACT_WIDTH = 0.7;
const NOTE_RISE = 15;
const WALL = 1.1;

function describe({ state, gbps, meters, bundle, blocked }: LinkView): string {
  return [
    state === 'up' ? `${gbps}G` : state,
    blocked && 'blocked',
    meters >= LONG_METERS && formatMeters(meters),
    bundle?.name,
  ]
    .filter(Boolean)
    .join(' · ');
}

/** Fibre Channel is a solid line, and Ethernet a hollow one. */
export function Line({ d, width, hollow }: { d: string; width: number; hollow: boolean }): ReactElement {
  return (
    <>
      <path className="topo-cable-line" data-hollow={hollow} d={d} strokeWidth={width} />
      {hollow && <path className="topo-cable-core" d={d} strokeWidth={width - 2 * WALL} />}
    </>
  );
}

/** A stroke looks like its best member, and stands for the one that is selected or else for that one. */
export const CableLine = memo(function CableLine({ stroke }: { stroke: Stroke }): ReactElement {
  const all = useLabPart('links');
  const links = stroke.members.flatMap((index) => all[index] ?? []);
  const best = links.find(({ state }) => state === 'up') ?? (links[0] as LinkView);
  const link =
    useView(({ selection }) => links.find(({ ends }) => ends.includes(selection?.id ?? ''))) ?? best;
  const up = best.state === 'up';
  const width =
    up && best.gbps ? CABLE_WIDTHS[best.gbps] * (stroke.ends[0].card.compact ? COMPACT_WIDTH : 1) : 2;
  const { path } = stroke.curve;
  const related = useView(({ selection }) =>
    links.some(({ ends }) =>
      ends.some((port) => selection?.id === (selection?.kind === 'device' ? deviceOf(port) : port)),
    ),
  );
  return (
    <g
      className="topo-cable"
      data-state={best.state}
      data-blocked={up && best.blocked}
      data-related={related}
      {...useSelectable({ kind: 'link', id: link.ends[0] }, `link ${link.ends.join(' to ')}`)}
    >
      <title>{listed(links, (each) => `${each.ends.join(' – ')}: ${each.reason ?? describe(each)}`)}</title>
      <path className="topo-cable-casing" d={path} strokeWidth={width + 3} />
      <path className="topo-cable-halo" d={path} strokeWidth={width + 7} />
      <Line d={path} width={width} hollow={up && best.medium === 'ethernet'} />
    </g>
  );
});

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

const covers = (box: Box, x: number, y: number): boolean =>
  x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;

/** Speed, length and bundle, written once above each run of like cables between two switches. */
export function CableNotes({ strokes, cards }: { strokes: Stroke[]; cards: Box[] }): ReactElement {
  const links = useLabPart('links');
  const notes = new Map<string, { x: number; y: number; upright: boolean; texts: string[] }>();
  const cables = strokes.flatMap((stroke) => stroke.members.map((index) => ({ index, stroke })));
  for (const {
    index,
    stroke: { ends, curve },
  } of cables) {
    const link = links[index];
    if (!link) continue;
    const news = link.meters >= LONG_METERS || link.state === 'segmented' || link.blocked;
    if (!news && (!link.isl || ends[0].card.compact)) continue;
    const key = ends
      .map(({ card }) => card.name)
      .sort()
      .join(':');
    const upright = ends[0].dx === 0;
    const { x, y: middleY } = headingAt(curve, curve.length / 2);
    const steep = !upright && Math.abs(ends[0].y - ends[1].y) > MOST_NOTED_CLIMB;
    const above = upright || steep ? middleY : Math.min(ends[0].y, ends[1].y);
    // A cable that passes under a card has its note below it.
    const y =
      !upright && cards.some((card) => covers(card, x, above - NOTE_RISE)) ? middleY + 2 * NOTE_RISE : above;
    const note = notes.get(key) ?? { x, y, upright, texts: [] };
    // On a steep cable the note lies across its neighbours, which only news is worth.
    if (steep && !news) continue;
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
            y={upright ? y : y - NOTE_RISE}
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
