import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Bench, bundledLab, labFrom, simple, start } from '../testing/bench.ts';
import { Simulation } from './simulation.ts';

const MS = 1_000_000_000n;
const END_PS = 700n * MS;

/** Random service times, a migration, a failover and a zoning change: both halves of the state at work. */
function eventfulLab() {
  const lab = bundledLab('vm-migration');
  return labFrom({
    ...lab,
    vms: { VM21: { ...lab.vms.VM21, diskGib: 0.25 } },
    timeline: [
      { at: '50ms', do: 'link-down', port: 'fs9200:n2p1' },
      { at: '80ms', do: 'link-up', port: 'fs9200:n2p1' },
      { at: '150ms', do: 'migrate-vm', vm: 'VM21', to: 'NVMe200' },
      { at: '600ms', do: 'deactivate-zoning', switch: 'san64b' },
      { at: '620ms', do: 'activate-zoning', switch: 'san64b', config: 'lab_cfg' },
    ],
  });
}

function outcome(sim) {
  sim.advanceTo(END_PS);
  return { figures: sim.measured(), events: sim.eventsSince(0), view: sim.view(), counts: sim.counts };
}

describe('a run', () => {
  const lab = eventfulLab();
  const straight = outcome(new Simulation(lab));
  const moments = fc.array(fc.bigInt(0n, END_PS), { minLength: 1, maxLength: 60 });

  it('is eventful enough to test', () => {
    expect(straight.view.migrations[0].phase).toBe('done');
    expect(straight.counts.ios).toBeGreaterThan(20_000);
  });

  it('is the same at any step size, however often it is looked at', () => {
    const check = (stops) => {
      const sim = new Simulation(lab);
      for (const atPs of [...stops, 150n * MS, 200n * MS].sort((a, b) => Number(a - b))) {
        sim.advanceTo(atPs);
        sim.measured();
        sim.view();
      }
      expect(outcome(sim)).toEqual(straight);
    };
    fc.assert(fc.property(moments, check), { seed: 1, numRuns: 5 });
  });

  it('is the same with assertions as without', () => {
    expect(outcome(new Simulation(lab, { assertions: true }))).toEqual(straight);
  });

  it.each([2_001_000_000n, 51n * MS, 160n * MS, 300n * MS + 17n, 610n * MS])(
    'continues exactly from a checkpoint at %s ps',
    (atPs) => {
      const original = new Simulation(lab);
      original.advanceTo(atPs);
      const checkpoint = original.checkpoint();
      expect(outcome(original)).toEqual(straight);
      for (const _ of ['first', 'second']) expect(outcome(Simulation.restore(checkpoint))).toEqual(straight);
    },
  );

  it('differs with the seed', () => {
    expect(outcome(new Simulation(lab, { seed: 2 })).figures.total.latencyUs.mean).not.toBe(
      straight.figures.total.latencyUs.mean,
    );
  });

  it("leaves a workload's draws alone when another is added", () => {
    const alone = simple({ workload: { readPercent: 50, rateIops: 1000 } });
    const readBytes = (data) => start(data).measure('300ms').ports['h:p0'].rxMbPerSec;
    const writer = { host: 'h', volume: 'v', readPercent: 0, randomPercent: 50, rateIops: 10 };
    expect(readBytes({ ...alone, workloads: { first: writer, ...alone.workloads } })).toBe(readBytes(alone));
  });

  it('keeps exact time past 2^53 picoseconds', () => {
    const bench = new Bench(labFrom(simple({ workload: { rateIops: 0.1 } })), { assertions: false });
    const early = bench.run('1s').measure('1min').workloads.w;
    const late = bench.run('152min').measure('1min').workloads.w;
    expect(bench.sim.nowPs).toBeGreaterThan(2n ** 53n);
    expect(late.completed).toBe(6);
    expect(late.latencyUs).toEqual(early.latencyUs);
  });
});
