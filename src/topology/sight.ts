// What is worth drawing of a large scene: only what is in or near the window, and from afar only tiles.
import type { ZoomTransform } from 'd3';
import { useDeferredValue, useMemo } from 'react';
import { type Box, overlaps } from '../../engine/drawing/boxes.ts';
import type { PlacedCard } from '../../engine/drawing/layout.ts';
import type { Scene } from '../../engine/drawing/scene.ts';

export interface Sight {
  /** `cards` shows everything; `names` a tile with a name for each device; `tiles` names only their groups. */
  detail: 'cards' | 'names' | 'tiles';
  /** Absent when the whole scene is drawn. */
  box?: Box;
}

const LEAST_CARD_ZOOM = 0.45;
const LEAST_NAME_ZOOM = 0.22;
const MOST_UNCULLED_CARDS = 60;
/** The box moves in steps of about this share of the window, so that panning seldom renders. */
const STEP_SHARE = 1 / 8;

const isCrowded = ({ cards }: Scene): boolean => cards.length > MOST_UNCULLED_CARDS;

/** Whether cards shrink to tiles from afar. Those in a grouped lab's columns are few, and never do. */
export const isTiled = (scene: Scene, card: PlacedCard): boolean =>
  card.framed ?? (!scene.parts && isCrowded(scene));

export const inSight = ({ box }: Sight, thing: Box): boolean => !box || overlaps(box, thing);

/** It lags behind a gesture, which therefore never waits for cards to be drawn. */
export function useSight(
  scene: Scene,
  transform: ZoomTransform,
  size: { width: number; height: number },
): Sight {
  const culled = isCrowded(scene) || scene.leads.length > 0;
  const zoom = culled ? transform.k : 1;
  const detail = zoom >= LEAST_CARD_ZOOM ? 'cards' : zoom >= LEAST_NAME_ZOOM ? 'names' : 'tiles';
  const step = 2 ** Math.round(Math.log2((STEP_SHARE * (size.width || 1)) / zoom));
  const corners = [...transform.invert([0, 0]), ...transform.invert([size.width, size.height])];
  const [x = 0, y = 0, right = 0, bottom = 0] =
    culled && detail !== 'tiles'
      ? corners.map((edge, index) => step * (Math.round(edge / step) + (index < 2 ? -1 : 1)))
      : [];
  return useDeferredValue(
    useMemo<Sight>(
      () => ({ detail, box: right > x ? { x, y, width: right - x, height: bottom - y } : undefined }),
      [detail, x, y, right, bottom],
    ),
  );
}
