import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { expectWithin, simple } from '../../engine/testing/bench.ts';
import { scratch } from '../launcher/testing/scratch.ts';
import * as library from './index.ts';

const { bundledLabs, check, importFile, importText, InputError, labFromImport, openLab, sweep } = library;
const paced = (workload = {}) => ({
  fabriclab: 1,
  ...simple({ workload: { rateIops: 1000, outstanding: 4, readPercent: 50, ...workload } }),
});
const faster = { do: 'set-workload', workload: 'w', rateIops: 3000 };

it('has these public names, which must never change', () => {
  expect(Object.keys(library).sort().join(' ')).toBe(
    'InputError bundledLabs check importFile importText labFromImport openLab sweep',
  );
  expect(Object.keys(openLab('first-zone')).sort().join(' ')).toBe(
    'advance advanceUntil checkpoint console events measure nowUs restore rewind saveAs send snapshot view',
  );
  const { exports } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  expect(Object.keys(exports)).toEqual(['.', './playwright', './lab.schema.json', './package.json']);
});

describe('a run', () => {
  it('is the same from an object, its text, its file and its URL', () => {
    const text = JSON.stringify(paced());
    const file = scratch({ 'a.lab.yaml': text })('a.lab.yaml');
    const [first, ...others] = [paced(), text, file, pathToFileURL(file)].map((source) => {
      const lab = openLab(source);
      lab.advance('100ms');
      return lab.measure('200ms');
    });
    expectWithin(first.total.iops, 1000, 1);
    for (const other of others) expect(other).toEqual(first);
  });

  it('takes actions and commands, and waits on simulated time', () => {
    const lab = openLab(paced());
    lab.advanceUntil(({ workloads }) => workloads.w.status === 'running', { step: '10ms' });
    expect(lab.nowUs()).toBeLessThanOrEqual(50_000);
    expect(lab.console('s', 'switchshow')).toMatch(/Online.*F-Port/);
    lab.console('s', 'portdisable 0');
    expect(lab.view().ports['s:0'].state).toBe('disabled');
    expect(lab.events().some(({ kind, text }) => kind === 'link' && /down/.test(text))).toBe(true);
    const beforeUs = lab.nowUs();
    expect(() => lab.advanceUntil(() => false, { within: '300ms' })).toThrow('Still false after 300ms');
    expect(lab.nowUs()).toBe(beforeUs + 300_000);
  });

  it('rewinds, and repeats what was done unless a new action comes', () => {
    const lab = openLab(paced());
    lab.advance('250ms');
    lab.send(faster);
    const [figures, events] = [lab.measure('300ms'), lab.events()];
    for (const time of ['0', '130ms', '250ms']) lab.rewind(time);
    expect([lab.measure('300ms'), lab.events()]).toEqual([figures, events]);
    lab.rewind('200ms');
    lab.send({ ...faster, rateIops: 2000 });
    expectWithin(lab.measure('300ms').total.iops, 2000, 1);
    expect(() => lab.rewind('550ms')).toThrow('has not reached');
  });

  it('returns to a checkpoint as if nothing had followed it', () => {
    const [lab, straight] = [openLab(paced(), { seed: 5 }), openLab(paced(), { seed: 5 })];
    for (const run of [lab, straight]) run.advance('150ms');
    const checkpoint = lab.checkpoint();
    const expected = [straight.measure('200ms'), straight.events()];
    for (const round of [1, 2]) {
      lab.send(faster);
      lab.advance('300ms');
      lab.restore(checkpoint);
      if (round === 2) for (const time of ['50ms', '150ms']) lab.rewind(time);
      expect([lab.measure('200ms'), lab.events()]).toEqual(expected);
    }
    expect(() => straight.restore(checkpoint)).toThrow(InputError);
  });

  it('goes on from its snapshot and its saved lab', async () => {
    const at = scratch({});
    const lab = openLab(paced());
    lab.advance('200ms');
    lab.send(faster);
    const past = [lab.measure('200ms'), lab.events()];
    await lab.snapshot(at('new/run.labsnap'));
    await lab.saveAs(at('new/run.lab.yaml'));
    expect(openLab(at('new/run.lab.yaml')).view().lab.workloads.w.rateIops).toBe(3000);

    const opened = openLab(at('new/run.labsnap'));
    expect(opened.nowUs()).toBe(400_000);
    opened.advance('100ms');
    expectWithin(opened.measure('200ms').total.iops, 3000, 1);
    opened.rewind('200ms');
    const events = opened.events();
    expect(events).toEqual(past[1].filter(({ atUs }) => atUs <= 200_000));
    expect(opened.measure('199ms').total.completed).toBeGreaterThan(590);
    expect(() => openLab(at('new/run.labsnap'), { seed: 2 })).toThrow('its own seed');
    await expect(lab.snapshot(at('new'))).rejects.toThrow('it is a folder');
  });

  it('keeps its state from what a script does with the answers', () => {
    const lab = openLab(paced());
    lab.view().lab.workloads.w.rateIops = 1;
    expect(lab.view().lab.workloads.w.rateIops).toBe(1000);
  });

  it.each([
    ['did you mean first-zone?', () => openLab('frist-zone')],
    ['inline.lab.yaml:3:', () => openLab('fabriclab: 1\ndevices:\n  h: { model: none }')],
    ['give a lab as', () => openLab(undefined)],
    ['never fetched', () => openLab(new URL('ftp:lab'))],
    ['the seed is 1.5', () => openLab(paced(), { seed: 1.5 })],
    ['500 is not a time', () => openLab(paced()).advance(500)],
    ['longer than 0', () => openLab(paced()).advanceUntil(() => false, { step: '0s' })],
    ['p9', () => openLab(paced()).send({ do: 'link-down', port: 'h:p9' })],
    ['nobody', () => openLab(paced()).console('nobody', 'help')],
    ['no such file', () => importFile('missing.fio')],
  ])('refuses bad input with “%s”', (message, attempt) => {
    expect(attempt).toThrow(InputError);
    expect(attempt).toThrow(message);
  });
});

it('checks, lists and imports', () => {
  expect(check(paced()).passed).toBe(true);
  expect(check({ ...paced(), zones: {} })).toMatchObject({ passed: false, counts: { error: 1 } });
  expect(bundledLabs().find(({ name }) => name === 'vm-migration').title).toBe('Migrate a VM to NVMe');

  const job = '[oltp]\nrw=randread\nbs=8k\nrate_iops=500\n';
  expect(importFile(scratch({ 'a.fio': job })('a.fio'))).toEqual(importText(job));
  const lab = openLab(labFromImport(importText(job)).lab);
  lab.advance('100ms');
  expectWithin(lab.measure('200ms').total.mbPerSec, (500 * 8192) / 1e6, 2);
});

it('sweeps', async () => {
  const lab = { fabriclab: 1, ...simple() };
  const { series } = await sweep(lab, { over: 'queue-depth', values: [1, '2'], workers: 1 });
  const [one, two] = series[0].points;
  expectWithin(two.iops, 2 * one.iops, 3);
  await expect(sweep(lab, { over: 'colour' })).rejects.toThrow('there is no axis colour');
});
