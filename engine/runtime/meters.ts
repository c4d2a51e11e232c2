// Turns the engine's ever-rising counters into figures for a span of time. Reading never changes a run.
import { isMigrating } from '../storage/migration-state.ts';
import {
  type Figures,
  type FlowFigures,
  type PortFigures,
  TRAFFIC,
  type Traffic,
  type VmFigures,
} from './figures.ts';
import * as wasm from './generated/bindings.ts';
import type { Ref } from './heap.ts';
import type { LanStream, Path, Port, StorageArray, Vm } from './state.ts';
import { addTally, drainWorkload, emptyTally, ratio, type Tally, tallyFigures } from './tally.ts';
import { PS_PER_SEC, PS_PER_US, usFromPs } from './units.ts';
import { need, type World } from './world.ts';

export interface Meter {
  sincePs: bigint;
  /** Each object's counters at `sincePs`, by its address; a second set goes by the next address. */
  counters: Map<number, Record<string, number>>;
  tallies: Map<string, Tally>;
}

/** Gives how far an object's counters have risen since the meter started. */
type Since = <Counters extends Record<string, number>>(ref: number, now: Counters) => Counters;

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

function byTraffic([fcp = 0, nvme = 0, iscsi = 0, nfs = 0, smb = 0, lan = 0]: number[]): Record<
  Traffic,
  number
> {
  return { fcp, 'nvme-fc': nvme, iscsi, nfs, smb, lan };
}

function portFigures({ core }: World, port: Port, since: Since, spanPs: number): PortFigures {
  const fields = core.at(wasm.Port, port.ref);
  const risen = since(port.ref, {
    rxBytes: fields.rxDataBytes,
    frames: fields.txFrames,
    busyPs: core.call.busyPs(port.ref),
    stalledPs: core.call.stalledPs(port.ref),
    queueWaitPs: fields.queueWaitPs,
    discards: fields.discards,
    timeoutDiscards: fields.timeoutDiscards,
    crcErrors: fields.crcErrors,
    pauseFrames: fields.pausesSent,
    pauseFramesReceived: fields.pausesReceived,
    bufferDrops: fields.bufferDrops,
    fcoeDrops: fields.noDropDrops,
    oversizeDrops: fields.oversizeDrops,
    retransmissions: fields.retransmissions,
    congestionNotices: fields.congestionNotices,
  });
  const { rxBytes, frames, busyPs, stalledPs, queueWaitPs, ...counts } = risen;
  const bytes = since(
    port.ref + 1,
    byTraffic([
      fields.txFcpBytes,
      fields.txNvmeBytes,
      fields.txIscsiBytes,
      fields.txNfsBytes,
      fields.txSmbBytes,
      fields.txLanBytes,
    ]),
  );
  const sendingPs = since(
    port.ref + 2,
    byTraffic([
      fields.txFcpPs,
      fields.txNvmePs,
      fields.txIscsiPs,
      fields.txNfsPs,
      fields.txSmbPs,
      fields.txLanPs,
    ]),
  );
  const stalledPercent = 100 * ratio(stalledPs, spanPs);
  const mbPerSec = (bytes: number): number => ratio(bytes, spanPs / PS_PER_US);
  return {
    state: port.state,
    txMbPerSec: mbPerSec(TRAFFIC.reduce((sum, kind) => sum + bytes[kind], 0)),
    rxMbPerSec: mbPerSec(rxBytes),
    txMbPerSecByProtocol: byTraffic(TRAFFIC.map((kind) => mbPerSec(bytes[kind]))),
    txFramesPerSec: ratio(frames, spanPs / PS_PER_SEC),
    utilizationPercent: 100 * ratio(busyPs, spanPs),
    utilizationPercentByProtocol: byTraffic(TRAFFIC.map((kind) => 100 * ratio(sendingPs[kind], spanPs))),
    zeroCreditPercent: fields.ethernet ? 0 : stalledPercent,
    pausedPercent: fields.ethernet ? stalledPercent : 0,
    queueUs: ratio(queueWaitPs, frames) / PS_PER_US,
    ...counts,
  };
}

function flowFigures({ core }: World, path: Path, since: Since, spanPs: number): FlowFigures {
  const fields = core.at(wasm.Path, path.ref);
  const risen = since(path.ref, {
    completed: fields.completed,
    bytes: fields.readBytes + fields.writeBytes,
    completionPs: fields.completionPs,
    fabricWaitPs: fields.fabricWaitPs,
    outstandingPs: core.call.levelIntegralPs(fields.outstanding),
  });
  return {
    iops: ratio(risen.completed, spanPs / PS_PER_SEC),
    mbPerSec: ratio(risen.bytes, spanPs / PS_PER_US),
    completionUs: ratio(risen.completionPs, risen.completed) / PS_PER_US,
    fabricWaitUs: ratio(risen.fabricWaitPs, risen.completed) / PS_PER_US,
    outstanding: ratio(risen.outstandingPs, spanPs),
  };
}

function cpuPercent({ core }: World, cpu: Ref<wasm.Cpu>, since: Since, spanPs: number): number {
  const { cores } = core.at(wasm.Cpu, cpu);
  const { busyPs } = since(cpu, { busyPs: core.call.serversBusyPs(cores) });
  return Math.min(100, 100 * ratio(busyPs, spanPs * core.at(wasm.Servers, cores).count));
}

/** Shares each host's CPU among the protocols by the work that each has given it. */
function hostFigures(world: World, since: Since, spanPs: number): Figures['hosts'] {
  const { core, state } = world;
  const hosts: Figures['hosts'] = {};
  const workPs = new Map<string, number>();
  for (const host of state.devices.values()) {
    if (host.kind !== 'host') continue;
    const cpuPercentByProtocol = { fcp: 0, 'nvme-fc': 0, iscsi: 0, nfs: 0, smb: 0 };
    hosts[host.name] = {
      cpuPercent: cpuPercent(world, core.at(wasm.Host, host.ref).cpu, since, spanPs),
      cpuPercentByProtocol,
    };
  }
  const disks = [...state.disks.values()].map(({ ref, host, volume }) => {
    const { cpuPs } = since(ref, { cpuPs: core.at(wasm.Disk, ref).hostCpuPs });
    workPs.set(host.name, (workPs.get(host.name) ?? 0) + cpuPs);
    return { host: host.name, protocol: volume.protocol, cpuPs };
  });
  for (const { host, protocol, cpuPs } of disks) {
    const figures = need(hosts[host]);
    figures.cpuPercentByProtocol[protocol] += figures.cpuPercent * ratio(cpuPs, need(workPs.get(host)));
  }
  return hosts;
}

function lanFigures(
  { core }: World,
  { source }: LanStream,
  since: Since,
  spanPs: number,
): Figures['lan'][string] {
  const stream = core.at(wasm.Stream, core.at(wasm.LanSource, source).stream);
  const { bytes, retransmissions } = since(source, {
    bytes: stream.deliveredDataBytes,
    retransmissions: stream.retransmissions,
  });
  return { mbPerSec: ratio(bytes, spanPs / PS_PER_US), retransmissions };
}

function arrayFigures(
  world: World,
  array: StorageArray,
  since: Since,
  spanPs: number,
): Figures['arrays'][string] {
  const { core } = world;
  const nodeCpuPercent = array.nodes.map((node) =>
    cpuPercent(world, core.at(wasm.ArrayNode, node).cpu, since, spanPs),
  );
  const fields = core.at(wasm.StorageArray, array.ref);
  const { reads, misses } = since(array.ref, { reads: fields.reads, misses: fields.readMisses });
  return {
    cpuPercent: nodeCpuPercent.reduce((sum, percent) => sum + percent) / nodeCpuPercent.length,
    nodeCpuPercent,
    cacheHitPercent: 100 * ratio(reads - misses, reads),
  };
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
    hosts: hostFigures(world, since, spanPs),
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
