import { describe, expect, it } from 'vitest';
import { converged } from '../testing/converged.ts';
import { parseAction } from './check-action.ts';
import { parseLab } from './read.ts';

const base = converged([['h', 'a', 'smb']]);
const parse = ({ devices, links = [], ...rest }) =>
  parseLab({
    fabriclab: 1,
    ...base,
    ...rest,
    devices: { ...base.devices, ...devices },
    links: [...base.links, ...links],
  });
const nexus = { model: 'cisco-nexus-5010' };
const twoLegs = [
  { ends: ['h:p1', 's:e1/9'], bundle: 'b' },
  { ends: ['h:p2', 't:e1/9'], bundle: 'b' },
];

describe('an Ethernet lab', () => {
  it.each([
    ['the ETS shares add up to 90', { devices: { t: { ...nexus, ets: { fcoe: 40, other: 50 } } } }],
    [
      'mtu is an Ethernet setting, and t has no Ethernet port',
      { devices: { t: { model: 'brocade-g620', mtu: 9000 } } },
    ],
    [
      's:fc2/1 is a Fibre Channel port and t:e1/1 an Ethernet one',
      { devices: { t: nexus }, links: [{ ends: ['t:e1/1', 's:fc2/1'] }] },
    ],
    ['an Ethernet link has no credits', { links: [{ ends: ['h:p1', 's:e1/9'], credits: 5 }] }],
    ['a Fibre Channel link has no VLANs', { links: [{ ends: ['h:p1', 's:fc2/1'], vlans: [5] }] }],
    ['pfc is for Ethernet ports', { ports: { 's:fc2/1': { pfc: false } } }],
    ['pair two switches with vpcPeer', { devices: { t: nexus }, links: twoLegs }],
    ['t cannot be the vPC peer of t', { devices: { t: { ...nexus, vpcPeer: 't' } } }],
    ['ESXi has no SMB datastores', { vms: { vm: { host: 'h', datastore: 'h-a-smb', diskGib: 1 } } }],
    [
      "h:p1 is not a host's or array's port with an Ethernet cable",
      { lan: { x: { from: 'h:p1', to: 'a:p0' } } },
    ],
    [
      't is an Ethernet switch, which holds no zoning',
      { devices: { t: { model: 'cisco-nexus-9336c-fx2' } }, zoning: [{ switches: ['t'] }] },
    ],
    ['t is an NPV switch', { devices: { t: { model: 'cisco-ucs-6454' } }, zoning: [{ switches: ['t'] }] }],
    [
      'a database takes no rateIops',
      {
        workloads: {
          w: {
            host: 'h',
            volume: 'h-a-smb',
            rateIops: 5,
            transaction: { cpuUs: 1, reads: 1, redoBytes: 512 },
          },
        },
      },
    ],
  ])('is refused: %s', (message, change) => {
    expect(() => parse(change)).toThrow(message);
  });

  it('may have a port channel to a vPC pair, which cannot change while it runs', () => {
    const lab = parse({ devices: { t: { ...nexus, vpcPeer: 's' } }, links: twoLegs });
    expect(() => parseAction(lab, { do: 'set-device', device: 't', vpcPeer: null })).toThrow(
      'its peer cannot change',
    );
    expect(() => parseAction(lab, { do: 'set-link', port: 'h:p1', bundle: null })).toThrow(
      'cannot change while the lab runs',
    );
  });
});
