import { max } from 'd3';
import { memo, type ReactElement, use, useCallback, useMemo } from 'react';
import { congestionLevel, dropLevel, SEVERE_LEVEL } from '../../engine/drawing/encodings.ts';
import type { Socket } from '../../engine/drawing/scene.ts';
import type { Figures } from '../../engine/runtime/figures.ts';
import { startCable } from '../editor/canvas/cabling.ts';
import { useLabPart } from '../state/document.ts';
import { useReading } from '../state/live.ts';
import { portNameOf } from '../state/lookups.ts';
import { useView } from '../state/view.ts';
import { listed } from './listed.ts';
import { useSelectable } from './selectable.ts';
import { TextScale } from './text-scale.ts';

const RING_STEPS = 20;

/** Clockwise from the top. */
function outline(r: number, square: boolean | undefined): string {
  if (!square) return `M0,${-r}A${r},${r} 0 1 1 0,${r}A${r},${r} 0 1 1 0,${-r}`;
  const half = r - 0.5;
  return `M0,${-half}H${half}V${half}H${-half}V${-half}Z`;
}

interface RingProps {
  level: number;
  radius: number;
  /** As an Ethernet port is. */
  square?: boolean;
  offline?: boolean;
}

/** The ring fills clockwise with congestion, and gains a mark when it is severe. */
export function Ring({ level, radius, square, offline }: RingProps): ReactElement {
  return (
    <>
      <path className="topo-ring" d={outline(radius, square)} />
      {level > 0 && (
        <path
          className="topo-ring-arc"
          data-severe={level >= SEVERE_LEVEL}
          d={outline(radius + 0.5, square)}
          pathLength={1}
          strokeDasharray={`${level} 1`}
        />
      )}
      {level >= SEVERE_LEVEL && <path className="topo-ring-mark" d="M0,-2.4V0.2M0,2.3v0.01" />}
      {offline && <path className="topo-ring-mark" d="M-2,-2L2,2M2,-2L-2,2" />}
    </>
  );
}

function levelAt({ ports, fromUs, untilUs }: Figures, port: string, peer = ''): number {
  const figures = ports[port];
  if (!figures) return 0;
  const framesSent = ((ports[peer]?.txFramesPerSec ?? 0) * (untilUs - fromUs)) / 1e6;
  const drops = figures.bufferDrops + figures.fcoeDrops + figures.oversizeDrops;
  return Math.max(congestionLevel(figures), dropLevel(drops, framesSent));
}

/** One end of a stroke. Where that stands for several ports, it shows the worst off of those that are online. */
export const PortRing = memo(function PortRing({
  socket,
  ids,
}: {
  socket: Socket;
  ids: string[];
}): ReactElement {
  const { x, y, dx, card } = socket;
  const ports = useLabPart('ports');
  const online = useMemo(() => ids.filter((id) => ports[id]?.state === 'online'), [ids, ports]);
  const port = useView(({ selection }) => ids.find((id) => id === selection?.id)) ?? online[0] ?? socket.port;
  const level = useReading(
    useCallback(
      (readout) => {
        const worst = readout && max(online, (id) => levelAt(readout, id, ports[id]?.peer));
        return Math.round((worst ?? 0) * RING_STEPS) / RING_STEPS;
      },
      [online, ports],
    ),
  );
  const far = use(TextScale) > 1 || card.compact;
  const inside = card.kind === 'switch';
  return (
    <g
      className="topo-port"
      data-device={card.group ? undefined : card.name}
      onPointerDown={(event) => card.group || startCable(event, port)}
      transform={`translate(${x},${y})`}
      {...useSelectable({ kind: 'port', id: port }, `port ${port}`)}
    >
      <title>{listed(ids, (id) => `${id}: ${ports[id]?.state}`)}</title>
      <circle className="topo-port-halo" r={card.dense ? 7.5 : 10} />
      <Ring
        level={level}
        radius={card.compact ? 4 : card.dense ? 4.5 : 5.5}
        square={ports[port]?.ethernet !== undefined}
        offline={online.length === 0}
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
});
