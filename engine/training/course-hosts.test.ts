import { describe, expect, it } from 'vitest';
import { compileFilter } from '../frames/filter.ts';
import { summarize } from '../frames/summary.ts';
import { Tap } from '../frames/tap.ts';
import { Recording } from '../history/recording.ts';
import { bundledLab, expectWithin, startBundled } from '../testing/bench.ts';
import { testLesson, typed } from '../testing/course.ts';
import {
  busy,
  commandBefore,
  disable,
  enable,
  eventsInStep,
  livePaths,
  show,
  shows,
  showsWwpn,
  zoningAt,
} from '../testing/course-moves.ts';

describe('lesson 1, login and frames', () => {
  const name = 'course-01-login-and-frames';

  /** What "Replay from power-on" lists at db1's link, since `fromUs`. */
  function frames({ sim }, filter, fromUs = 0) {
    const replay = Recording.replaying(bundledLab(name), sim.log);
    const tap = new Tap({ ports: ['db1:p0'] }).start(replay.simulation);
    replay.advanceTo(sim.nowPs);
    const { matches, problem } = compileFilter(filter);
    expect(problem).toBeUndefined();
    return tap.frames().filter((frame) => frame.atPs >= fromUs * 1e6 && matches(frame));
  }
  const names = (list) => list.map((frame) => summarize(frame).name);
  const data = ['Data', 'Data', 'Data', 'Data'];

  it.each([4, 5, 6])('has a whole login to replay after a jump to step %i', (step) => {
    const late = startBundled(name).run('100ms').do('go-to-step', { step }).run('100ms');
    const listed = names(frames(late, 'name!=R_RDY'));
    expect([listed[0], listed.at(-1)]).toEqual(['FLOGI', 'REPORT LUNS status']);
  });

  testLesson(name, {
    wrong: {
      'Bring the link up': [[typed('sw1', 'portenable 5')], 'It has no path'],
      'Take a read apart': [[{ do: 'start-workload', workload: 'writes' }], 'reads is doing I/O'],
      'Take a write apart': [[{ do: 'start-workload', workload: 'reads' }], 'writes is doing I/O'],
      'Take the array away': [[disable('sw1:4')], 'flash:n1p1 is down'],
      'Same name, new address': [[typed('sw1', 'portenable 8')], 'It has no path'],
    },
    seen: {
      'Meet the SAN': (student) => {
        showsWwpn('flash:n1p1')(student);
        expect(student.screen.match(/Online +FC +F-Port/g)).toHaveLength(1);
      },
      "Find the server's name": showsWwpn('db1:p0'),
      'Bring the link up': shows(/050400;.*\n.*\n.*"db1:p0"/),
      'Log in to the fabric': (student) => {
        const [request, reply] = frames(student, 'name!=R_RDY');
        expect(names([request, reply])).toEqual(['FLOGI', 'FLOGI accept']);
        expect([request.source.fcid, request.destination.fcid]).toEqual([0, 0xfffffe]);
      },
      'Ask the name server': (student) =>
        expect(summarize(frames(student, 'gid_ft')[1]).text).toBe('GID_FT accept 050800'),
      'Log in to the array': (student) =>
        expect(
          names(frames(student, 'addr=flash name!=R_RDY').filter(({ from }) => from === 'db1:p0')).slice(
            0,
            3,
          ),
        ).toEqual(['PLOGI', 'PRLI', 'REPORT LUNS']),
      'Take a read apart': (student) =>
        expect(names(frames(student, 'op=read name!=R_RDY')).slice(0, 6)).toEqual([
          'READ(10)',
          ...data,
          'FCP_RSP',
        ]),
      'Take a write apart': (student) =>
        expect(names(frames(student, 'op=write name!=R_RDY')).slice(0, 7)).toEqual([
          'WRITE(10)',
          'XFER_RDY',
          ...data,
          'FCP_RSP',
        ]),
      'Take the array away': (student) => {
        const list = frames(student, 'protocol=ELS,NS', student.view.lesson.startedUs);
        expect(names(list)).toEqual(['RSCN', 'GID_FT', expect.stringContaining('GID_FT')]);
        expect(summarize(list[2]).text).not.toContain('050800');
      },
      'Same name, new address': (student) => {
        expect(student.view.nPorts['flash:n1p1'].fcid).toBe('050c00');
        expect(student.view.nPorts['flash:n1p1'].wwpn).toBe(
          frames(student, 'addr=flash')[0].destination.wwpn,
        );
      },
    },
  });
});

describe('lesson 4, masking', () => {
  const rescan = (host) => ({ do: 'rescan', host, at: '100ms' });
  const fabricB = zoningAt({ switch: 'sw-b' }, 'cfg_b');
  const newLun = (...hosts) => ({
    do: 'edit-lab',
    volumes: { pages: { array: 'aff', protocol: 'fcp', gib: 500, hosts } },
  });

  testLesson('course-04-masking', {
    wrong: {
      'Map a LUN': [
        [[show('db-data', 'db1', 'db2', 'web1', 'mail1')], 'web1 cannot reach db-data'],
        [[{ ...show('db-data', 'db1'), rescan: false }], 'It has no path'],
        [[{ ...show('db-data', 'db1', 'web1'), rescan: false }, rescan('db1')], 'at its next rescan'],
      ],
      'Provision a host on your own': [[newLun('web1', 'db1')], 'db1 cannot reach the new LUN'],
      'Half an igroup': [[rescan('mail1')], 'It has 1 path'],
      'A LUN on the wrong host': [
        [[], 'at its next rescan'],
        [[typed('aff', 'lun mapping delete -path /vol/mail/data -igroup mail1')], 'mail'],
      ],
      'Share a LUN on purpose': [
        [
          typed(
            'aff',
            'igroup add -igroup db1 -initiator {wwpn db2:p0}',
            'lun map -path /vol/cluster/quorum -igroup db1',
          ),
          rescan('db1'),
          rescan('db2'),
        ],
        'db2 cannot reach db-data',
      ],
      'Masking or zoning?': [
        [[rescan('db2')], 'It has 1 path'],
        [fabricB({ z_db1: ['db1:p1', 'db2:p1', 'aff_b'] }), 'db2:p1 can talk to db1:p1'],
      ],
    },
    right: {
      'Map a LUN': [show('db-data', 'db1')],
      'Provision a host on your own': [newLun('web1')],
      'Half an igroup': [
        typed(
          'aff',
          'igroup create -igroup second -protocol fcp -ostype linux -initiator {wwpn mail1:p1}',
          'lun map -path /vol/mail/data -igroup second',
        ),
        rescan('mail1'),
      ],
      'A LUN on the wrong host': [typed('aff', 'lun unmap -path /vol/mail/data -igroup migration')],
      'Share a LUN on purpose': [show('quorum', 'db1', 'db2')],
      'Masking or zoning?': fabricB({ peers: { principals: ['aff:n1-2b'], members: ['db1:p1', 'db2:p1'] } }),
    },
    seen: {
      'Zoned, but no disk': (student) => {
        showsWwpn('db1:p0')(student);
        shows(/\/vol\/db\/data +online +unmapped/)(student);
        expect(student.screen).not.toContain('NETAPP');
      },
      "Collect the host's names": showsWwpn('db1:p1'),
      'Map a LUN': (student) => {
        expect(commandBefore(student, 'path')).toBe('rescan-scsi-bus.sh');
        expect(student.screen.match(/disk +NETAPP/g)).toHaveLength(2);
        expect(eventsInStep(student, 'rscn')).toEqual([]);
      },
      'Half an igroup': (student) => {
        expect(student.screen.match(/disk +NETAPP/g)).toHaveLength(1);
        expect(eventsInStep(student, 'path').map(({ text }) => text)).toEqual([
          expect.stringContaining('mail1:p1'),
        ]);
      },
      'A LUN on the wrong host': (student) =>
        expect(eventsInStep(student, 'path')[0].text).toMatch(/web1:p0 .* to mail-data is optimized/),
      'Masking or zoning?': (student) => {
        const [logins] = student.screen.split('zonecreate');
        expect(logins).toContain(student.view.nPorts['db2:p0'].wwpn);
        expect(logins).not.toContain(student.view.nPorts['db2:p1'].wwpn);
      },
    },
  });
});

describe('lesson 5, multipath and failover', () => {
  const fabricB = zoningAt({ switch: 'sw-b' }, 'cfg_b');
  const latencyUs = (student) => student.measure('500ms').workloads.db.latencyUs.mean;
  const optimized = (student) =>
    livePaths(student, 'db1').flatMap(({ state, target }) => (state === 'optimized' ? target : []));
  let directUs = Number.NaN;

  testLesson('course-05-multipath', {
    wrong: {
      'Test the redundancy': [[disable('sw-b:0')], 'db1:p0 is down'],
      'Add the second fabric': [
        [fabricB({ z: ['db1:p1', 'aff_n1_b'] }), 'It has 3 paths'],
        [fabricB({ z_web1: ['db1:p1', 'web1:p1', 'aff_n1_b', 'aff_n2_b'] }), 'db1:p1 can talk to web1:p1'],
      ],
      'Cut the same link again': [[disable('sw-a:0'), disable('sw-b:0')], 'db lost every path'],
      'Lose the optimized paths': [[disable('sw-a:8'), disable('sw-a:9')], 'aff:n1-2b is down'],
      'Lose a controller': [[disable('sw-a:8'), disable('sw-b:8')], 'None is optimized'],
      'Give it back': [[{ do: 'rescan', host: 'db1' }], 'It has 2 paths'],
      'Take a switch out of service': [
        [typed('sw-a', 'switchdisable'), { ...enable('sw-b:1'), at: '50ms' }],
        'web lost every path',
      ],
    },
    seen: {
      'Read the paths': ({ screen }) => expect(screen.match(/running$/gm)).toHaveLength(2),
      'Test the redundancy': (student) => expect(busy(student)).toEqual(['web']),
      'Add the second fabric': (student) => expect(livePaths(student, 'db1')).toHaveLength(4),
      'Not all paths are equal': (student) => {
        const { flows } = student.measure('500ms');
        const used = livePaths(student, 'db1').filter(({ id }) => flows[id]?.iops > 0);
        expect(used.map(({ target }) => target).sort()).toEqual(['aff:n1-2a/fcp', 'aff:n1-2b/fcp']);
        directUs = latencyUs(student);
      },
      'Cut the same link again': (student) => {
        expectWithin(student.measure('500ms').workloads.db.iops, 200, 2);
        expect(student.screen.match(/failed faulty/g)).toHaveLength(2);
        expect(student.sim.inspect((world) => world.device('db1', 'host').values.scsiFailoverMs)).toBe(5000);
      },
      'Lose the optimized paths': (student) => expect(latencyUs(student)).toBeGreaterThan(directUs * 1.15),
      'Lose a controller': (student) => {
        const { startedUs, results, step } = student.view.lesson;
        expect(results[step].passedUs - startedUs).toBeGreaterThan(2e6);
        expect(student.sim.inspect((world) => world.device('aff', 'array').values.takeoverMs)).toBe(2000);
        expect(optimized(student).sort()).toEqual(['aff:n2-2a/fcp', 'aff:n2-2b/fcp']);
      },
      'Give it back': (student) =>
        expect(optimized(student).sort()).toEqual(['aff:n1-2a/fcp', 'aff:n1-2b/fcp']),
      'Take a switch out of service': (student) =>
        expect([student.failed(), student.texts('refused')]).toEqual([0, []]),
    },
  });
});
