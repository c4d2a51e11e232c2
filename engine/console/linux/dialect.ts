import type { Dialect, Mistake } from '../dialect.ts';
import { hostEquivalents } from '../host/equivalents.ts';
import { fileCommands } from '../host/files.ts';
import { commonCommands, rewriteIdioms, usage } from '../host/sh.ts';
import { linuxLines } from './equivalents.ts';
import { linuxFiles } from './file-tree.ts';
import { fioCommands } from './fio.ts';
import { iostatCommand } from './iostat.ts';
import { iscsiCommands } from './iscsi.ts';
import { multipathCommands } from './multipath.ts';
import { networkCommands } from './network.ts';
import { notSimulated } from './not-simulated.ts';
import { nvmeCommands } from './nvme.ts';
import { scsiCommands } from './scsi.ts';
import { slots } from './slots.ts';
import { systemCommands } from './system.ts';

function mistake(found: Mistake): string[] {
  const { kind, word, nearest } = found;
  if (kind === 'unknown') return [`-bash: ${word}: command not found`];
  const program = /[\w.-]+/.exec(nearest[0]?.syntax ?? '')?.[0];
  const complaint = word.startsWith('-')
    ? `unrecognized or not simulated option '${word}'`
    : `invalid argument '${word}'`;
  return [`${program}: ${kind === 'incomplete' ? 'missing argument' : complaint}`, ...usage(found)];
}

export const linux: Dialect = {
  title: 'Linux',
  about: [
    'A root shell with the storage tools of an enterprise distribution. It knows sudo, wildcards, > and tee, but no variables or scripts; every adapter is shown as an Emulex one.',
    'The host logs in to the targets that it is zoned to, and mounts its exports, by itself. A logout covers all of its sessions to that array port.',
    'Queue depth and path policy belong to the volume, so they hold for all its paths and hosts; a depth of 0 is no limit. Driver parameters apply at once.',
    'A fio job is a workload of the lab while it runs, and its clones are reported as one. Its I/O skips the page cache and goes through the multipath map, even when it names one path. In the background only --runtime ends it.',
    'ping works out its times from the links and their present queues, and sends no frames. The kernel’s messages are shortened.',
  ].join(' '),
  banner: ({ device }) => [`${device.name}: a simulated Linux shell. Type help for its commands.`],
  prompt: ({ device }) => `[root@${device.name} ~]# `,
  commands: {
    'NVMe over Fibre Channel': nvmeCommands,
    'SCSI and multipath': [...scsiCommands, ...multipathCommands],
    iSCSI: iscsiCommands,
    Workloads: [...fioCommands, iostatCommand],
    Network: networkCommands,
    Files: fileCommands(linuxFiles),
    System: [...systemCommands, ...commonCommands],
  },
  slots,
  notSimulated,
  semicolon: 'any',
  comments: '#',
  rewrite: rewriteIdioms,
  mistake,
  refusal: (reason) => `Error: ${reason}`,
  equivalents: hostEquivalents('linux', linuxLines),
};
