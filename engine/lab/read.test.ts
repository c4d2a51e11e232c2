import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseLab, readLab } from './read.ts';
import { cpuSecondsOf, largeLab, problemsIn, refusals, SMALL_LAB } from './testing/labs.ts';
import { migrate } from './versions.ts';

const read = (content) => readLab(content, 'test.lab.yaml');
const lab = read(SMALL_LAB);

describe('reading a lab', () => {
  it('keeps what was written and fills in the rest', () => {
    expect(lab.links[1]).toEqual({ ends: ['edge:47', 'core:47'], gbps: 32, meters: 10000, credits: 40 });
    expect(lab).toMatchObject({ seed: 1, zoning: [], ports: {} });
  });

  it('reads every bundled lab', () => {
    const files = import.meta.glob('../../public/labs/*.lab.yaml', {
      query: '?raw',
      import: 'default',
      eager: true,
    });
    expect(Object.keys(files)).not.toEqual([]);
    for (const [file, text] of Object.entries(files)) expect(problemsIn(text), file).toEqual([]);
  });

  it.each([
    ['a byte order mark', Buffer.from(`\ufeff${SMALL_LAB}`)],
    ['UTF-16', Buffer.from(`\ufeff${SMALL_LAB}`, 'utf16le')],
    ['UTF-16 with no mark', Buffer.from(SMALL_LAB, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${SMALL_LAB}`, 'utf16le').swap16()],
    ['CRLF', SMALL_LAB.replaceAll('\n', '\r\n')],
    ['CR', SMALL_LAB.replaceAll('\n', '\r')],
    ['no-break spaces', SMALL_LAB.replaceAll(' ', '\u00a0')],
    ['curly quotes', SMALL_LAB.replace('[db1:p0, edge:0]', '[“db1:p0”, ‘edge:0’]')],
    ['document markers', `---\n${SMALL_LAB}...\n---\n`],
    ['a Markdown fence', ['```yaml', SMALL_LAB, '```'].join('\n')],
    ['JSON', JSON.stringify(lab)],
    ['JSON indented with tabs', JSON.stringify(lab, null, '\t')],
    ['an empty section', `${SMALL_LAB}alarms:\n`],
    [
      'a closing bracket under its key',
      SMALL_LAB.replace('[db1:p0, flash:p0]', '[\n    db1:p0,\n    flash:p0,\n  ]'),
    ],
    [
      'anchors and merges',
      SMALL_LAB.replace('old: {', 'old: &v {').replace(/new: \{.*/, 'new: { <<: *v, protocol: nvme-fc }'),
    ],
  ])('reads the same lab with %s', (_, content) => {
    expect(read(content)).toEqual(lab);
  });

  it('reads Windows-1252', () => {
    expect(read(Buffer.from('fabriclab: 1\nname: Z\xfcrich \x96 \x80', 'latin1')).name).toBe('Zürich – €');
  });

  it('leaves the brackets in a block of text alone', () => {
    expect(read('fabriclab: 1\ndescription: |\n  {\n  }\nzones: {\n}').description).toBe('{\n}\n');
  });

  it('leaves the typography of a sound file alone', () => {
    expect(read('fabriclab: 1\nname: “10\u00a0km”').name).toBe('“10\u00a0km”');
  });

  it('keeps names that look like numbers as they were typed', () => {
    const numeric = read(`fabriclab: 1
name: 2024
devices: { 1: { model: ideal-switch }, 007: { model: ideal-host }, 1e3: { model: ideal-array } }
links: [{ ends: [1:30, 007:p0] }]
volumes: { 1.10: { array: 1e3, protocol: fcp, gib: 1, hosts: [007] } }
workloads: { true: { host: 007, volume: 1.10 } }`);
    expect(numeric.name).toBe('2024');
    expect(numeric.links[0].ends).toEqual(['1:30', '007:p0']);
    expect(numeric.workloads).toEqual({ true: { host: '007', volume: '1.10' } });
  });

  it('migrates one version at a time', () => {
    const steps = { 1: ({ title }) => ({ name: title }), 2: ({ name }) => ({ name: `${name}!` }) };
    expect(migrate({ fabriclab: 1, title: 'a' }, steps)).toEqual({ fabriclab: 3, name: 'a!' });
  });
});

describe('a mistake', () => {
  it.each([
    ['[db1:p0, edge', '[db1:p9, edge', '9: no port p9 on db1; it has p0 to p7'],
    [
      '[db1:p0, edge',
      '[db1: p0, edge',
      '9: links[0].ends[0] must be text, not a set of keys; write db1:p0 with no space',
    ],
    ['[db1:p0, edge', '[db1, edge', '9: links[0].ends[0] is db1; write a port as device:port'],
    ['edge:0]', 'edge:0, edge:1]', '9: links[0].ends must be a list of 2 in brackets, not a list of 3'],
    ['model: ideal-host', 'modle: ideal-host', '4: unknown key modle in devices.db1; did you mean model?'],
    ['ideal-host', 'ideal-hots', '4: unknown model ideal-hots; did you mean ideal-host?'],
    ['devices:', 'device:', '3: unknown key device; did you mean devices?'],
    ['gbps: 16', 'speed: 16', '9: unknown key speed in links[0]; did you mean gbps?'],
    [
      'gbps: 16',
      'gbps: 16G',
      '9: links[0].gbps must be 1, 4, 8, 10, 16, 25, 32, 40, 64 or 100, not 16G; write plain digits',
    ],
    ['gbps: 16', 'gbps:16', '9: unknown key gbps:16 in links[0]; put a space after the colon'],
    [
      '10000',
      '"10000"',
      '10: links[1].meters must be a number from 0 to 10,000,000, not "10000"; remove the quotes',
    ],
    ['10000', '10,000', '10: unknown key 000 in links[1]; write numbers without commas'],
    ['10000', '.nan', '10: links[1].meters must be a number from 0 to 10,000,000, not NaN'],
    ['10000', '.inf', '10: links[1].meters must be a number from 0 to 10,000,000, not Infinity'],
    ['credits: 40', 'credits: 1.5', '10: links[1].credits must be a whole number from 1 to 16,384, not 1.5'],
    ['running: false', 'running: no', '21: workloads.oltp.running must be true or false, not no'],
    ['fcp, gib: 100', 'fcp', '15: volumes.old needs gib (a number from 0.001 to 1,000,000)'],
    ['host: db1, volume', 'hots: db1, volume', '20: unknown key hots in workloads.scan; did you mean host?'],
    ['volume: new', 'volume: nwe', '20: no volume named nwe; did you mean new?'],
    ['at: 500ms', 'at: 500', '23: timeline[0].at is 500; write a time of up to 100 days with its unit'],
    ['at: 500ms', 'at: 1:30', '23: timeline[0].at is 1:30; write a time'],
    ['start-workload', 'start_workload', '23: unknown action start_workload; did you mean start-workload?'],
    ['do: migrate-vm, ', '', '24: timeline[1] needs do'],
    ['protocol: fcp', 'protocol: iscis', '15: unknown protocol iscis; did you mean iscsi?'],
    ['serviceUs: 100', 'qcn: true', '7: qcn is a switch setting, and flash is an array'],
    ['do: migrate-vm', 'do: consle', '24: unknown action consle; did you mean console?'],
    ['65536', '16777217', '20: workloads.scan.blockBytes is 16777217; the limit is 16 MiB'],
    ['outstanding: 8', 'outstanding: 65537', '20: workloads.scan.outstanding is 65537; the limit is 65,536'],
    ['fabriclab: 1', 'fabriclab: 2\nnovelty: 1', '1: this lab is in format version 2'],
    ['fabriclab: 1\n', '', '1: the format version is missing'],
    ['links:', '  edge: { model: ideal-host }\nlinks:', '8: edge is given twice, first on line 5'],
    [
      'links:',
      '  __proto__: { model: ideal-host }\nlinks:',
      '8: a name in devices is __proto__; this name is reserved',
    ],
    ['links:', '__proto__: { seed: 2 }\nlinks:', '8: unknown key __proto__'],
    ['  core: ', '\tcore: ', '6: this line is indented with a tab'],
    ['  core: ', '   core: ', "6: not valid YAML: this line doesn't fit here"],
    ['gbps: 16 }', 'gbps: 16', '10: not valid YAML: a bracket or quote above is not closed'],
    ['zones:', '// note\nzones:', '12: a comment starts with #'],
    ['zones:', '---\nzones:', '13: a second YAML document starts here'],
    ['hosts: [db1]', 'hosts: *all', '15: *all refers to nothing'],
    ['name: Two', 'name: !!js/function Two', '2: a lab has no YAML tags'],
    ['[db1:p0, flash:p0]', '['.repeat(100_000), '13: not valid YAML: this is nested too deeply'],
  ])('%s written as %.40s is reported once, on its line', (right, wrong, expected) => {
    expect(problemsIn(SMALL_LAB.replace(right, wrong))).toEqual([expect.stringContaining(expected)]);
  });

  it('does not hide the others, even in the same entry', () => {
    const text = SMALL_LAB.replace('[db1:p0, edge:0], gbps: 16', '[db1:p9, edge:0], gbps: fast')
      .replace('flash, protocol: fcp, gib: 100', 'flsh, protocol: fcp, gib: -1')
      .replace('500ms, do: start-workload, workload: oltp', 'soon, do: start-workload, workload: olpt');
    expect(problemsIn(text).map((problem) => Number.parseInt(problem, 10))).toEqual([9, 9, 15, 15, 23, 23]);
  });

  it.each([
    ['', 'the file is empty'],
    ['# notes\n', 'the file is empty'],
    ['a,b\n1,2\n', 'this is not a lab'],
    ['name: app\nversion: 1\n', 'this is not a lab'],
    [Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'), 'a binary file'],
  ])('of file (%j) is named', (content, expected) => {
    expect(problemsIn(content)).toEqual([expect.stringContaining(expected)]);
  });

  it('in plain data is found too', () => {
    const data = JSON.parse('{"fabriclab":1,"zones":{"__proto__":[]}}');
    expect(refusals(() => parseLab(data))).toEqual([expect.stringContaining('reserved')]);
  });

  it('anywhere gives a plain refusal, never a crash', () => {
    const junk = fc.constantFrom(
      '',
      'null',
      '[]',
      '{}',
      '[[1]]',
      '{a: 1}',
      '-1',
      'x',
      'constructor',
      '"',
      '*a',
      '&a',
      ':',
      '\n',
    );
    const words = SMALL_LAB.split(/([\w-]+|\[.*?\]|\{.*\})/);
    const edit = fc.tuple(fc.nat(words.length - 1), junk, fc.boolean());
    const property = fc.property(edit, ([index, word, small]) => {
      const parts = small ? SMALL_LAB.split(/([\w-]+|\[.*?\])/) : words;
      const text = parts.with(small ? (index * 7) % parts.length : index, word).join('');
      for (const problem of problemsIn(text)) expect(problem).not.toMatch(/undefined|Invalid|\[object/);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});

describe('limits', () => {
  const bomb = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`);

  it('admit 20,000 cabled ports', () => {
    expect(read(largeLab(20_000, 100)).links).toHaveLength(10_000);
  }, 30_000);

  it.each([
    ['20,000 cabled ports', () => largeLab(20_002)],
    ['20,000 cabled ports', () => largeLab(600_000)],
    ['1,000,000 outstanding', () => largeLab(32, 65_536)],
    ['1,000,000 outstanding', () => largeLab(32, 65_536) + '# padding\n'.repeat(1_000_000)],
    ['50 MB', () => new Uint8Array(50_000_001)],
    ['once its aliases are written out', () => `fabriclab: 1\na0: &a0 x\n${bomb.join('\n')}`],
    ['1,000,000 values', () => `links: [${'1,'.repeat(20_000_000)}]`],
  ])(
    'refuse a lab past "%s" within two seconds',
    (limit, make) => {
      const content = make();
      let problems = [];
      const seconds = cpuSecondsOf(() => {
        problems = problemsIn(content);
      });
      expect(problems).toEqual([expect.stringContaining(limit)]);
      expect(seconds).toBeLessThan(2);
    },
    30_000,
  );

  it('count the links of plain data too', () => {
    const links = Array(10_001).fill({ ends: ['a:0', 'b:0'] });
    expect(() => parseLab({ fabriclab: 1, links })).toThrow('20,002 cabled ports; the limit is 20,000');
  });

  it('ignore what is commented out', () => {
    expect(read(SMALL_LAB + '# - { ends: [a:0, b:0], outstanding: 99999 }\n'.repeat(40_000))).toEqual(lab);
  });

  it('list the first thousand problems and count the rest', () => {
    const problems = problemsIn(largeLab(2400).replaceAll('volume: v', 'volume: w'));
    expect(problems).toHaveLength(1001);
    expect(problems.at(-1)).toBe('and 200 more problems');
  });
});
