import { expect, it } from 'vitest';
import { hasMoreLines, LineFinder, withPlainEndings } from './lines.ts';

it('makes every ending a newline, wherever a long text is cut', () => {
  for (const start of ['', 'a']) {
    const text = `${start}${'\r\n'.repeat(40_000)}x\r\r\ny\n`;
    expect(withPlainEndings(text) === text.replace(/\r\n?/g, '\n')).toBe(true);
  }
});

it.each(['\n', '\r\n', '\r'])('counts lines that end in %j', (end) => {
  const more = (text) => hasMoreLines(text.replaceAll('|', end), 2);
  expect(['a|b', 'a|b|', 'a|b|c', '|||'].map(more)).toEqual([false, false, true, true]);
});

it('finds lines in any order', () => {
  const finder = new LineFinder('123456789\n'.repeat(2000));
  expect([19_999, 0, 9, 10, 4096, 8200].map((at) => finder.lineAt(at))).toEqual([2000, 1, 1, 2, 410, 821]);
});
