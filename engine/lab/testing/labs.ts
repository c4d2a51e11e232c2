import { InputError } from '../problems.ts';
import { parseLab, readLab } from '../read.ts';

export const SMALL_LAB = `fabriclab: 1
name: Two switches, 10 km apart
devices:
  db1:   { model: ideal-host }
  edge:  { model: ideal-switch }
  core:  { model: ideal-switch }
  flash: { model: ideal-array, serviceUs: 100 }
links:
  - { ends: [db1:p0, edge:0], gbps: 16 }
  - { ends: [edge:47, core:47], gbps: 32, meters: 10000, credits: 40 }
  - { ends: [flash:p0, core:0], gbps: 32 }
zones:
  db1_flash: [db1:p0, flash:p0]
volumes:
  old: { array: flash, protocol: fcp, gib: 100, hosts: [db1] }
  new: { array: flash, protocol: nvme-fc, gib: 100, hosts: [db1] }
vms:
  vm1: { host: db1, datastore: old, diskGib: 2 }
workloads:
  scan: { host: db1, volume: new, blockBytes: 65536, readPercent: 100, randomPercent: 0, outstanding: 8 }
  oltp: { vm: vm1, blockBytes: 4096, readPercent: 70, randomPercent: 100, outstanding: 64, running: false }
timeline:
  - { at: 500ms, do: start-workload, workload: oltp }
  - { at: 1s, do: migrate-vm, vm: vm1, to: new }
`;

/** One of each kind of thing that the checks tell apart. */
export function mixedLab(extra = {}) {
  const sections = {
    devices: {
      db1: { model: 'linux-host' },
      esx: { model: 'esxi-host' },
      fos: { model: 'brocade-g620' },
      mds1: { model: 'cisco-mds-9132t' },
      mds2: { model: 'cisco-mds-9132t' },
      npv: { model: 'cisco-mds-9132t', npv: true },
      aff: { model: 'netapp-aff-a700s' },
      solo: { model: 'ideal-array' },
      nexus: { model: 'cisco-nexus-5010' },
    },
    ports: { 'db1:p1': { virtualPorts: { guest: { wwpn: '20:00:00:00:00:00:00:AA' } } } },
    volumes: {
      lun: { array: 'aff', protocol: 'fcp', gib: 10 },
      tiny: { array: 'solo', protocol: 'fcp', gib: 0.001 },
    },
    vms: { vm1: { host: 'esx', datastore: 'lun', diskGib: 6 } },
    workloads: { scan: { host: 'db1', volume: 'lun', outstanding: 8 } },
    lan: { copy: { from: 'esx:e0', to: 'db1:e0' } },
  };
  const links = [
    { ends: ['db1:p0', 'fos:0'] },
    { ends: ['mds1:fc1/1', 'mds2:fc1/1'], bundle: 'po1' },
    { ends: ['mds1:fc1/2', 'fos:1'] },
    { ends: ['esx:e0', 'nexus:e1/1'] },
    { ends: ['db1:e0', 'nexus:e1/2'] },
  ];
  const joined = Object.entries(sections).map(([key, entries]) => [key, { ...entries, ...extra[key] }]);
  return parseLab({
    fabriclab: 1,
    ...extra,
    ...Object.fromEntries(joined),
    links: [...links, ...(extra.links ?? [])],
  });
}

/** What a piece of work is refused for, one "line: message" for each problem; nothing if it is accepted. */
export function refusals(work) {
  try {
    work();
    return [];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.problems.map(({ line, message }) => (line ? `${line}: ${message}` : message));
  }
}

export const problemsIn = (content) => refusals(() => readLab(content, 'test.lab.yaml'));

/** A lab with a host, a link and a workload for every two ports. */
export function largeLab(ports, outstanding = 1) {
  const rows = (count, row) => Array.from({ length: count }, (_, index) => row(index)).join('\n');
  const hosts = ports / 2;
  return `fabriclab: 1
devices:
  flash: { model: ideal-array }
${rows(Math.ceil(hosts / 64), (n) => `  s${n}: { model: ideal-switch }`)}
${rows(hosts, (n) => `  h${n}: { model: ideal-host }`)}
links:
${rows(hosts, (n) => `  - { ends: [h${n}:p0, s${n >> 6}:${n % 64}] }`)}
volumes:
  v: { array: flash, protocol: fcp, gib: 1 }
workloads:
${rows(hosts, (n) => `  w${n}: { host: h${n}, volume: v, outstanding: ${outstanding} }`)}
`;
}

/** CPU time, which other work on the machine disturbs less than it does the clock. */
export function cpuSecondsOf(work) {
  const start = process.cpuUsage();
  work();
  return process.cpuUsage(start).user / 1e6;
}
