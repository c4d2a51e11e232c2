// Turns the engine's ever-rising counters into figures for a span of time. Reading never changes a run.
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
  /** Each object's counters at `sincePs`, by its address; a second set goes by the next address. */
  counters: Map<number, Record<string, number>>;
  tallies: Map<string, Tally>;
}

/** Gives how far an object's counters have risen since the meter started. */
export type Since = <Counters extends Record<string, number>>(ref: number, now: Counters) => Counters;

/** Moves the workloads' latest completions into every tally that is open. */
export function collect(world: World): void {
  const { state } = world;
  const spanPs = Number(world.nowPs - state.collectedPs);
  state.collectedPs = world.nowPs;
  const vmTallies = (vm: Vm): Tally[] => {
    const { migration } = vm;
    const open = migration && (isMigrating(migration.view) ? migration.during : migration.after);
    return open ? [need(vm.recent.at(-1)), open] : vm.recent.slice(-1);
  };
  for (const vm of state.vms.values()) for (const tally of vmTallies(vm)) tally.spanPs += spanPs;
  for (const { name, ref, collected } of state.workloads.values()) {
    const latest = drainWorkload(world.core, ref, collected);
    for (const { tallies } of Object.values(state.meters)) {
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
  const copyMbPerSec = ratio(since(vm.ref, { everWrittenBytes }).everWrittenBytes, spanPs / PS_PER_US);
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
    const risen: Record<string, number> = {};
    for (const name in now) risen[name] = (now[name] ?? 0) - (before?.[name] ?? 0);
    return risen as typeof now;
  };
  const each = <Item, Result>(
    items: Map<string, Item>,
    figure: (item: Item) => Result,
  ): Record<string, Result> => Object.fromEntries([...items].map(([name, item]) => [name, figure(item)]));
  const total = emptyTally();
  for (const tally of meter.tallies.values()) addTally(total, tally);
  const figures: Figures = {
    fromUs: usFromPs(meter.sincePs),
    untilUs: world.nowUs,
    workloads: each(meter.tallies, (tally) => tallyFigures(tally, spanPs)),
    total: tallyFigures(total, spanPs),
    ports: each(state.ports, (port) => portFigures(world, port, since, spanPs)),
    ...hostFigures(world, since, spanPs),
    lan: each(state.lan, (stream) => lanFigures(world, stream, since, spanPs)),
    arrays: {},
    vms: each(state.vms, (vm) => vmFigures(world, vm, since, spanPs)),
    flows: each(state.paths, (path) => flowFigures(world, path, since, spanPs)),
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
