import { describe, expect, it } from 'vitest';
import { host, read, sample, target } from '../testing/files.ts';

const [H1, H2, T1, T2] = [host(1), host(2), target(1), target(2)];
const warned = (line, text) => ({ line, message: expect.stringContaining(text) });

describe('Fabric OS listings', () => {
  it('keeps domain,index whole, and the effective copy apart from the defined one', () => {
    const { zones, fabrics } = read(
      'Defined configuration:',
      ' cfg:\tc\tz',
      ` zone:\tz\t1,12; 2,3;${H1}`,
      'Effective configuration:',
      ' cfg:\tc',
      ' zone:\tz\t1,12',
      '\t\t2,3',
    );
    expect(zones).toEqual({ z: ['1,12', '2,3', H1] });
    expect(fabrics[0].effective).toEqual({ config: 'c', zones: { z: { members: ['1,12', '2,3'] } } });
  });

  it('takes the effective copy when there is no other, and applies later edits to it', () => {
    const shown = [
      'sw:admin> cfgactvshow',
      '',
      'Effective configuration:',
      ' cfg:\tc\t',
      ` zone:\tz\t${H1}`,
      `\t\t${T1}`,
    ];
    expect(read(...shown)).toMatchObject({ zones: { z: [H1, T1] }, configs: { c: ['z'] }, active: ['c'] });
    const edited = read(...shown, `sw:admin> zoneadd z,${T2}`);
    expect(edited.zones.z).toEqual([H1, T1, T2]);
    expect(edited.fabrics[0].effective.zones.z.members).toEqual([H1, T1]);
  });

  it.each([
    'No Effective configuration: (No Access)',
    'Effective configuration:\n no configuration in effect',
  ])('reads %j', (none) => {
    expect(read('Defined configuration:', ` zone: z ${H1}`, '', none).fabrics[0].effective).toBeNull();
  });

  it('counts a peer zone’s principals in WWNs, and drops its property member', () => {
    const { zones, fabrics } = read(
      'Defined configuration:',
      ' zone:\tp\t00:02:00:00:00:03:01:02; both_ports; ',
      `\t\t${H1}; ${H2}`,
      ` alias:\tboth_ports\t${T1}; ${T2}`,
    );
    expect(zones.p).toEqual(['both_ports', H1, H2]);
    expect(fabrics[0].zones.p.principals).toEqual(['both_ports']);
  });

  it('reads the labels of zoneshow --peerzone and the stars of --validate', () => {
    const { fabrics, warnings } = read(
      'sw:admin> zoneshow --peerzone all',
      'Defined configuration:',
      ' zone:\tp\t',
      '   Property Member: 00:02:00:00:00:03:00:01',
      '   Created by: User',
      '   Principal Member(s):',
      `\t\t${T1}`,
      '   Peer Member(s):',
      `\t\t${H1}*; ${H2}`,
      '------------',
      '* - Member does not exist',
      '1 Peer Zones in Eff Cfg',
    );
    expect(fabrics[0].zones.p).toEqual({ members: [T1, H1, H2], principals: [T1] });
    expect(fabrics[0].loggedOut).toEqual([H1]);
    expect(warnings).toEqual([]);
  });

  it('does not let a filtered listing replace the whole one', () => {
    const { zones, active } = read(
      sample('cfgshow-tabs.fos.txt'),
      '> cfgshow | grep -A 1 Effective',
      'Effective configuration:',
      ' cfg:\tHARBOR_FAB_A',
      '> zoneshow z_old',
      ' zone:\tz_old\tgull_h0',
    );
    expect(Object.keys(zones)).toHaveLength(4);
    expect(zones.z_old).toEqual(['gull_h0']);
    expect(active).toEqual(['HARBOR_FAB_A']);
  });

  it('is not misled by a list of changes, a validation or the prose after it', () => {
    const { zones, fabrics, warnings } = read(
      sample('cfgshow-tabs.fos.txt'),
      'Staff only; all others leave',
      '> cfgshow --transdiffs',
      'Defined configuration:',
      ' zone:\tz_old\t-gull_h0',
      '> zoneshow --validate',
      'Defined configuration:',
      ` zone:\tz_old\t${H1}*`,
    );
    expect(zones.z_old).toEqual(['gull_h0', 'reef_b1']);
    expect(fabrics[0].effective.zones.z_skua.members).toHaveLength(2);
    expect(warnings).toEqual([]);
  });

  it('keeps fabrics and logical switches apart', () => {
    const shown = (heading, wwn) => [
      heading,
      'Defined configuration:',
      ' cfg: c z',
      ` zone: z ${wwn}`,
      'Effective configuration:',
      ' cfg: c',
      ` zone: z ${wwn}`,
    ];
    const { fabrics, zones } = read(
      ...shown('a:admin> cfgshow', H1),
      ...shown('a2:admin> cfgshow', H1),
      ...shown('b:admin> cfgshow', H2),
      ...shown('"cfgshow" on FID 20:', T1),
    );
    expect(fabrics.map(({ name }) => name)).toEqual(['a', 'b', 'b FID 20']);
    expect(zones).toEqual({ z: [H1], 'z@b': [H2], 'z@b FID 20': [T1] });
  });

  it('warns, by line, of a broken WWN and of names that lead nowhere', () => {
    const { warnings } = read(
      'Defined configuration:',
      ' cfg: c z; gone',
      ' zone: z ghost;',
      '\t\t10:00:02:5a:7c:00:01',
    );
    expect(warnings).toEqual([warned(2, 'gone'), warned(3, 'ghost'), warned(4, 'eight hex bytes')]);
  });
});

describe('Fabric OS commands', () => {
  it.each([
    `aliCreate "a","${H1};1,4"`,
    `ssh -q admin@sw 'alicreate "a", "${H1};1,4"'`,
    `alicreate 'a', '${H1}; 1,4'`,
    `alicreate a,${H1};1,4 # rack 2`,
    `alicreate "a", \\\n "${H1}; 1,4"`,
    `alicreate "a", "${H1};\n> 1,4"`,
    `alicreate a, ${H1}; aliadd a, "1,4"; cfgsave`,
  ])('reads %j', (command) => {
    expect(read(command)).toMatchObject({ aliases: { a: [H1, '1,4'] }, warnings: [] });
  });

  it('drops an aborted transaction, and enforces the database as it was when enabled', () => {
    const { zones, fabrics } = read(
      `zonecreate z, "${H1};${T1}"`,
      'cfgcreate c, z',
      'cfgenable c',
      'y',
      `zoneadd z, ${T2}`,
      'cfgsave',
      'zonedelete z',
      `zonecreate lost, ${H2}`,
      'cfgtransabort',
    );
    expect(zones).toEqual({ z: [H1, T1, T2] });
    expect(fabrics[0].effective.zones.z.members).toEqual([H1, T1]);
  });

  it('skips what a transcript shows was refused or declined', () => {
    const question = "Do you want to enable 'c' configuration  (yes, y, no, n): [no] ";
    const start = [
      `sw:admin> zonecreate z, ${H1}`,
      'sw:admin> cfgcreate c, z',
      `sw:admin> zoneadd z, ${H2}`,
      'Error: Invalid zone member',
      'sw:admin> cfgenable c',
      'You are about to enable a new zoning configuration.',
    ];
    const declined = read(...start, question, 'sw:admin>');
    expect(declined).toMatchObject({
      zones: { z: [H1] },
      active: [],
      warnings: [warned(3, 'Invalid zone member'), warned(5, 'not answered with yes')],
    });
    expect(read(...start, `${question}y`, 'zone config "c" is in effect').active).toEqual(['c']);
  });

  it('edits peer zones, and renames, copies and expunges', () => {
    const { fabrics } = read(
      `alicreate t, ${T1}`,
      `zonecreate --peerzone "p" -principal "t" -members "${H1};${H2}"`,
      `zoneadd --peerzone p -principal ${T2}`,
      'zoneobjectrename t, u',
      'zoneobjectcopy p, q',
      `zoneobjectexpunge "${H2}"`,
    );
    const zone = { members: [H1, T2, 'u'], principals: [T2, 'u'] };
    expect(fabrics[0].zones).toEqual({ p: zone, q: zone });
  });

  it('warns of duplicates, typos and loops', () => {
    const { aliases, warnings } = read(
      `alicreate a, ${H1}`,
      `alicreate a, ${H2}`,
      'zonecraete "z", "a"',
      'for h in 1 2; do alicreate "h$h", "1,$h"; done',
    );
    expect(aliases).toEqual({ a: [H1] });
    expect(warnings).toEqual([
      warned(2, 'exists already'),
      warned(3, 'not understood'),
      warned(4, 'not understood'),
    ]);
  });
});
