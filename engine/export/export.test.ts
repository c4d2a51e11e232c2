import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readLab } from '../lab/read.ts';
import { Simulation } from '../runtime/simulation.ts';
import { recordLab } from '../snapshot/run.ts';
import { comparisonsIn } from './comparison.ts';
import { writeCsv } from './csv.ts';
import { exhibitOf, exportName } from './exhibit.ts';
import { leaveBehindHtml } from './leave-behind.ts';
import { escapeText } from './markup.ts';
import { paletteOf, THEMES, TOKENS } from './palette.ts';
import { chartNamed, chartsOf } from './pictures/charts.ts';
import { svgFile } from './pictures/picture.ts';
import { reportHtml } from './report/report.ts';
import { tableCsv, tableNamed, tablesJson, tablesOf } from './tables.ts';

const HOSTILE = '=cmd() </script><!-- ]]> "&\u2028$&';
const LAB = `
fabriclab: 1
devices:
  h: { model: linux-host, cores: 7 }
  sw: { model: ibm-san64b-7 }
  a: { model: ibm-flashsystem-9200 }
links: [{ ends: [h:p0, sw:0] }, { ends: [a:n1p1, sw:1] }]
zones: { z: [h:p0, a:n1p1] }
volumes: { v: { array: a, protocol: fcp, gib: 10, hosts: [h] } }
workloads: { w: { host: h, volume: v, blockBytes: 4096, outstanding: 16, rateIops: 2000 } }
timeline:
  - { at: 1s, do: set-workload, workload: w, rateIops: 6000 }
  - { at: 2s, do: stop-workload, workload: w }
`;

function exhibitFor(text, untilPs) {
  const lab = readLab(text, 'lab');
  Object.assign(lab, {
    name: HOSTILE,
    description: HOSTILE,
    notes: { n: { text: HOSTILE, position: [0, 200] } },
  });
  const { snapshot } = recordLab(lab, { fileName: 'lab', text }, { untilPs });
  return exhibitOf({ ...snapshot, notes: HOSTILE }, new Simulation(snapshot.saved).view());
}

const run = exhibitFor(LAB, 3_000_000_000_000n);
const svg = (exhibit, name) => svgFile(chartNamed(exhibit, name).draw('light'), paletteOf('light'));
const point = (value, iops, mean) => ({
  ...run.history[0].total,
  value,
  iops,
  latencyUs: { mean, p50: mean, p99: 2 * mean, max: 3 * mean },
  ci95: { iops: 1, meanUs: 1 },
  steady: true,
});
const withStudy = (over) => {
  const series = [{ protocol: 'fcp', points: [point(4096, 1000, 100), point(8192, 2000, 300)] }];
  const result = {
    lab: HOSTILE,
    over,
    seed: 1,
    series,
    skipped: [],
    notes: [HOSTILE],
    progress: { done: 2, total: 2 },
  };
  return { ...run, studies: [false, true].map((pinned) => ({ result, pinned })) };
};

describe('pictures', () => {
  it.each(['queue-depth', 'block-size', 'protocol'])(
    'are plain SVG with text kept as text, in a %s study',
    (over) => {
      const exhibit = withStudy(over);
      const names = chartsOf(exhibit).map(({ name }) => name);
      expect(names).toEqual(expect.arrayContaining(['topology', 'latency-iops', 'heatmap', 'study']));
      for (const text of names.map((name) => svg(exhibit, name))) {
        const elements = new Set(text.match(/(?<=<\/?)[^\s>/]+/g));
        expect(['?xml', 'svg', 'title', 'rect', 'text', 'path', 'circle', 'g']).toEqual(
          expect.arrayContaining([...elements]),
        );
        expect(text).not.toMatch(
          /NaN|undefined|Infinity|\]\]>|\u2028|&(?!#\d+;)|href|url\(|var\(|rgba|style=/,
        );
      }
    },
  );

  it('put a value where their axis says', () => {
    const text = svg(withStudy('queue-depth'), 'study');
    const tick = (label) => text.match(new RegExp(`<text x="([\\d.]+)" y="([\\d.]+)"[^>]*>${label}<`));
    const [, x, y] = [...text.matchAll(/<circle cx="([\d.]+)" cy="([\d.]+)"/g)][1];
    expect(x).toBe(tick('2K')[1]);
    expect(Math.abs(y - tick('300 µs')[2])).toBeLessThan(5);
  });

  it('draw an empty lab', () => {
    const empty = exhibitFor('fabriclab: 1', 1_000_000n);
    expect(chartsOf(empty).map(({ name }) => name)).toEqual(['topology']);
    expect(reportHtml(empty)).not.toMatch(/NaN|undefined|Infinity/);
  });

  it('have the app’s colours', () => {
    const css = readFileSync(new URL('../../src/theme/tokens.css', import.meta.url), 'utf8');
    const [dark, light] = css.replaceAll('#fff;', '#ffffff;').split('[data-theme="light"]');
    for (const theme of THEMES)
      for (const token of Object.keys(TOKENS))
        expect({ dark, light }[theme]).toContain(`--${token}: ${paletteOf(theme)[token]};`);
  });
});

describe('tables', () => {
  it('hold every sample, with no latency where nothing completed', () => {
    const { workloads } = JSON.parse(tablesJson(run, tablesOf(run))).tables;
    expect(workloads).toHaveLength(30);
    for (const { iops, mbPerSec } of workloads) expect(mbPerSec).toBeCloseTo((iops * 4096) / 1e6, 6);
    expect(workloads.at(-1)).toMatchObject({ fromSec: 2.9, untilSec: 3, iops: 0, meanUs: null });
    const lines = tableCsv(tableNamed(run, 'workloads')).split('\r\n');
    expect(lines[0]).toMatch(
      /^\uFEFFFrom \(s\),Until \(s\),Workload,IOPS,Throughput \(MB\/s\),Mean latency \(µs\)/,
    );
    expect(lines[30]).toMatch(/^2\.9,3,w,0,0,,/);
  });

  it.each([
    ['=cmd()', "'=cmd()"],
    ['+1', "'+1"],
    ['-a', "'-a"],
    ['@SUM(A1)', "'@SUM(A1)"],
    [' =1', "' =1"],
    ['a;=1', `"a;'=1"`],
    ['a\n=1', `"a\n'=1"`],
    ['a,"b"\u2028', '"a,""b""\u2028"'],
    [-1.5, '-1.5'],
  ])('write %j as %j', (cell, written) => expect(writeCsv([[cell]])).toBe(`\uFEFF${written}\r\n`));

  it('include a study’s points', () => {
    expect(tableCsv(tableNamed(withStudy('block-size'), 'study'))).toContain(
      ',FALSE,block-size,fcp,8192,bytes,2000,',
    );
  });
});

describe('the report', () => {
  it('compares each side of a change without reaching past the next', () => {
    const [raised, stopped] = comparisonsIn(run);
    expect(raised.before.total.iops / 2000).toBeCloseTo(1, 1);
    expect(raised.after.total.iops / 6000).toBeCloseTo(1, 1);
    expect([raised.before.untilUs, raised.after.untilUs, stopped.after.total.iops]).toEqual([1e6, 2e6, 0]);
  });

  it('marks an override, and keeps text as text', () => {
    const html = reportHtml(withStudy('load'));
    expect(html).toMatch(/<s>\d+<\/s> 7 cores<\/span><span class="tag overridden">/);
    expect(html).toContain(`<div class="notes">${escapeText(HOSTILE)}</div>`);
    expect(html).not.toMatch(/<\/?script|<!--|\]\]>|\u2028|NaN|undefined/);
  });
});

it('replaces what XML forbids', () => {
  expect(escapeText('a\0\x1b\uD800\uFFFF😀\n<')).toBe('a\uFFFD\uFFFD\uFFFD\uFFFD😀\n&#60;');
});

it('names files safely', () => {
  expect([exportName('../Zoë: a/b', '.svg'), exportName('?', '.csv')]).toEqual(['zoë-a-b.svg', 'lab.csv']);
});

it('fills a leave-behind, and fills that again', () => {
  const page = (title, slot) =>
    `<title>${title}</title><script type="text/plain" id="fabriclab-snapshot">${slot}</script>`;
  const bytes = Uint8Array.from({ length: 20_000 }, (_, at) => at);
  const first = leaveBehindHtml(page('', ''), HOSTILE, bytes);
  expect(first).toBe(page(`${escapeText(HOSTILE)} – Fabric Lab`, Buffer.from(bytes).toString('base64')));
  expect(leaveBehindHtml(first, 'b', Uint8Array.of(0))).toBe(page('b – Fabric Lab', 'AA=='));
  expect(() => leaveBehindHtml('<html>', 'b', bytes)).toThrow('damaged');
});
