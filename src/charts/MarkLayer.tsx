import type { ReactElement } from 'react';
import { useView } from '../state/view.ts';
import { type Annotations, mergeMarks } from './annotations.ts';
import { CHARACTER_PX, labelRow, shorten } from './label-layout.ts';
import type { Frame } from './Plot.tsx';

/** The height of the row of labels above a plot. */
export const MARK_ROW_PX = 18;
const CLOSEST_PX = 5;
const REACH_PX = 7;

/** Bands and labelled marks on a time axis. The mark under the cursor gets the whole row for its label. */
export function MarkLayer({ frame, annotations }: { frame: Frame; annotations: Annotations }): ReactElement {
  const { x, width, height } = frame;
  const cursorUs = useView((state) => state.cursorUs);
  const marks = mergeMarks(annotations.marks, x.invert(CLOSEST_PX) - x.invert(0)).map((mark) => ({
    ...mark,
    xPx: x(mark.atUs),
  }));
  const labels = labelRow(marks, width);
  const pointed = marks.find(({ xPx }) => cursorUs !== null && Math.abs(xPx - x(cursorUs)) < REACH_PX);
  return (
    <g className="chart-marks">
      {annotations.bands.map(([fromUs, untilUs], at) => (
        <rect key={String(at)} x={x(fromUs)} width={Math.max(0, x(untilUs) - x(fromUs))} height={height} />
      ))}
      {marks.map(({ atUs, xPx, warning }, at) => {
        const left = labels[at]?.side === 'left';
        return (
          <g key={atUs} transform={`translate(${xPx},0)`} data-warning={warning || undefined}>
            <line y1={pointed ? 0 : -14} y2={height} />
            <text x={left ? -4 : 4} y={-6} textAnchor={left ? 'end' : 'start'}>
              {!pointed && labels[at]?.text}
            </text>
          </g>
        );
      })}
      {pointed && (
        <text
          data-pointed
          x={Math.max(0, Math.min(pointed.xPx, width - pointed.text.length * CHARACTER_PX))}
          y={-6}
        >
          {shorten(pointed.text, width)}
        </text>
      )}
    </g>
  );
}
