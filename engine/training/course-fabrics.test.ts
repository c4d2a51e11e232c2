import { describe, expect } from 'vitest';
import { testLesson, typed } from '../testing/course.ts';
import {
  busy,
  commandBefore,
  disable,
  eventsInStep,
  livePaths,
  shows,
  showsWwpn,
  zoningAt,
} from '../testing/course-moves.ts';

describe('lesson 2, zoning in Fabric OS', () => {
  const sw1 = { switch: 'sw1' };
  const zone = zoningAt(sw1, 'prod_cfg');
  const flash = ['flash:n1p1', 'flash:n2p1'];
  const everyone = ['mail1:p0', 'db1:p0', 'web1:p0', 'app1:p0', 'vault:n1p1', ...flash];
  const openDefault = [
    { do: 'set-default-zone', ...sw1, access: 'allow' },
    { do: 'deactivate-zoning', ...sw1 },
  ];
  const peers = (...members) => ({ principals: flash, members });

  testLesson('course-02-zoning-fabric-os', {
    wrong: {
      'Your first zone': [
        [zone({ all: everyone }), 'db1:p0 can talk to mail1:p0'],
        [openDefault, 'db1:p0 can talk to mail1:p0'],
        [[zone({ z: ['db1:p0', ...flash] })[0], { do: 'save-zoning', ...sw1 }], 'It has no path'],
        [zoningAt(sw1, 'mine')({ z: ['db1:p0', ...flash] }), 'mail lost every path'],
      ],
      'Zone a host on your own': [zone({ z: ['db1:p0', 'web1:p0', ...flash] }), 'web1:p0 can talk to db1:p0'],
      'The zone that does nothing': [
        [typed('sw1', 'aliadd "app1_p0", "{wwpn app1:p0}"', 'cfgsave', 'y')],
        'It has no path',
      ],
      'A zone that allows too much': [zone({ z: ['app1_p0', 'vault_n1'] }), 'mail1:p0 can talk to app1:p0'],
      'Enable the wrong configuration': [[typed('sw1', 'cfgdisable', 'y')], 'mail lost every path'],
      'End the outage': [openDefault, 'can talk to'],
      'Retire a host': [[disable('sw1:2')], 'web1:p0 can talk to flash'],
    },
    right: {
      'Your first zone': zone({ one: ['db1:p0', flash[0]], two: ['1,1', '1,9'] }),
      'Zone a host on your own': [
        typed(
          'sw1',
          'zonecreate --peerzone "shared" -principal "{wwpn flash:n1p1}; {wwpn flash:n2p1}" -members "{wwpn web1:p0}; {wwpn db1:p0}"',
          'cfgadd prod_cfg, shared',
          'cfgenable prod_cfg -f',
        ),
      ],
      'The zone that does nothing': zone({ z_app1: peers('app1:p0') }),
      'A zone that allows too much': zone({
        z_backup: { principals: ['vault_n1'], members: ['mail1_p0', 'app1:p0'] },
      }),
      'Retire a host': zone({ shared: peers('db1:p0') }),
    },
    seen: {
      'Logged in, and still idle': (student) => {
        shows(/Effective configuration:\s+cfg:\s+prod_cfg/)(student);
        expect(busy(student)).toEqual(['mail']);
      },
      'Identify the host': showsWwpn('db1:p0'),
      'Your first zone': (student) => expect(commandBefore(student, 'path')).toContain('cfgenable'),
      'Zone a host on your own': (student) =>
        expect([...new Set(eventsInStep(student, 'rscn').map(({ subject }) => subject))]).toEqual([
          'web1:p0',
        ]),
      'The zone that does nothing': shows(/7a:83\*/),
      'A zone that allows too much': shows(/Zone Check:\s+Zoned/),
      'Enable the wrong configuration': (student) => expect(busy(student)).toEqual(['mail']),
      'End the outage': (student) => expect(busy(student)).toEqual(['mail', 'db', 'web', 'app']),
    },
  });
});

describe('lesson 3, zoning and VSANs in NX-OS', () => {
  const vsan = (number) => ({ switch: 'mds1', vsan: number });
  const move = (number, ...ports) =>
    ports.map((port) => ({ do: 'set-port', port: `mds1:fc1/${port}`, vsan: number }));
  const prod = zoningAt(vsan(10), 'prod');
  const configure = (...lines) => [typed('mds1', 'conf t', ...lines, 'end')];
  const testers = ['test1:p0', 'test2:p0', 'sandbox:n1p1'];

  testLesson('course-03-zoning-nx-os', {
    wrong: {
      'Move a port': [move(1, 1), 'erp lost every path'],
      'Zone it': [
        [prod({ z_erp1: ['erp1_p0', 'db1:p0', 'flash_n1', 'flash_n2'] }), 'db1:p0 can talk to erp1:p0'],
        [configure('zone default-zone permit vsan 10'), 'It has no path'],
      ],
      'Change an active zone': [
        configure('zone name z_db1 vsan 10', 'member device-alias flash_n2'),
        'It has 1 path',
      ],
      'Give testing its own fabric': [
        [move(20, 3, 4), 'test1 and sandbox are in one fabric'],
        [move(1, 3, 4, 5), 'not in VSAN 1'],
      ],
      'Zone the new VSAN': [
        [zoningAt(vsan(20), 'test')({ all: testers }), 'test1:p0 can talk to test2:p0'],
        [configure('zone default-zone permit vsan 20'), 'test1:p0 can talk to test2:p0'],
      ],
      'Carry a VSAN to another switch': [
        configure('interface fc1/32', 'shutdown', 'no shutdown'),
        'It has no path',
      ],
      'Close the default zone': [
        configure('no zone default-zone permit vsan 10'),
        'guest1:p0 can talk to flash',
      ],
    },
    right: {
      'Zone it': configure(
        'zoneset name prod vsan 10',
        'zone name mine',
        'member pwwn {wwpn db1:p0}',
        'member pwwn {wwpn flash:n1p1}',
        'zoneset activate name prod vsan 10',
      ),
      'Change an active zone': prod({ second: ['db1:p0', 'flash:n2p1'] }),
      'Give testing its own fabric': move(77, 3, 4, 5),
      'Zone the new VSAN': zoningAt(vsan(77), 'lab')({ smart: { members: testers, smart: true } }),
      'Carry a VSAN to another switch': [{ do: 'set-link', port: 'mds2:fc1/32', vsans: null }],
    },
    seen: {
      'One switch, several fabrics': shows(/fc1\/2 +1 /),
      'Move a port': (student) => {
        showsWwpn('db1:p0')(student);
        expect(livePaths(student, 'db1')).toEqual([]);
      },
      'Zone it': shows(/\* fcid .*db1_p0/),
      'Change an active zone': (student) =>
        expect(commandBefore(student, 'path')).toContain('zoneset activate'),
      'Give testing its own fabric': (student) => expect(busy(student)).toEqual(['erp', 'db']),
      'Carry a VSAN to another switch': (student) => {
        expect(student.screen).not.toContain('z_report1');
        expect(student.type('mds2', 'show zoneset active vsan 10')).toContain('z_report1');
      },
      'Close the default zone': (student) =>
        expect(
          eventsInStep(student, 'login').flatMap(({ text }) => (text.includes('PLOGI') ? text : [])),
        ).toEqual(['guest1:p0 logged in to flash:n1p2 (PLOGI).']),
    },
  });
});

describe('lesson 6, merging fabrics', () => {
  const west = { switch: 'west' };
  const reset = { do: 'reset-link', port: 'east:15' };
  const activeOn = (student, name) => student.type(name, 'cfgactvshow').replace(name, '');

  testLesson('course-06-merging-fabrics', {
    wrong: {
      'Bring up the ISL': [[typed('west', 'portenable 15')], 'It is down'],
      'Change a domain ID': [
        [[{ do: 'set-device', device: 'east', domain: 2 }], 'orders lost every path'],
        [[typed('west', 'switchdisable', 'switchenable')], 'Both have 1'],
      ],
      'Mend the broken zone': [
        [
          { do: 'set-default-zone', ...west, access: 'allow' },
          { do: 'deactivate-zoning', ...west },
        ],
        'app2:p0 can talk to vault:n2p1',
      ],
      'Merge with no outage': [
        [
          [typed('west', 'cfgdisable', 'y', 'cfgclear', 'y', 'cfgsave', 'y'), { ...reset, at: '100ms' }],
          'archive lost',
        ],
        [
          [
            typed('west', 'zoneobjectrename z_app, z_app2', 'cfgenable west_cfg', 'y'),
            { ...reset, at: '100ms' },
          ],
          'separate',
        ],
      ],
      'Zone across the ISL': [
        zoningAt(west, 'prod_cfg')({ all: ['app1:p0', 'app2:p0', 'vault:n1p1', 'vault:n2p1'] }),
        'app1:p0 can talk to app2:p0',
      ],
      'Lose the ISL': [[{ do: 'fail-switch', switch: 'west' }], 'archive lost every path'],
    },
    seen: {
      'Survey both sides': ({ screen }) => expect(screen.match(/^ +1: fffc01/gm)).toHaveLength(2),
      'Bring up the ISL': (student) => {
        shows(/segmented.*domain/i)(student);
        expect(busy(student)).toEqual(['orders', 'archive']);
      },
      'Change a domain ID': (student) => expect(busy(student)).toEqual(['orders']),
      'Read the second reason': shows(/segmented.*zone conflict/i),
      'Compare the databases': ({ screen }) => expect(screen.match(/alias:\s+tape/g)).toHaveLength(2),
      'Merge with no outage': (student) => {
        shows(/has 2 switches/)(student);
        expect(busy(student)).toEqual(['orders', 'archive']);
      },
      'Zone across the ISL': (student) => expect(activeOn(student, 'west')).toBe(activeOn(student, 'east')),
      'Lose the ISL': (student) => expect(busy(student)).toEqual(['orders', 'archive']),
    },
  });
});
