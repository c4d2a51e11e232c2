import { describe, expect, it } from 'vitest';
import { mixedLab, refusals } from './testing/labs.ts';

const link = (a, b, settings = {}) => ({ links: [{ ends: [a, b], ...settings }] });
const zone = (...members) => ({ zones: { z: members } });
const zoning = (...entries) => ({ zoning: entries.map((entry) => ({ switches: ['fos'], ...entry })) });
const workload = (w) => ({ workloads: { w } });
const volume = (settings) => ({ volumes: { v: { array: 'solo', protocol: 'fcp', gib: 1, ...settings } } });
const takeover = (at, node, verb = 'takeover') => ({ at, do: verb, array: 'aff', node });

describe('a contradictory lab', () => {
  it.each([
    ['db1:p0 is already cabled to fos:0', link('db1:p0', 'fos:5')],
    ['fos:5 is cabled to itself', link('fos:5', 'fos:5')],
    ['direct attach is not simulated', link('esx:p0', 'solo:p0')],
    ['no port 1 on mds1; it has fc1/1 to fc1/32', link('esx:p0', 'mds1:1')],
    ['no device named mdz1; did you mean mds1?', link('esx:p0', 'mdz1:fc1/9')],
    ['no device named constructor', link('esx:p0', 'constructor:0')],
    [
      'bundle po1 joins mds1 and mds2, but this link joins mds1 and npv',
      link('npv:fc1/1', 'mds1:fc1/9', { bundle: 'po1' }),
    ],
    ['bundle is for links between two switches', link('esx:p0', 'fos:5', { bundle: 'b' })],
    ['fos (Brocade G620) has no VSANs', link('mds1:fc1/9', 'fos:5', { vsans: [1, 10] })],
    ['fos (Brocade G620) has no VSANs', { ports: { 'fos:0': { vsan: 10 } } }],
    ['fos (Brocade G620) has no VSANs', zoning({ vsan: 10 })],
    [
      'serviceUs is an array setting, and h is a host',
      { devices: { h: { model: 'ideal-host', serviceUs: 1 } } },
    ],
    ['domain is a switch setting', { devices: { h: { model: 'ideal-host', domain: 1 } } }],
    [
      'multiple of 4, as frames hold whole words; try 1020',
      { devices: { h: { model: 'ideal-host', payloadBytes: 1023 } } },
    ],
    ['solo has one node', { devices: { solo: { model: 'ideal-array', failedNode: 1 } } }],
    ['drainMbPerSec is for host and array ports', { ports: { 'fos:0': { drainMbPerSec: 1 } } }],
    ['db1:p1/guest already has the WWPN', { ports: { 'esx:p0': { wwpn: '20:00:00:00:00:00:00:aa' } } }],
    ['db1 is a host, not an array; choose aff or solo', volume({ array: 'db1' })],
    ['no node 2 on solo', volume({ node: 2 })],
    ['db1 is listed twice', volume({ hosts: ['db1', 'db1'] })],
    ['no path to this volume ends at aff:n1-2a', volume({ preferredPort: 'aff:n1-2a' })],
    ['db1 is not a hypervisor', { vms: { vm2: { host: 'db1', datastore: 'lun', diskGib: 1 } } }],
    [
      'vm2 needs 5 GiB, and lun has 4 of its 10 GiB free',
      { vms: { vm2: { host: 'esx', datastore: 'lun', diskGib: 5 } } },
    ],
    ['has both vm and host', workload({ vm: 'vm1', host: 'esx' })],
    ['needs either vm, or both host and volume', workload({ host: 'esx' })],
    ['percents add up to 90', workload({ vm: 'vm1', blockBytes: [{ bytes: 512, percent: 90 }] })],
    ['2,000,000 bytes is larger than tiny', workload({ host: 'db1', volume: 'tiny', blockBytes: 2e6 })],
    [
      'larger than the disk of vm1',
      {
        vms: { vm1: { host: 'esx', datastore: 'lun', diskGib: 0.001 } },
        ...workload({ vm: 'vm1', blockBytes: 2e6 }),
      },
    ],
    [
      'no volume named lnu',
      { alarms: { a: { metric: 'iops', when: 'above', threshold: 1, volume: 'lnu' } } },
    ],
    ['db1 is a device; zone one of its ports, such as db1:p0', zone('db1')],
    ['mds1:fc1/1 is a switch port', zone('mds1:fc1/1')],
    ['no virtual port fcp on solo:p0', zone('solo:p0/fcp')],
    ['no virtual port gest on db1:p1; did you mean guest?', zone('db1:p1/gest')],
    ['is not a WWPN', zone('10:00:00:00:00:00:01')],
    ['with colons: 10:00:00:00:c9:ab:cd:ef', zone('10000000c9abcdef')],
    ['domain IDs run from 1 to 239', zone('240,1')],
    ['no alias can be used here', { ...zone('db'), ...zoning({ aliases: { db: ['db1:p0'] } }) }],
    [
      'no alias named db_b; did you mean db_a?',
      zoning({ aliases: { db_a: [] }, zones: { z: { members: [], principals: ['db_b'] } } }),
    ],
    ['no zone named z', zoning({ configs: { c: ['z'] } })],
    ['no configuration named prd; did you mean prod?', zoning({ configs: { prod: [] }, effective: 'prd' })],
    [
      'no port p2 on db1; it has p0, p1, e0 and e1',
      zoning({ effective: { config: 'c', ...zone('db1:p2') } }),
    ],
    ['fos already has a zone database', zoning({}, { vsan: 1 })],
    ['npv is an NPV switch', zoning({ switches: ['npv'] })],
    ['node 1 of aff is down', { timeline: [takeover('2s', 2), takeover('1s', 1)] }],
  ])('is refused: %s', (expected, extra) => {
    expect(refusals(() => mixedLab(extra))).toEqual([expect.stringContaining(expected)]);
  });
});

describe('a lab that is odd but can run', () => {
  it.each([
    ['a speed that the optic lacks', link('esx:p0', 'fos:5', { gbps: 64 })],
    ['VSAN 1 on any switch', { ports: { 'fos:0': { vsan: 1 } }, ...zoning({ vsan: 1 }) }],
    ['a database for each VSAN', zoning({ switches: ['mds1'] }, { switches: ['mds1'], vsan: 10 })],
    ['a bundle cabled from either side', link('mds2:fc1/9', 'mds1:fc1/9', { bundle: 'po1', vsans: [10] })],
    [
      'every form of member',
      zone('DE:AD:be:ef:00:00:00:01', 'esx:p1', 'db1:p1/guest', 'aff:n2-3a/nvme', '1, 4'),
    ],
    [
      'a datastore filled exactly',
      {
        vms: {
          a: { host: 'esx', datastore: 'lun', diskGib: 3.7 },
          b: { host: 'esx', datastore: 'lun', diskGib: 0.3 },
        },
      },
    ],
    [
      'thirds',
      workload({ vm: 'vm1', blockBytes: [512, 1024, 2048].map((bytes) => ({ bytes, percent: 33.33 })) }),
    ],
    [
      'a migration that will be refused',
      { timeline: [{ at: '1s', do: 'migrate-vm', vm: 'vm1', to: 'tiny' }] },
    ],
    [
      'takeovers in turn',
      { timeline: [takeover('3s', 2), takeover('1s', 1), takeover('2000ms', 1, 'giveback')] },
    ],
  ])('is accepted: %s', (_, extra) => {
    expect(refusals(() => mixedLab(extra))).toEqual([]);
  });
});
