import { cumsum } from 'd3';
import type { ReactElement } from 'react';
import type { Frame } from '../charts/Plot.tsx';
import type { ShareStep } from './share-history.ts';
import { CLASS_LABELS, sharesOf } from './shares.ts';

const SHORTEST_LABEL_PX = 15;
const NARROWEST_LABEL_PX = 84;

/** Dashed lines divide the link's height among the classes, as the shares stood at each moment. */
export function ShareLines({ frame, steps }: { frame: Frame; steps: ShareStep[] }): ReactElement {
  const { x, y, width, height } = frame;
  return (
    <g className="ets-lines">
      {steps.map(({ fromUs, classes }, at) => {
        const next = steps[at + 1];
        const [left, right] = [Math.max(0, x(fromUs)), next ? x(next.fromUs) : width];
        // Beside a strict class, no share is guaranteed.
        if (right <= 0 || classes.length < 2 || classes.some(({ strict }) => strict)) return null;
        const shares = sharesOf(classes);
        const tops = cumsum(classes, ({ name }) => shares[name]);
        return classes.map(({ name }, index) => {
          const [percent, top] = [shares[name] ?? 0, tops[index] ?? 0];
          const labelled =
            (height * percent) / 100 >= SHORTEST_LABEL_PX && right - left >= NARROWEST_LABEL_PX;
          return (
            <g key={`${fromUs} ${name}`}>
              {index < classes.length - 1 && <line x1={left} x2={right} y1={y(top)} y2={y(top)} />}
              {labelled && (
                <text x={right - 6} y={y(top - percent / 2)} dy="0.34em" textAnchor="end">
                  {CLASS_LABELS[name]} {percent}%
                </text>
              )}
            </g>
          );
        });
      })}
    </g>
  );
}
