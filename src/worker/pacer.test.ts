import { expect, it } from 'vitest';
import { describePace } from '../workspace/pace.ts';
import { Pacer } from './pacer.ts';
import type { Speed } from './protocol.ts';

/** Three seconds on a computer that can simulate `ablePace` seconds a second. */
function play(speed: Speed, ablePace: number) {
  const pacer = new Pacer(speed, 0, 0);
  let simUs = 0;
  for (let wallMs = 10; wallMs <= 3000; wallMs += 10)
    simUs = Math.min(pacer.dueUs(wallMs, simUs), simUs + ablePace * 10_000);
  return { pacer, simUs, says: describePace({ playing: true, speed, achievedSpeed: pacer.achievedSpeed }) };
}

it('holds a fast computer to the chosen speed', () => {
  expect(play(0.25, 50)).toMatchObject({ simUs: 750_000, says: '0.25× real time' });
  expect(play(5, 50)).toMatchObject({ simUs: 15e6, says: '5× real time' });
  expect(play('max', 50)).toMatchObject({ simUs: 150e6, says: '50× real time' });
});

it('owns up when it falls behind, and does not race afterwards', () => {
  const { pacer, simUs, says } = play(1, 0.4);
  expect(says).toBe('0.4× real time');
  expect(pacer.dueUs(3010, simUs) - simUs).toBeLessThanOrEqual(200_000);
});

it.each([1, 'max'])('stands still for a gesture at speed %s, and does not race afterwards', (speed) => {
  const pacer = new Pacer(speed, 0, 0);
  pacer.giveWay(100);
  expect([pacer.dueUs(110, 100_000), pacer.dueUs(340, 100_000)]).toEqual([100_000, 100_000]);
  expect(pacer.dueUs(360, 100_000)).toBe(speed === 1 ? 120_000 : Number.POSITIVE_INFINITY);
});
