import type { Gbps } from '../../engine/catalog/model.ts';
import type { PortFigures } from '../../engine/runtime/figures.ts';

export const CABLE_WIDTHS: Record<Gbps, number> = { 4: 1.5, 8: 3, 16: 5, 32: 8, 64: 11 };

const FULL_DENSITY_MB_PER_SEC = 6400;
const LEAST_DENSITY = 0.06;

/** The share of a cable's places for dots that are taken. The scale is compressed, so that a trickle shows beside a flood. */
export function dotDensity(mbPerSec: number): number {
  if (mbPerSec <= 0) return 0;
  return Math.max(LEAST_DENSITY, Math.min(1, (mbPerSec / FULL_DENSITY_MB_PER_SEC) ** 0.3));
}

const CALM_QUEUE_US = 20;
const WORST_QUEUE_US = 1000;

/** How much of a port's ring is filled, from 0 to 1: the worse of its zero-credit time and its queueing. */
export function congestionLevel({
  zeroCreditPercent,
  queueUs,
}: Pick<PortFigures, 'zeroCreditPercent' | 'queueUs'>): number {
  const queueing =
    Math.log(Math.max(queueUs, CALM_QUEUE_US) / CALM_QUEUE_US) / Math.log(WORST_QUEUE_US / CALM_QUEUE_US);
  return Math.min(1, Math.max(zeroCreditPercent / 100, queueing));
}
