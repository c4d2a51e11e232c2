// Starts, stops and reports on storage migrations. The copy itself runs in the engine.
import { refuse } from '../lab/problems.ts';
import type { Lab } from '../lab/schema.ts';
import * as wasm from '../runtime/generated/bindings.ts';
import { collect } from '../runtime/meters.ts';
import { counted } from '../runtime/phrases.ts';
import type { Disk, Migration, Vm } from '../runtime/state.ts';
import { emptyTally, joinTallies, tallyFigures } from '../runtime/tally.ts';
import { PS_PER_SEC, PS_PER_US } from '../runtime/units.ts';
import type { MigrationView } from '../runtime/view.ts';
import { need, type World } from '../runtime/world.ts';
import { mappedHosts } from './masking.ts';
import { migrationChecks } from './migration-checks.ts';
import { isMigrating } from './migration-state.ts';
import { diskOf } from './multipath.ts';
import { vmDisk } from './workloads.ts';

/** The before and after figures each cover this many samples. */
const SUMMARY_SAMPLES = 10;
const SUMMARY_PS = PS_PER_SEC;
const KEPT_MIGRATIONS = 100;

const PHASES = new Map<number, MigrationView['phase']>([
  [wasm.Phase.Preparing, 'preparing'],
  [wasm.Phase.Copying, 'copying'],
  [wasm.Phase.Switching, 'switching'],
  [wasm.Phase.Done, 'done'],
  [wasm.Phase.Cancelled, 'cancelled'],
  [wasm.Phase.Failed, 'failed'],
]);

export function planMigration(world: World, name: string, to: string, byUser: boolean): () => void {
  const failed = migrationChecks(world, name, to).filter(({ passed }) => !passed);
  if (failed.length > 0)
    refuse(`${name} cannot migrate to ${to}. ${[...new Set(failed.map(({ detail }) => detail))].join(' ')}`);
  return () => {
    const { core, state } = world;
    const vm = need(state.vms.get(name));
    const { host, datastore } = need(state.lab.vms[name]);
    collect(world);
    const view: MigrationView = {
      vm: name,
      from: datastore,
      to,
      phase: 'preparing',
      startUs: world.nowUs,
      totalBytes: core.at(wasm.Vm, vm.ref).diskBytes,
      copiedBytes: 0,
      mirroredWrites: 0,
      stunUs: 0,
      before: tallyFigures(joinTallies(vm.recent)),
    };
    vm.migration = { view, byUser, during: emptyTally() };
    const oldest = state.migrations.findIndex((each) => !isMigrating(each));
    if (state.migrations.push(view) > KEPT_MIGRATIONS && oldest >= 0) state.migrations.splice(oldest, 1);
    core.call.startMigration(vm.ref, diskOf(world, host, to).ref);
  };
}

/** By the engine's own word, which is ahead of the view until its notices have been heard. */
function isCopying(world: World, vm: Vm): boolean {
  const { phase } = world.core.at(wasm.Vm, vm.ref);
  return phase >= wasm.Phase.Preparing && phase <= wasm.Phase.Switching;
}

export function planCancel(world: World, name: string): () => void {
  const vm = need(world.state.vms.get(name));
  if (!isCopying(world, vm)) refuse(`${name} is not migrating`);
  return () => world.core.call.endMigration(vm.ref, wasm.Phase.Cancelled);
}

/** Mirrored writes would hold the guest up for as long as the destination stayed away, so give up at once. */
export function onDiskUnreachable(world: World, disk: Disk): void {
  for (const vm of world.state.vms.values()) {
    if (!vm.migration || !isCopying(world, vm) || world.core.at(wasm.Vm, vm.ref).destination !== disk.ref)
      continue;
    vm.migration.view.reason = `${disk.host.name} lost every path to ${disk.volume.name}`;
    world.core.call.endMigration(vm.ref, wasm.Phase.Failed);
  }
}

function refreshProgress(world: World, vm: Vm, { view, during }: Migration): void {
  const { writtenBytes, mirroredWrites, stunnedPs } = world.core.at(wasm.Vm, vm.ref);
  Object.assign(view, {
    copiedBytes: writtenBytes,
    mirroredWrites,
    stunUs: stunnedPs / PS_PER_US,
    during: tallyFigures(during),
  });
  world.touchReadings();
}

function switchOver(world: World, vm: Vm, { view, byUser }: Migration): void {
  const { state } = world;
  const moved = (lab: Lab): Lab => ({
    ...lab,
    vms: { ...lab.vms, [vm.name]: { ...need(lab.vms[vm.name]), datastore: view.to } },
  });
  const guests = vm.workloads.map((name) => need(state.workloads.get(name)).ref);
  const source = vmDisk(world, vm.name);
  source.users = source.users.filter((ref) => !guests.includes(ref));
  state.lab = moved(state.lab);
  if (byUser) state.authored = moved(state.authored);
  vmDisk(world, vm.name).users.push(...guests);
}

function describe({
  vm,
  from,
  to,
  phase,
  reason,
  startUs,
  endUs = startUs,
  mirroredWrites,
  stunUs,
}: MigrationView): string {
  switch (phase) {
    case 'preparing':
      return `${vm} is stunned while its mirror driver goes in.`;
    case 'copying':
      return `Copying the disk of ${vm} from ${from} to ${to}.`;
    case 'switching':
      return `The copy is complete; ${vm} is stunned for the switch-over.`;
    case 'done': {
      const cost = `${counted(mirroredWrites, 'write')} mirrored, ${Math.round(stunUs / 1000)} ms stunned`;
      return `${vm} runs on ${to}, after ${((endUs - startUs) / 1e6).toFixed(1)} s: ${cost}.`;
    }
    case 'cancelled':
      return `The migration of ${vm} was cancelled; it stays on ${from}.`;
    case 'failed':
      return `The migration of ${vm} failed: ${reason}. It stays on ${from}.`;
  }
}

function whyCopyFailed(world: World, { vm, from, to }: MigrationView): string {
  const { volumes, vms } = world.state.lab;
  const { host } = need(vms[vm]);
  const unmapped = [to, from].find(
    (name) => !mappedHosts(world, need(world.state.volumes.get(name))).includes(host),
  );
  if (unmapped !== undefined) return `${unmapped} is no longer mapped to ${host}`;
  return volumes[to]?.full ? `${to} ran out of space` : 'a read or write of the copy timed out';
}

export function onMigrationPhase(world: World, ref: number, phase: number): void {
  const vm = need([...world.state.vms.values()].find((each) => each.ref === ref));
  const migration = need(vm.migration);
  const { view } = migration;
  collect(world);
  view.phase = need(PHASES.get(phase));
  refreshProgress(world, vm, migration);
  if (!isMigrating(view)) {
    view.endUs = world.nowUs;
    migration.after = emptyTally();
  }
  if (view.phase === 'done') switchOver(world, vm, migration);
  if (view.phase === 'failed') {
    view.reason ??= whyCopyFailed(world, view);
  }
  world.log('migration', vm.name, describe(view), view.phase === 'failed' ? 'error' : 'info');
}

/** At each sample: progress, and the figures from before and after. */
export function pollMigrations(world: World): void {
  for (const vm of world.state.vms.values()) {
    vm.recent = [...vm.recent.slice(1 - SUMMARY_SAMPLES), emptyTally()];
    const { migration } = vm;
    if (migration && isMigrating(migration.view)) refreshProgress(world, vm, migration);
    if (!migration?.after) continue;
    migration.view.after = tallyFigures(migration.after);
    if (migration.after.spanPs >= SUMMARY_PS) migration.after = undefined;
    world.touchReadings();
  }
}

/** With each running one's progress as of this instant, counting only the batches that are complete. */
export function migrationsNow({ core, state }: World): MigrationView[] {
  return state.migrations.map((view) => {
    if (!isMigrating(view)) return view;
    const { copiedBytes, mirroredWrites, stunnedPs } = core.at(wasm.Vm, need(state.vms.get(view.vm)).ref);
    return { ...view, copiedBytes, mirroredWrites, stunUs: stunnedPs / PS_PER_US };
  });
}

/** Call before the VMs have any I/O in flight. A copy that was under way goes on without a second stun. */
export function resumeMigrations(world: World, saved: MigrationView[], byUser: string[]): void {
  const { core, state } = world;
  state.migrations = structuredClone(saved);
  for (const view of state.migrations.filter(isMigrating)) {
    const vm = need(state.vms.get(view.vm));
    const destination = diskOf(world, need(state.lab.vms[vm.name]).host, view.to);
    const host = core.at(wasm.Host, destination.host.ref);
    const { stunPs } = host;
    vm.migration = { view, byUser: byUser.includes(vm.name), during: emptyTally() };
    if (view.phase !== 'preparing') host.stunPs = 0;
    core.call.startMigration(vm.ref, destination.ref);
    host.stunPs = stunPs;
    const copiedBytes = Math.min(view.copiedBytes, core.at(wasm.Vm, vm.ref).diskBytes);
    core.set(wasm.Vm, vm.ref, {
      copiedBytes,
      nextCopyBytes: copiedBytes,
      writtenBytes: copiedBytes,
      mirroredWrites: view.mirroredWrites,
      stunnedPs: view.stunUs * PS_PER_US,
    });
  }
}
