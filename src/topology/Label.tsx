import type { ReactElement } from 'react';

interface LabelProps {
  text: string;
  x: number;
  y: number;
  /** The room that it has; SVG text has no ellipsis of its own. */
  width: number;
  sizePx: number;
  /** It shrinks as far as this before it is cut short. */
  leastPx?: number;
  weight?: number;
  className?: string;
}

const RULER_PX = 100;
/** One for each weight, as changing a canvas's font is slow. */
const rulers = new Map<number, CanvasRenderingContext2D>();

export function textWidth(text: string, sizePx: number, weight = 400): number {
  let ruler = rulers.get(weight);
  if (!ruler) {
    ruler = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;
    ruler.font = `${weight} ${RULER_PX}px "Inter Variable", sans-serif`;
    rulers.set(weight, ruler);
  }
  return (ruler.measureText(text).width * sizePx) / RULER_PX;
}

export function Label({
  text,
  x,
  y,
  width,
  sizePx,
  leastPx = sizePx,
  weight = 400,
  className,
}: LabelProps): ReactElement {
  const fittingPx = Math.floor((10 * width) / textWidth(text, 1, weight)) / 10;
  const shownPx = Math.min(sizePx, Math.max(leastPx, fittingPx));
  const letters = fittingPx < shownPx ? [...text] : [];
  let shown = text;
  while (letters.length > 1 && textWidth(shown, shownPx, weight) > width) {
    letters.pop();
    shown = `${letters.join('').trimEnd()}…`;
  }
  return (
    <text x={x} y={y} fontSize={shownPx} fontWeight={weight} className={className}>
      {shown !== text && <title>{text}</title>}
      {shown}
    </text>
  );
}
