import type { ReactElement } from 'react';
import type { Frame } from '../charts/Plot.tsx';
import '../charts/charts.css';
import './curves.css';

export const MARGIN_PX = { left: 66, right: 24, top: 28, bottom: 44 };

export interface GridAxis {
  title: string;
  ticks: { px: number; label: string }[];
}

/** Grid lines, tick labels and axis titles, large enough for a projector. */
export function Grid({
  x,
  y,
  size: { width, height },
}: {
  x: GridAxis;
  y: GridAxis;
  size: Pick<Frame, 'width' | 'height'>;
}): ReactElement {
  return (
    <g className="chart-tick">
      {y.ticks.map(({ px, label }) => (
        <g key={px} transform={`translate(0,${Math.round(px)})`}>
          <line x2={width} />
          <text x={-8} dy="0.32em" textAnchor="end">
            {label}
          </text>
        </g>
      ))}
      {x.ticks.map(({ px, label }) => (
        <g key={px} transform={`translate(${Math.round(px)},0)`}>
          <line y2={height} />
          <text y={height + 18} textAnchor="middle">
            {label}
          </text>
        </g>
      ))}
      <line y1={height} y2={height} x2={width} data-base />
      <text className="curve-axis-title" x={16 - MARGIN_PX.left} y={-15}>
        {y.title}
      </text>
      <text className="curve-axis-title" x={width / 2} y={height + 36} textAnchor="middle">
        {x.title}
      </text>
    </g>
  );
}
