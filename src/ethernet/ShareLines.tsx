import { cumsum } from 'd3';
import type { ReactElement } from 'react';
import { CHARACTER_PX } from '../charts/label-layout.ts';
import type { Frame } from '../charts/Plot.tsx';
import type { ShareStep } from './share-history.ts';
import { CLASS_LABELS, sharesOf } from './shares.ts';

const LABEL_PX = { height: 16, padding: 14, inset: 5 };
/** At the right-hand end, the bands carry their protocols' shapes. */
const CLEAR_OF_SYMBOLS_PX = 20;

interface BandProps {
  frame: Frame;
  text: string;
  percents: [low: number, high: number];
  spanPx: [left: number, right: number];
  /** Whether it is the share in force. */
  present: boolean;
}

/** One class's part of the height: a line along its top, and its name where that fits. */
function Band({
  frame: { y },
  text,
  percents: [low, high],
  spanPx: [left, right],
  present,
}: BandProps): ReactElement {
  const { height, padding } = LABEL_PX;
  const inset = present ? CLEAR_OF_SYMBOLS_PX : LABEL_PX.inset;
  const width = text.length * CHARACTER_PX + padding;
  const labelled = y(high) >= 0 && y(low) - y(high) >= height && right - left >= width + 2 * inset;
  return (
    <>
      {high < 100 && y(high) >= 0 && <line x1={left} x2={right} y1={y(high)} y2={y(high)} />}
      {labelled && (
        <g transform={`translate(${right - inset - width / 2},${y((low + high) / 2)})`}>
          <rect x={-width / 2} y={-height / 2} width={width} height={height} rx={4} />
          <text dy="0.35em" textAnchor="middle">
            {text}
          </text>
        </g>
      )}
    </>
  );
}

/** Dashed lines divide the link's height among the classes, as the shares stood at each moment. */
export function ShareLines({ frame, steps }: { frame: Frame; steps: ShareStep[] }): ReactElement {
  const { x, y, width } = frame;
  return (
    <g className="ets-lines">
      {steps.map(({ fromUs, classes }, at) => {
        const next = steps[at + 1];
        const [left, right] = [Math.max(0, x(fromUs)), next ? x(next.fromUs) : width];
        // Beside a strict class, no share is guaranteed.
        if (right <= 0 || classes.some(({ strict }) => strict)) return null;
        const shares = sharesOf(classes);
        const tops = cumsum(classes, ({ name }) => shares[name]);
        return classes.map(({ name }, index) => (
          <Band
            key={`${fromUs} ${name}`}
            frame={frame}
            text={`${CLASS_LABELS[name]} ${shares[name]}%${next ? '' : ' guaranteed'}`}
            present={!next}
            percents={[tops[index - 1] ?? 0, tops[index] ?? 0]}
            spanPx={[left, right]}
          />
        ));
      })}
      {y(100) < 0 && (
        <text className="chart-note" data-quiet x={width - LABEL_PX.inset} y={14} textAnchor="end">
          Zoomed in: this link is far from full
        </text>
      )}
    </g>
  );
}
