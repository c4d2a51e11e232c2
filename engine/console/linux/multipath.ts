// dm-multipath.
import type { PathPolicy } from '../../lab/fields.ts';
import type { PathState } from '../../runtime/view.ts';
import type { World } from '../../runtime/world.ts';
import { pathPolicy } from '../../storage/multipath.ts';
import type { Args, Command, Shell } from '../dialect.ts';
import { inquiryOf, volumeWwid } from '../disk-identity.ts';
import { inventoryOf, type Lun, type LunPath } from '../host/inventory.ts';
import { isWorking } from '../host/io-counters.ts';
import { table } from '../layout.ts';
import { reconfigure } from './multipath-conf.ts';
import { dmName, mapName, scsiAddress, sdName, sdNumbers, shortSize, sizeBytes } from './names.ts';

const PRIORITIES: Record<PathState, number> = {
  optimized: 50,
  'non-optimized': 10,
  inaccessible: 1,
  transitioning: 0,
  dead: 0,
};

/** The failover policies have a group for each path, so their selector has nothing to choose. */
const SELECTORS: Record<PathPolicy, string> = {
  'round-robin': 'round-robin 0',
  'least-queue': 'queue-length 0',
  fixed: 'service-time 0',
  'most-recently-used': 'service-time 0',
};

function states({ path: { state } }: LunPath): [dm: string, checker: string] {
  if (state === 'dead') return ['failed', 'faulty'];
  return ['active', PRIORITIES[state] < 10 ? 'ghost' : 'ready'];
}

function groupsOf(world: World, { disk, paths }: Lun): LunPath[][] {
  const priority = ({ path }: LunPath): number => PRIORITIES[path.state];
  const sorted = [...paths].sort((a, b) => priority(b) - priority(a));
  if (SELECTORS[pathPolicy(world, disk)] === 'service-time 0') return sorted.map((each) => [each]);
  return [...new Set(sorted.map(priority))].map((level) => sorted.filter((each) => priority(each) === level));
}

/** Without `checked`, as with -l, nothing is asked of the array: no priorities, and no path states. */
function topology(world: World, lun: Lun, checked: boolean): string[] {
  const { disk } = lun;
  const { vendor, product } = inquiryOf(disk.volume.array);
  const groups = groupsOf(world, lun).flatMap((group, at, all) => {
    const last = at === all.length - 1;
    const priority = checked ? PRIORITIES[group[0]?.path.state ?? 'dead'] : 0;
    const status = group.some(({ path }) => isWorking(world, path)) ? 'active' : 'enabled';
    return [
      `${last ? '`' : '|'}-+- policy='${SELECTORS[pathPolicy(world, disk)]}' prio=${priority} status=${status}`,
      ...group.map((each, index) => {
        const [dm, checker] = states(each);
        const branch = `${last ? ' ' : '|'} ${index === group.length - 1 ? '`' : '|'}-`;
        return `${branch} ${scsiAddress(each, lun)} ${sdName(each)} ${sdNumbers(each)} ${dm} ${checked ? checker : 'undef'} running`;
      }),
    ];
  });
  return [
    `${mapName(lun)} (${volumeWwid(world, disk.volume)}) ${dmName(lun)} ${vendor},${product}`,
    `size=${shortSize(sizeBytes(world, disk))} features='3 queue_if_no_path pg_init_retries 50' hwhandler='1 alua' wp=rw`,
    ...groups,
  ];
}

function showMaps(shell: Shell, checked: boolean, wanted?: string): void {
  const name = wanted?.split('/').at(-1);
  for (const lun of inventoryOf(shell).luns) {
    const names = [
      mapName(lun),
      dmName(lun),
      volumeWwid(shell.world, lun.disk.volume),
      ...lun.paths.map(sdName),
    ];
    if (name === undefined || names.includes(name)) shell.print(topology(shell.world, lun, checked));
  }
}

function multipath(shell: Shell, args: Args): void {
  if (args.has('-ll') || args.has('-l')) showMaps(shell, args.has('-ll'), args.find('map'));
  else if (args.has('-r')) reconfigure(shell);
}

function showPaths(shell: Shell): void {
  const rows = inventoryOf(shell).luns.flatMap((lun) =>
    lun.paths.map((each) => [
      scsiAddress(each, lun),
      sdName(each),
      sdNumbers(each),
      PRIORITIES[each.path.state],
      ...states(each),
      'running',
    ]),
  );
  shell.print(table(['hcil', 'dev', 'dev_t', 'pri', 'dm_st', 'chk_st', 'dev_st'], rows));
}

function listMaps(shell: Shell): void {
  const { luns } = inventoryOf(shell);
  const rows = luns.map((lun) => [mapName(lun), dmName(lun), volumeWwid(shell.world, lun.disk.volume)]);
  shell.print(table(['name', 'sysfs', 'uuid'], rows));
}

export const multipathCommands: Command[] = [
  {
    syntax: 'multipath [-ll] [-l] [-r] [-v2] [<map>]',
    help: 'Shows the maps and their paths: -ll with priorities and states. -r applies /etc/multipath.conf.',
    run: multipath,
  },
  {
    syntax: '{multipathd reconfigure|systemctl {reload|restart} {multipathd|multipathd.service}}',
    help: 'Applies /etc/multipath.conf.',
    run: reconfigure,
  },
  { syntax: 'multipathd {show|list} paths', help: 'Lists every path with its state.', run: showPaths },
  { syntax: 'multipathd {show|list} {maps|multipaths}', help: 'Lists the maps.', run: listMaps },
  {
    syntax: 'multipathd {show|list} topology',
    help: 'Shows the same as multipath -ll.',
    run: (shell) => showMaps(shell, true),
  },
];
