import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CHARACTER_PX, labelPoints, labelRow, overlaps } from './label-layout.ts';

const text = fc.string({ minLength: 1, maxLength: 30 });

test('a mark at the right edge is labelled on its left', () => {
  const marks = [
    { xPx: 10, text: 'Start oltp' },
    { xPx: 295, text: 'Stop oltp' },
  ];
  expect(labelRow(marks, 300)).toEqual([
    { text: 'Start oltp', side: 'right' },
    { text: 'Stop oltp', side: 'left' },
  ]);
});

test('labels in a row never overlap or leave it', () => {
  const property = fc.property(fc.array(fc.record({ xPx: fc.nat(400), text })), (given) => {
    const marks = given.toSorted((a, b) => a.xPx - b.xPx);
    let edgePx = 0;
    labelRow(marks, 400).forEach((label, at) => {
      if (!label.text) return;
      const widthPx = label.text.length * CHARACTER_PX;
      const startPx = marks[at].xPx - (label.side === 'left' ? widthPx : 0);
      expect(startPx).toBeGreaterThanOrEqual(edgePx);
      edgePx = startPx + widthPx;
    });
    expect(edgePx).toBeLessThanOrEqual(400);
  });
  fc.assert(property, { seed: 1 });
});

test('two points in one place get labels that do not overlap', () => {
  const point = { x: 200, y: 80, text: 'VM21-io' };
  const [first, second] = labelPoints([point, point], { width: 400, height: 160 });
  expect(first.x).toBeGreaterThan(200);
  expect(overlaps(first, second)).toBe(false);
});

test('a point in the corner is labelled inside the plot', () => {
  const [box] = labelPoints([{ x: 398, y: 2, text: 'VM21-io' }], { width: 400, height: 160 });
  expect(box.x + box.width).toBeLessThanOrEqual(400);
  expect(box.y).toBeGreaterThanOrEqual(0);
});
