import { plainName } from '../arrays/host-groups.ts';
import type { Dialect, Mistake, Shell } from '../dialect.ts';
import { VSERVER } from '../disk-identity.ts';
import { grammarOf } from '../parsing/grammar.ts';
import { clusterCommands } from './cluster.ts';
import { agrees, choice, command, FAILED, type OntapCommand, session } from './command.ts';
import { equivalents } from './equivalents.ts';
import { exportCommands } from './exports.ts';
import { igroupCommands } from './igroups.ts';
import { initiatorCommands } from './initiators.ts';
import { lunCommands } from './luns.ts';
import { Manners } from './manners.ts';
import { mappingCommands } from './mappings.ts';
import { networkCommands } from './network.ts';
import { nvmeCommands } from './nvme.ts';
import { slots } from './slots.ts';
import { statisticsCommands } from './statistics.ts';
import { volumeCommands } from './volumes.ts';

const under = (directory: string, words: string): string[] =>
  words.split(' ').map((word) => `${directory} ${word}`.trim());

const NOT_SIMULATED = [
  ...under('', 'autobalance exit history job metrocluster redo run security snaplock snapmirror'),
  ...under('cluster', 'ha identity image peer time-service'),
  ...under('event', 'catalog config filter notification'),
  ...under('lun', 'copy import maxsize persistent-reservation portset serial'),
  ...under('lun igroup', 'bind rename unbind'),
  'lun mapping remove-reporting-nodes',
  'lun move show',
  ...under('network', 'device-discovery ipspace ping route subnet traceroute'),
  ...under('network fcp', 'topology zone'),
  ...under('network interface', 'create delete migrate rename revert'),
  ...under('network port', 'ifgrp reachability vlan'),
  'network port broadcast-domain show',
  ...under('qos', 'adaptive-policy-group policy-group workload'),
  ...under('qos statistics', 'characteristics latency performance workload'),
  'qos statistics volume latency',
  ...under('statistics', 'catalog show start stop'),
  ...under('storage', 'disk port shelf'),
  ...under('storage aggregate', 'create delete modify'),
  ...under('storage failover', 'modify show-giveback show-takeover'),
  ...under('system', 'controller health license service-processor'),
  ...under('system node', 'autosupport halt hardware reboot run'),
  ...under('volume', 'autosize clone efficiency mount qtree quota rename show-space snapshot unmount'),
  'volume move show',
  ...under('vserver', 'cifs create delete modify nfs peer services'),
  ...under('vserver fcp', 'create interface portname start stop wwpn-alias'),
  ...under('vserver iscsi', 'connection create interface security session start stop'),
  ...under('vserver nvme', 'create show show-interface'),
];

function goUp(shell: Shell): void {
  shell.mode = shell.mode.split(' ').slice(0, -1).join(' ');
}

const sessionCommands: OntapCommand[] = [
  command('top', {
    help: 'Goes to the top directory. A directory’s name alone, such as lun, goes into it.',
    parameters: '[<directory...>]',
    immediate: true,
    run(shell, args) {
      const directory = args.all('directory').join(' ');
      if (directory !== '' && !manners.isDirectory(directory)) shell.fail(unrecognized(directory));
      shell.mode = directory;
    },
  }),
  command('up', { help: 'Goes up one directory.', immediate: true, run: goUp }),
  command('..', { help: 'Goes up one directory.', immediate: true, run: goUp }),
  command('set', {
    help: 'Sets the privilege level, and whether commands ask before they do harm. Output is never paged.',
    parameters: '[-privilege <privilege>] [-confirmations <confirmations:on>] [-rows <rows:number>]',
    positional: ['privilege'],
    immediate: true,
    run(shell, args) {
      const settings = session(shell);
      const privilege = choice(shell, args, 'privilege', ['admin', 'advanced', 'diagnostic']);
      const confirmations = choice(shell, args, 'confirmations', ['on', 'off']);
      const confirms = confirmations ? confirmations === 'on' : settings.confirms;
      const advanced = privilege ? privilege !== 'admin' : settings.advanced;
      if (
        advanced &&
        !settings.advanced &&
        confirms &&
        !agrees(shell, `These ${privilege} commands can do harm; use them with care.`)
      )
        return;
      Object.assign(settings, { advanced, confirms });
    },
  }),
  command('rows', {
    help: 'Accepted for scripts; output is never paged.',
    parameters: '<rows:number>',
    immediate: true,
    run: () => {},
  }),
];

const commands: Record<string, OntapCommand[]> = {
  LUNs: [...lunCommands, ...mappingCommands],
  'Initiator groups': [...igroupCommands, ...initiatorCommands],
  NVMe: nvmeCommands,
  'Volumes and exports': [...volumeCommands, ...exportCommands],
  Network: networkCommands,
  Cluster: clusterCommands,
  Performance: statisticsCommands,
  Session: sessionCommands,
};

const manners = new Manners(Object.values(commands).flat(), NOT_SIMULATED);

function unrecognized(word: string): string {
  return `\nError: "${word}" is not a recognized command\n`;
}

function missingParameter({ line, nearest: [nearest] }: Mistake): string {
  const typed = line.split(' ').filter((word) => /^-\w/.test(word));
  const last = line.trim().split(' ').at(-1) ?? '';
  if (typed.includes(last)) return `Missing value for ${last}.`;
  const required = (nearest ? grammarOf(nearest).options : []).flatMap(({ required, parts: [name] }) =>
    required && name?.type === 'keyword' ? name.word : [],
  );
  const absent = required.find((name) => !typed.some((word) => name.startsWith(word)));
  return absent
    ? `Missing required parameter "${absent}".`
    : 'Incomplete command. Type "?" to see what can follow.';
}

function mistake(found: Mistake): string[] {
  const { kind, word, nearest } = found;
  if (kind === 'unknown' || (kind === 'invalid' && nearest.length > 1 && !word.startsWith('-')))
    return [unrecognized(word)];
  const reasons = {
    ambiguous: () => `Ambiguous argument: "${word}". Type more of it.`,
    incomplete: () => missingParameter(found),
    invalid: () => `invalid argument "${word}"`,
  };
  return ['', `Error: ${reasons[kind]()}`, ''];
}

export const ontap: Dialect = {
  title: 'NetApp ONTAP',
  about: [
    `The cluster shell of the NetApp models. There is one storage VM, ${VSERVER}, so -vserver may be left out, and one aggregate for each node.`,
    'A lab’s volume is a LUN or namespace at /vol/name/name unless it has a path, and each of its hosts is an igroup or subsystem of that host’s name; a host with both FC and iSCSI has its IQN in name_iscsi. A host logs in by iSCSI once a LUN is mapped to it, or one of its workloads names one.',
    'Unlike ONTAP, lun create and namespace create make a missing volume, which then grows to fit.',
    'A LUN has one protocol: until a workload names it, that of its initiators. One that a workload or VM names cannot be deleted, and a namespace may be in several subsystems.',
    'No data is stored: used space is what is reserved, moves take no time, and a full volume fails writes but not reads.',
    'A LIF goes down with its port and never migrates, all ports share one MTU, and both nodes report every LUN.',
    'Latency runs from the host’s command to its response, so it includes the fabric. Event texts, and names that start with fabriclab, are Fabric Lab’s own.',
  ].join(' '),
  banner: ({ device }) => [
    `${device.model.title}, simulated. The storage VM is ${VSERVER}. Type ? or help for commands.`,
  ],
  prompt: (place) => `${plainName(place.device.name)}::${place.mode}${session(place).advanced ? '*' : ''}> `,
  commands,
  slots,
  notSimulated: NOT_SIMULATED,
  abbreviates: true,
  semicolon: 'any',
  comments: '#',
  rewrite: (line, { mode }) => manners.spellOut(line, mode),
  mistake,
  refusal: (reason) => `\n${FAILED}${reason}\n`,
  equivalents,
};
