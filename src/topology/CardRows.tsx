import { TriangleAlert } from 'lucide-react';
import { type ReactElement, use } from 'react';
import type { Card, Row } from '../../engine/drawing/cards.ts';
import type { Protocol } from '../../engine/lab/fields.ts';
import type { Figures } from '../../engine/runtime/figures.ts';
import type { LabView } from '../../engine/runtime/view.ts';
import { useLabView } from '../state/document.ts';
import { formatCount, formatMbPerSec, sentence } from '../state/format.ts';
import { useLive } from '../state/live.ts';
import { activeMigrations, volumeRatesOf } from '../state/lookups.ts';
import { select, useView } from '../state/view.ts';
import { THING_ICONS } from '../theme/icons.ts';
import { PROTOCOL_STYLES } from '../theme/palette.ts';
import { protocolPath } from '../ui/ProtocolMark.tsx';
import { Tooltip } from '../ui/Tooltip.tsx';
import { Label, textWidth } from './Label.tsx';
import { useSelectable } from './selectable.ts';
import { compactScale, TextScale } from './text-scale.ts';

function readingOf(view: LabView, { kind, name }: Row, sample: Figures | null): string {
  if (kind === 'vm') {
    const progress = progressOf(view, { kind, name });
    return progress === undefined
      ? `on ${view.lab.vms[name]?.datastore}`
      : `Migrating ${Math.floor(progress * 100)}%`;
  }
  if (kind === 'volume')
    return sample ? formatMbPerSec(volumeRatesOf(view, sample).get(name)?.mbPerSec ?? 0) : '';
  const status = view.workloads[name]?.status;
  if (status === 'stopped') return 'Stopped';
  if (!sample) return '';
  return status === 'idle' ? 'Idle' : formatMbPerSec(sample.workloads[name]?.mbPerSec ?? 0);
}

/** How much of a migration this row has done: the share copied, or for its source the share left. */
function progressOf(view: LabView, { kind, name }: Pick<Row, 'kind' | 'name'>): number | undefined {
  const migration = activeMigrations(view).find(({ vm, from, to }) =>
    kind === 'vm' ? vm === name : kind === 'volume' && (from === name || to === name),
  );
  if (!migration) return undefined;
  const { copiedBytes, totalBytes } = migration;
  return kind === 'volume' && migration.from === name
    ? 1 - copiedBytes / totalBytes
    : copiedBytes / totalBytes;
}

function protocolOf(view: LabView, { kind, name }: Row): Protocol | undefined {
  if (kind === 'vm') return undefined;
  return (kind === 'volume' ? view.lab.volumes : view.workloads)[name]?.protocol;
}

export function CardRow({ card, row }: { card: Card; row: Row }): ReactElement {
  const view = useLabView();
  const reading = useLive(({ readout }) => {
    const text = readingOf(view, row, readout);
    // A compact card's header gives the unit.
    return card.compact ? text.replace(/\sMB\/s$/, '') : text;
  });
  const progress = progressOf(view, row);
  const protocol = protocolOf(view, row);
  const idleReason = reading === 'Idle' ? view.workloads[row.name]?.idleReason : undefined;
  const scale = use(TextScale);
  const sizePx = card.compact ? 12 * compactScale(scale) : 11.5 * scale;
  const inset = card.compact ? 3 : card.dense ? 4 : 6;
  const indent = card.compact ? 19 : 25;
  // The side with the ports leaves them room.
  const width = card.width - 2 * inset - 4;
  const middle = card.rowHeight / 2;
  const readingWidth = Math.min(textWidth(reading, sizePx) + (idleReason ? 20 : 6), width * 0.56);
  return (
    <Tooltip
      content={
        idleReason
          ? sentence(idleReason)
          : protocol
            ? `${row.name}: ${PROTOCOL_STYLES[protocol].label} ${row.kind}`
            : `Virtual machine ${row.name}`
      }
    >
      <g
        className="topo-row"
        data-nested={row.nested}
        data-idle={idleReason !== undefined}
        transform={`translate(${inset + (card.kind === 'array' ? 4 : 0)},${row.top})`}
        {...useSelectable({ kind: row.kind, id: row.name }, `${row.kind} ${row.name}`)}
      >
        <rect className="topo-row-box" width={width} height={row.height} rx={5} />
        {progress !== undefined && (
          <rect className="topo-progress" width={width * progress} height={2 * middle} rx={5} />
        )}
        {protocol ? (
          <path
            d={protocolPath(protocol, 44)}
            transform={`translate(${indent / 2 + 0.5},${middle})`}
            fill={PROTOCOL_STYLES[protocol].color}
          />
        ) : (
          <THING_ICONS.vm className="topo-icon" x={indent / 2 - 6} y={middle - 6.5} size={13} />
        )}
        <Label
          text={row.name}
          x={indent}
          y={middle}
          width={width - indent - (card.compact ? 4 : 8) - readingWidth}
          sizePx={sizePx}
          leastPx={card.compact ? 10.5 : 11.5}
          weight={row.kind === 'vm' ? 600 : 450}
        />
        {idleReason && (
          <TriangleAlert className="topo-warning" x={width - 4 - readingWidth} y={middle - 6} size={12} />
        )}
        <Label
          text={reading}
          x={width - 7}
          y={middle}
          width={readingWidth}
          sizePx={sizePx}
          className="topo-reading"
        />
      </g>
    </Tooltip>
  );
}

/** Counts the rows that have no room, unless one of them is selected: then that one takes the line. */
export function UnlistedRows({ card }: { card: Card }): ReactElement | null {
  const { name, unlisted, rowHeight } = card;
  const selected = useView(({ selection }) =>
    unlisted.find((row) => row.kind === selection?.kind && row.name === selection.id),
  );
  if (selected) return <CardRow card={card} row={selected} />;
  if (!unlisted[0]) return null;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it is part of the card, which is a button
    <text
      className="topo-faint topo-more"
      x={26}
      y={unlisted[0].top + rowHeight / 2}
      onClick={() => select({ kind: 'device', id: name })}
    >
      {formatCount(unlisted.length)} more
    </text>
  );
}
