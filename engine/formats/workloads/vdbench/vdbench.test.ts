import { describe, expect, it } from 'vitest';
import { readVdbench } from './vdbench.ts';

const SDS = 'sd=sd1,lun=/dev/a\nsd=sd2,lun=/dev/b,threads=4\nsd=sd10,lun=/dev/c,threads=1\n';
const file = (wd, rd = 'iorate=max') => `${SDS}wd=w,sd=sd1,${wd}\nrd=r,wd=w,${rd}`;
const column = (text, key) =>
  readVdbench(text).phases.flatMap(({ workloads }) => workloads.map((each) => each[key]));
const sizes = (...pairs) => pairs.map(([bytes, percent]) => ({ bytes, percent }));

describe('a workload', () => {
  it.each([
    ['', { blockBytes: 4096, readPercent: 100, randomPercent: 100, outstanding: 8, rateIops: null }],
    ['XFER=1MB,rdp=30,see=25', { blockBytes: 2 ** 20, readPercent: 30, randomPercent: 25 }],
    ['xfersize=(4k,70,64k,30)', { blockBytes: sizes([4096, 70], [65_536, 30]) }],
    ['xfersize=(4k,70,\n* a note\n\n  64k,30)', { blockBytes: sizes([4096, 70], [65_536, 30]) }],
    ['xfersize=(4k,6k,2k)', { blockBytes: sizes([4096, 50], [6144, 50]) }],
    ['seekpct=seq', { randomPercent: 0 }],
    ['seekpct=EOF', { randomPercent: 0 }],
    ['seekpct=0,seekpct=rand', { randomPercent: 100 }],
    ['rdpct=5,wrpct=30', { readPercent: 70 }],
    ['rdpct=5 the rest is a comment', { readPercent: 5 }],
    ['\n# no\n/ no\nrdpct=5,', { readPercent: 5 }],
    ['sd=*', { outstanding: 13, targets: ['/dev/a', '/dev/b', '/dev/c'] }],
    ['sd=sd1*', { outstanding: 9 }],
    ['sd=(sd1,sd2)', { outstanding: 12 }],
    ['sd=("sd2-sd10")', { outstanding: 5 }],
    ['iorate=250', { rateIops: 250 }],
  ])('reads %j', (wd, expected) => {
    expect(readVdbench(file(wd))).toMatchObject({ workloads: [expected], warnings: [] });
  });

  it.each([
    ['rdpct=5, xfersize=8k', 'after a blank'],
    ['xfersise=8k', 'did you mean xfersize?'],
    ['rhpct=50', 'not simulated'],
    ['sd=(sd1,sd7)', 'no sd is named sd7'],
    ['threads=3', 'concatenatesds'],
    ['include=gone', 'not beside'],
  ])('warns of %s, with its line', (wd, message) => {
    expect(readVdbench(file(wd)).warnings).toEqual([{ line: 4, message: expect.stringContaining(message) }]);
  });

  it.each([
    [file('xfersize=(4k,70,8k,20)'), /4: .*add up to 100/],
    [file('xfersize=(4k, 70)'), /4: .*not closed/],
    [file('rdpct=$mix'), /4: .*mix has no value/],
    [file('', 'iorate=max,forthreads=(0-8,d)'), /5: forthreads/],
    ['fsd=a,anchor=/x\nfwd=b,fsd=a', /1: .*file-system test/],
    [`${SDS}wd=w,sd=*\neof\nrd=r,wd=w`, /no run/],
    [`${SDS}rd=r,wd=w`, /no wd is named w/],
  ])('refuses %j', (text, message) => expect(() => readVdbench(text)).toThrow(message));
});

describe('a run', () => {
  it.each([
    ['iorate=MAX,sd=(sd2,sd10)', 'outstanding', [5]],
    ['iorate=max,sd=*,th=3', 'outstanding', [9]],
    ['iorate=(100,2k)', 'rateIops', [100, 2048]],
    ['iorate=(100-300,100)', 'rateIops', [100, 200, 300]],
    ['iorate=max,forthreads=(1-8,d)', 'outstanding', [1, 2, 4, 8]],
    ['iorate=max,forthreads=(8-2,d)', 'outstanding', [8, 4, 2]],
    ['iorate=max,forrdpct=(10-50,20)', 'readPercent', [10, 30, 50]],
    ['iorate=max,xfersize=(4k,8k)', 'blockBytes', [4096, 8192]],
    ['iorate=max,forseek=(0,100),forxfer=(1k,2k)', 'randomPercent', [0, 0, 100, 100]],
    ['iorate=curve', 'percentOfPeak', [undefined, 10, 50, 70, 80, 90, 100]],
    ['iorate=curve,curve=(25-50,25)', 'percentOfPeak', [undefined, 25, 50]],
  ])('repeats for %s', (rd, key, expected) => expect(column(file('rdpct=1', rd), key)).toEqual(expected));

  it('follows the one before, after its pause, and leaves out a workload that none names', () => {
    const text = `${SDS}wd=default,sd=sd1,xfersize=8k\nwd=a\nwd=idle\nwd=default,xfersize=1k\nwd=b\nrd=one,wd=a,iorate=5
      rd=default,iorate=max,elapse=2m,warmup=10,pause=1h\nrd=two,wd=b,threads=(1,2)`;
    expect(readVdbench(text)).toMatchObject({
      workloads: [
        { name: 'a', blockBytes: 8192 },
        { name: 'b', blockBytes: 1024 },
      ],
      phases: [
        { name: 'one', startSec: 0, durationSec: 30 },
        { name: 'two (threads=1)', startSec: 3630, durationSec: 130 },
        { name: 'two (threads=2)', startSec: 7360, durationSec: 130 },
      ],
      warnings: [{ line: 6 }],
    });
  });

  it('shares its rate by skew after fixed rates, and a volume’s threads likewise', () => {
    const text = `${SDS}wd=a,sd=sd1,skew=50\nwd=b,sd=sd1\nwd=c,sd=sd1\nwd=log,sd=sd2,iorate=200\nrd=r,wd=*,iorate=1200`;
    expect(column(text, 'rateIops')).toEqual([500, 250, 250, 200]);
    expect(column(text, 'outstanding')).toEqual([4, 2, 2, 4]);
  });

  it('scales skews that miss 100, and says so', () => {
    const text = `${SDS}wd=a,sd=sd1,skew=30\nwd=b,sd=sd2,skew=10\nrd=r,wd=a,wd=b,iorate=100`;
    expect(column(text, 'rateIops')).toEqual([75, 25]);
    expect(readVdbench(text).warnings).toMatchObject([{ line: 6 }]);
  });

  it('takes hosts, includes, variables, counted volumes and a run with no wd', () => {
    const text =
      'hd=default,user=root\nhd=one,system=x\ninclude=sds.txt\nrd=fill,sd=disk*,rdpct=0,iorate=$rate';
    const options = {
      include: () => 'sd=disk,host=one,lun="/a b",count=(1,3),threads=2',
      variables: { rate: '9' },
    };
    expect(readVdbench(text, options)).toMatchObject({
      workloads: [{ name: 'fill', readPercent: 0, outstanding: 6, rateIops: 9 }],
      warnings: [],
    });
  });

  it('takes threads on a workload when volumes are concatenated', () => {
    const result = readVdbench(`concatenatesds=yes\n${file('sd=*,threads=3')}`);
    expect(result).toMatchObject({ workloads: [{ outstanding: 3 }], warnings: [] });
  });
});
