import { Radar } from 'lucide-react';
import { type ReactElement, use } from 'react';
import { headingAt } from '../../engine/drawing/curve.ts';
import type { Cable, Scene } from '../../engine/drawing/scene.ts';
import type { CapturedFrame } from '../../engine/frames/types.ts';
import { useView } from '../state/view.ts';
import { textWidth } from '../topology/Label.tsx';
import { TextScale } from '../topology/text-scale.ts';
import { Mark } from '../ui/Mark.tsx';
import { colorOf, summaryOf } from './appearance.ts';
import { creditHolder } from './credits.ts';
import { useFrames } from './state.ts';
import './tap-mark.css';

function FrameOnCable({
  cable: { curve, ends },
  frame,
}: {
  cable: Cable;
  frame: CapturedFrame;
}): ReactElement {
  const scale = use(TextScale);
  const way = frame.from === ends[0].port ? 1 : -1;
  const { x, y, dx, dy } = headingAt(curve, curve.length / 2);
  const { name } = summaryOf(frame);
  const { credits } = frame;
  const note = credits ? `${creditHolder(frame)} has ${credits.left}/${credits.granted}` : '';
  const width = Math.max(textWidth(name, 11, 650), textWidth(note, 10)) + 16;
  const height = note ? 32 : 20;
  return (
    <Mark
      label={`${name} from ${frame.from} to ${frame.to}`}
      color={colorOf(frame)}
      transform={`translate(${x},${y}) scale(${scale})`}
    >
      <g transform={`rotate(${(Math.atan2(way * dy, way * dx) * 180) / Math.PI})`}>
        <path key={frame.number} className="tap-frame" d="M-15,-4h16v-6l14,10l-14,10v-6h-16z" />
      </g>
      <g className="tap-label" transform={`translate(0,${-height - 17})`}>
        <rect x={-width / 2} width={width} height={height} rx={6} />
        <text y={10.5}>{name}</text>
        <text y={22.5} className="tap-note">
          {note}
        </text>
      </g>
    </Mark>
  );
}

/** Marks the tapped link on the topology, and shows the selected frame crossing it. */
export function TapMark({ scene }: { scene: Scene }): ReactElement | null {
  const tapped = useFrames((state) => state.capture?.ends);
  const frame = useFrames((state) => state.selected);
  const inSight = useView(({ panels }) => panels.includes('frames'));
  const cable = tapped && scene.cables.find(({ ends }) => ends.every(({ port }) => tapped.includes(port)));
  if (!cable) return null;
  const { x, y } = headingAt(cable.curve, cable.curve.length / 2);
  return (
    <g className="tap-mark" data-tap={tapped[0]}>
      <path className="tap-glow" d={cable.curve.path} />
      {frame && inSight ? (
        <FrameOnCable cable={cable} frame={frame} />
      ) : (
        <Mark className="tap-badge" label={`Tap on ${tapped[0]}`} transform={`translate(${x},${y})`}>
          <circle r={10} />
          <Radar x={-6.5} y={-6.5} size={13} strokeWidth={2.25} />
        </Mark>
      )}
    </g>
  );
}
