import { workloadDisk } from '../storage/workloads.ts';
import type { Figures } from './figures.ts';
import * as wasm from './generated/bindings.ts';
import type { Ref } from './heap.ts';
import type { Since } from './meters.ts';
import type { Disk, StorageArray } from './state.ts';
import { ratio } from './tally.ts';
import { PS_PER_SEC } from './units.ts';
import { need, type World } from './world.ts';

function cpuPercent({ core }: World, cpu: Ref<wasm.Cpu>, since: Since, spanPs: number): number {
  const { cores } = core.at(wasm.Cpu, cpu);
  const [busyPs] = since(cpu, [core.call.serversBusyPs(cores)]);
  return Math.min(100, 100 * ratio(busyPs, spanPs * core.at(wasm.Servers, cores).count));
}

export function arrayFigures(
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
  const [reads, misses] = since(array.ref, [fields.reads, fields.readMisses]);
  return {
    cpuPercent: nodeCpuPercent.reduce((sum, percent) => sum + percent) / nodeCpuPercent.length,
    nodeCpuPercent,
    cacheHitPercent: 100 * ratio(reads - misses, reads),
  };
}

/** Shares each host's CPU among its protocols and databases by the work that each has given it. */
export function hostFigures(
  world: World,
  since: Since,
  spanPs: number,
): Pick<Figures, 'hosts' | 'databases'> {
  const { core, state } = world;
  const hosts: Figures['hosts'] = {};
  for (const host of state.devices.values()) {
    if (host.kind !== 'host') continue;
    const cpuPercentByProtocol = { fcp: 0, 'nvme-fc': 0, iscsi: 0, nfs: 0, smb: 0 };
    hosts[host.name] = {
      cpuPercent: cpuPercent(world, core.at(wasm.Host, host.ref).cpu, since, spanPs),
      cpuPercentByProtocol,
    };
  }
  const hostPs = new Map<string, number>();
  const book = ({ host }: Disk, cpuPs: number): number => {
    hostPs.set(host.name, (hostPs.get(host.name) ?? 0) + cpuPs);
    return cpuPs;
  };
  const diskPs = new Map<Disk, number>();
  for (const disk of state.disks.values()) {
    diskPs.set(disk, book(disk, since(disk.ref, [core.at(wasm.Disk, disk.ref).hostCpuPs])[0]));
  }
  const running = [...state.workloads.values()].flatMap(({ name, ref }) => {
    const { database } = core.at(wasm.Workload, ref);
    if (!database) return [];
    const fields = core.at(wasm.Database, database);
    const [transactions, newOrders, cpuPs] = since(database, [
      fields.transactions,
      fields.newOrders,
      fields.cpuPs,
    ]);
    const disk = workloadDisk(world, name);
    book(disk, cpuPs);
    return [{ name, disk, transactions, newOrders, cpuPs }];
  });
  const percentOf = ({ host }: Disk, cpuPs: number): number =>
    need(hosts[host.name]).cpuPercent * ratio(cpuPs, need(hostPs.get(host.name)));
  for (const [disk, cpuPs] of diskPs)
    need(hosts[disk.host.name]).cpuPercentByProtocol[disk.volume.protocol] += percentOf(disk, cpuPs);
  const minutes = spanPs / PS_PER_SEC / 60;
  const databases = running.map(({ name, disk, transactions, newOrders, cpuPs }) => {
    const percent = percentOf(disk, cpuPs + need(diskPs.get(disk)));
    const transactionsPerMinute = ratio(transactions, minutes);
    const transactionsPerCoreMinute = ratio(transactionsPerMinute, (percent / 100) * disk.host.values.cores);
    return [
      name,
      {
        transactionsPerMinute,
        newOrdersPerMinute: ratio(newOrders, minutes),
        cpuPercent: percent,
        transactionsPerCoreMinute,
      },
    ];
  });
  return { hosts, databases: Object.fromEntries(databases) };
}
