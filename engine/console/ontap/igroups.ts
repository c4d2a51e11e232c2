import { loginsOf } from '../arrays/activity.ts';
import { createGroup, deleteGroup, editGroup } from '../arrays/edits.ts';
import type { Group, GroupProtocol } from '../arrays/host-groups.ts';
import { readInitiator } from '../arrays/words.ts';
import type { Args, Place, Shell } from '../dialect.ts';
import { VSERVER } from '../disk-identity.ts';
import { checkName, choice, failed, flag, isOn, list, type OntapCommand, vserverCommand } from './command.ts';
import { groupsIn } from './disks.ts';
import { OS_TYPES } from './names.ts';
import { type Row, showCommand } from './show.ts';

const HOLDS = {
  fcp: 'WWPNs',
  iscsi: 'IQNs',
  mixed: 'WWPNs and IQNs',
  nvme: 'NQNs',
};

export function igroupNamed(shell: Shell, name: string): Group {
  const group = groupsIn(shell, 'scsi').find((each) => each.name === name);
  return group ?? failed(shell, `Initiator group "${name}" does not exist in Vserver "${VSERVER}".`);
}

function initiatorsIn(shell: Shell, args: Args, protocol: GroupProtocol): string[] {
  const read = (word: string): string =>
    readInitiator(word, protocol) ??
    failed(shell, `Invalid initiator name "${word}". This group takes ${HOLDS[protocol]}.`);
  return [...new Set(list(args, 'initiator').map(read))];
}

function igroupRows(place: Place): Row[] {
  const loggedIn = new Set(
    loginsOf(place.world, place.device).flatMap(({ protocol, address }) =>
      protocol === 'fcp' || protocol === 'iscsi' ? address : [],
    ),
  );
  return groupsIn(place, 'scsi').map(({ name, protocol, os, initiators }) => ({
    vserver: VSERVER,
    igroup: name,
    protocol,
    ostype: os,
    initiator: initiators,
    'init-details': initiators.map((each) => `${each} (${loggedIn.has(each) ? '' : 'not '}logged in)`),
  }));
}

function add(shell: Shell, args: Args): void {
  const group = igroupNamed(shell, args.get('igroup'));
  const added = initiatorsIn(shell, args, group.protocol);
  const twice = added.find((each) => group.initiators.includes(each));
  if (twice) failed(shell, `Initiator "${twice}" is already in the igroup "${group.name}".`);
  const ids = new Set(group.maps.values());
  const clash = groupsIn(shell, 'scsi').find(
    ({ initiators, maps }) =>
      initiators.some((each) => added.includes(each)) &&
      [...maps].some(([volume, id]) => group.maps.has(volume) || ids.has(id)),
  );
  if (clash)
    failed(
      shell,
      `The initiator already has one of these LUNs or LUN IDs through the igroup "${clash.name}".`,
    );
  editGroup(shell, group, { initiators: [...group.initiators, ...added] });
}

function remove(shell: Shell, args: Args): void {
  const group = igroupNamed(shell, args.get('igroup'));
  const removed = initiatorsIn(shell, args, group.protocol);
  const absent = removed.find((each) => !group.initiators.includes(each));
  if (absent) failed(shell, `Initiator "${absent}" is not in the igroup "${group.name}".`);
  if (group.maps.size > 0 && !isOn(args, 'force'))
    failed(
      shell,
      `LUNs are mapped to the igroup "${group.name}". Use "-force" to remove the initiator anyway.`,
    );
  editGroup(shell, group, { initiators: group.initiators.filter((each) => !removed.includes(each)) });
}

export const igroupCommands: OntapCommand[] = [
  vserverCommand('lun igroup create', {
    help: 'Creates a group of host WWPNs or IQNs.',
    parameters: '-igroup <igroup:name> [-protocol <protocol>] -ostype <ostype> [-initiator <initiator...>]',
    positional: ['igroup', 'protocol', 'ostype'],
    run(shell, args) {
      const name = checkName(shell, args.get('igroup'), 'igroup');
      const protocol = choice(shell, args, 'protocol', ['mixed', 'fcp', 'iscsi'] as const) ?? 'mixed';
      const os = choice(shell, args, 'ostype', OS_TYPES);
      if (groupsIn(shell, 'scsi').some((group) => group.name === name))
        failed(shell, `Initiator group "${name}" already exists.`);
      createGroup(shell, name, { protocol, os, initiators: initiatorsIn(shell, args, protocol) });
    },
  }),
  vserverCommand('lun igroup add', {
    help: 'Adds initiators to an igroup.',
    parameters: '-igroup <igroup> -initiator <initiator...>',
    positional: ['igroup', 'initiator'],
    run: add,
  }),
  vserverCommand('lun igroup remove', {
    help: 'Takes initiators out of an igroup; one with LUNs needs -force.',
    parameters: `-igroup <igroup> -initiator <initiator...> ${flag('force')}`,
    positional: ['igroup', 'initiator'],
    run: remove,
  }),
  vserverCommand('lun igroup modify', {
    help: 'Changes an igroup’s OS type, or lets it hold both WWPNs and IQNs.',
    parameters: '-igroup <igroup> [-ostype <ostype>] [-protocol mixed]',
    positional: ['igroup'],
    run(shell, args) {
      const group = igroupNamed(shell, args.get('igroup'));
      const os = choice(shell, args, 'ostype', OS_TYPES) ?? group.os;
      editGroup(shell, group, { os, protocol: args.has('mixed') ? 'mixed' : group.protocol });
    },
  }),
  vserverCommand('lun igroup delete', {
    help: 'Deletes an igroup; one with LUNs needs -force.',
    parameters: `-igroup <igroup> ${flag('force')}`,
    positional: ['igroup'],
    run(shell, args) {
      const group = igroupNamed(shell, args.get('igroup'));
      if (group.maps.size > 0 && !isOn(args, 'force'))
        failed(shell, `LUNs are mapped to the igroup "${group.name}". Unmap them, or use "-force".`);
      deleteGroup(shell, group);
    },
  }),
  showCommand('lun igroup show', {
    help: 'Lists the igroups; -instance says which initiators are logged in.',
    fields: {
      vserver: 'Vserver Name',
      igroup: 'Igroup Name',
      protocol: 'Protocol',
      ostype: 'OS Type',
      initiator: 'Initiators',
      'init-details': 'Initiator Details',
    },
    keys: ['vserver', 'igroup'],
    positional: ['igroup'],
    columns: {
      vserver: 'Vserver',
      igroup: 'Igroup',
      protocol: 'Protocol',
      ostype: 'OS Type',
      initiator: 'Initiators',
    },
    rows: igroupRows,
  }),
];
