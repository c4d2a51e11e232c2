import type { ZoomTransform } from 'd3';
import { type ReactElement, useLayoutEffect, useMemo, useRef, useState } from 'react';
import type { Scene } from '../../engine/drawing/scene.ts';
import { isRaised } from '../alerts/focus.ts';
import type { Isolation } from '../alerts/isolation.ts';
import { useLabView } from '../state/document.ts';
import { useLive } from '../state/live.ts';
import { useScript } from '../state/script.ts';
import { useView } from '../state/view.ts';
import { PROTOCOL_STYLES, resolveColor } from '../theme/palette.ts';
import type { Wiring } from './Drawing.tsx';
import { FpinFlights, paintFpin, placeOf, stillFlights } from './fpin-flights.ts';
import { paintTraffic, streamsOf } from './paint-traffic.ts';
import { textScaleAt } from './text-scale.ts';

const UNITS_PER_MS = 0.06;
const MOST_FLOWING = 400;
const DIMMED = 0.28;

interface TrafficCanvasProps {
  scene: Scene;
  wiring: Wiring;
  transform: ZoomTransform;
  size: { width: number; height: number };
  isolation?: Isolation;
}

/** Dots fade with their cables, and leave the tree to its arrows for as long as it pushes back. */
function opacities(isolation: Isolation | undefined): (port: string) => number {
  if (!isolation) return () => 1;
  const pushed = new Set(
    isRaised(isolation.alert) ? isolation.pushes.flatMap(({ from, to }) => [from, to]) : [],
  );
  return (port) => (pushed.has(port) ? 0 : isolation.ports.has(port) ? 1 : DIMMED);
}

/** Reading a token makes the browser work out every style, so it is done once for each theme. */
function readColors(): { dots: Map<string, string>; fpin: { fill: string; ground: string } } {
  return {
    dots: new Map(Object.entries(PROTOCOL_STYLES).map(([id, { color }]) => [id, resolveColor(color)])),
    fpin: { fill: resolveColor('var(--accent)'), ground: resolveColor('var(--bg)') },
  };
}

/** Every moving dot, on one canvas. They stand still while paused, and for people who ask for less motion. */
export function TrafficCanvas({
  scene,
  wiring,
  transform,
  size,
  isolation,
}: TrafficCanvasProps): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const motion = useRef({ travelled: 0, atMs: 0 });
  const [flights] = useState(() => new FpinFlights());
  const { links, ports, fpins } = useLabView();
  const sample = useLive((live) => live.readout);
  const pace = useLive(({ playing, speed }) => (playing ? Math.sqrt(speed === 'max' ? 5 : speed) : 0));
  const scriptMs = useScript(({ clockMs }) => clockMs);
  const theme = useView((view) => view.theme);
  const streams = useMemo(
    () =>
      streamsOf([...wiring.full, ...wiring.thin].slice(0, MOST_FLOWING), links, sample, opacities(isolation)),
    [wiring, links, sample, isolation],
  );
  const ratio = window.devicePixelRatio;

  // biome-ignore lint/correctness/useExhaustiveDependencies: the tokens' values follow the theme
  const colors = useMemo(readColors, [theme]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new size needs a repaint
  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context) return;
    const moving = pace > 0 && !matchMedia('(prefers-reduced-motion: reduce)').matches;
    flights.launch(fpins, performance.now());
    let frame = 0;
    const paint = (): void => {
      const nowMs = performance.now();
      const { atMs } = motion.current;
      const travelled = scriptMs === null ? motion.current.travelled : scriptMs * UNITS_PER_MS;
      motion.current = {
        travelled: travelled + (moving ? Math.min(nowMs - atMs, 50) * UNITS_PER_MS * pace : 0),
        atMs: nowMs,
      };
      context.reset();
      context.setTransform(
        ratio * transform.k,
        0,
        0,
        ratio * transform.k,
        ratio * transform.x,
        ratio * transform.y,
      );
      paintTraffic(context, streams, motion.current.travelled, (protocol) => colors.dots.get(protocol) ?? '');
      const flying = moving ? flights.at(nowMs) : stillFlights(fpins, useLive.getState().nowUs);
      for (const flight of flying) {
        const cable = scene.cables[ports[flight[0]]?.link ?? -1];
        context.globalAlpha = isolation && !isolation.ports.has(flight[0]) ? DIMMED : 1;
        if (cable) paintFpin(context, placeOf(cable, flight), textScaleAt(transform.k), colors.fpin);
      }
      if (moving && streams.length + flying.length > 0) frame = requestAnimationFrame(paint);
    };
    paint();
    return () => cancelAnimationFrame(frame);
  }, [streams, fpins, pace, scriptMs, transform, ratio, colors, size]);

  return (
    <canvas
      ref={canvas}
      className="topo-traffic"
      width={Math.round(size.width * ratio)}
      height={Math.round(size.height * ratio)}
    />
  );
}
