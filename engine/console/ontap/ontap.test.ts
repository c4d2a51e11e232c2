import { describe, expect, test } from 'vitest';
import { terminalBench } from '../../testing/terminal.ts';
import { ontap } from './dialect.ts';

const [WWPN0, WWPN1] = ['10:00:00:00:00:00:00:a0', '10:00:00:00:00:00:00:a1'];

/** One host, zoned port by port to the two nodes, and with an Ethernet path to the first. */
function bench(rest = {}) {
  return terminalBench({
    devices: {
      h: { model: 'linux-host' },
      s: { model: 'ideal-switch' },
      e: { model: 'ideal-converged-switch' },
      lab: { model: 'netapp-aff-a800' },
    },
    links: [
      ['h:p0', 's:0'],
      ['h:p1', 's:1'],
      ['lab:n1-2a', 's:2'],
      ['lab:n2-2a', 's:3'],
      ['h:e0', 'e:e1/1'],
      ['lab:n1-e3a', 'e:e1/2'],
    ].map((ends) => ({ ends })),
    ports: { 'h:p0': { wwpn: WWPN0 }, 'h:p1': { wwpn: WWPN1 } },
    zones: { a: ['h:p0', 'lab:n1-2a'], b: ['h:p1', 'lab:n2-2a'] },
    ...rest,
  }).run('60ms');
}

const volume = (protocol, rest) => ({ array: 'lab', protocol, gib: 10, hosts: ['h'], node: 1, ...rest });
const busy = (rest) =>
  bench({
    volumes: { v: volume('fcp', rest), ns: volume('nvme-fc'), nfs: volume('nfs') },
    workloads: { w: { host: 'h', volume: 'v', rateIops: 1000, readPercent: 0, outstanding: 4 } },
  });
const states = (lab, name) =>
  lab.run('20ms').view.paths.flatMap((path) => (path.volume === name ? path.state : []));

describe('volumes', () => {
  test('a deleted one leaves nothing of its LUNs to the next of their names', () => {
    const lab = bench();
    lab.type('lab', 'set -confirmations off\nlun create /vol/db/l1 1g linux -space-reserve disabled');
    lab.type('lab', 'volume offline db\nvolume delete db\nlun create /vol/db/l1 1g linux');
    expect(lab.type('lab', 'lun show -fields space-reserve')).toMatch(/l1 +enabled/);
  });

  test('a moved one stays on its new aggregate when its last LUN goes', () => {
    const lab = bench();
    lab.type('lab', 'volume create db aggr1 5g\nlun create /vol/db/l1 1g linux\nvolume move start db aggr2');
    expect(lab.type('lab', 'lun delete /vol/db/l1\ny\nvolume show')).toMatch(/db +aggr2/);
  });

  test('a reserved LUN moves only into one that has room', () => {
    const lab = bench();
    lab.type(
      'lab',
      'volume create small aggr1 1g\nvolume create big aggr1 3g\nlun create /vol/db/l1 2g linux',
    );
    const moveTo = (name) =>
      lab.type('lab', `lun move start -source-path /vol/db/l1 -destination-path /vol/${name}/l1\nlun show`);
    expect(moveTo('small')).toMatch(/No space left[\s\S]*\/vol\/db\/l1/);
    expect(moveTo('big')).toContain('/vol/big/l1');
  });
});

test('a no to the warning about the MTU drops the whole command', () => {
  const lab = bench();
  const before = lab.view.lab;
  lab.type('lab', 'network port modify -node lab-01 -port e3a -mtu 9000 -up-admin false\nn');
  expect(lab.view.lab).toEqual(before);
  lab.type('lab', 'network port modify -node lab-01 -port e3a -mtu 9000 -up-admin false\ny');
  expect(lab.view.ports['lab:n1-e3a'].state).toBe('disabled');
});

describe('provisioning', () => {
  test('a LUN is masked port by port, and seen after a rescan', () => {
    const lab = bench();
    const output = lab.type(
      'lab',
      `lun create -vserver svm1 -volume db -lun l1 -size 50g -ostype linux -space-reserve disabled
igroup create -vserver svm1 -igroup db1 -protocol fcp -ostype linux -initiator ${WWPN0}
lun mapping create -vserver svm1 -path /vol/db/l1 -igroup db1`,
    );
    expect(output.trim()).toBe(`Created a LUN of size 50g (${50 * 2 ** 30})`);
    expect(states(lab, 'l1')).toEqual([]);
    expect(states(lab.do('rescan', { host: 'h' }), 'l1')).toEqual(['optimized']);
    lab.type('lab', `igroup add db1 ${WWPN1.toUpperCase()},10:00:00:00:00:00:00:ff`);
    expect(states(lab.do('rescan', { host: 'h' }), 'l1')).toEqual(['optimized', 'non-optimized']);
    const details = lab.type('lab', 'igroup show -v');
    expect(details).toContain(`${WWPN1} (logged in)`);
    expect(details).toContain('10:00:00:00:00:00:00:ff (not logged in)');
    expect(lab.type('lab', 'lun delete /vol/db/l1')).toContain(
      'Error: command failed: LUN "/vol/db/l1" is mapped',
    );
    lab.type('lab', 'lun unmap /vol/db/l1 db1\nlun delete /vol/db/l1\nn');
    expect(states(lab, 'l1')).toEqual(['dead', 'dead']);
    expect(lab.type('lab', 'lun delete /vol/db/l1\ny\nlun show')).toContain('There are no entries');
  });

  test('a namespace needs the right NQN, and its subsystem may share an igroup’s name', () => {
    const lab = bench();
    const [{ word: nqn }] = lab.simulation.complete('lab', 'nvme subsystem host add db -host-nqn ').options;
    const output = lab.type(
      'lab',
      `igroup create db fcp linux
vserver nvme namespace create -vserver svm1 -path /vol/db/ns1 -size 50g -ostype linux
vserver nvme subsystem create -vserver svm1 -subsystem db -ostype linux
vserver nvme subsystem host add -vserver svm1 -subsystem db -host-nqn ${nqn}0
vserver nvme subsystem map add -vserver svm1 -subsystem db -path /vol/db/ns1`,
    );
    expect(output).not.toContain('Error');
    expect(states(lab, 'ns1')).toEqual([]);
    expect(lab.type('lab', 'nvme subsystem controller show')).toContain('no entries');
    lab.type('lab', `nvme subsystem host add db ${nqn}`);
    expect(states(lab, 'ns1')).toEqual(['optimized', 'inaccessible']);
    expect(lab.type('lab', 'nvme subsystem controller show')).toContain('2 entries were displayed.');
  });

  test('a LUN mapped to IQNs is served by iSCSI, and a wrong IQN shows', () => {
    const lab = bench();
    lab.type(
      'lab',
      'lun create /vol/a/i 1g linux; igroup create g iscsi linux -initiator iqn.2026-01.x:y; lun map /vol/a/i g',
    );
    const { iqn } = lab.view.interfaces['h:e0/ip'];
    lab.type('lab', `igroup add g ${iqn}`);
    expect(states(lab.run('50ms').do('rescan', { host: 'h' }), 'i')).toEqual(['optimized']);
    expect(lab.type('lab', 'iscsi initiator show')).toMatch(new RegExp(`${iqn} +g$`, 'm'));
    lab.type('lab', `igroup remove g ${iqn} -force`);
    expect(lab.type('lab', 'iscsi initiator show')).toMatch(new RegExp(`${iqn} +-$`, 'm'));
    expect(states(lab, 'i')).toEqual(['dead']);
  });

  test('editing the igroup that stands for a host leaves its I/O and LUN ID alone', () => {
    const lab = busy();
    const [before, events] = [lab.type('lab', 'lun mapping show'), lab.texts('path').length];
    lab.type('lab', 'igroup add h 10:00:00:00:00:00:00:ff');
    expect(lab.view.lab.volumes.v).toMatchObject({ groups: { h: 0 } });
    expect(lab.type('lab', 'lun mapping show')).toBe(before);
    expect(lab.measure('100ms').workloads.w.completed).toBeCloseTo(100, -1);
    expect([lab.failed(), lab.texts('path').length]).toEqual([0, events]);
    expect(lab.type('lab', 'nvme subsystem map show')).toMatch(/ h +00000001h \/vol\/ns\/ns/);
  });

  test('a volume of a set size holds only what fits, unless it is thin', () => {
    const lab = bench();
    lab.type('lab', 'vol create db aggr2 10g; lun create /vol/db/a 4g linux');
    expect(lab.type('lab', 'vol show')).toMatch(/db +aggr2 +online RW +10GB +6GB +40%/);
    expect(lab.type('lab', 'lun create /vol/db/b 7g linux')).toContain('No space left');
    expect(lab.type('lab', 'lun create /vol/db/b 7g linux -space-reserve disabled')).toContain('Created');
    expect(lab.view.owners).toEqual({ a: 2, b: 2 });
  });
});

describe('faults', () => {
  test('a full volume shows, and more space cures it', () => {
    const lab = busy({ full: true });
    expect(lab.type('lab', 'volume show v')).toMatch(/0B +100%/);
    expect(lab.type('lab', 'lun show')).toContain('space-error');
    expect(lab.measure('20ms').workloads.w.completed).toBe(0);
    lab.type('lab', 'volume size v +5g');
    expect(lab.run('200ms').measure('50ms').workloads.w).toMatchObject({ failed: 0, completed: 50 });
  });

  test('takeover asks first, and statistics are live', () => {
    const lab = busy().run('200ms');
    expect(lab.type('lab', 'qos statistics volume performance show -iterations 1')).toMatch(
      /^v +1000 +3\.91MB\/s/m,
    );
    lab.type('lab', 'storage failover takeover -ofnode lab-01');
    expect(lab.prompt('lab')).toBe('Do you want to continue? {y|n}: ');
    lab.type('lab', 'y');
    expect(lab.run('2100ms').type('lab', 'sto fa show')).toMatch(
      /lab-01 +lab-02 +- +Waiting for giveback.*\nlab-02 +lab-01 +false +In takeover/,
    );
    expect(lab.type('lab', 'net int show -status-oper down -fields lif')).toMatch(
      /fc_n1_2a\n.*ip_n1_e3a\n.*nvme_n1_2a\n3 entries/,
    );
    expect(lab.type('lab', 'event log show -severity ERROR')).toContain('scsitarget.fct.linkBreak');
  });
});

test('directories, abbreviations, queries and mistakes', () => {
  const lab = busy();
  const full = lab.type('lab', 'lun igroup show');
  for (const line of ['igroup show', 'vserver lun ig sh', 'lun\nigroup\nshow'])
    expect(lab.type('lab', line).trim()).toBe(full.trim());
  expect(lab.prompt('lab')).toBe('lab::lun igroup> ');
  lab.type('lab', '..\nset -conf off -priv adv');
  expect(lab.prompt('lab')).toBe('lab::lun*> ');
  expect(lab.type('lab', 'top\nvol show -volume n*|v -fields size')).toContain('3 entries');
  expect(lab.type('lab', 'vol show -volume !n* -fields size')).toMatch(/svm1 +v +12.50GB\n$/);
  expect(lab.type('lab', 'lun shwo')).toContain('Error: "shwo" is not a recognized command');
  expect(lab.type('lab', 'lun create /vol/a/b 1g')).toContain('"-ostype"');
  expect(lab.type('lab', 'lun offline -vserver x /vol/v/v')).toContain('Vserver "x" does not exist');
  expect(lab.type('lab', 'vol snap create')).toContain('not simulated');
});

test('typing an action’s equivalent leaves the array as the action does', () => {
  const [byMouse, byHand] = [busy({ full: true }), busy({ full: true })];
  const outcome = ({ view: { lab, mapped, owners } }) => ({
    volumes: Object.entries(lab.volumes).map(([name, { gib, protocol, full, offline }]) => [
      name,
      gib,
      protocol,
      full,
      offline,
    ]),
    settings: [lab.ports, lab.devices.lab.mtu, lab.devices.lab.failedNode],
    mapped,
    owners,
  });
  for (const action of [
    { do: 'set-volume', volume: 'v', full: null },
    { do: 'set-volume', volume: 'v', hosts: [] },
    { do: 'set-volume', volume: 'v', hosts: ['h'] },
    { do: 'set-volume', volume: 'ns', hosts: [], node: 2 },
    { do: 'set-volume', volume: 'ns', hosts: ['h'], offline: true },
    { do: 'set-volume', volume: 'nfs', hosts: [] },
    { do: 'set-volume', volume: 'nfs', hosts: ['h'] },
    { do: 'edit-lab', volumes: { i: volume('iscsi'), v: { gib: 2.5 }, ns: null } },
    { do: 'set-port', port: 'lab:n2-2a', disabled: true },
    { do: 'set-port', port: 'lab:n1-e3a', disabled: true },
    { do: 'set-device', device: 'lab', mtu: 9000 },
    { do: 'takeover', array: 'lab', node: 2 },
    { do: 'giveback', array: 'lab', node: 2 },
  ]) {
    byMouse.simulation.apply(action);
    const { commands } = byMouse.simulation.eventsSince(0).findLast(({ kind }) => kind === 'action');
    const script = commands.find(({ device }) => device === 'lab').lines.join('\n');
    expect(byHand.type('lab', script), script).not.toContain('Error');
    expect(outcome(byHand), script).toEqual(outcome(byMouse));
  }
});

test('no command crashes on odd values', () => {
  const lab = busy();
  const odd = [
    'v',
    'h',
    '/vol/v/v',
    '/vol/ns/ns',
    '*',
    '0',
    '1g',
    '""',
    'constructor',
    '__proto__',
    'linux',
    'lab-01',
    '-1',
    'nfs',
  ];
  let seed = 1;
  const pick = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return odd[seed % odd.length];
  };
  lab.type('lab', 'set -confirmations off');
  for (const { path, syntax } of Object.values(ontap.commands).flat()) {
    if (syntax.includes('-iterations') || path === 'set') continue;
    const required = syntax.replace(/\[-[^\]]*\]+/g, '').match(/ -[\w-]+/g) ?? [];
    for (let round = 0; round < 4; round++)
      lab.type(
        'lab',
        `top\n${path}${round % 2 ? ` ${pick()}` : ''}${required.map((name) => `${name} ${pick()}`).join('')}`,
      );
  }
  expect(lab.type('lab', 'top\nversion')).toContain('NetApp Release');
});

test('a lone controller has no partner to take over', () => {
  const lab = terminalBench({ devices: { fas: { model: 'netapp-fas3170' } } });
  expect(lab.type('fas', 'storage failover show')).toMatch(/fas-01 +- +- +Non-HA mode/);
  expect(lab.type('fas', 'storage failover takeover fas-01')).toContain('has no partner');
});
