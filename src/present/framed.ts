import { type Box, boxAround } from '../../engine/drawing/boxes.ts';
import type { Scene } from '../../engine/drawing/scene.ts';
import { usePresent } from './state.ts';

/** What the topology should fit: the devices that a story's step frames, or else everything. */
export function useFramed({ holders }: Scene, whole: Box): Box {
  const frame = usePresent((state) => state.frame);
  const framed = frame.flatMap((name) => holders.get(name) ?? []);
  return framed.length > 0 ? boxAround(framed) : whole;
}
