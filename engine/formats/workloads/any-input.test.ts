import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../lab/problems.ts';
import { plainText } from '../text.ts';
import { labFromWorkloads } from './build-lab.ts';
import { looksLikeFio, readFio } from './fio/fio.ts';
import { looksLikeVdbench, readVdbench } from './vdbench/vdbench.ts';

const folder = new URL('samples/', import.meta.url);
const samples = readdirSync(folder)
  .filter((name) => /\.(fio|vdb)$/.test(name))
  .map((name) => ({ name, text: plainText(readFileSync(new URL(name, folder)), name) }));
const readerOf = (name) => (name.endsWith('.fio') ? readFio : readVdbench);

it.each(samples)('recognises and reads $name', ({ name, text }) => {
  const expected = JSON.parse(readFileSync(new URL(name.replace(/\w+$/, 'expected.json'), folder), 'utf8'));
  expect([looksLikeFio(text), looksLikeVdbench(text)]).toEqual([
    name.endsWith('.fio'),
    name.endsWith('.vdb'),
  ]);
  expect(readerOf(name)(text)).toMatchObject(expected);
});

const VALUES =
  '0 1 -1 100 0.0001 1e9 99999999999999999999 9p (1-1t,1) (1-64,d) (1,0) (1/0) 4k-1t 1:1:1 , , ( ) * $x __proto__ constructor curve 4k/0 a:b'.split(
    ' ',
  );
const KEYS =
  'bs bsrange bssplit numjobs rate rate_iops rw runtime startdelay name size loops wait_for sd wd rd xfersize threads iorate skew curve count elapsed pause forrdpct include'.split(
    ' ',
  );

function mutated(text, seed) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const pieces = text.split(/(?<=[\n,=])/);
  for (let edits = 1 + below(3); edits > 0; edits--) {
    const [at, value] = [below(pieces.length), VALUES[below(VALUES.length)]];
    const option = `\n${KEYS[below(KEYS.length)]}=${value}\n`;
    [
      () => pieces.splice(at, 1),
      () => pieces.splice(at, 1, `${value}\n`),
      () => pieces.splice(at, 0, option),
      () => pieces.push(option),
    ][below(4)]();
  }
  return pieces.join('');
}

describe('any input', () => {
  it('is refused with a cause, or gives a valid lab', () => {
    let built = 0;
    for (let seed = 1; seed <= 600; seed++) {
      const { name, text } = samples[seed % samples.length];
      const input = mutated(text, seed * 7919);
      let imported: ReturnType<typeof readFio>;
      try {
        imported = readerOf(name)(input, { include: () => input });
      } catch (error) {
        expect(error, `seed ${seed}`).toBeInstanceOf(InputError);
        continue;
      }
      expect(
        () => labFromWorkloads(imported, { longestPhaseSec: 1, peakIops: 1000 }),
        `seed ${seed}`,
      ).not.toThrow();
      built++;
    }
    expect(built).toBeGreaterThan(200);
  });

  it('has its loops cut short', () => {
    const { phases, warnings } = readVdbench(
      'sd=a,lun=a\nrd=r,sd=a,iorate=(1-1t,1),forxfersize=(1-1t,1),forthreads=(1-1t,1),forrdpct=(0-100,.00001)',
    );
    expect([phases.length, warnings]).toMatchObject([500, [{ line: 2 }]]);
  });

  it('is refused when includes, jobs or volumes multiply', () => {
    const include = (name) => `include ${name}a\ninclude ${name}b`;
    expect(() => readFio('[a]\ninclude a', { include })).toThrow(/limit .* includes/);
    expect(() => readFio('[a]\n'.repeat(50_000))).toThrow(/1,000 jobs/);
    expect(() => readVdbench('sd=a,count=(1,999999)\nrd=r,sd=*')).toThrow(/1,000 sd/);
  });

  it('matches many stars without backtracking', () => {
    const text = `sd=${'a'.repeat(200)},lun=a\nrd=r,iorate=1,sd=${'*a'.repeat(50)}b`;
    expect(readVdbench(text).warnings[0].message).toMatch(/no sd is named/);
  });
});
