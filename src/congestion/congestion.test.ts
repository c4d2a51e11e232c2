import { lab as cieLab, rgb } from 'd3';
import { describe, expect, it } from 'vitest';
import { CATALOG } from '../../engine/catalog/catalog.ts';
import type { SwitchModel } from '../../engine/catalog/model.ts';
import { SWITCH_MODELS } from '../../engine/catalog/switches.ts';
import { HEAT_COLORS } from '../../engine/drawing/heat-colors.ts';
import { heatOf, meanIn, measures, PORT_METRICS, valueIn } from '../../engine/drawing/port-metrics.ts';
import { portRows, quietIn } from '../../engine/drawing/port-rows.ts';
import { parseLab } from '../../engine/lab/read.ts';
import type { Figures, PortFigures } from '../../engine/runtime/figures.ts';
import { Simulation } from '../../engine/runtime/simulation.ts';
import type { Alert } from '../../engine/runtime/view.ts';
import { banksOf, cageState, foldedRows, sectionsOf } from './front-panel.ts';
import { heatRuns } from './heat-runs.ts';
import { rankedSamples, rankPorts } from './ranking.ts';
import { rolesAt } from './roles.ts';

const { zeroCredit, queueing, discards } = PORT_METRICS;

function sample(fromMs: number, untilMs: number, ports: Record<string, Partial<PortFigures>>) {
  const idle = { state: 'online', zeroCreditPercent: 0, queueUs: 0, txFramesPerSec: 0, discards: 0 };
  const entries = Object.entries(ports).map(([id, port]) => [id, { ...idle, ...port }]);
  return { fromUs: fromMs * 1000, untilUs: untilMs * 1000, ports: Object.fromEntries(entries) } as Figures;
}

const view = new Simulation(
  parseLab({
    fabriclab: 1,
    devices: {
      a: { model: 'linux-host' },
      b: { model: 'linux-host' },
      flash: { model: 'ibm-flashsystem-9200' },
      sw: { model: 'brocade-g620' },
    },
    links: [{ ends: ['a:p0', 'sw:10'] }, { ends: ['b:p0', 'sw:2'] }, { ends: ['flash:n1p1', 'sw:8'] }],
    ports: { 'sw:40': { unlicensed: true } },
  }),
).view();

const alert = {
  cause: 'oversubscription',
  raisedUs: 2e6,
  clearedUs: 5e6,
  culprit: 'a:p0',
  victims: ['b:p0'],
  tree: ['sw:10', 'flash:n1p1'],
} as Alert;

describe('port metrics', () => {
  it('give the same discard rate however long the sample is', () => {
    expect(valueIn(sample(0, 100, { p: { discards: 5 } }), 'p', discards)).toBe(50);
    expect(valueIn(sample(0, 400, { p: { discards: 20 } }), 'p', discards)).toBe(50);
  });

  it('apply only where they are measured', () => {
    const where = (medium: 'fc' | 'ethernet', onSwitch: boolean) =>
      (['zeroCredit', 'paused', 'retransmissions'] as const).filter((id) =>
        measures(PORT_METRICS[id], { medium, onSwitch }),
      );
    expect([where('fc', false), where('ethernet', true), where('ethernet', false)]).toEqual([
      ['zeroCredit'],
      ['paused'],
      ['paused', 'retransmissions'],
    ]);
  });

  it('average shares over time, and queueing over frames', () => {
    const samples = [
      sample(0, 300, { p: { zeroCreditPercent: 100, queueUs: 1000, txFramesPerSec: 10 } }),
      sample(300, 400, { p: { zeroCreditPercent: 20, queueUs: 0, txFramesPerSec: 970 } }),
    ];
    expect(meanIn(samples, 'p', zeroCredit)).toBeCloseTo(80);
    expect(meanIn(samples, 'p', queueing)).toBeCloseTo((3 * 1000) / (3 + 97));
  });

  it('give each decade an equal part of a logarithmic scale, and stop at its ends', () => {
    const thirds = [0, 1, 10, 100, 1000, 1e6].map((us) => Math.round(3000 * heatOf(us, queueing)) / 1000);
    expect(thirds).toEqual([0, 0, 1, 2, 3, 3]);
  });
});

describe('the heatmap', () => {
  it.each([
    ['dark', '#20252e', 1],
    ['light', '#e9ebf0', -1],
  ] as const)('can be read by lightness alone in the %s theme', (theme, cell, direction) => {
    const under = rgb(cell);
    const lightness = HEAT_COLORS[theme].map((color) => {
      // D3 gives a transparent colour no channels.
      const over = rgb(color).opacity > 0 ? rgb(color) : under;
      const mix = (part: 'r' | 'g' | 'b') => over[part] * over.opacity + under[part] * (1 - over.opacity);
      return direction * cieLab(rgb(mix('r'), mix('g'), mix('b'))).l;
    });
    const everyFourth = lightness.filter((_, at) => at % 4 === 0);
    expect(everyFourth).toEqual(everyFourth.toSorted((a, b) => a - b));
    expect(Math.max(...lightness) - Math.min(...lightness)).toBeGreaterThan(50);
  });

  it('groups rows by device, switches first, in the order of the panel', () => {
    expect(portRows(view).map(({ id }) => id)).toEqual([
      'sw:2',
      'sw:8',
      'sw:10',
      'flash:n1p1',
      'a:p0',
      'b:p0',
    ]);
  });

  it('joins like cells, and tells a port that is down from one that is idle', () => {
    const states = [
      {},
      { zeroCreditPercent: 100 },
      { zeroCreditPercent: 99.9 },
      { state: 'offline' as const },
    ];
    const samples = states.map((p, at) => sample(at * 100, (at + 1) * 100, { p }));
    expect(heatRuns(samples, 'p', zeroCredit)).toEqual([
      { fromUs: 0, untilUs: 1e5, shade: 0 },
      { fromUs: 1e5, untilUs: 3e5, shade: HEAT_COLORS.dark.length - 1 },
      { fromUs: 3e5, untilUs: 4e5, shade: 'down' },
    ]);
  });

  it('calls no port quiet that dropped a single frame, or is down', () => {
    const samples = [
      sample(0, 100, { calm: {}, dropped: { discards: 1 }, down: {} }),
      sample(100, 200, { calm: {}, dropped: {}, down: { state: 'offline' } }),
    ];
    expect(['calm', 'dropped', 'down'].filter(quietIn(samples, discards))).toEqual(['calm']);
  });
});

describe('roles', () => {
  const rolesOf = (alerts: Alert[], atUs: number) =>
    Object.fromEntries([...rolesAt({ ...view, alerts }, atUs)].map(([id, { role }]) => [id, role]));

  it('cover both ends of a link, for as long as the alert stood', () => {
    expect(rolesOf([alert], 3e6)).toEqual({
      'a:p0': 'culprit',
      'sw:10': 'culprit',
      'b:p0': 'victim',
      'sw:2': 'victim',
      'flash:n1p1': 'held-up',
    });
    expect([rolesOf([alert], 1.9e6), rolesOf([alert], 5e6)]).toEqual([{}, {}]);
  });

  it('blame nobody for a user’s alarm', () => {
    expect(rolesOf([{ ...alert, cause: 'threshold' }], 3e6)).toEqual({});
  });
});

describe('the ranking', () => {
  const samples = [
    sample(0, 100, { 'sw:8': { zeroCreditPercent: 30 }, 'flash:n1p1': { zeroCreditPercent: 70 } }),
  ];
  const ranked = (alerts: Alert[], places: number) =>
    rankPorts(portRows(view), samples, zeroCredit, rolesAt({ ...view, alerts }, 3e6), places).map(
      ({ id }) => id,
    );

  it('lists the worst first, and leaves out ports that read zero', () => {
    expect(ranked([], 5)).toEqual(['flash:n1p1', 'sw:8']);
  });

  it('always has room for the culprit, and gives spare places to victims', () => {
    expect(ranked([alert], 2)).toEqual(['flash:n1p1', 'sw:10']);
    expect(ranked([alert], 5)).toEqual(['flash:n1p1', 'sw:8', 'sw:2', 'sw:10']);
  });

  it('averages the half second before the moment', () => {
    const history = Array.from({ length: 20 }, (_, at) => sample(at * 100, (at + 1) * 100, {}));
    expect(rankedSamples(history, 1.2e6)).toEqual(history.slice(7, 12));
  });
});

describe('a front panel', () => {
  it('numbers a Brocade along its rows and a Cisco down its columns', () => {
    const topRow = (model: keyof typeof SWITCH_MODELS) =>
      foldedRows(banksOf(SWITCH_MODELS[model]), 2)[0]?.join(' ');
    expect(topRow('brocade-g620')).toBe('0 1 2 3 8 9 10 11');
    expect(topRow('cisco-mds-9132t')).toBe('fc1/1 fc1/3 fc1/5 fc1/7 fc1/9 fc1/11 fc1/13 fc1/15');
  });

  it.each(Object.entries(CATALOG).filter(([, { kind }]) => kind === 'switch') as [string, SwitchModel][])(
    'shows every port of %s once',
    (_, model) => {
      expect(
        sectionsOf(model)
          .flatMap(({ banks }) => foldedRows(banks, 2).flat())
          .sort(),
      ).toEqual(model.ports.toSorted());
    },
  );

  it('keeps Ethernet and Fibre Channel ports in banks of their own', () => {
    const sections = sectionsOf(CATALOG['cisco-nexus-5010'] as SwitchModel);
    expect(sections.map(({ medium, banks }) => [medium, banks.flat(2).length])).toEqual([
      ['ethernet', 20],
      ['fc', 8],
    ]);
  });

  it('shows a missing licence on a port with no cable', () => {
    expect([cageState(view, 'sw:40'), cageState(view, 'sw:41')]).toEqual(['unlicensed', 'uncabled']);
  });
});
