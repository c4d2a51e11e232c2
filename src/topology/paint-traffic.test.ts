import { describe, expect, it } from 'vitest';
import { curveThrough } from '../../engine/drawing/curve.ts';
import { congestionLevel, dotDensity, dropLevel } from '../../engine/drawing/encodings.ts';
import { dotsOf, type Stream } from './paint-traffic.ts';

describe('traffic', () => {
  const curve = curveThrough({ x: 0, y: 0, dx: 1, dy: 0 }, { x: 16_000, y: 0, dx: 1, dy: 0 });
  const stream: Stream = {
    curve,
    reversed: false,
    density: 0.5,
    shares: [
      ['fcp', 0.25],
      ['nvme-fc', 0.75],
    ],
  };

  it('shows each protocol in its share of the dots', () => {
    const dots = [...dotsOf(stream, 0, 0)];
    expect(dots.length / 2000).toBeCloseTo(0.5, 1);
    expect(dots.filter(({ protocol }) => protocol === 'fcp').length / dots.length).toBeCloseTo(0.25, 1);
  });

  it('moves dots away from the sender', () => {
    const moved = (reversed: boolean) =>
      ([...dotsOf({ ...stream, reversed }, 0.5, 0)][5]?.x ?? 0) -
      ([...dotsOf({ ...stream, reversed }, 0.25, 0)][5]?.x ?? 0);
    expect(moved(false)).toBeCloseTo(0.25);
    expect(moved(true)).toBeCloseTo(-0.25);
  });

  it('draws nothing for a quiet port, and everything for a full one', () => {
    expect([0, 6400].map(dotDensity)).toEqual([0, 1]);
    const levels = [
      [0, 5],
      [40, 5],
      [0, 5000],
    ].map(([zeroCreditPercent = 0, queueUs = 0]) =>
      congestionLevel({ zeroCreditPercent, pausedPercent: 0, queueUs }),
    );
    expect(levels).toEqual([0, 0.4, 1]);
  });

  it('counts pauses and drops towards a ring', () => {
    expect(congestionLevel({ zeroCreditPercent: 0, pausedPercent: 60, queueUs: 0 })).toBe(0.6);
    expect([0, 1, 50, 500].map((drops) => dropLevel(drops, 1000))).toEqual([0, 0.25, 0.5, 1]);
  });
});
