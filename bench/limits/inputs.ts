// Inputs past each limit, by each door of the command line; and some just inside.

import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { estate } from '../estate.ts';
import type { Input } from './capped-cli.ts';

const NEARLY_FULL = 49_000_000;
const RUN = 'run FILE --until 1ms';
const HEAD = 'fabriclab: 1\n';
const SMALL = `${HEAD}devices: { h: { model: ideal-host }, s: { model: ideal-switch }, a: { model: ideal-array } }
links: [{ ends: [h:p0, s:0] }, { ends: [a:p0, s:1] }]
volumes: { v: { array: a, protocol: fcp, gib: 100, hosts: [h] } }
`;
const ZONED = `${SMALL}zones: { z: [h:p0, a:p0] }\n`;
const SNAPSHOT = new URL('../../engine/snapshot/fixtures/format-1/mid-migration.labsnap', import.meta.url);

type Row = (index: number) => string;

const times = (count: number, row: Row): string => Array.from({ length: count }, (_, at) => row(at)).join('');

/** As many rows as a file has room for. */
function fill(row: Row | string, bytes = NEARLY_FULL): string {
  if (typeof row === 'string') return row.repeat(bytes / row.length);
  return times(Math.floor(bytes / row(9_999_999).length), row);
}

const workloads = (count: number, settings: string): string =>
  `${ZONED}workloads:\n${times(count, (at) => `  w${at}: { host: h, volume: v, ${settings} }\n`)}`;

/** Pairs of switches, each joined by 50 links. */
function cabled(links: number): string {
  const pair = (at: number): number => Math.floor(at / 50);
  const devices = times(
    pair(links) + 1,
    (at) => `  a${at}: { model: ideal-switch }\n  b${at}: { model: ideal-switch }\n`,
  );
  const cables = times(links, (at) => `  - { ends: [a${pair(at)}:${at % 50}, b${pair(at)}:${at % 50}] }\n`);
  return `${HEAD}devices:\n${devices}links:\n${cables}`;
}

const lab = (title: string, says: RegExp | undefined, content: Input['content'], command = RUN): Input => ({
  title: `lab: ${title}`,
  command,
  says,
  content,
});
const snapshot = (title: string, says: RegExp, content: Input['content']): Input => ({
  title: `snapshot: ${title}`,
  command: 'run FILE --until +1ms',
  fileName: 'big.labsnap',
  says,
  content,
});
const imported = (title: string, says: RegExp, content: Input['content']): Input => ({
  title: `import: ${title}`,
  command: 'import FILE',
  fileName: 'big.txt',
  says,
  content,
});
const flag = (command: string, says: RegExp): Input => ({ title: command.slice(0, 60), command, says });

/** A sound snapshot, with the value of one key replaced by raw JSON. */
function snapshotWith(path: string, json: string): Uint8Array {
  const stored = JSON.parse(gunzipSync(readFileSync(SNAPSHOT)).toString());
  const keys = path.split('.');
  keys.slice(0, -1).reduce((table, key) => table[key], stored)[keys.at(-1) as string] = 'HOLE';
  return gzipSync(
    JSON.stringify(stored).replace('"HOLE"', () => json),
    { level: 1 },
  );
}

function gzipBomb({ lying = false } = {}): Uint8Array {
  const bomb = Buffer.concat(Array(40).fill(gzipSync(Buffer.alloc(25e6, ' '))));
  if (lying) bomb.writeUInt32LE(1000, bomb.length - 4);
  return bomb;
}

const aliasBomb = (item: (below: string) => string): string =>
  `${HEAD}l0: &l0 { a: 1 }\n${times(30, (at) => `l${at + 1}: &l${at + 1} ${item(`*l${at}`)}\n`)}`;

const [MB_50, PORTS, BLOCK] = [/limit is 50 MB/, /limit is 20,000 cabled ports/, /limit is 16 MiB/];
const [PER_WORKLOAD, PER_LAB] = [/limit is 65,536 outstanding/, /limit is 1,000,000 outstanding/];
const [LIMIT, DEEP] = [/limit is \d/, /nested too deeply; the limit is \d+/];

/** The limits that the manual names, and the best-known bombs. Cheap enough for every test run. */
export const PAST_A_LIMIT: Input[] = [
  lab('50 MB and a byte', MB_50, () => Buffer.alloc(50_000_001, '#')),
  lab('20,002 cabled ports', PORTS, () => cabled(10_001)),
  lab('16 MiB and a byte a block', BLOCK, () => workloads(1, 'blockBytes: 16777217')),
  lab('65,537 outstanding', PER_WORKLOAD, () => workloads(1, 'outstanding: 65537')),
  lab('1,000,016 outstanding in all', PER_LAB, () => workloads(16, 'outstanding: 62501')),
  lab('alias bomb', LIMIT, () => aliasBomb((below) => `[${Array(9).fill(below)}]`)),
  snapshot('1 GB once unpacked, with a false size', MB_50, () => gzipBomb({ lying: true })),
];

const LARGE_LABS: Input[] = [
  lab(
    '49 MB of links',
    PORTS,
    () => `${HEAD}links:\n${fill((at) => `  - { ends: [a${at}:0, b${at}:0] }\n`)}`,
  ),
  lab(
    '49 MB of links, as JSON',
    PORTS,
    () => `{"fabriclab":1,"links":[${fill('{"ends":["a:0","b:0"]},')}{}]}`,
  ),
  lab('49 MB of links, by alias', LIMIT, () => `${HEAD}links:\n- &a { ends: [a:0, b:0] }\n${fill('- *a\n')}`),
  lab('49 MB of links, in UTF-16', PORTS, () =>
    Buffer.from(`\ufeff${HEAD}links:\r\n${fill('- ends: [a:0, b:0]\r\n', 24e6)}`, 'utf16le'),
  ),
  lab(
    '49 MB of devices',
    LIMIT,
    () => `${HEAD}devices:\n${fill((at) => `  d${at}: { model: ideal-host }\n`)}`,
  ),
  lab(
    '100,000 devices',
    LIMIT,
    () => `${HEAD}devices:\n${times(1e5, (at) => `  d${at}: { model: ideal-switch }\n`)}`,
  ),
  lab('49 MB of zones', LIMIT, () => `${SMALL}zones:\n${fill((at) => `  z${at}: [h:p0, a:p0]\n`)}`),
  lab('49 MB of members', LIMIT, () => `${SMALL}zones: { z: [${fill('h:p0,')}a:p0] }`),
  lab(
    '49 MB of timeline',
    LIMIT,
    () => `${SMALL}timeline:\n${fill('- { at: 1s, do: link-up, port: h:p0 }\n')}`,
  ),
  lab(
    '49 MB of VMs',
    LIMIT,
    () => `${SMALL}vms:\n${fill((at) => `  m${at}: { host: h, datastore: v, diskGib: 1 }\n`)}`,
  ),
  lab('490,000 mappings, by alias', LIMIT, () => {
    const hosts = `&all [${times(700, (at) => `h${at}, `)}]`;
    const volume: Row = (at) =>
      `  v${at}: { array: a, protocol: fcp, gib: 1, hosts: ${at === 0 ? hosts : '*all'} }\n`;
    return `${HEAD}devices:\n  a: { model: ideal-array }\n${times(700, (at) => `  h${at}: { model: ideal-host }\n`)}volumes:\n${times(700, volume)}`;
  }),
  lab('100,000 workloads', LIMIT, () => workloads(1e5, 'outstanding: 1')),
  lab(
    'a million values and one',
    LIMIT,
    () => `${HEAD}notes:\n${times(166_667, (at) => `  n${at}: { text: a, position: }\n`)}`,
  ),
  lab('49 MB of empty lists', LIMIT, () => `${HEAD}guide: [${fill('[],')}]`),
  lab('49 MB of empty keys', LIMIT, () => `${HEAD}${fill('?\n')}`),
  lab('49 MB of documents', /limit is \d|second YAML document/, () => fill('---\n')),
  lab(
    '49 MB of blank lines, then a block too large',
    /limit is \d/,
    () => fill('\r\n') + workloads(1, 'blockBytes: 1e9'),
  ),
  lab(
    '49 MB of comments, then a block too large',
    BLOCK,
    () => fill(`# ${'x, '.repeat(30)}\n`) + workloads(1, 'blockBytes: 1e9'),
  ),
  lab('a 49 MB name', /limit is \d|at most 200/, () => `${HEAD}name: ${fill('word ')}`),
  lab('merge-key bomb', LIMIT, () => aliasBomb((below) => `{ <<: [${Array(9).fill(below)}] }`)),
  lab('nested flow lists', LIMIT, () => `${HEAD}guide: ${fill('[')}`),
  lab('nested JSON', LIMIT, () => `{"fabriclab":1,"notes":${fill('{"a":')}`),
  lab('nested block lists', LIMIT, () => `${HEAD}guide:\n${fill('- ')}`),
  lab('100,000 nested lists', DEEP, () => `${HEAD}guide: ${'['.repeat(1e5)}${']'.repeat(1e5)}`),
  lab('nested block maps', DEEP, () => HEAD + times(9000, (at) => `${' '.repeat(at)}a:\n`)),
  lab(
    'nested by aliases',
    DEEP,
    () =>
      `${HEAD}timeline:\n- { at: 0s, do: edit-lab, guide: &l0 a }\n${times(300, (at) => `- { at: 0s, do: edit-lab, guide: &l${at + 1} ${'{ a: '.repeat(10)}*l${at}${' }'.repeat(10)} }\n`)}`,
  ),
  lab('a billion credits', /16,384/, () => SMALL.replace('s:0]', 's:0], credits: 1000000000')),
  lab('a billion cores', /1,024/, () => SMALL.replace('ideal-host', 'ideal-host, cores: 1000000000')),
  lab(
    'a block too large, in the timeline',
    BLOCK,
    () =>
      `${workloads(1, 'outstanding: 1')}timeline: [{ at: 0s, do: edit-lab, workloads: { w0: { blockBytes: 1e9 } } }]`,
  ),
];

const LARGE_SNAPSHOTS: Input[] = [
  snapshot('1 GB once unpacked', MB_50, gzipBomb),
  snapshot('two million empty archives', /corrupt/, () => Buffer.concat(Array(2e6).fill(gzipSync('')))),
  snapshot('nested JSON', DEEP, () => snapshotWith('extras', fill('[', 24e6) + fill(']', 24e6))),
  snapshot('49 MB of empty tables', LIMIT, () => snapshotWith('log', `[${fill('{},')}{}]`)),
  snapshot('49 MB of zeros', LIMIT, () => snapshotWith('history.fromUs', `[${fill('0,')}0]`)),
  snapshot('49 MB of keys', LIMIT, () =>
    snapshotWith('start.lab.devices', `{${fill((at) => `"${at}x":0,`)}"a":0}`),
  ),
  snapshot('49 MB of links', LIMIT, () =>
    snapshotWith('start.lab.links', `[${fill('{"ends":["a:0","b:0"]},')}{}]`),
  ),
  snapshot('20,002 cabled ports', PORTS, () =>
    snapshotWith('present.lab.links', `[${'{"ends":["a:0","b:0"]},'.repeat(1e4)}{"ends":["a:0","b:0"]}]`),
  ),
];

const wwn = (at: number): string =>
  `10:00:00:00:${at
    .toString(16)
    .padStart(8, '0')
    .replace(/..(?=.)/g, '$&:')}`;

const LARGE_IMPORTS: Input[] = [
  imported('50 MB and a byte', MB_50, () => Buffer.alloc(50_000_001, '#')),
  imported('gzip bomb', /gzip archive/, gzipBomb),
  imported('zip archive', /zip archive/, () =>
    Buffer.concat([Buffer.from('PK\x03\x04'), Buffer.alloc(NEARLY_FULL)]),
  ),
  imported('49 MB of blank lines', LIMIT, () => fill('\n')),
  imported('one 49 MB line', LIMIT, () => fill('zone ')),
  imported('49 MB of Fabric OS zones', LIMIT, () =>
    fill((at) => `zonecreate "z${at}", "${wwn(at)}; ${wwn(at + 1)}"\n`),
  ),
  imported(
    '49 MB of NX-OS members',
    LIMIT,
    () => `zone name z vsan 1\n${fill((at) => `  member pwwn ${wwn(at)}\n`)}`,
  ),
  imported('49 MB of fio jobs', LIMIT, () =>
    fill((at) => `[job${at}]\nrw=read\nfilename=/dev/disk/by-id/wwn-0x600a0980383030\n`),
  ),
  imported(
    '49 MB of Vdbench disks',
    LIMIT,
    () => `${fill((at) => `sd=sd${at},lun=/dev/mapper/disk${at}\n`)}wd=w,sd=*\nrd=r,wd=w,iorate=max\n`,
  ),
  imported('fio, a block too large', BLOCK, () => '[job]\nrw=read\nbs=1g\n'),
  imported('fio, a billion jobs', /limit is [\d,]+/, () => '[job]\nrw=read\nnumjobs=1000000000\n'),
  imported(
    'Vdbench, a billion threads',
    /limit is [\d,]+/,
    () => 'sd=a,lun=/dev/sdb,threads=1000000000\nwd=w,sd=a\nrd=r,wd=w,iorate=max\n',
  ),
  imported(
    'Vdbench, a billion disks',
    /to 1,000,000/,
    () => 'sd=a*,lun=/dev/sd*,count=(1,1000000000)\nwd=w,sd=*\nrd=r,wd=w,iorate=max\n',
  ),
];

const CLASS = { command: 'break-fix first-zone --students FILE --out tickets', fileName: 'class.csv' };
const CONSOLE = 'console first-zone sw1';

const OTHER_DOORS: Input[] = [
  {
    ...CLASS,
    title: 'class: 49 MB of names',
    says: /2000 students/,
    content: () => fill((at) => `s${at},a,b\n`),
  },
  { ...CLASS, title: 'class: one 49 MB row', says: /at most|limit is \d/, content: () => fill('a,') },
  {
    title: 'console: 50 MB and a byte',
    command: CONSOLE,
    says: MB_50,
    content: () => Buffer.alloc(50_000_001, '#'),
  },
  { title: 'console: 49 MB of blank lines', command: CONSOLE, says: LIMIT, content: () => fill('\n') },
  flag('run first-zone --until 1e99s', /100 days/),
  flag('run first-zone --until 999999999999999min', /100 days/),
  flag(`sweep first-zone --values ${Array.from({ length: 9000 }, (_, at) => at + 1)}`, /at most|limit is \d/),
  flag('sweep first-zone --over block-size --values 1G', /up to 16M/),
  flag('sweep first-zone --workers 1000000', /from 1 to 64/),
];

export const FAR_PAST_A_LIMIT: Input[] = [
  ...LARGE_LABS,
  ...LARGE_SNAPSHOTS,
  ...LARGE_IMPORTS,
  ...OTHER_DOORS,
];

export const WORKS_HARD = lab(
  '65,536 outstanding',
  undefined,
  () => workloads(1, 'outstanding: 65536'),
  'run FILE --until 60ms',
);

export const JUST_INSIDE: Input[] = [
  lab('exactly 50 MB', undefined, () => `${SMALL}${fill(`# ${'x'.repeat(97)}\n`)}`.padEnd(50_000_000, '#')),
  lab('20,000 cabled ports', undefined, () => cabled(10_000)),
  lab(
    'a zoned estate of 20,000 ports',
    undefined,
    () => estate(19_900),
    'run FILE --until 100ms --snapshot big.labsnap',
  ),
  lab('50,000 workloads', undefined, () => workloads(50_000, 'outstanding: 1')),
  lab(
    '200,000 ports',
    undefined,
    () => `${HEAD}devices:\n${times(3125, (at) => `  d${at}: { model: ideal-switch }\n`)}`,
  ),
  lab('16 MiB a block', undefined, () => workloads(1, 'blockBytes: 16777216'), 'run FILE --until 60ms'),
  WORKS_HARD,
  lab(
    '1,000,000 outstanding in all',
    undefined,
    () => workloads(16, 'outstanding: 62500'),
    'run FILE --until 60ms',
  ),
];
