// A zoned estate of 10,000 ports: opening it and logging in, and then working in it.
import { diagnose } from '../../engine/explain/diagnose.ts';
import { healthReport } from '../../engine/explain/health/report.ts';
import type { Action } from '../../engine/lab/actions.ts';
import { readLab } from '../../engine/lab/read.ts';
import { writeLab } from '../../engine/lab/write.ts';
import { SAMPLE_PS, Simulation } from '../../engine/runtime/simulation.ts';
import type { LabView } from '../../engine/runtime/view.ts';
import { estate } from '../estate.ts';
import type { Suite } from '../finding.ts';
import { type Timed, timed } from '../stopwatch.ts';
import { table } from '../table.ts';

const PORTS = 10_000;
const GOAL_SECONDS = 10;
const GOAL_BYTES = 1e9;
const STEP_PS = 1_000_000_000n;
/** Two ports of the host, to two ports each of the array. */
const PATHS_PER_HOST = 4;

const ACTIONS: [string, Action][] = [
  ['Change a workload', { do: 'set-workload', workload: 'host7-reads', outstanding: 2 }],
  ['Pull a host’s cable', { do: 'link-down', port: 'host7:p0' }],
  ['Pull an ISL', { do: 'link-down', port: 'edge3-a:0' }],
  ['Change a volume', { do: 'set-volume', volume: 'host9-data', queueDepth: 8 }],
  ['Remove a cable', { do: 'edit-lab', links: { 'host11:p0': null } }],
  ['Undo that', { do: 'undo' }],
];

/** Runs until no login, query or notification is under way. */
function logIn(simulation: Simulation): void {
  const isBusy = (): boolean =>
    simulation.inspect(
      ({ state }) =>
        state.messages.size > 0 || state.reviewDue || state.links.some(({ phase }) => phase !== 'up'),
    );
  while (isBusy() && simulation.nowPs < SAMPLE_PS * 10n) simulation.advanceTo(simulation.nowPs + STEP_PS);
}

function isAllIn({ nPorts, paths, workloads }: LabView): boolean {
  const usable = paths.filter(({ state }) => state === 'optimized').length;
  return (
    Object.values(nPorts).every(({ fcid }) => fcid) &&
    usable === Object.keys(workloads).length * PATHS_PER_HOST
  );
}

export const measure: Suite = async () => {
  const steps: [string, Timed<unknown>][] = [];
  const step = <Result>(name: string, work: () => Result): Result => {
    const time = timed(work);
    steps.push([name, time]);
    return time.result;
  };
  const text = estate(PORTS);
  const lab = step('Read and check the file', () => readLab(text, 'estate'));
  const simulation = step('Power on', () => new Simulation(lab));
  step('Log in', () => logIn(simulation));
  const view = step('Build the first view', () => simulation.view());
  const seconds = steps.reduce((sum, [, { cpuSeconds }]) => sum + cpuSeconds, 0);
  const peakBytes = process.resourceUsage().maxRSS * 1024;

  simulation.advanceTo((simulation.nowPs / SAMPLE_PS + 2n) * SAMPLE_PS - 1n);
  step('Take a sample', () => simulation.advanceTo(simulation.nowPs + 1n));
  const figures = simulation.measured();
  step('Health report', () => simulation.inspect((world) => healthReport(world, figures)));
  step('Diagnose', () => simulation.inspect((world) => diagnose(world, figures)));
  for (const [name, action] of ACTIONS) step(name, () => simulation.apply(action));
  step('Save the changed lab', () => writeLab(simulation.labToSave(), text));

  const allIn = isAllIn(view);
  const ports = Object.keys(view.ports).length.toLocaleString('en-US');
  const size = `${ports} ports, ${Object.keys(lab.devices).length} devices, ${Object.keys(lab.zones).length} zones and ${view.paths.length} paths`;
  const rows = steps.map(([name, time]) => [name, time.cpuSeconds.toFixed(2), time.wallSeconds.toFixed(2)]);
  return {
    details: `${size}.\n\n${table([['Step', 'CPU, s', 'Wall, s'], ...rows])}`,
    findings: [
      {
        measure: 'A zoned 10,000-port fabric: open and log in',
        result: allIn ? `${seconds.toFixed(1)} s` : 'some ports or paths did not come up',
        goal: `${GOAL_SECONDS} s`,
        met: allIn && seconds <= GOAL_SECONDS,
      },
      {
        measure: 'The same: peak resident memory',
        result: `${(peakBytes / 1e6).toFixed(0)} MB`,
        goal: '1 GB',
        met: peakBytes <= GOAL_BYTES,
      },
    ],
  };
};
