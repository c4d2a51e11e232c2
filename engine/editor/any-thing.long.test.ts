import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { InputError } from '../lab/problems.ts';
import { readLab } from '../lab/read.ts';
import { writeLab } from '../lab/write.ts';
import { Bench, bundledLab } from '../testing/bench.ts';
import { editing, live, livePaths } from '../testing/editing.ts';
import { SECTION_OF } from './edit.ts';
import { duplicate, remove, rename } from './index.ts';

const LABS = readdirSync(new URL('../../public/labs', import.meta.url)).flatMap(
  (file) => /^(.+)\.lab\.yaml$/.exec(file)?.[1] ?? [],
);

describe.each(LABS)('every thing in %s', (name) => {
  const lab = bundledLab(name);
  for (const each of Object.values(lab.workloads)) {
    Object.assign(each, each.transaction ? { running: false } : { rateIops: 20 });
  }
  for (const each of Object.values(lab.lan)) each.mbPerSec = 0.1;
  const things = Object.entries(SECTION_OF).flatMap(([kind, section]) =>
    Object.keys(lab[section]).map((id) => ({ kind, id })),
  );
  const started = () => new Bench(lab).run('60ms').sim.checkpoint();

  test('can be renamed, which leaves the paths as they were, and undone', () => {
    const checkpoint = started();
    const paths = livePaths(new Bench(checkpoint).run('100ms'));
    for (const thing of things.filter(({ kind }) => kind !== 'note')) {
      const bench = new Bench(checkpoint);
      editing(bench)(rename, thing, 'Renamed');
      const renamedPaths = livePaths(bench.run('100ms')).map((path) => path.replaceAll('Renamed', thing.id));
      expect(renamedPaths.sort(), thing.id).toEqual(paths);
      const saved = bench.sim.labToSave();
      expect(readLab(JSON.stringify(saved), name), thing.id).toEqual(saved);
      expect(writeLab(bench.do('undo').sim.labToSave()), thing.id).toBe(writeLab(lab));
    }
  }, 30_000);

  test('can be removed, and duplicated unless there is no room', () => {
    const checkpoint = started();
    const cables = lab.links
      .filter((_, index) => index % 5 === 0)
      .map(({ ends }) => ({ kind: 'link', id: ends[0] }));
    for (const thing of [...things, ...cables]) {
      for (const make of [remove, duplicate]) {
        const bench = new Bench(checkpoint);
        let edit: ReturnType<typeof make>;
        try {
          edit = make(live(bench), [thing]);
        } catch (error) {
          expect(make === duplicate && error instanceof InputError, error.stack).toBe(true);
          expect(error.message).toMatch(/no free port|GiB free/);
          continue;
        }
        bench.sim.apply(edit);
        bench.run('20ms').expectConserved();
        readLab(JSON.stringify(bench.sim.labToSave()), edit.label);
      }
    }
  }, 30_000);
});
