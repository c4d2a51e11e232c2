import { type ReactElement, useMemo } from 'react';
import type { Row } from '../../engine/drawing/cards.ts';
import { layOut, type PlacedCard } from '../../engine/drawing/layout.ts';
import { buildScene } from '../../engine/drawing/scene.ts';
import type { Lab } from '../../engine/lab/schema.ts';
import { modelOf } from '../state/lookups.ts';
import { PROTOCOL_STYLES } from '../theme/palette.ts';
import { deviceIcon } from '../ui/device-icon.ts';
import { protocolPath } from '../ui/ProtocolMark.tsx';
import { Label } from './Label.tsx';
import './topology.css';

function RowMark({ lab, card, row }: { lab: Lab; card: PlacedCard; row: Row }): ReactElement | null {
  const workload = row.kind === 'workload' ? lab.workloads[row.name] : undefined;
  const vm = lab.vms[row.kind === 'vm' ? row.name : (workload?.vm ?? '')];
  const protocol = lab.volumes[vm?.datastore ?? workload?.volume ?? row.name]?.protocol;
  if (!protocol || row.nested) return null;
  return (
    <g transform={`translate(24,${row.top + row.height / 2})`} fill={PROTOCOL_STYLES[protocol].color}>
      <path d={protocolPath(protocol, 130)} />
      <rect x={18} y={-4} width={card.width - 64} height={8} rx={4} opacity={0.35} />
    </g>
  );
}

/** A lab's topology as the workspace lays it out, small and still. */
export function Miniature({ lab }: { lab: Lab }): ReactElement {
  const { cards, groups, strokes, bounds } = useMemo(() => buildScene(lab, layOut(lab)), [lab]);
  return (
    <svg
      className="topo-miniature"
      viewBox={`${bounds.x - 8} ${bounds.y - 8} ${bounds.width + 16} ${bounds.height + 16}`}
      aria-hidden="true"
    >
      {strokes.map(({ ends, curve }) => (
        <path key={ends[0].port} className="topo-cable-line" d={curve.path} strokeWidth={5} />
      ))}
      {groups.map(({ name, x, y, width, height }) => (
        <rect key={name} className="topo-card" {...{ x, y, width, height }} rx={14} />
      ))}
      {cards.map((card) => {
        const Icon = deviceIcon(modelOf(lab, card.name));
        const y = (card.compact && card.kind === 'switch' ? card.height : card.headerHeight) / 2 + 1;
        const textX = card.compact ? 12 : 43;
        return (
          <g key={card.name} transform={`translate(${card.x},${card.y})`}>
            <rect className="topo-card" width={card.width} height={card.height} rx={14} />
            {!card.compact && <Icon className="topo-icon" x={13} y={y - 11} size={22} />}
            <Label
              text={card.name}
              x={textX}
              y={y}
              width={card.width - textX - 7}
              sizePx={card.dense ? 17 : 21}
              weight={550}
            />
            {card.rows.map((row) => (
              <RowMark key={`${row.kind}:${row.name}`} lab={lab} card={card} row={row} />
            ))}
          </g>
        );
      })}
    </svg>
  );
}
