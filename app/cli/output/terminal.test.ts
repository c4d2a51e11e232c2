import { expect, it } from 'vitest';
import { Progress } from './progress.ts';
import { tableLines } from './table.ts';
import { painterFor } from './terminal.ts';

function progressOn(isTTY) {
  const written = [];
  let nowMs = 0;
  const progress = new Progress({ isTTY, write: (text) => written.push(text) }, () => nowMs);
  for (const ms of [100, 1000, 1010]) {
    nowMs = ms;
    progress.update(ms / 4000);
  }
  progress.clear();
  return written;
}

it('shows progress on a terminal once work proves long, then clears it', () => {
  expect(progressOn(true)).toEqual([expect.stringContaining('25%, 3 s left'), '\r\x1b[K']);
  expect(progressOn(false)).toEqual([]);
});

it('colours only a terminal that wants it', () => {
  expect(painterFor({ isTTY: true }, {})('red', 'a')).toBe('\x1b[31ma\x1b[0m');
  expect(painterFor({ isTTY: true }, { NO_COLOR: '1' })('red', 'a')).toBe('a');
  expect(painterFor({}, {})('red', 'a')).toBe('a');
});

it('aligns columns, wide letters too, and wraps the last', () => {
  const rows = [
    ['東京', '1', 'a note that is too long for the room it has'],
    ['b', '200', ''],
  ];
  expect(tableLines({ align: 'lrw', rows }, { paint: (_, text) => text, columns: 43 })).toEqual([
    '  東京    1  a note that is too long for\n             the room it has',
    '  b     200',
  ]);
});
