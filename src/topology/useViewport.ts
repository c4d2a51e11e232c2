import { type D3ZoomEvent, select, type ZoomTransform, zoom, zoomIdentity, zoomTransform } from 'd3';
import { type RefObject, useCallback, useLayoutEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { type Box, boxAround, centreOf } from '../../engine/drawing/boxes.ts';
import { addsToSelection } from '../editor/canvas/selection.ts';
import { useCanvas } from '../editor/canvas/state.ts';
import { useView } from '../state/view.ts';
import { useKeptFraming } from './use-kept-framing.ts';

const MARGIN = { x: 20, y: 14 };
const LARGEST_FIT = 1.5;
/** An empty canvas has room for a host, a switch and an array side by side, and a search ends no smaller. */
const WORKING_SCALE = 0.85;
const DRAGGED = '.topo-device:not([data-framed]),  .topo-port, .canvas-plug, .canvas-note, .canvas-tray';

interface Viewport {
  transform: ZoomTransform;
  /** The same, but it stays behind until a turn of the wheel has ended. */
  rested: ZoomTransform;
  size: { width: number; height: number };
  zoomBy: (factor: number) => void;
}

function fitted(
  bounds: Box,
  width: number,
  height: number,
  coveredPx: number,
  largest = LARGEST_FIT,
): ZoomTransform {
  const blank = bounds.width <= 1;
  const scale = Math.max(
    0.01,
    Math.min(
      blank ? WORKING_SCALE : largest,
      (width - 2 * MARGIN.x) / bounds.width,
      (height - coveredPx - 2 * MARGIN.y) / bounds.height,
    ),
  );
  const centre = centreOf(bounds);
  return zoomIdentity
    .translate(width / 2, (height + coveredPx) / 2)
    .scale(scale)
    .translate(-centre.x, -centre.y);
}

function shows(transform: ZoomTransform, { width, height }: Viewport['size'], box: Box): boolean {
  const [left, top] = transform.apply([box.x, box.y]);
  const [right, bottom] = transform.apply([box.x + box.width, box.y + box.height]);
  return left >= 0 && top >= 0 && right <= width && bottom <= height;
}

/** Pan and zoom. The scene stays fitted as the panel resizes, until the user takes over. It leaves `coveredPx` free at the top. */
export function useViewport(svg: RefObject<SVGSVGElement | null>, bounds: Box, coveredPx: number): Viewport {
  const [transform, setTransform] = useState(zoomIdentity);
  const [rested, setRested] = useState(zoomIdentity);
  const [size, setSize] = useState({ width: 0, height: 0 });
  const [behaviour] = useState(() =>
    zoom<SVGSVGElement, unknown>()
      .scaleExtent([0.01, 4])
      .clickDistance(4)
      .filter(
        (event: MouseEvent) =>
          event.type === 'wheel' ||
          (!event.button && !addsToSelection(event) && !(event.target as Element).closest(DRAGGED)),
      ),
  );
  const fitCount = useView((view) => view.fitCount);
  const steeredAt = useRef(-1);
  const latestBounds = useRef(bounds);
  useLayoutEffect(() => {
    latestBounds.current = bounds;
  });

  useLayoutEffect(() => {
    const element = svg.current as SVGSVGElement;
    behaviour.on('zoom', (event: D3ZoomEvent<SVGSVGElement, unknown>) => {
      if (event.sourceEvent?.type !== 'wheel') setRested(event.transform);
      if (!event.sourceEvent) {
        setTransform(event.transform);
        return;
      }
      steeredAt.current = useView.getState().fitCount;
      // The browser sends these just before a frame, which a scheduled render would miss.
      flushSync(() => setTransform(event.transform));
    });
    behaviour.on('end', (event: D3ZoomEvent<SVGSVGElement, unknown>) => setRested(event.transform));
    select(element).call(behaviour).on('dblclick.zoom', null);
    const measure = (): void => setSize({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => {
      observer.disconnect();
      select(element).on('.zoom', null);
    };
  }, [svg, behaviour]);

  useLayoutEffect(() => {
    if (!svg.current || size.width === 0 || steeredAt.current === fitCount) return;
    select(svg.current).call(
      behaviour.transform,
      fitted(latestBounds.current, size.width, size.height, coveredPx),
    );
  }, [svg, behaviour, size, fitCount, coveredPx]);

  const sought = useCanvas((state) => state.sought);
  useLayoutEffect(() => {
    if (!svg.current || !sought || size.width === 0) return;
    useCanvas.setState({ sought: null });
    steeredAt.current = useView.getState().fitCount;
    const now = zoomTransform(svg.current);
    // An alert's banner may have just taken part of the panel.
    const { clientWidth: width, clientHeight: height } = svg.current;
    if (!sought.closely && shows(now, { width, height }, sought.box)) return;
    const box = sought.closely ? sought.box : boxAround([sought.box, latestBounds.current]);
    const largest = sought.closely ? Math.max(now.k, WORKING_SCALE) : now.k;
    select(svg.current).call(behaviour.transform, fitted(box, width, height, coveredPx, largest));
  }, [svg, behaviour, size, sought, coveredPx]);

  useKeptFraming(steeredAt.current === fitCount ? transform : null, size, (kept) => {
    steeredAt.current = fitCount;
    if (svg.current) select(svg.current).call(behaviour.transform, kept);
  });

  const zoomBy = useCallback(
    (factor: number): void => {
      steeredAt.current = useView.getState().fitCount;
      if (svg.current) select(svg.current).call(behaviour.scaleBy, factor);
    },
    [svg, behaviour],
  );
  return { transform, rested, size, zoomBy };
}
