import { describe, expect, it } from 'vitest';
import { host, read, sample, target } from '../testing/files.ts';

const [H1, H2, T1] = [host(1), host(2), target(1)];
const warned = (line, text) => ({ line, message: expect.stringContaining(text) });

describe('NX-OS configurations', () => {
  const running = sample('running-config.nxos.txt');

  it('uses the active section when the full one is absent or empty', () => {
    for (const end of ['!Full Zone', 'zone name crane01_s1P0-depot_2a vsan 310']) {
      const { zones, active } = read(running.slice(0, running.lastIndexOf(end)));
      expect(zones['crane02_s1P0-depot_2a']).toEqual(['crane02_s1P0', 'depot_N2_2a']);
      expect(active).toEqual(['quay_set']);
    }
  });

  it('prefers the full section, and keeps the active one as what is enforced', () => {
    const { zones, fabrics } = read(
      '!Active Zone Database Section for vsan 5',
      'zone name z vsan 5',
      ` member pwwn ${H1}`,
      '!    [db1]',
      'zoneset name s vsan 5',
      ' member z',
      'zoneset activate name s vsan 5',
      'do clear zone database vsan 5',
      '!Full Zone Database Section for vsan 5',
      'zone name z vsan 5',
      ` member pwwn ${H2}`,
    );
    expect(zones).toEqual({ z: [H2] });
    expect(fabrics[0]).toMatchObject({
      effective: { zones: { z: { members: [H1] } } },
      labels: { [H1]: 'db1' },
    });
  });

  it('has an active zoneset for each VSAN', () => {
    const vsan = (id, wwn) => [
      `zoneset name s${id} vsan ${id}`,
      'zone name z',
      `member pwwn ${wwn}`,
      `zoneset activate name s${id} vsan ${id}`,
    ];
    expect(read(...vsan(10, H1), ...vsan(20, H2))).toMatchObject({
      active: ['s10', 's20'],
      configs: { s10: ['z'], s20: ['z'] },
      zones: { z: [H1], 'z@VSAN 20': [H2] },
    });
  });

  it('takes abbreviations, semicolons, role tags and no', () => {
    const { fabrics, warnings } = read(
      'm# conf t',
      `m(config)# zone n z v 3 ; mem pw ${H1} init ; mem pw ${T1} t ; mem pw ${H2}`,
      `m(config-zone)# no member pwwn ${H2}`,
      'm(config-zone)# zone name old vsan 3',
      'm(config-zone)# zoneset name s vsan 3',
      'm(config-zoneset)# member z ; member old',
      'm(config-zoneset)# no zone name old vsan 3',
      'm(config)# zoneset act name s vsan 3',
      'Zoneset activation initiated. check zone status',
      'm(config)# zone default-zone permit vsan 3',
    );
    expect(fabrics[0]).toMatchObject({
      configs: { s: ['z'] },
      defaultZone: 'allow',
      effective: { config: 's' },
    });
    expect(fabrics[0].zones).toEqual({ z: { members: [H1, T1], principals: [T1] } });
    expect(warnings).toEqual([]);
  });

  it('warns of refused lines, broken members and a missing commit', () => {
    const { zones, warnings } = read(
      'm(config)# zone mode enhanced vsan 3',
      'm(config)# zone name z vsan 3',
      `m(config-zone)# member pwwn ${H1}`,
      'm(config-zone)# member fcalias nope',
      'Alias not present',
      'm(config-zone)# member pwwn 10:00:zz',
    );
    expect(zones).toEqual({ z: [H1] });
    expect(warnings).toEqual([
      warned(2, 'no zone commit'),
      warned(4, 'Alias not present'),
      warned(6, 'not understood'),
    ]);
  });
});

describe('NX-OS listings', () => {
  it('reads fcaliases nested in zones', () => {
    const { zones, aliases, active } = read(
      'm# show zone',
      'zone name z vsan 3',
      '  fcalias name arr vsan 3',
      `    pwwn ${T1}`,
      '',
      `  pwwn ${H1} [db1]`,
      '  interface fc1/4 swwn 20:00:00:de:fb:00:00:01',
    );
    expect(zones).toEqual({ z: ['arr', H1, 'interface fc1/4 swwn 20:00:00:de:fb:00:00:01'] });
    expect(aliases).toEqual({ arr: [T1] });
    expect(active).toEqual([]);
  });

  it('tells the active zoneset by its command when nothing is logged in', () => {
    const shown = ['zoneset name s vsan 3', '  zone name z vsan 3', `    pwwn ${H1}`];
    expect(read('m# sh zoneset act vsan 3', ...shown).active).toEqual(['s']);
    expect(read('`show zoneset active vsan 1-4093`', ...shown).active).toEqual(['s']);
    expect(read('m# show zoneset', ...shown)).toMatchObject({ active: [], configs: { s: ['z'] } });
  });

  it('takes the member that was configured, whatever else is shown', () => {
    const { zones, aliases } = read(
      'zoneset name s vsan 3',
      ' zone name z vsan 3',
      ` * fcid 0x010000 [device-alias db1] [pwwn ${H1}] init`,
      ` * fcid 0x010100 [pwwn ${T1}] [device-alias arr] target`,
      ' * fcid 0x010200',
    );
    expect(zones.z).toEqual(['db1', T1, 'fcid 0x010200']);
    expect(aliases).toEqual({ db1: [H1] });
  });

  it('ignores pending changes, and the status table', () => {
    const { zones, warnings } = read(
      sample('zoneset-active.nxos.txt'),
      'm# show zone pending vsan 72',
      'zone name new vsan 72',
      `  pwwn ${H1}`,
      'm# show zone status vsan 72',
      'VSAN: 72 default-zone: deny distribute: full',
      '    Zonesets:  1  Zones: 3 Aliases: 0',
      'm# show device-alias database',
      `device-alias name a pwwn ${H1}`,
      '',
      'Total number of entries = 1',
    );
    expect(Object.keys(zones)).toHaveLength(3);
    expect(warnings).toEqual([]);
  });
});
