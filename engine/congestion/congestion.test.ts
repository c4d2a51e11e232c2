import { describe, expect, it } from 'vitest';
import {
  ARRAY,
  Bench,
  BIG_READS,
  bundledLab,
  expectWithin,
  frameUs,
  HOST,
  lineMbPerSec,
  SWITCH,
  simple,
  start,
  startBundled,
  twoSwitches,
} from '../testing/bench.ts';

const rates = (lab, span) => Object.values(lab.measure(span).workloads).map(({ mbPerSec }) => mbPerSec);

describe('the congestion lab', () => {
  const lab = startBundled('congestion', { assertions: false }).run('1s');
  const [alone] = rates(lab, '900ms');
  const quietAlerts = lab.view.alerts;
  const [bullied] = rates(lab.run('600ms'), '500ms');
  const congested = lab.sim.checkpoint();

  it('starves the victim by the ratio of their exchanges, and names the bully', () => {
    expectWithin(alone, lineMbPerSec(16), 2);
    expectWithin(bullied, (lineMbPerSec(8) * 4) / 32, 5);
    expect(quietAlerts).toEqual([]);
    expect(lab.alerts).toMatchObject([
      {
        cause: 'oversubscription',
        culprit: 'bully:p0',
        victims: ['warehouse:p0'],
        tree: ['san64b:1', 'fs9200:n1p1'],
      },
    ]);
    const { hba } = lab.view.ports['bully:p0'];
    expect(hba.fpinsReceived).toBeGreaterThan(5);
    expect(hba.readLimitMbPerSec).toBeUndefined();
    expect(lab.texts('fpin')).toContain(
      'fs9200:n1p1 got a peer-congestion FPIN about bully:p0: oversubscription.',
    );
  });

  it('is cured by moderate, which gives the bandwidth back afterwards', () => {
    const cured = new Bench(congested)
      .do('set-congestion-mode', { port: 'bully:p0', mode: 'moderate' })
      .run('1s');
    for (let second = 1; second < 10; second++) {
      const [victim, bully] = rates(cured, '1s');
      expect(victim).toBeGreaterThanOrEqual(0.9 * alone);
      expect(bully).toBeGreaterThanOrEqual(0.5 * lineMbPerSec(8));
    }
    expect(cured.alerts).toEqual([]);
    expectWithin(
      rates(cured.do('stop-workload', { workload: 'victim-scan' }).run('3.5s'), '1s')[1],
      lineMbPerSec(8),
      1,
    );
  });

  it('has modes that trade the bully against the victim, in order', () => {
    const bully = ['off', 'conservative', 'moderate', 'aggressive'].map(
      (mode) =>
        rates(new Bench(congested).do('set-congestion-mode', { port: 'bully:p0', mode }).run('1s'), '2s')[1],
    );
    expect(bully).toEqual([...new Set(bully)].sort((a, b) => b - a));
  });

  it('sends no FPIN to a port that is off', () => {
    const off = new Bench(congested).do('set-congestion-mode', { port: 'bully:p0', mode: 'off' }).run('50ms');
    const before = off.view.ports['bully:p0'].hba.fpinsReceived;
    expect(off.run('1s').view.ports['bully:p0'].hba.fpinsReceived).toBe(before);
  });

  it.each([
    ['set-volume', { volume: 'archive', queueDepth: 1 }],
    ['set-port', { port: 'bully:p0', readLimitMbPerSec: 500 }],
    // 500 commands of 92 bytes a second.
    ['set-port', { port: 'san64b:1', ingressLimitMbPerSec: 0.046 }],
    ['set-port', { port: 'san64b:1', ingressLimitMbPerSec: 'dynamic' }],
  ])('is also cured by %s %o', (action, fields) => {
    const [victim, bully] = rates(new Bench(congested).do(action, fields).run('1.5s'), '1s');
    expect(victim).toBeGreaterThanOrEqual(0.9 * alone);
    expect(bully).toBeGreaterThan(400);
  });
});

describe('on other labs', () => {
  /** With `isl`, the two hosts have an array port each, beyond a shared 32G ISL. */
  const contest = ({ bully, victim, arrayGbps = 32, isl = false }) => {
    const far = isl ? 't' : 's';
    const ends = [
      ['bully:p0', 's:0', bully.gbps],
      ['victim:p0', 's:1', victim.gbps],
      ['a:p0', `${far}:2`, arrayGbps],
    ];
    const more = isl
      ? [
          ['a:p1', 't:3', arrayGbps],
          ['s:9', 't:9', 32],
        ]
      : [];
    const reads = (host, { blockBytes, outstanding }) => ({
      host,
      volume: 'v',
      blockBytes,
      outstanding,
      running: host === 'victim',
    });
    const lab = start(
      {
        devices: { bully: HOST, victim: HOST, s: SWITCH, t: SWITCH, a: ARRAY },
        links: [...ends, ...more].map(([a, b, gbps]) => ({ ends: [a, b], gbps })),
        zones: { x: ['bully:p0', 'a:p0'], y: ['victim:p0', isl ? 'a:p1' : 'a:p0'] },
        volumes: { v: { array: 'a', protocol: 'fcp', gib: 1, hosts: ['bully', 'victim'] } },
        workloads: { victim: reads('victim', victim), bully: reads('bully', bully) },
      },
      { assertions: false },
    );
    const [alone] = rates(lab.run('50ms'), '100ms');
    return { alone, lab: lab.do('start-workload', { workload: 'bully' }).run('400ms') };
  };
  const load = (gbps, kib, outstanding) => ({ gbps, blockBytes: kib * 1024, outstanding });

  it.each([
    ['a small-block victim', { bully: load(4, 256, 64), victim: load(16, 8, 4), arrayGbps: 16 }],
    ['a streaming victim', { bully: load(8, 256, 64), victim: load(16, 64, 4) }],
    ['equal workloads at two speeds', { bully: load(8, 64, 32), victim: load(16, 64, 32), isl: true }],
    ['equal speeds and twice the depth', { bully: load(8, 256, 32), victim: load(8, 256, 16) }],
  ])('moderate cures %s', (_, setup) => {
    const { alone, lab } = contest(setup);
    expect(lab.alerts).toMatchObject([
      { cause: 'oversubscription', culprit: 'bully:p0', victims: ['victim:p0'] },
    ]);
    const [victim, bully] = rates(
      lab.do('set-congestion-mode', { port: 'bully:p0', mode: 'moderate' }).run('2s'),
      '2s',
    );
    expect(victim).toBeGreaterThanOrEqual(0.9 * alone);
    expect(bully).toBeGreaterThanOrEqual(0.5 * lineMbPerSec(setup.bully.gbps));
  });
});

describe('a slow drain', () => {
  const sick = () => new Bench({ ...bundledLab('slow-drain'), timeline: [] }).run('100ms');

  it('hurts the flow on its virtual channel and not the other, until it is quarantined', () => {
    const lab = sick();
    const [, web, oltp] = rates(lab, '200ms');
    const after = rates(lab.do('set-port', { port: 'backup1:p0', drainMbPerSec: 100 }).run('300ms'), '500ms');
    expectWithin(after[0], 100, 5);
    expectWithin(after[1], web, 0.5);
    expect(after[2]).toBeLessThan(0.2 * oltp);
    expect(lab.alerts).toMatchObject([{ cause: 'credit-stall', culprit: 'backup1:p0', victims: ['db1:p0'] }]);
    expect(lab.alerts[0].tree.sort()).toEqual(['core:47', 'edge:0', 'flash:n1p1', 'flash:n2p1']);
    expectWithin(
      rates(lab.do('set-port', { port: 'edge:0', quarantined: true }).run('200ms'), '200ms')[2],
      oltp,
      2,
    );
    expect(lab.alerts[0].victims).toEqual([]);
    lab.expectConserved();
  });

  it('is eased by a managed HBA, which returns to full rate when the device recovers', () => {
    const lab = sick().do('set-port', { port: 'backup1:p0', drainMbPerSec: 100 }).run('500ms');
    const [backup, , oltp] = rates(
      lab.do('set-congestion-mode', { port: 'backup1:p0', mode: 'aggressive' }).run('1s'),
      '1s',
    );
    expectWithin(backup, 30, 10);
    expect(oltp).toBeGreaterThan(450);
    lab.do('stop-workload', { workload: 'oltp' }).do('stop-workload', { workload: 'web' });
    expectWithin(
      rates(lab.do('set-port', { port: 'backup1:p0', drainMbPerSec: null }).run('7s'), '500ms')[0],
      1500 * 0.262144,
      1,
    );
  });

  it('leaves alone, to the picosecond, a flow that shares only the switch', () => {
    const bystander = (ports) =>
      start({
        devices: { h: HOST, g: HOST, s: SWITCH, a: ARRAY, b: ARRAY },
        links: ['h', 'g', 'a', 'b'].map((name, index) => ({ ends: [`${name}:p0`, `s:${index}`] })),
        ports,
        zones: { x: ['h:p0', 'a:p0'], y: ['g:p0', 'b:p0'] },
        volumes: {
          v: { array: 'a', protocol: 'fcp', gib: 1, hosts: ['h'] },
          u: { array: 'b', protocol: 'fcp', gib: 1, hosts: ['g'] },
        },
        workloads: {
          sick: { host: 'h', volume: 'v', ...BIG_READS },
          well: { host: 'g', volume: 'u', outstanding: 4, readPercent: 50 },
        },
      }).measure('400ms').workloads.well;
    expect(bystander({ 'h:p0': { drainMbPerSec: 10 } })).toEqual(bystander({}));
  });
});

describe('the switch', () => {
  it('raises nothing for a full link that hurts nobody, or for a long one', () => {
    for (const link of [{ gbps: 8 }, { meters: 20_000 }, { credits: 1 }]) {
      const data = simple({ workload: { ...BIG_READS, outstanding: 32 } });
      Object.assign(data.links[0], link);
      expect(start(data).run('500ms').view.alerts).toEqual([]);
    }
  });

  it('tells lost credits from a stall; they shrink the window until the link is reset', () => {
    const lab = start(twoSwitches({ isls: [{ meters: 10_000, credits: 40 }], workload: BIG_READS })).run(
      '100ms',
    );
    const rate = () => lab.run('100ms').measure('100ms').ports['t:8'].txMbPerSec;
    lab.do('lose-credits', { port: 't:8', credits: 30 });
    expectWithin(rate(), (10 * 2048) / (101 + frameUs(2048, 32)), 1);
    expect(lab.alerts).toMatchObject([{ cause: 'lost-credit', detectedAt: 't:8' }]);
    lab.expectConserved();
    lab.do('lose-credits', { port: 't:8', credits: 30 });
    expect(rate()).toBe(0);
    expect(lab.run('2.1s').view.ports['t:8'].lostCredits).toBe(0);
    expect(lab.alerts).toEqual([]);
    lab.expectConserved();
  });

  it('counts a bad optic’s errors at the next port, and tells the host', () => {
    const lab = start(
      simple({ workload: { ...BIG_READS, blockBytes: 65_536 }, host: { commandTimeoutMs: 20 } }),
    ).run('50ms');
    const { ports } = lab.do('set-port', { port: 'a:p0', crcErrorPercent: 0.1 }).measure('500ms');
    expectWithin(ports['s:1'].crcErrors, ports['a:p0'].txFramesPerSec * 0.5 * 0.001, 15);
    expect(lab.alerts).toMatchObject([{ cause: 'link-integrity', culprit: 'a:p0', victims: ['h:p0'] }]);
    expect(lab.texts('fpin')).toContain('h:p0 got a link-integrity FPIN about a:p0: CRC errors.');
    expect(lab.failed()).toBe(0);
    lab.expectConserved();
  });

  it('raises and clears a user’s alarm', () => {
    const alarm = { metric: 'completionUs', when: 'above', threshold: 500, volume: 'v' };
    const lab = start(simple({ workload: { rateIops: 100 }, alarms: { slow: alarm } }));
    expect(lab.run('500ms').alerts).toEqual([]);
    expect(lab.do('set-device', { device: 'a', serviceUs: 600 }).run('300ms').alerts).toMatchObject([
      { cause: 'threshold', flow: 'h:p0 > a:p0 > v' },
    ]);
    expect(lab.do('set-alarm', { name: 'slow', alarm: null }).run('600ms').alerts).toEqual([]);
  });
});
