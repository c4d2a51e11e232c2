// Seeded random fabrics, and the properties that must hold on all of them.

import { expect } from 'vitest';
import { CATALOG } from '../catalog/catalog.ts';
import { InputError } from '../lab/problems.ts';
import { start } from './bench.ts';
import { dice } from './dice.ts';

export { dice };

export const names = (prefix, count) => Array.from({ length: count }, (_, index) => `${prefix}${index}`);

/** Adds devices and cables to a lab, taking each device's next free port. */
export function builder() {
  const lab = { devices: {}, links: [], ports: {}, zones: {}, volumes: {}, vms: {}, workloads: {} };
  const used = {};
  const nextPort = (name) => {
    used[name] = (used[name] ?? 0) + 1;
    return `${name}:${CATALOG[lab.devices[name].model].ports[used[name] - 1]}`;
  };
  const cable = (a, b, settings = {}) => {
    const ends = [nextPort(a), nextPort(b)];
    lab.links.push({ ends, ...settings });
    return ends[0];
  };
  return { lab, cable };
}

function addSwitches({ lab, cable }, { int, pick, chance }) {
  const family = pick([['ideal-switch'], ['brocade-g620', 'ibm-san64b-7'], ['cisco-mds-9132t']]);
  const switches = names('s', int(1, 5));
  for (const [index, name] of switches.entries()) {
    lab.devices[name] = { model: pick(family) };
    for (let way = index === 0 ? 0 : int(1, 2); way > 0; way--) {
      const settings = {
        gbps: pick([16, 32]),
        meters: pick([10, 300, 2000]),
        ...(chance(0.4) && { bundle: `b${index}-${way}` }),
      };
      const other = switches[int(0, index - 1)];
      for (let member = int(1, 2); member > 0; member--) cable(name, other, settings);
    }
  }
  if (!chance(0.3)) return switches;
  lab.devices.npv = { model: family[0], npv: true };
  const [core, settings] = [pick(switches), chance(0.5) ? { bundle: 'up' } : {}];
  for (const _ of [1, 2]) cable('npv', core, settings);
  return [...switches, 'npv'];
}

export const QUICK_TIMERS = { commandTimeoutMs: 400, scsiFailoverMs: 50, noPathTimeoutMs: 1500 };

/** Hosts and arrays on the given switches; `outsider` has a workload but no zone. */
export function addEnds({ lab, cable }, { int, pick, chance }, switches) {
  const attach = (name) =>
    names('', int(1, 2)).map(() => cable(name, pick(switches), { gbps: pick([8, 16, 32]) }));
  const arrays = names('a', int(1, 2));
  const targets = arrays.flatMap((name) => {
    lab.devices[name] = {
      model: pick(['ideal-array', 'ibm-flashsystem-9200', 'netapp-aff-a700s']),
      takeoverMs: 100,
    };
    return attach(name);
  });
  const hosts = [...names('h', int(1, 3)), 'outsider'];
  for (const array of arrays) {
    for (const protocol of ['fcp', 'nvme-fc'])
      lab.volumes[`${array}-${protocol}`] = { array, protocol, gib: 10, hosts };
  }
  for (const host of hosts) {
    lab.devices[host] = { model: pick(['ideal-host', 'esxi-host']), ...QUICK_TIMERS };
    for (const port of attach(host))
      if (host !== 'outsider') lab.zones[port.replace(':', '_')] = [port, ...targets];
    const volume = pick(Object.keys(lab.volumes));
    if (chance(0.5)) lab.vms[`vm-${host}`] = { host, datastore: volume, diskGib: 0.07 };
    const where = lab.vms[`vm-${host}`] ? { vm: `vm-${host}` } : { host, volume };
    const shape = {
      blockBytes: pick([512, 4096, 70_001, 262_144]),
      readPercent: pick([0, 50, 100]),
      outstanding: int(1, 16),
    };
    lab.workloads[host] = { ...where, ...shape, rateIops: pick([50, 300]) };
  }
}

export function randomFabric(random) {
  const built = builder();
  addEnds(built, random, addSwitches(built, random));
  return built.lab;
}

/** A fault, and the action that mends it. */
export function randomFault(lab, { int, pick }) {
  const ofKind = (kind) =>
    Object.keys(lab.devices).filter((name) => CATALOG[lab.devices[name].model].kind === kind);
  const portOf = (kind) =>
    pick(lab.links.flatMap(({ ends }) => ends).filter((id) => ofKind(kind).includes(id.split(':')[0])));
  const port = pick(pick(lab.links).ends);
  const setting = (at, key, value) => [
    { do: 'set-port', port: at, [key]: value },
    { do: 'set-port', port: at, [key]: null },
  ];
  const pair = (fault, cure, fields) => [
    { do: fault, ...fields },
    { do: cure, ...fields },
  ];
  const volume = pick(Object.keys(lab.volumes));
  const vm = pick([...Object.keys(lab.vms), 'none']);
  return pick([
    pair('link-down', 'link-up', { port }),
    pair('link-down', 'link-up', { port }),
    pair('fail-switch', 'restore-switch', { switch: pick(ofKind('switch')) }),
    pair('fail-hba', 'restore-hba', { port: portOf('host') }),
    pair('takeover', 'giveback', { array: pick(ofKind('array')), node: int(1, 2) }),
    setting(port, 'crcErrorPercent', pick([0.1, 5, 100])),
    setting(portOf(pick(['host', 'array'])), 'drainMbPerSec', pick([0, 1, 20])),
    setting(portOf('host'), 'readLimitMbPerSec', 2),
    setting(portOf('switch'), pick(['quarantined', 'unlicensed', 'disabled']), true),
    setting(portOf('switch'), 'ingressLimitMbPerSec', pick([0.01, 'dynamic'])),
    [{ do: 'set-congestion-mode', port: portOf('host'), mode: 'aggressive' }],
    [
      { do: 'lose-credits', port, credits: pick([3, 1000]) },
      { do: 'reset-link', port },
    ],
    [{ do: 'reset-link', port }],
    [{ do: 'set-link', port, credits: int(1, 60), meters: pick([0, 10, 3000]) }],
    [
      { do: 'set-volume', volume, hosts: [] },
      { do: 'set-volume', volume, hosts: lab.volumes[volume].hosts },
    ],
    [
      { do: 'set-volume', volume, full: true },
      { do: 'set-volume', volume, full: null },
    ],
    [
      {
        do: 'set-volume',
        volume,
        pathPolicy: pick(['least-queue', 'fixed', 'most-recently-used']),
        queueDepth: int(1, 4),
      },
    ],
    [{ do: 'set-device', device: pick(ofKind('array')), portCommands: 1 }],
    [{ do: 'migrate-vm', vm, to: volume }],
    [
      { do: 'migrate-vm', vm, to: volume },
      { do: 'cancel-migration', vm },
    ],
  ]);
}

function attempt(bench, action) {
  try {
    if (action) bench.sim.apply(action);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

/** Whatever happens, nothing is lost or crosses a zone; and once all is mended, everything works and drains. */
export function checkFaultSequence(seed, makeLab = randomFabric, makeFault = randomFault) {
  const random = dice(seed);
  const lab = makeLab(random);
  const bench = start({ ...lab, seed });
  const insiders = Object.keys(lab.workloads).filter((name) => name !== 'outsider');
  const expectAllWorking = () => {
    const { workloads } = bench.measure('500ms');
    for (const name of insiders)
      expect(workloads[name].completed, `${name}: ${bench.view.workloads[name].idleReason}`).toBeGreaterThan(
        0,
      );
  };
  expectAllWorking();
  const cures = [];
  for (let step = 0; step < 14; step++) {
    const [fault, cure] = random.chance(0.3)
      ? cures.splice(random.int(0, cures.length), 1)
      : makeFault(lab, random);
    attempt(bench, fault);
    if (cure) cures.push(cure);
    bench.run(random.pick(['3us', '150us', '1.5ms', '20ms', '300ms', '900ms'])).expectConserved();
  }
  for (const cure of cures) attempt(bench, cure);
  // Long enough for an abort that was itself lost to expire.
  bench.run('14s');
  expectAllWorking();
  for (const workload of insiders) bench.do('stop-workload', { workload });
  const { workloads, migrationIos } = bench.run('12s').sim.audit();
  expect(Object.values(workloads).map(({ inFlight }) => inFlight)).toEqual(
    Object.keys(workloads).map(() => 0),
  );
  expect(migrationIos).toBe(0);
  expect(workloads.outsider.issued).toBe(0);
  expect(bench.view.paths.filter(({ host }) => host === 'outsider')).toEqual([]);
  bench.expectConserved();
}

/** Takes a host out of its zones in mid-flight: its frames and the arrays' answers stop at the first switch. */
export function checkUnzoning(seed, makeLab = randomFabric) {
  const random = dice(seed);
  const lab = makeLab(random);
  lab.workloads = { h0: { ...lab.workloads.h0, rateIops: undefined, readPercent: 100, blockBytes: 4096 } };
  const bench = start({ ...lab, lan: {}, seed }).run('30ms');
  const rxOf = ({ ports }) =>
    Object.entries(ports).reduce((sum, [id, port]) => sum + (id.startsWith('h0:') ? port.rxMbPerSec : 0), 0);
  expect(rxOf(bench.measure('5ms'))).toBeGreaterThan(0);
  for (const { switch: name, zoning } of bench.view.fabrics) {
    const others = zoning.defined.configs.lab_cfg.filter((zone) => !zone.startsWith('h0_'));
    bench
      .do('edit-zoning', { switch: name, configs: { lab_cfg: others } })
      .do('activate-zoning', { switch: name, config: 'lab_cfg' });
  }
  // Frames already past the last check may still arrive; the RSCN comes only after 1 ms.
  expect(rxOf(bench.run('100us').measure('50ms'))).toBe(0);
  bench.expectConserved();
}

/** Plants one cause of congestion among innocent neighbours, and expects the switch to name it and nothing else. */
export function checkCulprit(seed) {
  const random = dice(seed);
  const built = builder();
  const { lab, cable } = built;
  const switches = addSwitches(built, random).filter((name) => name !== 'npv');
  // Ample credits, so that the planted fault is the only bottleneck.
  for (const link of lab.links) Object.assign(link, { gbps: 32, credits: 64 });
  lab.devices.a = { model: 'ideal-array' };
  const target = cable('a', random.pick(switches), { gbps: 32 });
  const hosts = names('h', random.int(2, 4));
  const culprit = random.pick(hosts);
  const cause = random.pick(['oversubscription', 'credit-stall', 'lost-credit']);
  lab.volumes.v = { array: 'a', protocol: random.pick(['fcp', 'nvme-fc']), gib: 1, hosts };
  for (const host of hosts) {
    lab.devices[host] = { model: 'ideal-host' };
    lab.zones[host] = [
      cable(host, random.pick(switches), { gbps: host === culprit ? 8 : random.pick([8, 16, 32]) }),
      target,
    ];
    lab.workloads[host] = {
      host,
      volume: 'v',
      blockBytes: random.pick([8192, 65_536]),
      outstanding: 4,
      rateIops: 2000,
    };
  }
  const bench = start({ ...lab, seed });
  expect(bench.run('400ms').view.alerts).toEqual([]);
  const port = `${culprit}:p0`;
  if (cause === 'oversubscription')
    bench.do('set-workload', { workload: culprit, blockBytes: 2 ** 19, outstanding: 32, rateIops: null });
  else bench.do('set-workload', { workload: culprit, blockBytes: 65_536 });
  if (cause === 'credit-stall') bench.do('set-port', { port, drainMbPerSec: random.pick([0, 20, 100]) });
  if (cause === 'lost-credit')
    bench.do('lose-credits', { port: bench.view.ports[port].peer, credits: random.pick([31, 32]) });
  expect(bench.run('700ms').view.alerts.map((alert) => [alert.cause, alert.culprit])).toEqual([
    [cause, port],
  ]);
}

export const seeds = (first, count) => Array.from({ length: count }, (_, index) => first + index);
