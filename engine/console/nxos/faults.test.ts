// Each fault shows in the command that an admin would use, and its fix can be typed.
import { expect, test } from 'vitest';
import { BIG_READS } from '../../testing/bench.ts';
import { configure, livePaths, mdsPair, oneMds, oneNexus, settled } from '../../testing/nxos.ts';

const withDevices = (lab, changes) => ({
  ...lab,
  devices: Object.fromEntries(
    Object.entries(lab.devices).map(([name, device]) => [name, { ...device, ...changes[name] }]),
  ),
});
const withLink = (lab, changes) => ({ ...lab, links: lab.links.with(0, { ...lab.links[0], ...changes }) });
const onPort = (port, settings) => ({ ports: { [port]: settings } });
const IN_VSAN_10 = { ports: { 's:fc1/1': { vsan: 10 }, 't:fc1/1': { vsan: 10 } } };
const STATIC = { domain: 5, insistentDomain: true };

test.each([
  [
    'wrong VSAN',
    oneMds(onPort('s:fc1/1', { vsan: 7 })),
    'sh vsan mem',
    /vsan 7 interfaces:\n +fc1\/1\n/,
    'vsan database ; vsan 1 interface fc1/1',
  ],
  [
    'VSAN off the trunk',
    mdsPair({ ...IN_VSAN_10, isls: [{ vsans: [1] }] }),
    'sh int trunk vsan',
    /Vsan 1 is up \(None\)$/,
    'int fc1/9 ; switchport trunk allowed vsan add 10',
  ],
  [
    'domain clash',
    withDevices(mdsPair(), { s: STATIC, t: STATIC }),
    'sh fcdomain domain-list ; sh int fc1/9',
    /domains: 1[\s\S]*domain overlap/,
    'fcdomain domain 6 static vsan 1 ; fcdomain restart vsan 1',
  ],
  [
    'shut port',
    oneMds(onPort('s:fc1/1', { disabled: true })),
    'sh int br',
    /fc1\/1 .* down/,
    'int fc1/1 ; no shut',
  ],
  [
    'no licence',
    oneMds(onPort('s:fc1/1', { unlicensed: true })),
    'sh int br',
    /fc1\/1 .* licenseNotAv/,
    'int fc1/1 ; port-license acquire',
  ],
  [
    'wrong speed',
    withLink(oneMds(), { gbps: 4 }),
    'sh int fc1/1',
    /Speed mismatch/,
    'int fc1/1 ; switchport speed auto',
  ],
  [
    'shut vfc',
    oneNexus(onPort('s:e1/1', { fcoe: false })),
    'sh int vfc1, e1/1',
    /Administratively down[\s\S]*Ethernet1\/1 is up/,
    'int vfc1 ; no shut',
  ],
  [
    'LLDP off',
    oneNexus(onPort('s:e1/1', { dcbx: false })),
    'sh lldp int e1/1',
    /N\/N\/N/,
    'int e1/1 ; lldp transmit ; lldp receive',
  ],
  [
    'VLAN not allowed',
    withLink(oneNexus(), { vlans: [1] }),
    'sh int vfc1',
    /VLAN 1001 is not allowed/,
    'int e1/1 ; switchport trunk allowed vlan add 1001',
  ],
])('%s', (_, data, command, symptom, fix) => {
  const lab = settled(data);
  expect(livePaths(lab)).toBe(0);
  expect(lab.type('s', command).trim()).toMatch(symptom);
  configure(lab, 's', fix);
  expect(lab.type('s', command).trim()).not.toMatch(symptom);
  expect(livePaths(lab)).toBe(1);
});

test('NPIV off above an NPV switch', () => {
  const lab = settled(withDevices(mdsPair(), { s: { npv: true }, t: { npiv: false } }));
  expect(lab.type('s', 'sh npv status')).toContain('NPIV is not enabled in upstream switch');
  expect(lab.type('t', 'sh npiv status')).toBe('NPIV is disabled');
  configure(lab, 't', 'feature npiv');
  expect(lab.type('s', 'sh npv flogi-table')).toMatch(/fc1\/1 +1 +0x.* fc1\/9\n/);
});

test('a zone merge conflict', () => {
  const side = (name, member) => ({
    switches: [name],
    zones: { z: [member] },
    configs: { c: ['z'] },
    effective: 'c',
  });
  const lab = settled(mdsPair({ zones: {}, zoning: [side('s', 'h:p0'), side('t', 'a:p0')] }));
  expect(lab.type('t', 'sh int fc1/9')).toContain('Isolation due to zone merge failure');
  expect(lab.type('t', 'sh logging')).toContain('%ZONE-2-ZS_MERGE_FAILED');
  configure(lab, 't', 'no zoneset activate name c vsan 1', 'int fc1/9 ; shut ; no shut');
  expect(lab.type('t', 'sh topology')).toMatch(/fc1\/9 +0x.* fc1\/9 +s$/);
});

test('a bad optic shows on its own port, in the direction that it spoils', () => {
  const lab = settled(oneMds(onPort('h:p0', { crcErrorPercent: 0 })));
  lab.do('set-port', { port: 'h:p0', crcErrorPercent: 50 }).run('50ms');
  expect(lab.type('s', 'sh int fc1/1-2 transceiver details').match(/.*warning/g)).toEqual([
    expect.stringContaining('Rx'),
  ]);
});

test('a slow drain shows as TxWait on its port', () => {
  const lab = settled(oneMds({ workload: BIG_READS, ...onPort('h:p0', { drainMbPerSec: 34 }) })).run('150ms');
  // It takes 1% of the link's 3,400 MB/s, so the port waits for the other 99%.
  expect(lab.type('s', 'sh logging onboard txwait').match(/fc1\/\d+.*/g)).toEqual([
    expect.stringMatching(/^fc1\/1 .* 99% \| Mon/),
  ]);
});

test('an ISL short of credits', () => {
  const lab = settled(mdsPair({ isls: [{ meters: 50_000, credits: 8 }], workload: BIG_READS }));
  expect(lab.type('t', 'sh int fc1/9 bbcredit')).toMatch(
    /Transmit B2B Credit is 8\n[\s\S]* 0 transmit B2B credit remaining/,
  );
  const before = lab.measure('20ms').total.mbPerSec;
  configure(lab, 's', 'int fc1/9 ; switchport fcrxbbcredit 80');
  expect(lab.measure('20ms').total.mbPerSec).toBeGreaterThan(5 * before);
});

test('the log tells a port that was shut from a neighbour that went dark, whatever their names', () => {
  const lab = settled(JSON.parse(JSON.stringify(oneMds()).replace(/"h(?=[":])/g, '"speedy')));
  lab.do('set-port', { port: 'speedy:p0', disabled: true });
  configure(lab, 's', 'int fc1/2 ; shut');
  expect(lab.type('s', 'sh logging').match(/IF_DOWN_\w+/g)).toEqual([
    'IF_DOWN_LINK_FAILURE',
    'IF_DOWN_ADMIN_DOWN',
  ]);
});

test('the accounting log leaves out a failure of the hardware', () => {
  const lab = settled(oneMds()).do('fail-switch', { switch: 's' }).do('restore-switch', { switch: 's' });
  lab.do('set-port', { port: 's:fc1/1', disabled: true });
  expect(lab.type('s', 'sh accounting log').split('\n')).toEqual([expect.stringContaining('shutdown')]);
});
