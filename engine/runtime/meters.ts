// Turns the engine's ever-rising counters into figures for a span of time. Reading never changes a run.
import { tableOf } from '../lab/groups.ts';
import { isMigrating } from '../storage/migration-state.ts';
import { arrayFigures, hostFigures } from './cpu-figures.ts';
import type { Figures, VmFigures } from './figures.ts';
import * as wasm from './generated/bindings.ts';
import type { Vm } from './state.ts';
import { addTally, drainWorkload, emptyTally, ratio, type Tally, tallyFigures } from './tally.ts';
import { flowFigures, lanFigures, portFigures } from './traffic-figures.ts';
import { PS_PER_US, usFromPs } from './units.ts';
import { need, type World } from './world.ts';

export interface Meter {
  sincePs: bigint;
  /** Each object's counters at `sincePs`, by its address. The lists are replaced, never changed. */
  counters: Map<number, readonly number[]>;
  tallies: Map<string, Tally>;
}

/** Gives how far an object's counters have risen since the meter started. */
export type Since = <const Counters extends readonly number[]>(ref: number, now: Counters) => Counters;

/** Moves the workloads' latest completions into every tally that is open. */
export function collect(world: World): void {
  const { state } = world;
  const spanPs = Number(world.nowPs - state.collectedPs);
  state.collectedPs = world.nowPs;
  const meters = Object.values(state.meters);
  const vmTallies = (vm: Vm): Tally[] => {
    const { migration } = vm;
    const open = migration && (isMigrating(migration.view) ? migration.during : migration.after);
    return open ? [need(vm.recent.at(-1)), open] : vm.recent.slice(-1);
  };
  for (const vm of state.vms.values()) for (const tally of vmTallies(vm)) tally.spanPs += spanPs;
  for (const { name, ref, collected } of state.workloads.values()) {
    const latest = drainWorkload(world.core, ref, collected);
    for (const { tallies } of meters) {
      if (!tallies.has(name)) tallies.set(name, emptyTally());
      addTally(need(tallies.get(name)), latest);
    }
    const vm = state.vms.get(state.lab.workloads[name]?.vm ?? '');
    if (vm) for (const tally of vmTallies(vm)) addTally(tally, latest);
  }
}

function vmFigures({ core, state }: World, vm: Vm, since: Since, spanPs: number): VmFigures {
  const { datastore } = need(state.lab.vms[vm.name]);
  const { writtenBytes, everWrittenBytes, diskBytes, mirroredWrites } = core.at(wasm.Vm, vm.ref);
  const copyMbPerSec = ratio(since(vm.ref, [everWrittenBytes])[0], spanPs / PS_PER_US);
  if (!vm.migration || !isMigrating(vm.migration.view)) return { datastore };
  return {
    datastore,
    migration: { copiedBytes: writtenBytes, totalBytes: diskBytes, copyMbPerSec, mirroredWrites },
  };
}

/** The figures since the meter started. With `restart`, it then starts again from now. */
export function readMeter(world: World, meter: Meter, restart: boolean): Figures {
  const { state } = world;
  collect(world);
  const spanPs = Number(world.nowPs - meter.sincePs);
  const since: Since = (ref, now) => {
    const before = meter.counters.get(ref);
    if (restart) meter.counters.set(ref, now);
    return (before ? now.map((count, at) => count - (before[at] as number)) : now) as typeof now;
  };
  const total = emptyTally();
  for (const tally of meter.tallies.values()) addTally(total, tally);
  const figures: Figures = {
    fromUs: usFromPs(meter.sincePs),
    untilUs: world.nowUs,
    workloads: tableOf(meter.tallies, (tally) => tallyFigures(tally, spanPs)),
    total: tallyFigures(total, spanPs),
    ports: tableOf(state.ports, (port) => portFigures(world, port, since, spanPs)),
    ...hostFigures(world, since, spanPs),
    lan: tableOf(state.lan, (stream) => lanFigures(world, stream, since, spanPs)),
    arrays: {},
    vms: tableOf(state.vms, (vm) => vmFigures(world, vm, since, spanPs)),
    flows: tableOf(state.paths, (path) => flowFigures(world, path, since, spanPs)),
  };
  for (const [name, device] of state.devices) {
    if (device.kind === 'array') figures.arrays[name] = arrayFigures(world, device, since, spanPs);
  }
  if (restart) {
    meter.sincePs = world.nowPs;
    meter.tallies.clear();
  }
  return figures;
}
