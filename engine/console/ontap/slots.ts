import { hostNqn } from '../../fabric/identity.ts';
import { hostsIn } from '../arrays/activity.ts';
import { arrayOf } from '../arrays/edits.ts';
import { hostAddresses, plainName } from '../arrays/host-groups.ts';
import type { Slot } from '../dialect.ts';
import { ontapPath, VSERVER } from '../disk-identity.ts';
import { containersOf } from './containers.ts';
import { disksOf, groupsIn } from './disks.ts';
import { aggregateName, lifName, nodeName, nodesOf, OS_TYPES, splitPort } from './names.ts';
import { lifsOf } from './network.ts';

const oneOf = (...words: string[]): Slot => ({ help: words.join(', '), complete: () => words });

export const slots: Record<string, Slot> = {
  name: { help: 'A name' },
  number: { help: 'A whole number' },
  query: { help: 'A value; * is any text, | is or, and ! is not' },
  fields: { help: 'Field names, apart by commas' },
  directory: { help: 'A command directory' },
  size: { help: 'A size such as 50g; k, m, g and t are powers of 1024' },
  boolean: { ...oneOf('true', 'false'), accepts: (word) => word === 'true' || word === 'false' },
  enabled: oneOf('enabled', 'disabled'),
  online: oneOf('online', 'offline'),
  up: oneOf('up', 'down'),
  on: oneOf('on', 'off'),
  privilege: oneOf('admin', 'advanced', 'diagnostic'),
  ostype: oneOf(...OS_TYPES),
  protocol: oneOf('fcp', 'iscsi', 'mixed'),
  vserver: { help: 'The storage VM', complete: () => [VSERVER] },
  path: {
    help: 'A path such as /vol/db/l1',
    complete: (place) =>
      [...disksOf(place, 'scsi'), ...disksOf(place, 'nvme')].map((volume) => ontapPath(place.world, volume)),
  },
  volume: { help: 'A volume', complete: (place) => containersOf(place).map(({ name }) => name) },
  igroup: {
    help: 'An initiator group',
    complete: (place) => groupsIn(place, 'scsi').map(({ name }) => name),
  },
  subsystem: {
    help: 'An NVMe subsystem',
    complete: (place) => groupsIn(place, 'nvme').map(({ name }) => name),
  },
  initiator: {
    help: 'A host’s WWPN or IQN',
    complete: (place) => hostsIn(place).flatMap((host) => hostAddresses(place.world, host, 'mixed')),
  },
  nqn: {
    help: 'A host’s NQN',
    complete: (place) => hostsIn(place).map((host) => hostNqn(place.world, host)),
  },
  host: {
    help: 'A host’s name or IP address',
    complete: (place) => hostsIn(place).map(({ name }) => plainName(name)),
  },
  lif: { help: 'A logical interface', complete: (place) => lifsOf(place).map(lifName) },
  node: {
    help: 'A node',
    complete: (place) => nodesOf(arrayOf(place)).map((node) => nodeName(place.device, node)),
  },
  aggregate: { help: 'An aggregate', complete: (place) => nodesOf(arrayOf(place)).map(aggregateName) },
  port: {
    help: 'A port of the node',
    complete: ({ device }) => device.model.ports.map((name) => splitPort(name).slot),
  },
};
