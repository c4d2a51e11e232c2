// The run's series as tables: a row for each thing in each sample, which suits pivot tables and data frames.
import type { SweepPoint } from '../analysis/sweep/result.ts';
import { refuse } from '../lab/problems.ts';
import { type Figures, LATENCY_PARTS, type LatencyPart, TRAFFIC } from '../runtime/figures.ts';
import { type Cell, writeCsv } from './csv.ts';
import type { Exhibit } from './exhibit.ts';
import { TRAFFIC_NAMES } from './palette.ts';
import { latencyOf } from './pictures/time-plots.ts';

/** Its key in JSON, its header in CSV, and its value. */
type Column<Row> = [key: string, header: string, read: (row: Row) => Cell];

export interface Table {
  name: string;
  title: string;
  keys: string[];
  headers: string[];
  rows: Cell[][];
}

type Series = 'workloads' | 'ports' | 'flows' | 'hosts' | 'arrays' | 'databases' | 'lan' | 'vms';
type Maker = (exhibit: Exhibit) => Omit<Table, 'name'>;

function tableOf<Row>(title: string, rows: Row[], columns: Column<Row>[]): Omit<Table, 'name'> {
  return {
    title,
    keys: columns.map(([key]) => key),
    headers: columns.map(([, header]) => header),
    rows: rows.map((row) => columns.map(([, , read]) => read(row))),
  };
}

function fields<Key extends string>(headers: Record<Key, string>): Column<Record<NoInfer<Key>, Cell>>[] {
  return (Object.keys(headers) as Key[]).map((key) => [key, headers[key], (row) => row[key]]);
}

function series<Name extends Series>(
  title: string,
  table: Name,
  thing: string,
  columns: Column<Figures[Name][string]>[],
): Maker {
  return ({ history }) => ({
    title,
    keys: ['fromSec', 'untilSec', 'name', ...columns.map(([key]) => key)],
    headers: ['From (s)', 'Until (s)', thing, ...columns.map(([, header]) => header)],
    rows: history.flatMap((sample) =>
      Object.entries(sample[table]).map(([name, item]) => [
        sample.fromUs / 1e6,
        sample.untilUs / 1e6,
        name,
        ...columns.map(([, , read]) => read(item)),
      ]),
    ),
  });
}

const PART_NAMES: Record<LatencyPart, string> = {
  hostQueue: 'Host queue',
  hostCpu: 'Host CPU',
  fabricWait: 'Fabric wait',
  wire: 'Wire',
  arrayQueue: 'Array queue',
  arrayService: 'Array service',
};
const STATISTICS = [
  ['mean', 'Mean'],
  ['p50', 'Median'],
  ['p99', '99th percentile'],
  ['max', 'Maximum'],
] as const;
const RATES = fields({ iops: 'IOPS', mbPerSec: 'Throughput (MB/s)' });
const BREAKDOWN = LATENCY_PARTS.map(
  (part): Column<Pick<SweepPoint, 'breakdownUs'>> => [
    `${part}Us`,
    `${PART_NAMES[part]} (µs)`,
    ({ breakdownUs }) => breakdownUs[part],
  ],
);
const VALUE_UNITS = {
  load: '%',
  'queue-depth': 'I/Os',
  'block-size': 'bytes',
  'link-speed': 'Gb/s',
  protocol: undefined,
};

const studyTable: Maker = ({ studies }) => {
  const points = studies.flatMap(({ result: { lab, over, series }, pinned }) =>
    series.flatMap(({ protocol, points, knee }) =>
      points.map((point) => ({ ...point, lab, over, protocol, pinned, knee: knee?.value === point.value })),
    ),
  );
  type Row = (typeof points)[number];
  return tableOf<Row>('Study points', points, [
    ...fields({ lab: 'Lab', pinned: 'Pinned', over: 'Sweep', protocol: 'Protocol' }),
    ['value', 'Value', ({ over, value }) => VALUE_UNITS[over] && value],
    ['unit', 'Unit of value', ({ over }) => VALUE_UNITS[over]],
    ...RATES,
    ...STATISTICS.map(
      ([key, word]): Column<Row> => [`${key}Us`, `${word} latency (µs)`, (row) => row.latencyUs[key]],
    ),
    ['iopsCi95', '95% interval of IOPS (±)', ({ ci95 }) => ci95.iops],
    ['meanCi95Us', '95% interval of mean latency (± µs)', ({ ci95 }) => ci95.meanUs],
    ...BREAKDOWN,
    ...fields({
      hostCpuPercent: 'Host CPU (%)',
      arrayCpuPercent: 'Array CPU (%)',
      failed: 'Failed (I/Os)',
      steady: 'Steady',
      knee: 'Knee',
    }),
    ['bottleneck', 'Bottleneck', ({ bottleneck }) => bottleneck?.text],
  ]);
};

const TABLES: Record<string, Maker> = {
  workloads: series('Workloads', 'workloads', 'Workload', [
    ...RATES,
    ...STATISTICS.map(
      ([key, word]): Column<Figures['total']> => [
        `${key}Us`,
        `${word} latency (µs)`,
        (row) => latencyOf(row, key),
      ],
    ),
    ...fields({ completed: 'Completed (I/Os)', failed: 'Failed (I/Os)', outstanding: 'Outstanding (I/Os)' }),
    ...BREAKDOWN,
  ]),
  ports: series('Ports', 'ports', 'Port', [
    ...fields({
      state: 'State',
      txMbPerSec: 'Sent (MB/s)',
      rxMbPerSec: 'Received (MB/s)',
      txFramesPerSec: 'Sent (frames/s)',
      utilizationPercent: 'Utilization (%)',
      zeroCreditPercent: 'Zero credit (%)',
      pausedPercent: 'Paused (%)',
      queueUs: 'Queueing (µs)',
      discards: 'Discards (frames)',
      timeoutDiscards: 'Timeout discards (frames)',
      crcErrors: 'CRC errors (frames)',
      pauseFrames: 'Pauses sent (frames)',
      retransmissions: 'Retransmissions (segments)',
    }),
    ...TRAFFIC.map(
      (kind): Column<Figures['ports'][string]> => [
        `${kind.replace('-fc', 'Fc')}MbPerSec`,
        `${TRAFFIC_NAMES[kind]} sent (MB/s)`,
        (port) => port.txMbPerSecByProtocol[kind],
      ],
    ),
  ]),
  flows: series('Flows', 'flows', 'Path', [
    ...RATES,
    ...fields({
      completionUs: 'Completion (µs)',
      fabricWaitUs: 'Fabric wait (µs)',
      outstanding: 'Outstanding (I/Os)',
    }),
  ]),
  hosts: series('Hosts', 'hosts', 'Host', fields({ cpuPercent: 'CPU (%)' })),
  arrays: series(
    'Arrays',
    'arrays',
    'Array',
    fields({ cpuPercent: 'CPU (%)', cacheHitPercent: 'Cache hits (%)' }),
  ),
  vms: series('Virtual machines', 'vms', 'VM', [
    ...fields({ datastore: 'Datastore' }),
    ['copiedBytes', 'Copied (bytes)', ({ migration }) => migration?.copiedBytes],
    ['copyMbPerSec', 'Copy rate (MB/s)', ({ migration }) => migration?.copyMbPerSec],
  ]),
  databases: series(
    'Databases',
    'databases',
    'Workload',
    fields({
      transactionsPerMinute: 'Transactions (per minute)',
      newOrdersPerMinute: 'New orders (per minute)',
      cpuPercent: 'CPU (%)',
    }),
  ),
  lan: series(
    'LAN streams',
    'lan',
    'Stream',
    fields({ mbPerSec: 'Throughput (MB/s)', retransmissions: 'Retransmissions (segments)' }),
  ),
  events: ({ events }) =>
    tableOf('Events', events, [
      ['atSec', 'Time (s)', ({ atUs }) => atUs / 1e6],
      ...fields({ kind: 'Kind', severity: 'Severity', subject: 'Subject', text: 'Text' }),
    ]),
  study: studyTable,
};

/** Those that have rows. */
export function tablesOf(exhibit: Exhibit): Table[] {
  return Object.entries(TABLES)
    .map(([name, make]) => ({ name, ...make(exhibit) }))
    .filter(({ rows }) => rows.length > 0);
}

export function tableNamed(exhibit: Exhibit, name: string): Table {
  const tables = tablesOf(exhibit);
  const problem = Object.hasOwn(TABLES, name)
    ? `the table ${name} is empty`
    : `there is no table named ${name}`;
  return (
    tables.find((table) => table.name === name) ??
    refuse(`${problem}; this run has ${tables.map((table) => table.name).join(', ') || 'no tables'}`)
  );
}

export const tableCsv = ({ headers, rows }: Table): string => writeCsv([headers, ...rows]);

/** A row to a line, which keeps a large file readable. A missing value is null. */
export function tablesJson({ view, seed, engine, nowUs }: Exhibit, tables: Table[]): string {
  const about = JSON.stringify({ lab: view.lab.name, seed, engine, untilSec: nowUs / 1e6 }).slice(0, -1);
  const written = tables.map(({ name, keys, rows }) => {
    const records = rows.map((row) =>
      JSON.stringify(Object.fromEntries(keys.map((key, at) => [key, row[at] ?? null]))),
    );
    return `"${name}":[\n${records.join(',\n')}\n]`;
  });
  return `${about},"tables":{\n${written.join(',\n')}\n}}\n`;
}
