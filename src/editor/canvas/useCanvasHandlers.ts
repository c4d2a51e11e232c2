import { type MouseEvent, type RefObject, type SVGProps, useEffect, useRef } from 'react';
import type { MenuEntry } from '../../ui/Menu.tsx';
import { revealSelections } from './framing.ts';
import { canvasMenu } from './menu.ts';
import { listenForNudges, startMarquee } from './move.ts';
import { clientOf, toScene } from './pointer.ts';
import { addsToSelection, selectThings } from './selection.ts';
import { useCanvas } from './state.ts';

/** Makes the topology's SVG the canvas for as long as it is mounted. */
export function useCanvasHandlers(svg: RefObject<SVGSVGElement | null>): {
  handlers: SVGProps<SVGSVGElement>;
  menu: () => MenuEntry[];
} {
  const menuAt = useRef({ x: 0, y: 0 });
  useEffect(() => {
    useCanvas.setState({ svg: svg.current });
    const stop = listenForNudges();
    const stopRevealing = revealSelections(svg.current as SVGSVGElement);
    return () => {
      stop();
      stopRevealing();
      useCanvas.setState({ svg: null, sought: null, tray: null });
    };
  }, [svg]);
  const clearOnBackground = (event: MouseEvent): void => {
    if (event.target === svg.current && !addsToSelection(event)) selectThings([]);
  };
  return {
    menu: () => canvasMenu(menuAt.current),
    handlers: {
      onClick: clearOnBackground,
      onContextMenu(event) {
        menuAt.current = toScene(clientOf(event));
        clearOnBackground(event);
      },
      onPointerDown(event) {
        if (!(event.target as Element).closest('.canvas-tray')) useCanvas.setState({ tray: null });
        if (event.target === svg.current && event.button === 0 && addsToSelection(event)) startMarquee(event);
      },
    },
  };
}
