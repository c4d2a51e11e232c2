// These files stand for the ones that people have saved. Never regenerate or edit them: if one no longer opens,
// mend the reader, or add a migration. A new format gets a folder of its own, from scripts/fixtures/write.ts.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { readLab } from '../lab/read.ts';
import { writeLab } from '../lab/write.ts';
import { Simulation } from '../runtime/simulation.ts';
import { gradeSnapshot } from '../training/grade.ts';
import { readSnapshot } from './read.ts';
import { recordLab, replaySnapshot, resumeSnapshot } from './run.ts';
import { MS } from './testing/full-snapshot.ts';
import { writeSnapshot } from './write.ts';

const fixture = (name) => readFileSync(new URL(`fixtures/format-1/${name}`, import.meta.url));

describe('format 1, which every version must open', () => {
  it('a lab that uses every key loses none, and runs through its timeline', () => {
    const text = fixture('every-key.lab.yaml').toString();
    const lab = readLab(text, 'every-key.lab.yaml');
    const { fabriclab: _version, ...keys } = parse(text);
    expect(lab).toMatchObject(keys);
    const { report, snapshot } = recordLab(lab, { fileName: 'a.lab.yaml', text }, { untilPs: 2100n * MS });
    expect(report.workloads.mixed.completed).toBeGreaterThan(500);
    expect(report.events.filter(({ kind }) => kind === 'refused')).toEqual([]);
    expect(readSnapshot(writeSnapshot(snapshot), 'a.labsnap')).toEqual(snapshot);
  });

  const bytes = fixture('mid-migration.labsnap');
  const snapshot = readSnapshot(bytes, 'mid-migration.labsnap');

  it('a snapshot loses nothing', () => {
    const { labsnap: _version, ...stored } = JSON.parse(gunzipSync(bytes).toString());
    expect(JSON.parse(gunzipSync(writeSnapshot(snapshot)).toString())).toMatchObject(stored);
    expect(snapshot).toMatchObject({ name: 'Mid-migration', seed: 5, extras: { example: { done: [1, 2] } } });
    expect(snapshot.history.map(({ untilUs }) => untilUs)).toEqual([1e5, 2e5, 3e5, 4e5]);
    expect(snapshot.history[2].workloads.oltp.iops).toBeCloseTo(1000, -2);
    expect(snapshot.bookmarks.map(({ name, history }) => [name, history.length])).toEqual([
      ['Before', 2],
      ['Cable pulled', 4],
    ]);
    expect(writeLab(snapshot.saved.present.authored, snapshot.source.text)).toContain('# the hypervisor');
  });

  it('its migration goes on from where it was, and its log replays', () => {
    const [{ copiedBytes, totalBytes }] = snapshot.saved.present.migrations;
    expect(copiedBytes / totalBytes).toBeGreaterThan(0.1);
    const soon = resumeSnapshot(snapshot, { untilPs: 451n * MS }).snapshot;
    expect(soon.saved.present.migrations[0].copiedBytes).toBeGreaterThanOrEqual(copiedBytes);
    expect(resumeSnapshot(soon, { untilPs: 1500n * MS }).report.vms.vm1.datastore).toBe('new');
    const { refused, report } = replaySnapshot(snapshot, { untilPs: 1500n * MS });
    expect([refused, report.vms.vm1.datastore]).toEqual([[], 'new']);
  });

  it('a student goes on with the answers and hints so far, and is graded on them', () => {
    const lesson = readSnapshot(fixture('mid-lesson.labsnap'), 'mid-lesson.labsnap');
    const simulation = new Simulation(lesson.saved);
    expect(simulation.view().lesson).toMatchObject({ step: 1, results: [{}, { hints: 1 }] });
    simulation.apply({ do: 'link-up', port: 'sw:0' });
    simulation.advanceTo(simulation.nowPs + 3000n * MS);
    const bytes = writeSnapshot({ ...lesson, saved: simulation.save() });
    const { steps } = gradeSnapshot({
      file: 'a.labsnap',
      bytes,
      against: { lab: lesson.lab },
      budgetSeconds: 60,
    });
    expect(steps).toMatchObject([{ points: 3 }, { points: 7.5, outOf: 10, hints: 1 }]);
  });
});
