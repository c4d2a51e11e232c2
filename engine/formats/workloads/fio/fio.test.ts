// biome-ignore-all lint/suspicious/noTemplateCurlyInString: fio writes its variables this way
import { describe, expect, it } from 'vitest';
import { looksLikeFio, readFio } from './fio.ts';

const read = (options: string) => readFio(`[job]\n${options.replaceAll(' | ', '\n')}`);
const sizes = (...pairs) => pairs.map(([bytes, percent]) => ({ bytes, percent }));
const spans = (text) =>
  readFio(text).phases.map(({ name, startSec, durationSec }) => [name, startSec, durationSec]);
const ASYNC = 'ioengine=libaio | direct=1';

describe('a job', () => {
  it.each([
    ['', { blockBytes: 4096, readPercent: 100, randomPercent: 0, outstanding: 1, rateIops: null }],
    ['bs=8k | bs=16k', { blockBytes: 16_384 }],
    ['blocksize=8K;note', { blockBytes: 8192 }],
    ['bs =8kb # note', { blockBytes: 8192 }],
    ['bs=4Ki', { blockBytes: 4096 }],
    ['bs=4KiB', { blockBytes: 4000 }],
    ['bs=4k | kb_base=1000', { blockBytes: 4000 }],
    ['kb_base=1000 | bs=4Ki', { blockBytes: 4000 }],
    ['kb_base=1000 | bs=4KiB', { blockBytes: 4096 }],
    ['bs=0x1000', { blockBytes: 4096 }],
    ['bs=2*$pagesize', { blockBytes: 8192 }],
    ['bs=(2*(3k+1024)-4096/2)', { blockBytes: 6144 }],
    ['bs=,8k', { blockBytes: 4096 }],
    ['bs=,8k | rw=write', { blockBytes: 8192 }],
    ['bs=8k, | rw=write', { blockBytes: 4096 }],
    ['bs=8k,16k,32k | rw=write', { blockBytes: 16_384 }],
    ['bsrange=16k-4k | bs=1m', { blockBytes: sizes([4096, 25], [8192, 25], [12_288, 25], [16_384, 25]) }],
    ['bsrange=4k-8k,1k:1k | rw=write', { blockBytes: 1024 }],
    ['bssplit=4k/50:8k/:16k/ | bs=1m', { blockBytes: sizes([4096, 50], [8192, 25], [16_384, 25]) }],
    ['bssplit=4k/50:8k/50,64k/100 | rw=randwrite', { blockBytes: 65_536 }],
    ['readwrite=randwrite', { readPercent: 0, randomPercent: 100 }],
    ['rw=readwrite', { readPercent: 50, randomPercent: 0 }],
    ['rw=randread:8', { randomPercent: 12.5 }],
    ['rw=read | rwmixread=70', { readPercent: 100 }],
    ['rw=randrw | rwmixread=70 | rwmixwrite=10', { readPercent: 90 }],
    ['rw=randrw | rwmixread=1 | rwmixwrite=10 | rwmixread=70', { readPercent: 70 }],
    ['rw=randread | percentage_random=30', { randomPercent: 30 }],
    ['rw=read | percentage_random=30', { randomPercent: 0 }],
    ['rw=randrw | percentage_random=100,20', { randomPercent: 60 }],
    ['numjobs=8 // per core', { outstanding: 8 }],
    [`${ASYNC} | iodepth=16 | numjobs=4`, { outstanding: 64 }],
    ['ioengine=libaio | buffered=0 | iodepth=16', { outstanding: 16 }],
    ['ioengine=io_uring | iodepth = 16', { outstanding: 16 }],
    ['rate_iops=2k | numjobs=3', { rateIops: 6144 }],
    ['rate_iops=100,7 | rw=write', { rateIops: 7 }],
    ['rate_iops=100 | rw=rw', { rateIops: 200 }],
    ['rate_iops=700,300 | rw=rw | rwmixread=70', { rateIops: 1000 }],
    ['rate=1m | bs=8k', { rateIops: 128 }],
    ['size=(${SIZE}*$mb_memory) | offset=50% | cpus_allowed=0-3', { blockBytes: 4096 }],
    ['name=other | filename=/dev/sdb:c\\:\\x', { name: 'other', targets: ['/dev/sdb', 'c:\\x'] }],
  ])('reads %s', (options, expected) => {
    expect(read(options)).toMatchObject({ workloads: [expected], warnings: [] });
  });

  it.each([
    ['bs = 8k', { blockBytes: 8 }, 'without its unit'],
    ['bs=1.5k', { blockBytes: 1 }, 'ignores the rest'],
    ['BS=8k', { blockBytes: 4096 }, 'did you mean bs?'],

    ['bs=4k,8k | rw=rw | rwmixread=75', { blockBytes: sizes([4096, 75], [8192, 25]) }, 'one mix'],
    ['bssplit=4k/20:8k/30', { blockBytes: sizes([4096, 20], [8192, 80]) }, 'add up to 50'],
    ['iodepth=32 | numjobs=2', { outstanding: 2 }, 'psync engine is synchronous'],
    ['iodepth=32 | ioengine=mmap', { outstanding: 1 }, 'synchronous'],
    ['iodepth=32 | ioengine=libaio', { outstanding: 1 }, 'direct=1'],
    ['numjobs=$ncpus', { outstanding: 8 }, 'taken as 8'],

    ['rate_iops=100, | rw=rw', { rateIops: null }, 'one direction'],
    ['rate_iops=100 | rw=rw | rwmixread=70', { rateIops: 200, readPercent: 70 }, '50% reads'],
    ['rw=trimwrite', { readPercent: 0 }, 'trims'],
    ['rw=write:4k', { randomPercent: 0 }, 'gaps'],
    ['thinktime=5ms', {}, 'not simulated'],
    ['exec_prerun=reboot', {}, 'never run'],
    ['include gone.fio', {}, 'not beside'],
  ])('warns of %s, with its line', (options, expected, message) => {
    const warnings = [{ line: 2, message: expect.stringContaining(message) }];
    expect(read(options)).toMatchObject({ workloads: [expected], warnings });
  });

  it.each([
    ['bs=4k\n[job]', /:1: .*before any section/],
    ['[job]\nbssplit=4k/60:8k/50', /:2: .*110/],
    ['[job]\niodepth=${QD}', /:2: .*QD has no value/],
    ['[job]\nrw=sideways', /:2: rw=sideways/],
    ['[job]\nrw=rw\nrwmixread=120', /:3: .*0 to 100/],
    ['[job\nbs=4k', /:1: .*brackets/],
    ['[global]\nbs=4k', /no job/],
    ['[job]\nrw=randtrim', /trims/],
    ['[job]\nbs=64m', /:2: .*limit is 16 MiB/],
    ['[job]\nnumjobs=1g', /:2: .*limit is 65,536/],
  ])('refuses %j', (text, message) => expect(() => readFio(text, { fileName: 'a.fio' })).toThrow(message));

  it('keeps the ends and the mean of a range too long to list', () => {
    const list = read('bsrange=512-1m').workloads[0].blockBytes;
    expect([list.length, list[0].bytes, list.at(-1).bytes]).toEqual([64, 512, 2 ** 20]);
    expect(list.reduce((sum, { bytes, percent }) => sum + (bytes * percent) / 100, 0)).toBeCloseTo(
      (512 + 2 ** 20) / 2,
    );
  });
});

describe('a file', () => {
  it('gives defaults only to the jobs below, and lets names repeat', () => {
    const { workloads } = readFio(
      '[a] ; first\r\n[global]\r\nbs=8k\r\n[a]\r\n[global]\r\nbs=1k\r\nkb_base=1000\r\n[b]#\r\n',
    );
    expect(workloads.map(({ name, blockBytes }) => [name, blockBytes])).toEqual([
      ['a', 4096],
      ['a', 8192],
      ['b', 1000],
    ]);
  });

  it('reads includes in place, names their lines, and survives a cycle', () => {
    const files = { 'one.fio': 'bs=${BS}\ninclude two.fio', 'two.fio': 'numjobs=3\ninclude one.fio' };
    const options = { include: (name) => files[name], variables: { BS: '8k' } };
    expect(readFio('[a]\nbs=1k\ninclude one.fio\nnumjobs=5', options)).toMatchObject({
      workloads: [{ blockBytes: 8192, outstanding: 5 }],
      warnings: [{ file: 'two.fio', line: 2, message: expect.stringContaining('itself') }],
    });
  });

  it('runs jobs together until a stonewall, which waits for the longest', () => {
    const text =
      '[a]\nruntime=10\n[b]\nruntime=1m\nramp_time=5s\n[c]\nwait_for_previous\nruntime=500ms\n[d]\nruntime=500ms';
    expect(spans(text)).toEqual([
      ['a', 0, 10],
      ['b', 0, 65],
      ['c + d', 65, 0.5],
    ]);
  });

  it('serialises every job under a global stonewall, unless one turns it off', () => {
    expect(spans('[global]\nstonewall\ntimeout=2\n[a]\n[b]\n[c]\nstonewall=0')).toEqual([
      ['a', 0, 2],
      ['b + c', 2, 2],
    ]);
  });

  it('follows startdelay and wait_for, and times a capped job by its size', () => {
    expect(spans('[a]\nsize=4m\nrate_iops=256\n[b]\nstartdelay=1\nruntime=9\n[c]\nwait_for=a')).toEqual([
      ['a', 0, 4],
      ['b', 1, 9],
      ['c', 4, null],
    ]);
  });

  it('says so when it must guess how long an awaited job takes, and keeps the wall of a job left out', () => {
    const text = '[a]\nsize=1g\n[t]\nstonewall\nrw=trim\n[b]';
    expect(spans(text)).toEqual([
      ['a', 0, 30],
      ['b', 30, null],
    ]);
    expect(readFio(text).warnings.map(({ line }) => line)).toEqual([1, 5]);
  });

  it('reads pasted commands, one after another', () => {
    const text =
      '$ sudo fio --direct=1 --name=a --rw=randread \\\n  --bs 8k --runtime=5 --output=x\nfio -name=b -numjobs=2';
    expect(looksLikeFio(text)).toBe(true);
    expect(readFio(text)).toMatchObject({
      workloads: [
        { name: 'a', blockBytes: 8192, randomPercent: 100 },
        { name: 'b', outstanding: 2 },
      ],
      phases: [{ startSec: 0 }, { startSec: 5 }],
      warnings: [],
    });
  });

  it('reads a transcript, whose prompts are no jobs', () => {
    const text =
      '[root@db1 ~]# cat a.fio\n\x1b[32m[a]\x1b[0m\n--More--(50%)bs=8k\nme@db1:~$ fio a.fio\n[root@db1 ~]#';
    expect(readFio(text)).toMatchObject({ workloads: [{ name: 'a', blockBytes: 8192 }], warnings: [] });
    expect(readFio('[me@db1 tmp]$ fio --name=b --bs=1k').workloads).toMatchObject([{ blockBytes: 1024 }]);
  });

  it('is told from other files with sections', () => {
    expect(['[a]\nrw=read', '[core]\nname=x\neditor=vi', 'sd=a,lun=b'].map(looksLikeFio)).toEqual([
      true,
      false,
      false,
    ]);
  });
});
