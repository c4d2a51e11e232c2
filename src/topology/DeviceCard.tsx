import { memo, type ReactElement, use } from 'react';
import type { PlacedCard } from '../../engine/drawing/layout.ts';
import { startMove } from '../editor/canvas/move.ts';
import { Plug } from '../editor/canvas/Plug.tsx';
import { openConsole } from '../state/consoles.ts';
import { useLabPart, useLabView } from '../state/document.ts';
import { formatMbPerSec, formatPercent } from '../state/format.ts';
import { useLive } from '../state/live.ts';
import { deviceStatesOf, modelOf } from '../state/lookups.ts';
import { deviceIcon } from '../ui/device-icon.ts';
import { CardRow, UnlistedRows } from './CardRows.tsx';
import { Label } from './Label.tsx';
import { useSelectable } from './selectable.ts';
import { compactScale, TextScale } from './text-scale.ts';

/** A switch shows what it forwards, between its ports; a host or array how busy its CPU is. */
function Reading({ card }: { card: PlacedCard }): ReactElement | null {
  const view = useLabView();
  const { name, kind, width, height, portsTop, dense, compact } = card;
  const scale = use(TextScale);
  const text = useLive(({ readout }) => {
    if (view.lab.devices[name]?.failed) return 'Failed';
    if (!readout) return '';
    if (kind === 'switch') return formatMbPerSec(deviceStatesOf(view, readout).get(name)?.mbPerSec ?? 0);
    return `CPU ${formatPercent((readout.hosts[name] ?? readout.arrays[name])?.cpuPercent ?? 0)}`;
  });
  if (compact && kind === 'switch')
    return (
      <text
        className="topo-figure topo-faint"
        textAnchor="middle"
        x={width / 2}
        y={height / 2 + 9}
        fontSize={11.5 * compactScale(scale)}
      >
        {text}
      </text>
    );
  if (kind !== 'switch' && scale > 1 && !compact) return null;
  if (kind !== 'switch')
    return (
      <text
        className="topo-reading topo-faint"
        x={width - (compact && kind === 'host' ? 14 : compact ? 10 : 12)}
        y={compact ? 13 : dense ? 15 : 17}
        fontSize={10}
      >
        {compact ? card.rows.length > 0 && 'MB/s' : text}
      </text>
    );
  const [value, unit] = text.split(' ');
  const y = (portsTop + height) / 2;
  return (
    <text className="topo-figure" textAnchor="middle" fontSize={13 * scale} fontWeight={550}>
      <tspan x={width / 2} y={y - 6 * scale}>
        {value}
      </tspan>
      <tspan x={width / 2} y={y + 7 * scale} fontSize={10 * scale} fontWeight={400} className="topo-faint">
        {unit}
      </tspan>
    </text>
  );
}

export const DeviceCard = memo(function DeviceCard({ card }: { card: PlacedCard }): ReactElement {
  const lab = useLabPart('lab');
  const { name, kind, width, height, headerHeight } = card;
  const Icon = deviceIcon(modelOf(lab, name));
  const slim = card.compact || (card.dense && kind !== 'switch');
  const [title = ''] = modelOf(lab, name)?.title.split(',') ?? [];
  const scale = use(TextScale);
  const far = scale > 1;
  const textX = card.compact ? 26 : slim ? 30 : 38;
  const slimY = !card.compact ? 15 : kind === 'switch' ? height / 2 - 8 : 13;
  const besideName = card.compact ? (kind === 'switch' ? 5 : 42) : kind === 'switch' || far ? 8 : 64;
  return (
    <g
      className="topo-device"
      transform={`translate(${card.x},${card.y})`}
      data-failed={lab.devices[name]?.failed}
      data-device={name}
      data-framed={card.framed}
      onPointerDown={(event) => card.framed || startMove(event, { kind: 'device', id: name })}
    >
      <g {...useSelectable({ kind: 'device', id: name }, `${kind} ${name}`, () => openConsole(name))}>
        <rect className="topo-card" width={width} height={height} rx={slim ? 7 : 10} />
        {card.compact && <title>{title}</title>}
        {kind === 'switch' && !slim && <path className="topo-rule" d={`M1,${headerHeight}H${width - 1}`} />}
        <Icon
          className="topo-icon"
          x={card.compact ? 8 : slim ? 10 : 12}
          y={slim ? slimY - 7 : 15}
          size={slim ? 14 : 18}
          strokeWidth={1.75}
        />
        <Label
          text={name}
          x={textX}
          y={slim ? slimY : far ? 24 : 17}
          width={width - textX - besideName}
          sizePx={13 * (card.compact ? compactScale(scale) : scale)}
          leastPx={card.compact ? 11 : 13}
          weight={600}
        />
        {!slim && !far && (
          <Label
            text={lab.devices[name]?.npv ? `NPV · ${title}` : title}
            x={textX}
            y={33}
            width={width - textX - 8}
            sizePx={10.5}
            className="topo-faint"
          />
        )}
        <Reading card={card} />
      </g>
      {card.rows.map((row) => (
        <CardRow key={`${row.kind}:${row.name}`} card={card} row={row} />
      ))}
      <UnlistedRows card={card} />
      <Plug card={card} />
    </g>
  );
});
