import { describe, expect, it } from 'vitest';
import { Bench, bundledLab, expectWithin } from '../testing/bench.ts';

const lab = bundledLab('flexpod');

describe('the flexpod lab', () => {
  const bench = new Bench(lab).run('50ms');

  it('runs every workload at its rate, with no alert or loss', () => {
    const { workloads, ports } = bench.measure('300ms');
    for (const [name, { rateIops }] of Object.entries(lab.workloads))
      expectWithin(workloads[name].iops, rateIops, 1);
    expect(Object.values(ports).filter(({ discards }) => discards > 0)).toEqual([]);
    expect(bench.view.alerts).toEqual([]);
    expect(bench.view.links.filter(({ state, blocked }) => state !== 'up' || blocked)).toEqual([]);
  });

  it('has four vHBAs on each server, logged in to the MDS switches, and four paths to each volume', () => {
    const { nPorts, paths, fabrics } = bench.view;
    expect(fabrics.map(({ name }) => name)).toEqual(['mds-a', 'mds-b']);
    for (const host of ['blade1', 'blade2', 'rack1', 'rack2']) {
      const vhbas = Object.values(nPorts).filter(
        ({ device, protocols }) => device === host && protocols.length > 0,
      );
      expect(vhbas.map(({ fcid }) => fcid.slice(0, 2))).toEqual(['0a', '0a', '14', '14']);
      const states = (volume) =>
        paths
          .filter((path) => path.volume === volume)
          .map(({ state }) => state)
          .sort();
      expect(states(`${host}-ns`)).toEqual(['inaccessible', 'inaccessible', 'optimized', 'optimized']);
      expect(states(`${host}-lun`)).toEqual(['non-optimized', 'non-optimized', 'optimized', 'optimized']);
    }
    const addresses = Object.values(nPorts).map(({ fcid }) => fcid);
    expect(new Set(addresses).size).toBe(addresses.length);
  });

  it('gives a blade’s vHBA both lanes of its port channel', () => {
    const hungry = {
      ...lab.workloads['blade1-fcp'],
      blockBytes: 65_536,
      readPercent: 100,
      outstanding: 128,
      rateIops: undefined,
    };
    const { ports } = new Bench({ ...lab, workloads: { hungry } }).run('50ms').measure('100ms');
    for (const lane of ['p0', 'p1', 'p2', 'p3'])
      expect(ports[`blade1:${lane}`].rxMbPerSec).toBeGreaterThan(600);
  });
});

describe('flexpod has no single point of failure', () => {
  // Each I/O lasts 2 ms of every 50, so that a fault can be timed to catch some in flight.
  const workloads = Object.fromEntries(
    Object.entries(lab.workloads).map(([name, settings]) => [
      name,
      { ...settings, rateIops: 20, outstanding: 2 },
    ]),
  );
  const slow = {
    ...lab,
    workloads,
    devices: { ...lab.devices, aff: { ...lab.devices.aff, serviceUs: 2000, variationPercent: 0 } },
  };
  const running = new Bench(slow).run('203ms');
  const checkpoint = running.sim.checkpoint();
  const switches = Object.keys(lab.devices).filter((name) => /^(fex|fi|mds|nexus)-/.test(name));

  it('starts each fault with I/O in flight', () => {
    expect(Object.values(running.sim.audit().workloads).every(({ inFlight }) => inFlight > 0)).toBe(true);
  });

  it.each([
    ...switches.map((name) => ['fail-switch', { switch: name }, 'restore-switch']),
    ...[1, 2].map((node) => ['takeover', { array: 'aff', node }, 'giveback']),
    ...lab.links.map(({ ends: [port] }) => ['link-down', { port }, 'link-up']),
  ])('%s %o', (fault, fields, cure) => {
    const bench = new Bench(checkpoint);
    const expectFullRate = () => {
      for (const [name, { completed }] of Object.entries(bench.measure('500ms').workloads))
        expect(completed, name).toBe(10);
      expect(
        Math.max(...Object.values(bench.sim.audit().workloads).map(({ inFlight }) => inFlight)),
      ).toBeLessThan(2);
    };
    bench.do(fault, fields).run('31.01s');
    expectFullRate();
    bench.do(cure, fields).run('3s');
    expectFullRate();
    expect(bench.failed()).toBe(0);
    expect(bench.view.paths.filter(({ state }) => state === 'dead')).toEqual([]);
    bench.expectConserved();
  });
});
