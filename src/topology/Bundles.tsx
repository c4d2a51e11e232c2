import { extent, groups, mean } from 'd3';
import type { ReactElement } from 'react';
import { headingAt } from '../../engine/drawing/curve.ts';
import type { PlacedCard } from '../../engine/drawing/layout.ts';
import type { Scene, Stroke } from '../../engine/drawing/scene.ts';
import type { LinkView } from '../../engine/runtime/view.ts';
import { useLabView } from '../state/document.ts';
import { vpcPeerOf } from '../state/lookups.ts';
import { select, useView } from '../state/view.ts';
import { Mark } from '../ui/Mark.tsx';

const OVERHANG = 10;
const VPC_LOOP_FROM_PORT = 12;
const VPC_MARGIN = 7;

/** The usual sign for a trunk or port channel: a loop round its members. A vPC's is where its legs meet. */
function Loop({ name, strokes }: { name: string; strokes: Stroke[] }): ReactElement {
  const [hub, ...others] = (strokes[0]?.ends ?? []).filter(({ card }) =>
    strokes.every(({ ends }) => ends.some((end) => end.card === card)),
  );
  const forked = hub !== undefined && others.length === 0;
  const places = strokes.map(({ curve, ends }) => {
    const nearHub = ends[0].card === hub?.card ? VPC_LOOP_FROM_PORT : curve.length - VPC_LOOP_FROM_PORT;
    return headingAt(curve, forked ? nearHub : curve.length / 2);
  });
  const upright = strokes[0]?.ends[0].dx === 0;
  const [low = 0, high = 0] = extent(places, ({ x, y }) => (upright ? x : y));
  const across = mean(places, ({ x, y }) => (upright ? y : x));
  const tight = hub?.card.compact ? 0.7 : 1;
  const [middle, reach] = [(low + high) / 2, (high - low) / 2 + OVERHANG * tight];
  const shape = upright
    ? { cx: middle, cy: across, rx: reach, ry: 6 * tight }
    : { cx: across, cy: middle, rx: 6 * tight, ry: reach };
  return (
    <Mark label={`bundle ${name}`}>
      <ellipse className="topo-bundle" {...shape} />
    </Mark>
  );
}

/** How many members a stroke stands for. Each press selects the next of them. */
function Count({ stroke, links }: { stroke: Stroke; links: LinkView[] }): ReactElement {
  const { x, y } = headingAt(stroke.curve, stroke.countAt ?? 0);
  const up = links.filter(({ state }) => state === 'up').length;
  const text = up < links.length ? `${up}/${links.length}` : `×${up}`;
  const width = 7 + 6 * text.length;
  const [first, second] = new Set(links.map(({ bundle }) => bundle?.name));
  const name = (!second && first) || `at ${stroke.ends[0].port}`;
  const selected = (): number => links.findIndex(({ ends }) => ends[0] === useView.getState().selection?.id);
  const selectAt = (index: number): void => select({ kind: 'link', id: (links[index] as LinkView).ends[0] });
  const selectNext = (): void => selectAt((selected() + 1) % links.length);
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no button
    <g
      className="topo-count"
      role="button"
      tabIndex={0}
      aria-label={`bundle ${name}`}
      data-degraded={up < links.length}
      transform={`translate(${x},${y})`}
      onClick={selectNext}
      onContextMenu={() => selectAt(Math.max(0, selected()))}
      onKeyDown={({ key }) => key === 'Enter' && selectNext()}
    >
      <title>{`Bundle ${name}: ${up} of ${links.length} links up. Click to select each in turn.`}</title>
      <rect x={-width / 2} y={-6.5} width={width} height={13} rx={6.5} />
      <text>{text}</text>
    </g>
  );
}

/** Not `looped` where strokes gather links whatever their bundle. */
export function Bundles({ strokes, looped }: { strokes: Stroke[]; looped: boolean }): ReactElement {
  const { links } = useLabView();
  return (
    <>
      {groups(strokes, ({ members }) => links[members[0] ?? -1]?.bundle?.name).map(
        ([name, own]) =>
          looped &&
          name !== undefined &&
          (own.length > 1 || own[0]?.countAt === undefined) && <Loop key={name} name={name} strokes={own} />,
      )}
      {strokes.map(
        (stroke) =>
          stroke.countAt !== undefined && (
            <Count
              key={stroke.ends[0].port}
              stroke={stroke}
              links={stroke.members.flatMap((index) => links[index] ?? [])}
            />
          ),
      )}
    </>
  );
}

/** A frame round each vPC pair, while its switches stand next to each other. */
export function VpcFrames({ scene: { cards } }: { scene: Scene }): ReactElement[] {
  const { lab } = useLabView();
  return cards.flatMap((upper) => {
    const peer = upper.kind === 'switch' && vpcPeerOf(lab, upper.name);
    const below = ({ x, y }: PlacedCard): boolean => Math.abs(x - upper.x) < upper.width && y > upper.y;
    const [lower] = peer ? cards.filter(below).sort((a, b) => a.y - b.y) : [];
    if (!lower || lower.name !== peer) return [];
    const x = Math.min(upper.x, lower.x) - VPC_MARGIN;
    return (
      <Mark key={upper.name} className="topo-vpc" label={`vPC pair ${upper.name} and ${peer}`}>
        <rect
          x={x}
          y={upper.y - VPC_MARGIN}
          width={upper.width + Math.abs(upper.x - lower.x) + 2 * VPC_MARGIN}
          height={lower.y + lower.height - upper.y + 2 * VPC_MARGIN}
          rx={13}
        />
        <text x={x + 9} y={(upper.y + upper.height + lower.y) / 2}>
          vPC
        </text>
      </Mark>
    );
  });
}
