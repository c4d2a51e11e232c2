// Whether a running lab's memory stays flat, while someone breaks and mends it and types at its consoles.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { Action } from '../../engine/lab/actions.ts';
import type { Suite } from '../finding.ts';
import { table } from '../table.ts';
import { WatchedRun } from '../watched-run.ts';

const MINUTE_US = 60e6;
const READ_AT_MINUTES = [5, 10, 15, 20];
const GOAL_PERCENT = 10;

/** Done in turn, evenly spread over each minute. */
const EACH_MINUTE: Action[] = [
  { do: 'set-port', port: 'backup1:p0', drainMbPerSec: 2 },
  { do: 'console', device: 'town-a', input: 'switchshow\nporterrshow' },
  { do: 'set-port', port: 'backup1:p0', drainMbPerSec: null },
  { do: 'link-down', port: 'esx1:p0' },
  { do: 'console', device: 'core-a', input: 'show flogi database' },
  { do: 'link-up', port: 'esx1:p0' },
];

setFlagsFromString('--expose-gc');
const collectGarbage: () => void = runInNewContext('gc');

interface Reading {
  minute: number;
  heapBytes: number;
  /** Array buffers and WASM memory. */
  bufferBytes: number;
  counts: number[];
}

async function read(minute: number, { recording }: WatchedRun): Promise<Reading> {
  // Buffers are freed a moment after the collection that finds them dead.
  for (let round = 0; round < 3; round++) {
    collectGarbage();
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  const { heapUsed, external } = process.memoryUsage();
  const { simulation } = recording;
  const alerts = simulation
    .eventsSince(0)
    .filter(({ kind, severity }) => kind === 'alert' && severity === 'error');
  const counts = [
    recording.checkpointTimesPs.length,
    simulation.counts.ios,
    simulation.eventCount,
    alerts.length,
  ];
  return { minute, heapBytes: heapUsed, bufferBytes: external, counts };
}

const totalBytes = ({ heapBytes, bufferBytes }: Reading): number => heapBytes + bufferBytes;

export const measure: Suite = async () => {
  const run = new WatchedRun('two-sites');
  const readings: Reading[] = [];
  for (let minute = 1; minute <= Math.max(...READ_AT_MINUTES); minute++) {
    for (const action of EACH_MINUTE) {
      run.runTo(run.nowUs + MINUTE_US / EACH_MINUTE.length);
      run.recording.apply(action);
    }
    if (READ_AT_MINUTES.includes(minute)) readings.push(await read(minute, run));
  }
  const [first = 0, ...later] = readings.map(totalBytes);
  const changes = later.map((bytes) => 100 * (bytes / first - 1));
  const [percent = 0] = changes.sort((a, b) => Math.abs(b) - Math.abs(a));
  const head = ['Minute', 'Heap, MB', 'Buffers, MB', 'Total, MB', 'Checkpoints', 'I/Os', 'Events', 'Alerts'];
  const rows = readings.map((each) => [
    String(each.minute),
    ...[each.heapBytes, each.bufferBytes, totalBytes(each)].map((bytes) => (bytes / 1e6).toFixed(1)),
    ...each.counts.map((count) => count.toLocaleString('en-US')),
  ]);
  return {
    details: table([head, ...rows]),
    findings: [
      {
        measure: 'The engine’s memory between minute 5 and minute 20 of `two-sites`',
        result: `${percent > 0 ? '+' : ''}${percent.toFixed(1)}%`,
        goal: `within ${GOAL_PERCENT}%`,
        met: Math.abs(percent) <= GOAL_PERCENT,
      },
    ],
  };
};
