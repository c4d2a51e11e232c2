import { createContext } from 'react';

const SMALLEST_READABLE_ZOOM = 0.88;
const LARGEST_TEXT_SCALE = 1.4;

/** From afar, names and rates are drawn larger and the small print is left out. It goes in steps, so zooming seldom re-renders. */
export function textScaleAt(zoom: number): number {
  return Math.min(LARGEST_TEXT_SCALE, Math.max(1, Math.floor((10 * SMALLEST_READABLE_ZOOM) / zoom) / 10));
}

export const TextScale = createContext(1);

const LARGEST_COMPACT_SCALE = 1.2;

/** A compact card has less room to spare. */
export const compactScale = (scale: number): number => Math.min(scale, LARGEST_COMPACT_SCALE);
