import { expect, it } from 'vitest';
import { JsonTally } from './json-tally.ts';

const bytesOf = (text) => new TextEncoder().encode(text);

it('counts no bracket inside a text, wherever the pieces are cut', () => {
  const sound = bytesOf(JSON.stringify([`\\"${'['.repeat(70)}`]) + '['.repeat(64));
  for (let cut = 0; cut < 10; cut++) {
    const tally = new JsonTally();
    expect(tally.add(sound.subarray(0, cut)) ?? tally.add(sound.subarray(cut))).toBeUndefined();
    expect(tally.add(bytesOf('{'))).toContain('64 levels');
  }
});

it('stops at the first table or value too many', () => {
  for (const [piece, most] of [
    ['{}', 2_000_000],
    [',', 8_000_000],
  ]) {
    const tally = new JsonTally();
    expect(tally.add(bytesOf(piece.repeat(most)))).toBeUndefined();
    expect(tally.add(bytesOf(piece))).toContain(most.toLocaleString('en-US'));
  }
});
