import { range } from 'd3';
import type { ReactElement } from 'react';
import { type Curve, curveThrough, headingAt } from '../../engine/drawing/curve.ts';
import type { Cable, Scene, Socket } from '../../engine/drawing/scene.ts';
import { isRaised } from '../alerts/focus.ts';
import type { Isolation, Push } from '../alerts/isolation.ts';
import { useLabPart } from '../state/document.ts';
import { Mark } from '../ui/Mark.tsx';

const CHEVRON_PITCH = 17;
const CLEAR_OF_PORT = 12;
const WAVE_STEP_MS = 110;
export const CHEVRON = 'M-2.5,-4.5L2.5,0L-2.5,4.5';

function Arrows({ curve, reversed }: { curve: Curve; reversed: boolean }): ReactElement {
  const room = curve.length - 2 * CLEAR_OF_PORT;
  const count = Math.max(1, Math.round(room / CHEVRON_PITCH));
  return (
    <>
      <path className="topo-pressure-band" d={curve.path} />
      {range(count).map((index) => {
        const distance = CLEAR_OF_PORT + ((index + 0.5) * room) / count;
        const { x, y, dx, dy } = headingAt(curve, reversed ? curve.length - distance : distance);
        const degrees = (Math.atan2(dy, dx) * 180) / Math.PI + (reversed ? 180 : 0);
        return (
          <path
            key={index}
            className="topo-pressure-arrow"
            d={CHEVRON}
            transform={`translate(${x},${y}) rotate(${degrees})`}
            style={{ animationDelay: `${(index - count) * WAVE_STEP_MS}ms` }}
          />
        );
      })}
    </>
  );
}

/** The back-pressure, drawn from the culprit through each switch to the senders that it holds up. */
export function PressureTree({ scene, isolation }: { scene: Scene; isolation: Isolation }): ReactElement {
  const { alert, pushes, victims } = isolation;
  const ports = useLabPart('ports');
  const cableAt = (id: string): Cable | undefined => scene.cables[ports[id]?.link ?? -1];
  // One path, or the band would deepen wherever victims share a way.
  const victimWays = new Set(victims.map(({ port, former }) => (former ? '' : cableAt(port)?.curve.path)));
  const socketAt = (id = ''): Socket | undefined => cableAt(id)?.ends.find(({ port }) => port === id);
  const draw = ({ from, to, behind }: Push): ReactElement | undefined => {
    const [cable, entry, exit] = [cableAt(from), socketAt(behind), socketAt(from)];
    return (
      cable && (
        <Mark key={to} label={`back-pressure from ${from} to ${to}`}>
          {/* A compact card has no room for them beside its name. */}
          {entry && exit && !exit.card.compact && (
            <Arrows curve={curveThrough({ ...entry, dx: -entry.dx, dy: -entry.dy }, exit)} reversed={false} />
          )}
          <Arrows curve={cable.curve} reversed={cable.ends[0].port !== from} />
        </Mark>
      )
    );
  };
  return (
    <g className="topo-pressure" data-raised={isRaised(alert)}>
      <path className="topo-victim-band" d={[...victimWays].join('')} />
      {pushes.length === 0 && <path className="topo-pressure-band" d={cableAt(alert.culprit)?.curve.path} />}
      {pushes.map(draw)}
    </g>
  );
}
