import { select, type ZoomTransform, zoom, zoomIdentity } from 'd3';
import { type RefCallback, useCallback, useRef, useState } from 'react';

export interface Zoom {
  /** For the rectangle that takes the wheel and drags. */
  ref: RefCallback<SVGRectElement>;
  transform: ZoomTransform;
  scaleBy: (factor: number) => void;
  reset: () => void;
}

const MOST_ZOOM = 40;

/** Wheel to zoom and drag to pan, within a plot of the given size. A new size starts from the whole plot. */
export function useZoom(width: number, height: number): Zoom {
  const [transform, setTransform] = useState(zoomIdentity);
  const controls = useRef<Pick<Zoom, 'scaleBy' | 'reset'>>(undefined);
  const ref = useCallback(
    (element: SVGRectElement | null) => {
      if (!element) return;
      const extent: [[number, number], [number, number]] = [
        [0, 0],
        [width, height],
      ];
      const behaviour = zoom<SVGRectElement, unknown>()
        .extent(extent)
        .translateExtent(extent)
        .scaleExtent([1, MOST_ZOOM])
        .on('zoom', (event: { transform: ZoomTransform }) => setTransform(event.transform));
      const surface = select(element).call(behaviour);
      controls.current = {
        scaleBy: (factor): void => behaviour.scaleBy(surface, factor),
        reset: (): void => behaviour.transform(surface, zoomIdentity),
      };
      controls.current.reset();
      return (): void => void surface.on('.zoom', null);
    },
    [width, height],
  );
  return {
    ref,
    transform,
    scaleBy: (factor) => controls.current?.scaleBy(factor),
    reset: () => controls.current?.reset(),
  };
}
