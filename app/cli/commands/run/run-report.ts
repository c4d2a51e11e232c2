import { CATALOG, linkMedium, portSpec } from '../../../../engine/catalog/catalog.ts';
import { protocol } from '../../../../engine/lab/fields.ts';
import type { Lab } from '../../../../engine/lab/schema.ts';
import {
  LATENCY_PARTS,
  type LabEvent,
  type LatencyPart,
  type PortFigures,
  type RunReport,
  type WorkloadFigures,
} from '../../../../engine/runtime/figures.ts';
import { PROTOCOL_NAMES } from '../../../../engine/runtime/phrases.ts';
import { need } from '../../../../engine/runtime/world.ts';
import { type Cell, type Page, type Table, tableLines } from '../../output/table.ts';
import { printable, type Tone } from '../../output/terminal.ts';

const MOST_ROWS = 40;
const MOST_EVENTS = 20;

const PART_HEADINGS: Record<LatencyPart, string> = {
  hostQueue: 'Host queue',
  hostCpu: 'Host CPU',
  fabricWait: 'Fabric wait',
  wire: 'Wire',
  arrayQueue: 'Array queue',
  arrayService: 'Service',
};
const SEVERITY_TONES = { info: undefined, warning: 'yellow', error: 'red' } as const;
/** Logins and the like are routine; these are shown even when nothing is wrong. */
const NOTABLE_KINDS: LabEvent['kind'][] = ['action', 'refused', 'alert'];

interface Section extends Table {
  title: string;
  /** How many rows there were before the list was cut short. */
  total?: number;
}

function fixed(value: number, decimals = 0): string {
  return value.toLocaleString('en-US', { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}

function percent(value: number): string {
  return `${fixed(value, 1)}%`;
}

function timeText(us: number): string {
  const [value, unit] = us >= 1e6 ? [us / 1e6, 's'] : us >= 1e3 ? [us / 1e3, 'ms'] : [us, 'µs'];
  return `${value.toLocaleString('en-US', { maximumFractionDigits: 3 })} ${unit}`;
}

function toned(text: string, tone: Tone, when: boolean): Cell {
  return { text, tone: when ? tone : undefined };
}

/** All of a short list; of a long one, the entries that weigh most, still in order. */
function heaviest<T>(entries: T[], weight: (entry: T) => number, most = MOST_ROWS): T[] {
  const kept = new Set(entries.toSorted((a, b) => weight(b) - weight(a)).slice(0, most));
  return entries.filter((entry) => kept.has(entry));
}

function workloadRow(name: Cell, { iops, mbPerSec, latencyUs, completed, failed }: WorkloadFigures): Cell[] {
  const { mean, p50, p99, max } = latencyUs;
  const latencies = [mean, p50, p99, max].map((us) => (completed > 0 ? fixed(us, 1) : '–'));
  return [name, fixed(iops), fixed(mbPerSec, 1), ...latencies, toned(fixed(failed), 'red', failed > 0)];
}

function workloadSections(report: RunReport): Section[] {
  const all = Object.entries(report.workloads);
  const shown = heaviest(all, ([, { failed, iops }]) => (failed > 0 ? Number.MAX_VALUE : iops));
  const rows = shown.map(([name, figures]) => workloadRow(name, figures));
  if (all.length > 1) rows.push(workloadRow({ text: 'All', tone: 'bold' }, report.total));
  const breakdowns = shown
    .filter(([, { completed }]) => completed > 0)
    .map(([name, { breakdownUs }]) => {
      const largestUs = Math.max(...Object.values(breakdownUs));
      return [
        name,
        ...LATENCY_PARTS.map((part) =>
          toned(fixed(breakdownUs[part], 1), 'bold', breakdownUs[part] === largestUs),
        ),
      ];
    });
  const idle = Object.entries(report.idle);
  return [
    {
      title: 'Workloads',
      headings: ['', 'IOPS', 'MB/s', 'Mean µs', 'p50 µs', 'p99 µs', 'Max µs', 'Failed'],
      align: 'lrrrrrrr',
      rows,
      total: all.length + rows.length - shown.length,
    },
    {
      title: 'Idle at the end',
      align: 'lw',
      rows: idle.slice(0, MOST_ROWS).map(([name, reason]) => [{ text: name, tone: 'yellow' }, reason]),
      total: idle.length,
    },
    {
      title: 'Where the time goes, in mean µs',
      headings: ['', ...LATENCY_PARTS.map((part) => PART_HEADINGS[part])],
      align: 'lrrrrrr',
      rows: breakdowns,
    },
  ];
}

function databaseSection({ databases }: RunReport): Section {
  const all = Object.entries(databases);
  const rows = heaviest(all, ([, database]) => database.transactionsPerMinute).map(([name, database]) => [
    name,
    fixed(database.transactionsPerMinute),
    fixed(database.newOrdersPerMinute),
    percent(database.cpuPercent),
    fixed(database.transactionsPerCoreMinute),
  ]);
  const headings = ['', 'Transactions/min', 'New orders/min', 'Host CPU', 'Transactions/min per core'];
  return { title: 'Databases', headings, align: 'lrrrr', rows, total: all.length };
}

function lanSection({ lan }: RunReport): Section {
  const all = Object.entries(lan);
  const rows = heaviest(all, ([, stream]) => stream.mbPerSec).map(([name, { mbPerSec, retransmissions }]) => [
    name,
    fixed(mbPerSec, 1),
    toned(fixed(retransmissions), 'yellow', retransmissions > 0),
  ]);
  return { title: 'LAN streams', headings: ['', 'MB/s', 'Resent'], align: 'lrr', rows, total: all.length };
}

function isEthernet(lab: Lab, ends: string[]): boolean {
  const [a, b] = ends.map((id) => {
    const [device = '', port = ''] = id.split(':');
    return portSpec(CATALOG[need(lab.devices[device]).model], port);
  });
  return linkMedium(need(a), need(b)) === 'ethernet';
}

/** Fibre Channel waits for credits; Ethernet is paused, or drops and sends again. */
function flowControlCells(port: PortFigures, ethernet: boolean): Cell[] {
  if (!ethernet) return [toned(percent(port.zeroCreditPercent), 'yellow', port.zeroCreditPercent >= 1)];
  return [
    toned(percent(port.pausedPercent), 'yellow', port.pausedPercent >= 1),
    fixed(port.pauseFrames),
    toned(fixed(port.retransmissions), 'yellow', port.retransmissions > 0),
  ];
}

function portSection(lab: Lab, report: RunReport, ethernet: boolean): Section {
  const peers = new Map(
    lab.links
      .filter(({ ends }) => isEthernet(lab, ends) === ethernet)
      .flatMap(({ ends: [a, b] }): [string, string][] => [
        [a, b],
        [b, a],
      ]),
  );
  const all = Object.entries(report.ports).filter(([id]) => peers.has(id));
  const concern = (port: PortFigures): number =>
    (port.state !== 'online' || port.discards > 0 ? 1000 : 0) +
    port.zeroCreditPercent +
    port.pausedPercent +
    port.utilizationPercent;
  const rows = heaviest(all, ([, port]) => concern(port)).map(([id, port]): Cell[] => [
    id,
    { text: peers.get(id) ?? '', tone: 'dim' },
    { text: port.state, tone: port.state === 'online' ? 'green' : 'red' },
    fixed(port.txMbPerSec, 1),
    fixed(port.rxMbPerSec, 1),
    percent(port.utilizationPercent),
    ...flowControlCells(port, ethernet),
    toned(fixed(port.discards), 'red', port.discards > 0),
  ]);
  const flowControl = ethernet ? ['Paused', 'Pause frames', 'Resent'] : ['No credit'];
  const headings = ['', 'Peer', 'State', 'Tx MB/s', 'Rx MB/s', 'Tx busy', ...flowControl, 'Discards'];
  const align = 'lll'.padEnd(headings.length, 'r');
  return { title: ethernet ? 'Ethernet ports' : 'Ports', headings, align, rows, total: all.length };
}

/** Each protocol's I/O takes a part of the CPU, and databases' own work the rest. */
function hostSection(report: RunReport): Section {
  const all = Object.entries(report.hosts);
  const used = protocol.options.filter((each) => all.some(([, host]) => host.cpuPercentByProtocol[each] > 0));
  const others = Object.keys(report.databases).length > 0 ? ['Databases'] : [];
  const rows = heaviest(all, ([, host]) => host.cpuPercent).map(([name, host]) => {
    const parts = used.map((each) => host.cpuPercentByProtocol[each]);
    const rest = Math.max(
      0,
      parts.reduce((left, part) => left - part, host.cpuPercent),
    );
    return [name, ...[host.cpuPercent, ...parts, ...others.map(() => rest)].map(percent)];
  });
  const headings = ['', 'CPU', ...used.map((each) => PROTOCOL_NAMES[each]), ...others];
  return { title: 'Hosts', headings, align: 'l'.padEnd(headings.length, 'r'), rows, total: all.length };
}

function deviceSections(report: RunReport): Section[] {
  const arrays = Object.entries(report.arrays);
  return [
    hostSection(report),
    {
      title: 'Arrays',
      headings: ['', 'CPU', 'By node', 'Cache hits'],
      align: 'lrrr',
      rows: heaviest(arrays, ([, array]) => array.cpuPercent).map(([name, array]) => [
        name,
        percent(array.cpuPercent),
        array.nodeCpuPercent.map(percent).join(', '),
        percent(array.cacheHitPercent),
      ]),
      total: arrays.length,
    },
  ];
}

function vmSection(lab: Lab, report: RunReport): Section {
  const all = Object.entries(report.vms).map(([name, { datastore, migration }]): [string, string, string] => {
    const first = lab.vms[name]?.datastore;
    if (!migration) return [name, datastore, first === datastore ? '' : `migrated from ${first}`];
    const copied = `${fixed((100 * migration.copiedBytes) / migration.totalBytes)}% of ${fixed(migration.totalBytes / 2 ** 30, 1)} GiB`;
    return [
      name,
      datastore,
      `migrating: ${copied} copied, ${fixed(migration.mirroredWrites)} writes mirrored`,
    ];
  });
  const rows = heaviest(all, ([, , note]) => note.length);
  return { title: 'VMs', headings: ['', 'Datastore', ''], align: 'llw', rows, total: all.length };
}

function eventSection(title: string, events: LabEvent[]): Section {
  const weight = ({ kind, severity }: LabEvent): number =>
    Number(NOTABLE_KINDS.includes(kind)) * 2 + Number(severity === 'error');
  const rows = heaviest(events, weight, MOST_EVENTS).map(({ atUs, subject, text, severity }): Cell[] => [
    { text: `${fixed(atUs / 1e6, 3)} s`, tone: 'dim' },
    subject,
    { text, tone: SEVERITY_TONES[severity] },
  ]);
  return { title, align: 'rlw', rows, total: events.length };
}

function sectionText(section: Section, page: Page): string {
  const lines = [page.paint('bold', section.title), ...tableLines(section, page)];
  const hidden = (section.total ?? 0) - section.rows.length;
  if (hidden > 0) lines.push(page.paint('dim', `  and ${fixed(hidden)} more; --json lists them all`));
  return lines.join('\n');
}

/** A run's result, for people. */
export function reportText(lab: Lab, report: RunReport, page: Page): string {
  const { events, engine } = report;
  const isNotable = ({ kind, severity }: LabEvent): boolean =>
    kind !== 'migration' && kind !== 'idle' && (severity !== 'info' || NOTABLE_KINDS.includes(kind));
  const sections = [
    ...workloadSections(report),
    databaseSection(report),
    lanSection(report),
    portSection(lab, report, false),
    portSection(lab, report, true),
    ...deviceSections(report),
    vmSection(lab, report),
    eventSection(
      'Migrations',
      events.filter(({ kind }) => kind === 'migration'),
    ),
    eventSection('Notable events', events.filter(isNotable)),
  ];
  const window = `Figures from ${timeText(report.fromUs)} to ${timeText(report.untilUs)}, seed ${lab.seed}`;
  const cost = `${fixed(engine.ios)} I/Os and ${fixed(engine.frameHops)} frame hops, in ${fixed(engine.cpuSeconds, 2)} s of CPU`;
  const blocks = [
    `${page.paint('bold', printable(lab.name))}\n${page.paint('dim', window)}`,
    ...(Object.keys(lab.workloads).length === 0 ? ['The lab has no workloads.'] : []),
    ...sections.filter(({ rows }) => rows.length > 0).map((section) => sectionText(section, page)),
    page.paint('dim', cost),
  ];
  return `${blocks.join('\n\n')}\n`;
}
