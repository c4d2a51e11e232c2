import type { ReactElement } from 'react';

interface LabelProps {
  text: string;
  x: number;
  y: number;
  /** The room that it has; SVG text has no ellipsis of its own. */
  width: number;
  sizePx: number;
  weight?: number;
  className?: string;
}

let ruler: CanvasRenderingContext2D | null = null;

export function textWidth(text: string, sizePx: number, weight = 400): number {
  ruler ??= document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;
  ruler.font = `${weight} ${sizePx}px "Inter Variable", sans-serif`;
  return ruler.measureText(text).width;
}

export function Label({ text, x, y, width, sizePx, weight = 400, className }: LabelProps): ReactElement {
  const letters = [...text];
  let shown = text;
  while (letters.length > 1 && textWidth(shown, sizePx, weight) > width) {
    letters.pop();
    shown = `${letters.join('').trimEnd()}…`;
  }
  return (
    <text x={x} y={y} fontSize={sizePx} fontWeight={weight} className={className}>
      {shown !== text && <title>{text}</title>}
      {shown}
    </text>
  );
}
