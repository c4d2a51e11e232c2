import type { Gbps } from '../catalog/model.ts';
import type { PortFigures } from '../runtime/figures.ts';

/** Ethernet is drawn hollow, so its slowest speeds need a little more width. */
export const CABLE_WIDTHS: Record<Gbps, number> = {
  1: 3,
  4: 1.5,
  8: 3,
  10: 5,
  16: 5,
  25: 7,
  32: 8,
  40: 9,
  64: 11,
  100: 11.5,
};

const FULL_DENSITY_MB_PER_SEC = 6400;
const LEAST_DENSITY = 0.06;

/** The share of a cable's places for dots that are taken. The scale is compressed, so that a trickle shows beside a flood. */
export function dotDensity(mbPerSec: number): number {
  if (mbPerSec <= 0) return 0;
  return Math.max(LEAST_DENSITY, Math.min(1, (mbPerSec / FULL_DENSITY_MB_PER_SEC) ** 0.3));
}

/** From this level of congestion on, a port is marked. */
export const SEVERE_LEVEL = 0.5;

const CALM_QUEUE_US = 20;
const WORST_QUEUE_US = 1000;

/** Any loss shows; the loss of one frame in ten fills the ring. */
const LEAST_DROP_LEVEL = 0.25;
const WORST_DROP_SHARE = 0.1;

/** How much of a port's ring is filled, from 0 to 1: the worst of its time held up and its queueing. */
export function congestionLevel({
  zeroCreditPercent,
  pausedPercent,
  queueUs,
}: Pick<PortFigures, 'zeroCreditPercent' | 'pausedPercent' | 'queueUs'>): number {
  const queueing =
    Math.log(Math.max(queueUs, CALM_QUEUE_US) / CALM_QUEUE_US) / Math.log(WORST_QUEUE_US / CALM_QUEUE_US);
  return Math.min(1, Math.max(zeroCreditPercent / 100, pausedPercent / 100, queueing));
}

/** The same for an Ethernet port's drops, out of the frames that its peer sent. */
export function dropLevel(drops: number, framesSent: number): number {
  if (drops === 0) return 0;
  return Math.min(1, Math.max(LEAST_DROP_LEVEL, drops / framesSent / WORST_DROP_SHARE));
}
