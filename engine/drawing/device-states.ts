// What a group says of its devices: how much they carry, and how the worst off of them is doing.
import { rollups } from 'd3-array';
import type { Figures } from '../runtime/figures.ts';
import type { LabView } from '../runtime/view.ts';
import { type Box, outlineOf } from './boxes.ts';
import { congestionLevel, SEVERE_LEVEL } from './encodings.ts';
import { modelOf } from './lookups.ts';

/** From best to worst. */
const CONDITIONS = ['quiet', 'busy', 'congested', 'idle', 'degraded', 'failed'] as const;
export type Condition = (typeof CONDITIONS)[number];

interface DeviceState {
  /** For a switch, what it forwards; for a host or array, both directions together. */
  mbPerSec: number;
  condition: Condition;
}

export type DeviceStates = Map<string, DeviceState>;

const TROUBLES: Partial<Record<Condition, string>> = {
  congested: 'congested',
  idle: 'with idle I/O',
  degraded: 'with a link down',
  failed: 'failed',
};

const worse = (a: Condition, b: Condition): Condition =>
  CONDITIONS.indexOf(a) < CONDITIONS.indexOf(b) ? b : a;

export function deviceStates(
  { lab, ports, workloads }: LabView,
  sample: Figures | null | undefined,
): DeviceStates {
  const states: DeviceStates = new Map();
  for (const [name, { failed }] of Object.entries(lab.devices))
    states.set(name, { mbPerSec: 0, condition: failed ? 'failed' : 'quiet' });
  const worsen = (device: string | undefined, condition: Condition): void => {
    const state = states.get(device ?? '');
    if (state) state.condition = worse(state.condition, condition);
  };
  for (const id in ports) {
    const { device = '', peer = '', state } = ports[id] ?? {};
    const [figures, own] = [sample?.ports[id], states.get(device)];
    if (state !== 'online') worsen(device, 'degraded');
    if (!figures || !own) continue;
    own.mbPerSec += figures.txMbPerSec + (modelOf(lab, device)?.kind === 'switch' ? 0 : figures.rxMbPerSec);
    if (congestionLevel(figures) < SEVERE_LEVEL) continue;
    worsen(device, 'congested');
    worsen(ports[peer]?.device, 'congested');
  }
  for (const { status, host } of Object.values(workloads)) if (status === 'idle') worsen(host, 'idle');
  for (const state of states.values())
    if (state.condition === 'quiet' && state.mbPerSec > 0) state.condition = 'busy';
  return states;
}

/** Several devices as one. `trouble` counts those in the worst condition, if that is a bad one. */
export function stateOfAll(states: DeviceStates, devices: string[]): DeviceState & { trouble?: string } {
  let [mbPerSec, condition, count] = [0, 'quiet' as Condition, 0];
  for (const name of devices) {
    const state = states.get(name);
    if (!state) continue;
    mbPerSec += state.mbPerSec;
    if (state.condition === condition) count++;
    else if (worse(condition, state.condition) !== condition) [condition, count] = [state.condition, 1];
  }
  return { mbPerSec, condition, trouble: TROUBLES[condition] && `${count} ${TROUBLES[condition]}` };
}

/** Path data for the cells in each condition. */
export function mosaicPaths(
  states: DeviceStates,
  cells: (Box & { devices: string[] })[],
): [Condition, string][] {
  return rollups(
    cells,
    (some) => some.map(outlineOf).join(''),
    ({ devices }) => stateOfAll(states, devices).condition,
  );
}
