import { type ZoomTransform, zoomIdentity } from 'd3';
import { useLayoutEffect } from 'react';
import { useFraming } from '../state/framing.ts';
import { useArrangement } from './arrangement.ts';

/** Tells snapshots where the user has steered the topology, if anywhere, and goes where an opened one says. */
export function useKeptFraming(
  steered: ZoomTransform | null,
  { width, height }: { width: number; height: number },
  steer: (transform: ZoomTransform) => void,
): void {
  // A snapshot does not hold which groups are open, so a place among them would mean nothing in it.
  const regrouped = useArrangement(({ open }) => open !== undefined);
  useLayoutEffect(() => {
    const [x = 0, y = 0] = steered?.invert([width / 2, height / 2]) ?? [];
    useFraming.setState({ shown: steered && !regrouped ? { x, y, zoom: steered.k } : null });
  }, [steered, regrouped, width, height]);

  const wanted = useFraming((state) => state.wanted);
  useLayoutEffect(() => {
    if (!wanted || width === 0) return;
    useFraming.setState({ wanted: null });
    steer(
      zoomIdentity
        .translate(width / 2, height / 2)
        .scale(wanted.zoom)
        .translate(-wanted.x, -wanted.y),
    );
  }, [wanted, width, height, steer]);
}
