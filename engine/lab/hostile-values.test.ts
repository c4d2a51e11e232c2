// Bad numbers and reserved names, in every place that the format has for a number or a name.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { importFile, labFromZoning } from '../formats/import.ts';
import { simple, start } from '../testing/bench.ts';
import { terminalBench } from '../testing/terminal.ts';
import { labJsonSchema } from './json-schema.ts';
import { InputError } from './problems.ts';
import { parseLab, problemsOf, readLab } from './read.ts';

const file = new URL('../snapshot/fixtures/format-1/every-key.lab.yaml', import.meta.url);
const EVERY_KEY = JSON.parse(JSON.stringify(readLab(readFileSync(file), 'every-key')));
const RESERVED = ['__proto__', 'constructor'];
const MAY_BE_NEGATIVE = /position|above|below/;

function* nodes(value, path = []) {
  yield [path, value];
  for (const key in typeof value === 'object' ? value : {}) yield* nodes(value[key], [...path, key]);
}

/** A copy with one node changed. A key such as __proto__ stays an ordinary key. */
function changed(value, [key, ...rest], change) {
  if (key === undefined) return change(value);
  const entries = Object.entries(value).map(([at, item]) => [
    at,
    at === key ? changed(item, rest, change) : item,
  ]);
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

function refusalOr(work) {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.message;
  }
}

describe('numbers', () => {
  it('have a floor of 0 or more throughout the schema, but for positions and thresholds', () => {
    const numbers = [...nodes(labJsonSchema())].filter(([, node]) => /^(number|integer)$/.test(node?.type));
    const open = numbers.filter(
      ([, { minimum, const: only, enum: some }]) => !(minimum >= 0 || only || some),
    );
    expect(numbers.length).toBeGreaterThan(300);
    expect(open.map(([path]) => path.join('.')).filter((path) => !MAY_BE_NEGATIVE.test(path))).toEqual([]);
  });

  it.each([Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, -1])('are never %d', (bad) => {
    // A patch is checked only once all else is sound, so patches have a test of their own.
    const inPatch = ([section, index]) =>
      section === 'timeline' && EVERY_KEY.timeline[index].do === 'edit-lab';
    const paths = [...nodes(EVERY_KEY)]
      .filter(([path, value]) => typeof value === 'number' && path[0] !== 'fabriclab' && !inPatch(path))
      .flatMap(([path]) => (bad === -1 && MAY_BE_NEGATIVE.test(path.join()) ? [] : [path]));
    const lab = paths.reduce((each, path) => changed(each, path, () => bad), EVERY_KEY);
    const refused = new Set(problemsOf(lab).map(({ path }) => path.join('.')));
    expect(paths.length).toBeGreaterThan(100);
    expect(paths.map((path) => path.join('.')).filter((path) => !refused.has(path))).toEqual([]);
  });
});

describe('a running lab', () => {
  const bench = start(simple());
  const many = (count, entry) =>
    Object.fromEntries(Array.from({ length: count }, (_, at) => [`n${at}`, entry]));
  const nested = Array(5000)
    .fill()
    .reduce((inner) => ({ inner }), {});

  it.each([
    [/16 MiB/, 'set-workload', { workload: 'w', blockBytes: 2 ** 24 + 1 }],
    [/65,536/, 'set-workload', { workload: 'w', outstanding: 65_537 }],
    [/not NaN/, 'set-link', { port: 'h:p0', meters: Number.NaN }],
    [/not NaN/, 'edit-lab', { links: { 'h:p0': { meters: Number.NaN } } }],
    [/not -1/, 'edit-lab', { volumes: { v: { gib: -1 } } }],
    [/16 MiB/, 'edit-lab', { workloads: { w: { blockBytes: 2 ** 24 + 1 } } }],
    [
      /1,000,000 outstanding/,
      'edit-lab',
      { workloads: many(16, { host: 'h', volume: 'v', outstanding: 62_500 }) },
    ],
    [/limit is 200,000/, 'edit-lab', { devices: many(3200, { model: 'ideal-switch' }) }],
    [
      /20,000 cabled/,
      'edit-lab',
      { links: Object.fromEntries(Object.keys(many(1e4)).map((id) => [`${id}:0`, {}])) },
    ],
    [/32 levels/, 'edit-lab', { guide: nested }],
    [/32 levels/, 'edit-lab', { devices: { h: nested } }],
    [/200,000 lines/, 'console', { device: 's', input: '\n'.repeat(200_001) }],
    [/s:1 is a switch port/, 'edit-zoning', { switch: 's', deviceAliases: { one: 's:1' } }],
    [/reserved/, 'edit-lab', { devices: JSON.parse('{"__proto__":{"model":"ideal-host"}}') }],
    [/__proto__/, 'edit-lab', { devices: { h: JSON.parse('{"__proto__":{"cores":2}}') } }],
  ])('refuses %s in %s', (says, name, fields) => {
    const { lab } = bench.view;
    expect(refusalOr(() => bench.do(name, fields))).toMatch(says);
    expect(bench.view.lab).toEqual(lab);
  });

  it('holds fio at a console to the limits', () => {
    const fio = (options) =>
      terminalBench(simple())
        .run('50ms')
        .type('h', `fio --name=a --filename=/dev/sdb --ioengine=libaio --direct=1 ${options}`);
    expect(fio('--bs=17m')).toContain('16 MiB');
    expect(fio('--iodepth=65537')).toContain('65,536');
  });
});

describe.each(RESERVED)('the name %s', (name) => {
  it('is kept or refused by name, in every table of a lab', () => {
    const kindOf = (path) => path.map((key, at) => (at === 1 || /^\d+$/.test(key) ? '*' : key)).join('.');
    const tables = [...nodes(EVERY_KEY)].filter(
      ([, node]) => node?.constructor === Object && Object.keys(node).length > 0,
    );
    const lost = [...new Map(tables.map(([path]) => [kindOf(path), path])).values()].filter((path) => {
      const add = (table) => Object.fromEntries([...Object.entries(table), [name, Object.values(table)[0]]]);
      const outcome = refusalOr(() => JSON.stringify(parseLab(changed(EVERY_KEY, path, add))));
      return !outcome.includes(name);
    });
    expect(lost).toEqual([]);
  });

  it.each([
    `alicreate "NAME", "10:00:00:00:c9:00:00:01"\nzonecreate "z", "NAME; 20:00:00:00:c9:00:00:02"\ncfgcreate "c", "z"`,
    `zonecreate "NAME", "10:00:00:00:c9:00:00:01; 20:00:00:00:c9:00:00:02"\ncfgcreate "c", "NAME"\ncfgenable "c"`,
    `zone name z vsan 1\n member pwwn 10:00:00:00:c9:00:00:01\nzoneset name NAME vsan 1\n member z`,
    '[NAME]\nrw=read',
    'sd=NAME,lun=/dev/sdb\nwd=NAME,sd=NAME\nrd=NAME,wd=NAME,iorate=max',
  ])('is kept or reported on import of %j', (text) => {
    const imported = refusalOr(() => importFile(text.replaceAll('NAME', name), 'a.txt'));
    const built = imported.kind === 'zoning' ? refusalOr(() => labFromZoning(imported)) : imported;
    for (const outcome of [imported, built])
      expect(JSON.stringify(outcome)).toContain(name.replaceAll('_', ''));
  });

  it('is kept or refused at a console', () => {
    const bench = terminalBench(simple()).run('50ms');
    const said = bench.type('s', `zonecreate "${name}", "1,1"`);
    expect(said === '' ? bench.type('s', 'zoneshow') : said).toMatch(
      new RegExp(`${name}|reserved|invalid`, 'i'),
    );
  });
});
