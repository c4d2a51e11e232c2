import { expect, test } from 'vitest';
import { filterSides, moveFocus, visibleIndexes } from './grid-window.ts';

test('only the rows in sight, a margin and the focused one are rendered', () => {
  const scroll = { scrollPx: 2000, viewportPx: 60, itemPx: 20 };
  expect(visibleIndexes(500, scroll, 3)).toEqual([3, 98, 99, 100, 101, 102, 103, 104]);
});

test('keys move the focus, and stop at the edges', () => {
  const last = { row: 4, column: 2 };
  expect(moveFocus({ row: 0, column: 0 }, 'ArrowUp', last)).toEqual({ row: 0, column: 0 });
  expect(moveFocus({ row: 0, column: 1 }, 'PageDown', last)).toEqual({ row: 4, column: 1 });
  expect(moveFocus({ row: 0, column: 1 }, 'Enter', last)).toBeUndefined();
});

test.each([
  ['DB', ['db1:p0', 'flash:p0 disk:p0']],
  ['web flash', ['web1:p0', 'flash:p0']],
  ['50:02', ['db1:p0 web1:p0', 'disk:p0']],
  ['tape', ['', '']],
])('the filter "%s" narrows the sides that it matches', (filter, expected) => {
  const sides = [
    [
      { id: 'db1:p0', wwpn: '10:01' },
      { id: 'web1:p0', wwpn: '10:02' },
    ],
    [
      { id: 'flash:p0', wwpn: '50:01' },
      { id: 'disk:p0', wwpn: '50:02' },
    ],
  ];
  expect(filterSides(sides, filter).map((side) => side.map(({ id }) => id).join(' '))).toEqual(expected);
});
