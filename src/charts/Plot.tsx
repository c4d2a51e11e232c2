import type { ReactElement, ReactNode } from 'react';
import { type Axis, type Scale, scaleOf, ticksOf } from './axes.ts';
import { useSize } from './use-size.ts';
import './charts.css';

export interface Frame {
  x: Scale;
  y: Scale;
  width: number;
  height: number;
}

interface PlotProps {
  label: string;
  x: Axis;
  y: Axis;
  /** Room above the plot, for the labels of marks. */
  topPx?: number;
  children: (frame: Frame) => ReactNode;
}

const MARGIN_PX = { left: 48, right: 14, bottom: 22 };
const X_TICK_PX = 72;
/** The count that ranges are rounded for, so that the top of the scale is a grid line. */
export const Y_TICKS = 4;
const SHORTEST_Y_TICK_PX = 15;

/** The labels under a plot, and their grid lines. */
export function XTicks({ axis, frame: { x, width, height } }: { axis: Axis; frame: Frame }): ReactElement {
  return (
    <>
      {ticksOf(axis, Math.max(2, Math.min(10, Math.floor(width / X_TICK_PX)))).map((tick) => (
        <g key={tick} className="chart-tick" transform={`translate(${x(tick)},0)`}>
          <line y2={height} />
          <text
            y={height + 15}
            textAnchor={x(tick) > width - 8 ? 'end' : 'middle'}
            dx={x(tick) > width - 8 ? 10 : 0}
          >
            {axis.tickLabel(tick)}
          </text>
        </g>
      ))}
    </>
  );
}

/** Axes and grid that fill their parent. Children draw in the plot's own pixels. */
export function Plot({ label, x: xAxis, y: yAxis, topPx = 8, children }: PlotProps): ReactElement {
  const [ref, size] = useSize();
  const width = size.width - MARGIN_PX.left - MARGIN_PX.right;
  const height = size.height - topPx - MARGIN_PX.bottom;
  const x = scaleOf(xAxis, [0, width]);
  const y = scaleOf(yAxis, [height, 0]);
  const yTicks = ticksOf(yAxis, Y_TICKS);
  const labelEvery = height / yTicks.length < SHORTEST_Y_TICK_PX ? 2 : 1;
  return (
    <div className="chart-plot" ref={ref}>
      {width > 0 && height > 0 && (
        <svg width={size.width} height={size.height} aria-label={label}>
          <g transform={`translate(${MARGIN_PX.left},${topPx})`}>
            {yTicks.map((tick, at) => (
              <g key={tick} className="chart-tick" transform={`translate(0,${Math.round(y(tick))})`}>
                <line x2={width} data-base={at === 0 || undefined} />
                <text x={-7} dy="0.32em" textAnchor="end">
                  {at % labelEvery === 0 && yAxis.tickLabel(tick)}
                </text>
              </g>
            ))}
            <XTicks axis={xAxis} frame={{ x, y, width, height }} />
            {children({ x, y, width, height })}
          </g>
        </svg>
      )}
    </div>
  );
}

/** Cuts off what lies outside the plot, leaving room for a line's thickness. */
export function Clipped({ frame, children }: { frame: Frame; children: ReactNode }): ReactElement {
  const [width, height] = [frame.width + 6, frame.height + 8];
  return (
    <svg role="presentation" y={-2} width={width} height={height} viewBox={`0 -2 ${width} ${height}`}>
      {children}
    </svg>
  );
}
