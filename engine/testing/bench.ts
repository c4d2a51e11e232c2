// A small driver for tests: build a lab from plain data, move the clock, read figures.
import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { durationPs } from '../lab/fields.ts';
import { parseLab, readLab } from '../lab/read.ts';
import { Simulation } from '../runtime/simulation.ts';

/** From the standards' baud rates and line codes, not from the engine. */
export const WIRE_MB_PER_SEC = { 4: 425, 8: 850, 16: 1700, 32: 3400, 64: 6800 };

export function frameUs(payloadBytes, gbps) {
  return (payloadBytes + 60) / WIRE_MB_PER_SEC[gbps];
}

export function lineMbPerSec(gbps, payloadBytes = 2048) {
  return payloadBytes / frameUs(payloadBytes, gbps);
}

export function expectWithin(actual, expected, percent) {
  expect(Math.abs(actual / expected - 1) * 100, `${actual} against ${expected}`).toBeLessThanOrEqual(percent);
}

/** Takes a lab, or a checkpoint to continue from. */
export class Bench {
  constructor(lab, options = {}) {
    this.sim = new Simulation(lab, { assertions: true, ...options });
  }

  run(span) {
    this.sim.advanceTo(this.sim.nowPs + durationPs(span));
    return this;
  }

  measure(span) {
    this.sim.startMeasuring();
    return this.run(span).sim.measured();
  }

  do(name, fields = {}) {
    this.sim.apply({ do: name, ...fields });
    return this;
  }

  get view() {
    return this.sim.view();
  }

  get alerts() {
    return this.view.alerts.filter(({ clearedUs }) => clearedUs === undefined);
  }

  texts(kind) {
    return this.sim.eventsSince(0).flatMap((event) => (event.kind === kind ? event.text : []));
  }

  failed() {
    return Object.values(this.sim.audit().workloads).reduce((sum, { failed }) => sum + failed, 0);
  }

  expectConserved() {
    const { unbalancedLanes, workloads } = this.sim.audit();
    expect(unbalancedLanes).toBe(0);
    for (const { issued, completed, failed, inFlight } of Object.values(workloads)) {
      expect(completed + failed + inFlight).toBe(issued);
    }
  }
}

export function labFrom(data) {
  return parseLab({ fabriclab: 1, ...data });
}

export function start(data, options) {
  return new Bench(labFrom(data), options);
}

export function bundledLab(name) {
  return readLab(readFileSync(new URL(`../../public/labs/${name}.lab.yaml`, import.meta.url)), name);
}

export function startBundled(name, options) {
  return new Bench(bundledLab(name), options);
}

export const HOST = { model: 'ideal-host' };
export const SWITCH = { model: 'ideal-switch' };
export const ARRAY = { model: 'ideal-array' };
export const BIG_READS = { blockBytes: 2 ** 20, randomPercent: 0, outstanding: 8 };

/** One host, one switch and one array, with workload `w` on volume `v`. */
export function simple({ workload = {}, link = {}, volume = {}, host = {}, array = {}, ...rest } = {}) {
  return {
    devices: { h: { ...HOST, ...host }, s: SWITCH, a: { ...ARRAY, ...array } },
    links: [
      { ends: ['h:p0', 's:0'], ...link },
      { ends: ['a:p0', 's:1'], ...link },
    ],
    zones: { z: ['h:p0', 'a:p0'] },
    volumes: { v: { array: 'a', protocol: 'fcp', gib: 100, hosts: ['h'], ...volume } },
    workloads: { w: { host: 'h', volume: 'v', ...workload } },
    ...rest,
  };
}

/** The same with two switches in a row; each of `isls` joins them. */
export function twoSwitches({ isls = [{}], model = 'ideal-switch', ...rest } = {}) {
  const lab = simple(rest);
  const port = (index) => (model.startsWith('cisco') ? `fc1/${index + 1}` : index);
  return {
    ...lab,
    devices: { h: lab.devices.h, s: { model }, t: { model }, a: lab.devices.a },
    links: [
      { ...lab.links[0], ends: ['h:p0', `s:${port(0)}`] },
      { ...lab.links[1], ends: ['a:p0', `t:${port(0)}`] },
      ...isls.map((isl, index) => ({ ends: [`s:${port(8 + index)}`, `t:${port(8 + index)}`], ...isl })),
    ],
  };
}
