import { ChevronDown, ChevronRight } from 'lucide-react';
import { type KeyboardEvent, memo, type ReactElement, use, useMemo } from 'react';
import { mosaicPaths, stateOfAll } from '../../engine/drawing/device-states.ts';
import { FRAME, mosaicOf } from '../../engine/drawing/group-cards.ts';
import { type Group, spanOf, titleOf } from '../../engine/drawing/groups.ts';
import type { PlacedCard } from '../../engine/drawing/layout.ts';
import { formatMbPerSec } from '../state/format.ts';
import { toggleGroup } from './grouping.ts';
import { Label, textWidth } from './Label.tsx';
import { compactScale, TextScale } from './text-scale.ts';
import { useDeviceStates } from './use-device-states.ts';
import './groups.css';

interface GroupProps {
  card: PlacedCard;
  group: Group;
}

function Closed({ card, group }: GroupProps): ReactElement {
  const states = useDeviceStates();
  const { mbPerSec, condition, trouble } = stateOfAll(states, group.members);
  const cells = useMemo(() => mosaicOf(group, card), [group, card]);
  const scale = compactScale(use(TextScale));
  const { width, height } = card;
  const rate = formatMbPerSec(mbPerSec);

  const narrow = card.kind === 'switch';
  const rateWidth = narrow ? 0 : textWidth(rate, 11.5) + 4;
  return (
    <g data-condition={condition}>
      <rect className="topo-card topo-stack" x={5} y={4} width={width - 10} height={height} rx={7} />
      <rect className="topo-card topo-group-face" width={width} height={height} rx={7} />
      <ChevronRight className="topo-icon" x={4} y={6} size={14} />
      <Label
        text={titleOf(group)}
        x={20}
        y={13}
        width={width - 26 - rateWidth}
        sizePx={13 * scale}
        leastPx={11}
        weight={600}
      />
      <text
        className={narrow ? 'topo-figure topo-faint' : 'topo-reading'}
        x={narrow ? 8 : width - 8}
        y={narrow ? 44 : 13}
        fontSize={11.5}
      >
        {rate}
      </text>
      <Label
        text={trouble ?? spanOf(group)}
        x={8}
        y={30}
        width={width - 14}
        sizePx={11 * scale}
        leastPx={9.5}
        className={trouble ? 'topo-trouble' : 'topo-faint'}
      />
      {mosaicPaths(states, cells).map(([each, d]) => (
        <path key={each} className="topo-cells" data-condition={each} d={d} />
      ))}
    </g>
  );
}

function Heading({ card, group }: GroupProps): ReactElement {
  const { mbPerSec, condition, trouble } = stateOfAll(useDeviceStates(), group.members);
  const scale = use(TextScale);
  const middle = FRAME.header / 2;
  return (
    <g data-condition={condition}>
      <rect className="topo-heading" width={card.width} height={FRAME.header - 4} rx={10} />
      <ChevronDown className="topo-icon" x={7} y={middle - 8} size={16} />
      <text x={FRAME.pad + 2} y={middle} fontSize={12 * scale} className="topo-figure">
        <tspan fontSize={14 * scale} fontWeight={600}>
          {titleOf(group)}
        </tspan>
        <tspan dx={12} className={trouble ? 'topo-trouble' : 'topo-faint'}>
          {trouble ?? spanOf(group)}
        </tspan>
        <tspan dx={12} className="topo-faint">
          {formatMbPerSec(mbPerSec)}
        </tspan>
      </text>
    </g>
  );
}

/** Closed, it is one button; open, its heading is. The button is the same one, so it keeps the keyboard's focus. */
export const GroupCard = memo(function GroupCard({ card, group }: GroupProps): ReactElement {
  const open = card.seats !== undefined;
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter') toggleGroup(group);
  };
  return (
    <g className="topo-group" transform={`translate(${card.x},${card.y})`}>
      {open && <rect className="topo-frame" width={card.width} height={card.height} rx={10} />}
      {/* biome-ignore lint/a11y/useSemanticElements: SVG has no button */}
      <g
        role="button"
        tabIndex={0}
        aria-label={`group ${titleOf(group)}, ${spanOf(group)}`}
        aria-expanded={open}
        onClick={() => toggleGroup(group)}
        onKeyDown={onKeyDown}
      >
        <title>{`${spanOf(group)}. Click to ${open ? 'collapse' : 'expand'}.`}</title>
        {open ? <Heading card={card} group={group} /> : <Closed card={card} group={group} />}
      </g>
    </g>
  );
});
