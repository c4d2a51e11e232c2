import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import published from '../../public/lab.schema.json';
import { applyToLab } from './apply.ts';
import { name } from './fields.ts';
import { labJsonSchema } from './json-schema.ts';
import { parseLab, readLab } from './read.ts';
import { SMALL_LAB } from './testing/labs.ts';
import { writeLab } from './write.ts';

const read = (text) => readLab(text, 'test.lab.yaml');

const COMMENTED = `# Lesson 3
fabriclab: 1
seed: 1 # spelled out

links:
  # The slow one
  - { ends: [007:p0, sw:0], gbps: 8 } # old optic
  - { ends: [007:p1, sw:1] } # spare
devices:
  007: { model: ideal-host }
  sw:
    model: ideal-switch # top of rack
`;

describe('writing a lab', () => {
  it('gives one tidy row for each entry, and no defaults', () => {
    expect(writeLab(read(SMALL_LAB))).toBe(SMALL_LAB.replace(/: +\{/g, ': {'));
    expect(writeLab(parseLab({ fabriclab: 1 }))).toBe('fabriclab: 1\n');
  });

  it('lays a zone database out one zone to a line', () => {
    const text = `fabriclab: 1
devices:
  sw: { model: ideal-switch }
zoning:
  - switches: [sw]
    zones:
      z: ["1,2"]
    effective:
      config: c
      zones:
        z: { members: ["1,2"], smart: true }
`;
    expect(writeLab(read(text))).toBe(text);
  });

  it('returns an unchanged lab’s text as it was', () => {
    expect(writeLab(read(SMALL_LAB), SMALL_LAB)).toBe(SMALL_LAB);
  });

  it.each(['\n', '\r\n'])('keeps comments, order and line endings (%j)', (ending) => {
    const original = COMMENTED.replaceAll('\n', ending);
    const lab = applyToLab(read(original), { do: 'set-link', port: 'sw:0', gbps: null, meters: 50 });
    const expected = `${COMMENTED.replace('gbps: 8', 'meters: 50')}`;
    expect(writeLab(lab, original)).toBe(expected.replaceAll('\n', ending));
  });

  it('keeps a comment with its link when another is removed', () => {
    const lab = read(COMMENTED);
    const text = writeLab({ ...lab, links: lab.links.slice(1) }, COMMENTED);
    expect(text).toContain('sw:1] } # spare');
    expect(text).not.toContain('old optic');
  });

  it('does not let a change to an anchored value leak into its aliases', () => {
    const original = `fabriclab: 1 # kept
devices:
  a: &h { model: ideal-host, cores: 2 }
  b: *h
  c: { <<: *h, retries: 1 }
`;
    const lab = applyToLab(read(original), { do: 'set-device', device: 'a', cores: 4 });
    const text = writeLab(lab, original);
    expect(read(text)).toEqual(lab);
    expect(text).toContain('# kept');
  });

  it('keeps JSON as JSON, and starts afresh from an original that is no lab', () => {
    const lab = read(SMALL_LAB);
    expect(JSON.parse(writeLab(lab, '{"fabriclab":1}')).links).toEqual(lab.links);
    expect(writeLab(lab, '[oops')).toBe(writeLab(lab));
  });

  it('reads back unchanged, whatever the names and text', () => {
    const pieces = [
      '007',
      '1e3',
      'null',
      'true',
      '~',
      '<<',
      '#',
      ' ',
      ': ',
      '-',
      '---',
      '"',
      "'",
      '[',
      ',',
      '*',
      '&',
      '?',
      '%',
      '\\',
      '\n',
      '\t',
      '\r',
      '\x1b',
      '\x85',
      '\u00a0',
      '\u2028',
      '\ufeff',
      '“',
      '😀',
      'a',
      'some words that go on for a while and a while',
    ];
    const text = fc
      .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 4 })
      .map((parts) => parts.join(''));
    const names = fc.uniqueArray(
      text.filter((word) => name.safeParse(word).success),
      { minLength: 4, maxLength: 4 },
    );
    const labs = fc
      .tuple(names, text, fc.array(text), fc.double({ min: 0, max: 1e6, noNaN: true }))
      .map(([[host, sw, array, other], title, prose, meters]) =>
        parseLab({
          fabriclab: 1,
          name: title,
          description: prose.join(' '),
          guide: [{ title, text: prose.join('') }],
          devices: {
            [host]: { model: 'ideal-host' },
            [sw]: { model: 'ideal-switch' },
            [array]: { model: 'ideal-array' },
          },
          links: [{ ends: [`${host}:p0`, `${sw}:30`], meters }],
          zoning: [
            { switches: [sw], aliases: { [other]: [`${host}:p0`] }, zones: { [host]: [other, '1,2'] } },
          ],
          volumes: { [other]: { array, protocol: 'fcp', gib: 1, hosts: [host] } },
          workloads: { [other]: { host, volume: other } },
          timeline: [{ at: '1s', do: 'set-workload', workload: other, rateIops: null }],
        }),
      );
    const property = fc.property(labs, labs, (lab, earlier) => {
      expect(read(writeLab(lab))).toEqual(lab);
      const saved = writeLab(lab, `# kept\n\n${writeLab(earlier)}`);
      expect(read(saved)).toEqual(lab);
      expect(saved).toMatch(/^# kept/);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  }, 30_000);
});

it('publishes the current JSON Schema (if not: npm run schema)', () => {
  expect(published).toEqual(labJsonSchema());
});

it.each(['  ', '    '])('changes only the edited lines of a large file, indented by "%s"', (indent) => {
  const hosts = Array.from({ length: 1500 }, (_, index) => `h${index}`);
  const lines = (pad) => [
    'fabriclab: 1',
    'devices:',
    `${pad}s: { model: ideal-switch }`,
    ...hosts.map((name) => `${pad}${name}: { model: ideal-host } # rack of ${name}`),
    '# Cables',
    'links:',
    ...hosts.slice(0, 60).map((name, index) => `${pad}- { ends: [${name}:p0, s:${index}] }`),
    '',
  ];
  const text = lines(indent).join('\n');
  const lab = readLab(text, 'big');
  const { h700: _gone, ...devices } = lab.devices;
  const edited = {
    ...lab,
    devices: { ...devices, h900: { model: 'linux-host' } },
    links: lab.links.toSpliced(30, 1),
  };
  const expected = lines('  ')
    .filter((line) => !/h700:|h30:p0/.test(line))
    .map((line) => (line.includes('h900:') ? line.replace('ideal', 'linux') : line));
  expect(writeLab(edited, text).split('\n')).toEqual(expected);
});
