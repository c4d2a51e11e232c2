import type { ZoomTransform } from 'd3';
import { type ReactElement, useLayoutEffect, useMemo, useRef } from 'react';
import { useLabView } from '../state/document.ts';
import { useLive } from '../state/live.ts';
import { useView } from '../state/view.ts';
import { PROTOCOL_STYLES, resolveColor } from '../theme/palette.ts';
import { paintTraffic, streamsOf } from './paint-traffic.ts';
import type { Scene } from './scene.ts';

const UNITS_PER_MS = 0.06;

interface TrafficCanvasProps {
  scene: Scene;
  transform: ZoomTransform;
  size: { width: number; height: number };
}

/** Every moving dot, on one canvas. They stand still while paused, and for people who ask for less motion. */
export function TrafficCanvas({ scene, transform, size }: TrafficCanvasProps): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const motion = useRef({ travelled: 0, atMs: 0 });
  const { links } = useLabView();
  const sample = useLive((live) => live.readout);
  const pace = useLive(({ playing, speed }) => (playing ? Math.sqrt(speed === 'max' ? 5 : speed) : 0));
  const theme = useView((view) => view.theme);
  const streams = useMemo(() => streamsOf(scene.cables, links, sample), [scene, links, sample]);
  const ratio = window.devicePixelRatio;

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new theme or size needs a repaint
  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context) return;
    const colors = new Map(
      Object.entries(PROTOCOL_STYLES).map(([id, { color }]) => [id, resolveColor(color)]),
    );
    const moving = pace > 0 && streams.length > 0 && !matchMedia('(prefers-reduced-motion: reduce)').matches;
    let frame = 0;
    const paint = (): void => {
      const nowMs = performance.now();
      const { travelled, atMs } = motion.current;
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
      paintTraffic(context, streams, motion.current.travelled, (protocol) => colors.get(protocol) ?? '');
      if (moving) frame = requestAnimationFrame(paint);
    };
    paint();
    return () => cancelAnimationFrame(frame);
  }, [streams, pace, transform, ratio, theme, size]);

  return (
    <canvas
      ref={canvas}
      className="topo-traffic"
      width={Math.round(size.width * ratio)}
      height={Math.round(size.height * ratio)}
    />
  );
}
