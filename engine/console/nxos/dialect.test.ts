import { expect, test } from 'vitest';
import { configure, livePaths, mdsPair, oneMds, oneNexus, settled } from '../../testing/nxos.ts';
import { nxos } from './dialect.ts';
import { expandNames } from './interfaces.ts';

test('the prompt follows the modes, and a global command leaves a submode', () => {
  const lab = settled(oneNexus());
  const steps = [
    ['conf t', '(config)'],
    ['vsan d', '(config-vsan-db)'],
    ['do sh vsan', '(config-vsan-db)'],
    ['int eth 1/1', '(config-if)'],
    ['sh int br', '(config-if)'],
    ['policy-map type queuing q ; class type queuing class-fcoe', '(config-pmap-c-que)'],
    ['exit', '(config-pmap-que)'],
    ['exit', '(config)'],
    ['vlan 7', '(config-vlan)'],
    ['end', ''],
  ];
  for (const [line, mode] of steps) {
    lab.type('s', line);
    expect(lab.prompt('s'), line).toBe(`s${mode}# `);
  }
  configure(lab, 's', 'switchname core1');
  expect(lab.prompt('s')).toBe('core1# ');
});

test('the marker points at the word at fault, under the prompt and past `do`', () => {
  const lab = settled(oneMds());
  const marker = (line, word) => `${' '.repeat(`${lab.prompt('s')}${line}`.indexOf(word))}^\n`;
  expect(lab.type('s', 'show flogi x')).toBe(
    `${marker('show flogi x', 'x')}% Invalid command at '^' marker.`,
  );
  expect(lab.type('s', 'show flogi')).toContain('% Incomplete command');
  expect(lab.type('s', 'vsan database')).toContain('% Invalid command');
  lab.type('s', 'conf t');
  expect(lab.type('s', 'do show zzz')).toContain(marker('do show zzz', 'zzz'));
  expect(lab.type('s', 'feature ivr')).toContain('not simulated');
  expect(lab.type('s', 'int fc1/30-33')).toContain('no interface fc1/33');
  expect(lab.type('s', 'vlan 10')).toContain('% Invalid command');
});

test('no command that works is called not simulated', () => {
  const syntaxes = Object.values(nxos.commands).flatMap((commands) =>
    commands.map(({ syntax }) => `${syntax} `),
  );
  expect(
    nxos.notSimulated.filter((words) => syntaxes.some((syntax) => syntax.startsWith(`${words} `))),
  ).toEqual([]);
});

test.each([
  ['fc1/1-3', 'fc1/1 fc1/2 fc1/3'],
  ['fc 1/1 - 2 , FC1/9', 'fc1/1 fc1/2 fc1/9'],
  ['fc1/1-fc1/2', 'fc1/1 fc1/2'],
  ['e1/1,eth1/2,Ethernet 1/3', 'Ethernet1/1 Ethernet1/2 Ethernet1/3'],
  ['po10,san-port-channel 2,vfc 3', 'port-channel10 port-channel2 vfc3'],
  ['fc1/3-1', undefined],
  ['fc1/1-2/4', undefined],
  ['fc1/1,', undefined],
])('%s names %s', (text, names) => {
  expect(expandNames(text.split(' '))?.join(' ')).toBe(names);
});

test('moving a port that is up asks first, and no is the default', () => {
  const lab = settled(oneMds());
  expect(lab.type('s', 'conf t\nvsan database\nvsan 10 interface fc1/1')).toContain('vsan not present');
  lab.type('s', 'vsan 10\nvsan 10 interface fc1/1');
  expect(lab.prompt('s')).toContain('Do you want to continue? (y/n) [n]');
  lab.type('s', '');
  expect(lab.view.lab.ports).toEqual({});
  lab.type('s', 'vsan 10 interface fc1/20\nvsan 10 interface fc1/1\ny');
  expect(lab.view.lab.ports).toEqual({ 's:fc1/1': { vsan: 10 }, 's:fc1/20': { vsan: 10 } });
  expect(lab.type('s', 'sh vsan 10 mem')).toMatch(/fc1\/1 +fc1\/20/);
});

test('a new VSAN can be zoned while empty, and crosses a live ISL once both switches have it', () => {
  const lab = settled(mdsPair());
  const [host, array] = ['h:p0', 'a:p0'].map((id) => lab.view.nPorts[id].wwpn);
  configure(
    lab,
    's',
    'vsan database',
    'vsan 10',
    'zone name z10 vsan 10',
    `member pwwn ${host}`,
    `member pwwn ${array}`,
  );
  configure(lab, 's', 'zoneset name zs vsan 10', 'member z10', 'zoneset activate name zs vsan 10');
  expect(lab.type('s', 'sh int trunk vsan')).toContain(
    'Vsan 10 is down (Isolation due to vsan not configured on peer)',
  );
  configure(lab, 't', 'vsan database', 'vsan 10');
  expect(lab.type('t', 'sh zoneset active vsan 10')).toContain('zone name z10');
  for (const device of ['s', 't']) configure(lab, device, 'vsan database', 'vsan 10 interface fc1/1');
  expect(livePaths(lab)).toBe(1);
  expect(lab.type('s', 'sh int fc1/9 counters')).toContain(' 0 link failures');
});

test('a VSAN that the mouse brings in crosses a live ISL too', () => {
  const lab = settled(mdsPair());
  for (const port of ['s:fc1/1', 't:fc1/1']) lab.do('set-port', { port, vsan: 20 });
  expect(lab.type('s', 'sh fcns d vsan 20')).toContain('Total number of entries = 2');
});

test('suspending a VSAN stops its ports, and resuming spares one that was shut meanwhile', () => {
  const lab = settled(oneMds());
  configure(lab, 's', 'vsan database', 'vsan 1 suspend');
  expect(lab.type('s', 'sh int fc1/1')).toContain('fc1/1 is down (Inactive)');
  configure(lab, 's', 'int fc1/1', 'no shut', 'int fc1/2', 'shut');
  expect(lab.type('s', 'sh flogi d')).toBe('No flogi sessions found.');
  configure(lab, 's', 'vsan database', 'no vsan 1 suspend');
  expect(lab.view.lab.ports).toEqual({ 's:fc1/2': { disabled: true } });
});

test('deleting a VSAN drops its zoning and isolates its ports', () => {
  const lab = settled(oneMds({ ports: { 's:fc1/1': { vsan: 10 }, 's:fc1/2': { vsan: 10 } } }));
  expect(livePaths(lab)).toBe(1);
  configure(lab, 's', 'vsan database', 'no vsan 10');
  expect(lab.type('s', 'sh int fc1/1 br')).toMatch(/fc1\/1 +4094 .* inactive/);
  configure(lab, 's', 'vsan database', 'vsan 10', 'vsan 10 interface fc1/1-2');
  expect(lab.type('s', 'sh flogi d vsan 10')).toContain('flogi = 2');
  expect(livePaths(lab)).toBe(0);
});

test('a port channel takes its members down until no shutdown, and halves the FSPF cost', () => {
  const lab = settled(mdsPair({ isls: [{}, {}] }));
  expect(lab.type('s', 'sh fspf interface').match(/cost is 31\n/g)).toHaveLength(2);
  const output = configure(
    lab,
    's',
    'int po 10',
    'switchport trunk allowed vsan 1-5',
    'int fc1/9-10',
    'channel-group 10 force',
  );
  expect(output).toContain('fc1/9 fc1/10 added to port-channel 10 and disabled');
  expect(lab.type('s', 'sh port-channel summary')).toMatch(/port-channel 10 +2 +0 +--/);
  configure(lab, 's', 'int fc1/9-10', 'no shut');
  expect(lab.type('t', 'sh port-channel summary')).toMatch(/port-channel 10 +2 +2 +fc1\/9/);
  expect(lab.type('s', 'sh fspf interface')).toContain('cost is 15\n');
  expect(lab.view.lab.links[3].vsans).toEqual([1, 2, 3, 4, 5]);
  expect(lab.type('s', 'conf t ; int fc1/1 ; channel-group 10')).toContain('port not compatible');
});

test('fcping takes 5 µs a kilometre each way, and fails for a port that has gone', () => {
  const lab = settled(mdsPair({ isls: [{ meters: 100_000 }] }));
  const ping = `fcping pwwn ${lab.view.nPorts['a:p0'].wwpn} vsan 1`;
  expect(Number(/time = (\d+)/.exec(lab.type('s', ping))[1]) / 1000).toBeCloseTo(1, 1);
  configure(lab, 't', 'int fc1/1', 'shut');
  expect(lab.type('s', ping)).toContain('is not logged in');
});

test('fcping times out on a port that takes no frames', () => {
  const lab = settled(oneMds()).do('set-port', { port: 'a:p0', drainMbPerSec: 0 });
  expect(lab.type('s', `fcping pwwn ${lab.view.nPorts['a:p0'].wwpn} vsan 1 count 2`)).toContain(
    '2 frames sent, 0 frames received, 2 timeouts',
  );
});

test('counters climb with the workload, and clear', () => {
  const lab = settled(oneMds());
  lab.type('s', 'clear counters interface fc1/1');
  const counters = lab.run('200ms').type('s', 'sh int fc1/1 counters');
  // 1,000 reads a second: one command in, and two data frames and a status out.
  expect(Number(/(\d+) frames input/.exec(counters)[1]) / 200).toBeCloseTo(1, 1);
  expect(Number(/output rate .* (\d+) frames/.exec(counters)[1]) / 3000).toBeCloseTo(1, 1);
});

test('FCoE can be set up from nothing, in the order of Cisco’s guides', () => {
  const lab = settled(oneNexus());
  configure(
    lab,
    's',
    'vsan database',
    'vsan 10',
    'int vfc 101',
    'bind int eth1/1',
    'vsan database',
    'vsan 10 interface vfc101',
  );
  expect(lab.type('s', 'sh int vfc101')).toContain('Administratively down');
  configure(lab, 's', 'int vfc101', 'no shut');
  expect(lab.type('s', 'sh int vfc101')).toContain('VSAN not mapped to an FCoE enabled VLAN');
  expect(lab.type('s', 'conf t ; vlan 200 ; fcoe vsan 10 ; end')).toContain(
    'VSAN 10 is carried by VLAN 1010',
  );
  configure(lab, 's', 'vlan 1010', 'fcoe vsan 10');
  expect(lab.type('s', 'sh vlan fcoe')).toMatch(/1010 +10 +Operational/);
  expect(lab.type('s', 'sh flogi d')).toMatch(/vfc101 +10 /);
});

test('a policy acts only once in service, then at once, and never passes 100%', () => {
  const lab = settled(oneNexus());
  const share = (name, percent) => [`class type queuing ${name}`, `bandwidth percent ${percent}`];
  configure(lab, 's', 'policy-map type queuing q', ...share('class-fcoe', 80), ...share('class-default', 20));
  expect(lab.view.lab.devices.s.ets).toBeUndefined();
  configure(lab, 's', 'system qos', 'service-policy type queuing output q');
  expect(lab.type('s', 'sh queuing int e1/1')).toMatch(/class-fcoe +WRR +80 /);
  expect(
    lab.type('s', ['conf t', 'policy-map type queuing q', ...share('class-default', 30), 'end'].join('\n')),
  ).toContain('exceeds 100');
  configure(lab, 's', 'policy-map type queuing q', ...share('class-fcoe', 70), ...share('class-default', 30));
  expect(lab.view.lab.devices.s.ets).toEqual({ fcoe: 70, other: 30 });
  lab.do('set-device', { device: 's', ets: { fcoe: 10, other: 90 } });
  expect(lab.type('s', 'sh policy-map system')).toMatch(/queuing q\n.*class-fcoe\n +bandwidth percent 10\n/);
});

test('the accounting log has what was typed, and what the mouse did, once each', () => {
  const lab = settled(oneMds());
  configure(lab, 's', 'interface fc1/1', 'shutdown');
  lab.do('set-port', { port: 's:fc1/2', disabled: true });
  lab.do('activate-zoning', { switch: 's', config: 'lab_cfg' });
  const log = lab.type('s', 'sh accounting log');
  expect(log.match(/interface fc1\/\d ; shutdown/g)).toEqual([
    'interface fc1/1 ; shutdown',
    'interface fc1/2 ; shutdown',
  ]);
  expect(log).toContain('zoneset activate name lab_cfg vsan 1');
});
